"""A game's numbers and formulas as a player reads them, and the messages that quote them."""

import re
import unicodedata
from dataclasses import dataclass

from bot.text.markup import escape, unescaped
from bot.text.terms import placeholders
from bot.text.translator import N_, Translator
from bot.text.vocabulary import Terms
from rules.dice.named import TARGET
from rules.game_file import GameFile
from rules.names import identifier

_FIXED = {
    "attack": N_("attack"),
    "defence": N_("defence"),
    "check": N_("check"),
    "ac": N_("AC"),
    "hp": N_("HP"),
    "hp_left": N_("HP left"),
    "weapon": N_("weapon's damage"),
    "natural": N_("natural roll"),
    "stat": N_("the stat"),
    "against": N_("the difficulty"),
    "and": N_("and"),
    "or": N_("or"),
    "not": N_("not"),
    "if": N_("if"),
}
_SIGNS = {"*": "×", "x": "×", "-": "−", "==": "=", "!=": "≠", "<>": "≠", ">=": "≥", "=>": "≥", "<=": "≤", "=<": "≤"}
_PIECE = re.compile(r"(?<!\w)(?:([^\W\d]\w*) ?\. ?)?([^\W\d]\w*)|==|!=|<>|>=|=>|<=|=<|[*-]")
_CRAMPED = re.compile(r"(?<=[\w)])[×+−≥≤≠=](?=[\w(])")
_HUNDREDTHS = re.compile(r"× ?(\d+) ?/ ?100(?![\w.]|,\d)")


@dataclass(frozen=True)
class RuleWords:
    """One game in one language. `names` translates the names and results of a book, by identifier."""

    t: Translator
    source: GameFile | None
    names: Terms

    @property
    def file(self) -> GameFile:
        assert self.source, "only a game with a file has numbers to quote"
        return self.source

    def name(self, typed: str) -> str:
        """Return a name of the file, unescaped. One that its author chose stays as they wrote it."""
        key = identifier(typed)
        message = self.names.get(key) or _FIXED.get(key)
        return self.plain(message) if message else self.file.labels.get(key, typed)

    def result(self, name: str) -> str:
        return self.plain(self.names[key]) if (key := f"results.{identifier(name)}") in self.names else name

    def formula(self, typed: object) -> str:
        """Return `Mobility × 2 ≥ target's AC` for `mobility * 2 >= target.ac`, escaped."""

        def piece(found: re.Match[str]) -> str:
            if found[0] in _SIGNS or not found[2]:
                return _SIGNS[found[0]]
            name = self.name(found[2])
            return self.t("target's {name}", name=name) if identifier(found[1] or "") == TARGET else name

        text = _PIECE.sub(piece, unicodedata.normalize("NFC", " ".join(str(typed).split())))
        text = _CRAMPED.sub(r" \g<0> ", text)
        return escape(_HUNDREDTHS.sub(lambda found: f"× {self.t.percent(int(found[1]) / 100)}", text))

    def say(self, message: str, **given: object) -> str:
        """Return the message with its other blanks filled from the file: `{figures_ac}` is the key `figures.ac`."""
        return self.t(message, **{blank: self._value(blank) for blank in placeholders(message) - given.keys()}, **given)

    def plain(self, message: str, **given: object) -> str:
        """Return the same for a place with no Markdown."""
        return unescaped(self.say(message, **given))

    def _value(self, blank: str) -> str:
        file = self.file
        if blank == "hit_damage":
            hits = sorted((each for each in file.attack.results if each.damage), key=lambda each: bool(each.marks))
            return self.formula(hits[0].damage.text if hits and hits[0].damage else 0)
        return self.formula(next(value for key, value in file.keys.items() if key.replace(".", "_") == blank))
