"""The headings that people write, in the three languages and in the rulebooks' abbreviations."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import MISSING
from functools import lru_cache
from typing import Self

from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.features.sheet_files.rulesets import Ruleset
from bot.text import terms, units
from bot.text.synonyms import SYNONYMS, Synonyms
from bot.text.translator import N_
from bot.text.vocabulary import Terms
from rules.forms import Form
from rules.gear import Weapon
from rules.gear.modifiers import Affliction
from rules.names import fold, loose

KIND, GAME, OWNER, NPC, STANDARD = "kind", "game", "owner", "npc", "standard_gear"
DEATH = ("dead", "died_at", "struck_by", "approved_by", "survivor")
HISTORY = ("fought", "was_hurt", "last_weapon", "wounded_at", "treated", "resting_since")
BOOKKEEPING = (KIND, GAME, OWNER, NPC, STANDARD, *DEATH, *HISTORY)
LABELS = {
    KIND: N_("Kind of sheet"),
    GAME: N_("Game"),
    STANDARD: N_("Standard gear"),
    "dead": N_("Death"),
    "died_at": N_("Date of death"),
    "struck_by": N_("Last blow"),
    "approved_by": N_("Death approved by"),
    "survivor": N_("Someone got out"),
    "fought": N_("Has fought"),
    "was_hurt": N_("Has been hurt"),
    "last_weapon": N_("Last weapon used"),
    "wounded_at": N_("Date of the wound"),
    "treated": N_("Wound treated"),
    "resting_since": N_("Resting since"),
}
CURRENT = "current_hp"
ABILITY = "ability"  # what an export calls an item, beside a field that must name its gear
ATTACK_WORDS = SYNONYMS.words("heading_words.attack")  # beside a field, as in `Attack 1 damage`, they mean the weapon
NAME_WORDS, TYPE_WORDS = SYNONYMS.words("heading_words.name"), SYNONYMS.words("heading_words.type")

_FILLERS = SYNONYMS.words("heading_words.fillers")
_MAXIMUM, _REMAINING = SYNONYMS.words("heading_words.maximum"), SYNONYMS.words("heading_words.remaining")
_CAMEL_CASE = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z])")


def key(text: str) -> str:
    """Return the form in which headings are compared: `Dégâts de l'arme (d6)` and `degats_arme` have one key."""
    return _key(text[:80])


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    plain = fold(text)
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"\((?!\d\))[^)]*\)", " ", plain)) or re.findall(r"\w+", plain)
    return " ".join([word for word in words if word not in _FILLERS] or words)


def is_filler(word: str) -> bool:
    return fold(word) in _FILLERS


def split_unit(heading: str) -> tuple[str, str]:
    """Return `Weight (lbs)` or `WeightLbs` without its unit, and that unit; or the heading as it is, and none."""
    bare, unit = units.split(_CAMEL_CASE.sub(" ", heading[:80]))
    return (bare, unit) if unit else (heading, "")


def _pairs(firsts: Iterable[str], seconds: Collection[str]) -> list[str]:
    """Return the keys of every first word with every second, in both orders."""
    return [key(f"{a} {b}") for one in firsts for other in seconds for a, b in ((one, other), (other, one))]


def _gear_headings(kinds: Mapping[str, str], fields: Mapping[str, Mapping[str, str]]) -> dict[str, tuple[str, str]]:
    """Return (kind, field) for each heading that names its gear: `weapon`, `weapon damage`, `dano da arma`."""
    index = {}
    for word, kind in kinds.items():
        for spelt, name in fields[kind].items():
            index[f"{word} {spelt}"] = index[f"{spelt} {word}"] = kind, name
    return index | {word: (kind, "name") for word, kind in kinds.items()}


class Headings:
    """The headings that one bot's games understand. Each index goes from a `key` to the rules' own word.

    It is built once for the bot. `for_campaign` shares the indexes, and adds a campaign's games for one command.
    """

    def __init__(self, games: Registry) -> None:
        self._play(games.all_of(None), "", {})
        self.own_kinds = {form.KIND for form in games.own.rules.sheets} if games.own else set()
        self.games, self.t, self.custom = games, games.languages["en"], games.custom_fields
        self.gear: dict[str, type[Form]] = {form.KIND: form for sheet in games.sheets.values() for form in sheet.RACKS}
        # Figures that a spreadsheet often shows beside those that they follow from, and the sheet's name for each.
        self.derived = {"hp": "max_hp"} | {name: slot for game in games for name, slot in game.sheets.derived.items()}
        words, synonyms = self.t.words, Synonyms(games.languages.folders)
        others, of_gear = synonyms.table("headings"), {"name": NAME_WORDS}
        qualifiers, roles = synonyms.table("qualifiers"), synonyms.table("roles")
        own = [name for sheet in games.sheets.values() for name in self.names(sheet)]
        self.sheet_fields = self._index([*own, *BOOKKEEPING, CURRENT], {**words.fields, **LABELS}, others)
        # The fields that hold a maximum of HP: `hp`, and any that a game calls otherwise.
        self.health = {"hp", *(name for game in games for name in game.sheets.hp_fields.values())}
        for name in sorted(self.health):
            spelt = [text for text, field in self.sheet_fields.items() if field == name]
            self.sheet_fields |= dict.fromkeys(_pairs(spelt, _MAXIMUM), name)
            self.sheet_fields |= dict.fromkeys(_pairs(spelt, _REMAINING), CURRENT)
        self.derived_fields = self._index(self.derived, words.fields, others)
        plain = {kind: form for kind, form in self.gear.items() if kind != Affliction.KIND}
        self.gear_fields = {
            kind: self._index(
                (b.name for b in form.blanks(self.custom) if not b.qualified),
                terms.fields_of(self.t, kind),
                {**others, **of_gear},
            )
            for kind, form in plain.items()
        }
        beside_gear = {**others, **synonyms.table("qualified_headings"), **of_gear}
        self.all_fields = {
            kind: self._index(self.names(form), terms.fields_of(self.t, kind), beside_gear)
            | self.gear_fields.get(kind, {})
            for kind, form in self.gear.items()
        }
        self.qualifiers = self._index((kind for kind in qualifiers if kind in self.gear), {}, qualifiers)
        self.qualifiers.pop("item", None)
        self.sheet_kinds = self._index(games.sheets, words.kinds, others)
        self.gear_kinds = self._index(plain, words.kinds, others)
        subjects = {*map(key, synonyms.words("heading_words.subjects")), *self.sheet_kinds}
        self.subjects = subjects | {*_pairs(subjects, NAME_WORDS)}
        self.roles = self._index(roles, {}, roles)
        blanks = [blank for form in (*games.sheets.values(), *self.gear.values()) for blank in form.blanks(self.custom)]
        self.weights = {blank.name for blank in blanks if blank.in_kilograms}
        self.hp_sources = {blank.name for blank in blanks if blank.gives_hp}
        self.choices = {
            name: self._index((c for b in blanks if b.name == name for c in b.choices), words.choices, others)
            for name in {blank.name for blank in blanks if blank.choices}
        }
        self.gear_headings = _gear_headings(self.gear_kinds, self.gear_fields)
        of_attacks = _gear_headings(
            dict.fromkeys(ATTACK_WORDS if Weapon.KIND in self.gear else (), Weapon.KIND), self.gear_fields
        )
        self.attack_headings = {
            text: found
            for text, found in of_attacks.items()
            if found[1] in ("name", "damage", "type") and text not in (*ATTACK_WORDS, *self.gear_headings)
        }
        self.gear_headings |= self.attack_headings
        owners = {word: kind for word, kind in self.gear_kinds.items() if kind != "item"} | self.qualifiers
        self.qualified = {
            text: found
            for text, found in _gear_headings(owners, self.all_fields).items()
            if text not in self.gear_headings
        }
        self.every = frozenset({*self.sheet_fields, *self.gear_headings}.union(*self.gear_fields.values()))
        bare = [text for text, field in self.all_fields.get(Weapon.KIND, {}).items() if field == "range"]
        self.ranges = {*bare, *_pairs(bare, ATTACK_WORDS)}  # a weapon's, if there is one to their left
        self._known = self.every.union(self.qualified, self.subjects, self.ranges, *self.all_fields.values())
        listed = (spelt for spellings in others.values() for spelt in spellings if key(spelt) in self._known)
        self._run_together = {re.sub(r"\W", "", fold(spelt)): key(spelt) for spelt in listed}
        self._run_together |= {text.replace(" ", ""): text for text in sorted(self._known)}

    def for_campaign(self, games: Sequence[GamePresenter], last: str, held: Mapping[str, Collection[str]]) -> Self:
        """Return the headings under a campaign's games. `held` has those of the sender's sheets, by folded name."""
        words = copy(self)
        words._play(games, last, held)
        return words

    def _play(self, games: Sequence[GamePresenter], last: str, held: Mapping[str, Collection[str]]) -> None:
        self.rulesets = {game.rules.id: Ruleset(game.rules, game.title) for game in games}
        self._titles = {spelt(game.title): game.rules.id for spelt in (loose, fold) for game in games}
        self.last, self.held = last, held
        self.has_own_games = any(game.is_own for game in self.rulesets.values())
        self.authored = {key(name): game.field(name) for game in self.rulesets.values() for name in game.names}
        self.has_authors = self.has_own_games or bool(self.authored)

    def game_named(self, text: str) -> str:
        """Return the id of the game of this name, or nothing."""
        return self._titles.get(fold(text[:80])) or self._titles.get(loose(text[:80]), "")

    def game_of(self, kind: str) -> str:
        """Return the id of the installed game that has this kind of sheet, or nothing."""
        return self.games.of_kind[kind].rules.id if kind in self.games.sheets and kind not in self.own_kinds else ""

    def kinds_and_games(self) -> list[str]:
        """Return what a `kind` column takes."""
        own = (game.title for game in self.rulesets.values() if game.is_own)
        return [*(kind for kind in self.games.sheets if kind not in self.own_kinds), *own]

    def is_authored(self, heading: str) -> bool:
        games = self.rulesets.values() if self.authored else ()
        return key(heading) in self.authored or any(loose(heading[:80]) in game.run_together for game in games)

    def key(self, heading: str) -> str:
        """Return the heading's `key`, with its words apart however they were joined: `VidaMaxima`, `pvmax`."""
        plain = key(heading)
        if plain not in self._known:
            for text in (plain, key(_CAMEL_CASE.sub(" ", heading[:80]))):
                if found := self._run_together.get(re.sub(r"[\d ]", "", text)):
                    return " ".join([found, *re.findall(r"\d+", text)])
        return plain

    def _index(self, words: Iterable[str], shown: Terms, others: Mapping[str, Collection[str]]) -> dict[str, str]:
        words = list(words)
        index = {key(other): word for word in words for other in others.get(word, ())}
        index |= {key(spelt): w for w in words if w in shown for spelt in terms.spellings(self.t, w, shown[w])}
        return index | {key(word): word for word in words}

    def names(self, form: type[Form]) -> list[str]:
        return [blank.name for blank in form.blanks(self.custom)]

    def required(self, form: type[Form]) -> set[str]:
        """Return the form's fields that have no default."""
        return {name for name, usual in form.defaults().items() if usual is MISSING}

    def gear_field(self, text: str) -> str:
        return next((fields[text] for fields in self.gear_fields.values() if text in fields), "")

    def distinctive_fields(self, kind: str) -> set[str]:
        """Return the fields that no other kind of sheet has."""
        others = {name for other, form in self.games.sheets.items() if other != kind for name in self.names(form)}
        return set(self.names(self.games.sheets[kind])) - others - self.derived.keys()
