"""The format's own words and the books' names, for an author who types them in French or Portuguese."""

import re

from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.text.synonyms import SYNONYMS, first_synonym
from bot.text.translator import Translator
from rules.dice.named import TARGET
from rules.game_file import GameFile, mistakes
from rules.names import identifier
from rules.refusal import Refusal
from rules.refusals import FormulaUnread, MisspeltName, NoSuchName

_OF_THE_FORMAT = {identifier(word): key for word, key in SYNONYMS.meanings("game_files").items()}
_WORD = re.compile(r"[^\W\d]\w*")
_NAME_OR_LABEL = re.compile(rf"\[[^\]]*\]|(?<!\w){_WORD.pattern}")
_KEY_PART = re.compile(r"[^.]+")


def _of_a_book(games: Registry, book: str, heading: str = "") -> dict[str, str]:
    """Return a book's names, or those of its entries under a heading, by each of their translations."""
    if not book:
        return {}
    game = games[book]
    names = {**game.file_names, **{f"*.{word}": message for word, message in game.words.choices.items()}}
    return {
        identifier(t(message)): key.rpartition(".")[2]
        for key, message in names.items()
        if key.rpartition(".")[0] == heading and "{" not in message
        for t in games.languages["en"].languages
    }


def key_meant(games: Registry, file: GameFile, rule: str) -> str:
    """Return a dotted key with each part that is only a translation in the file's own word."""
    parts = [part.strip().strip('"') for part in rule.split(".")]
    if len(parts) < 2:
        return rule
    heading = _OF_THE_FORMAT.get(identifier(parts[0]), parts[0])
    of_results = identifier(heading) == "results"
    books = _of_a_book(games, file.based_on, "results" if of_results else "" if heading == "stats" else "*")
    held = {identifier(str(name)) for key, name in file.keys.items() if key.endswith(".name")}
    held |= {key.split(".")[1] for key in file.keys if "." in key}
    of_the_format = _OF_THE_FORMAT if file.based_on and heading not in ("stats", "counters") else {}
    entry = parts[1] if identifier(parts[1]) in held else (of_the_format | books).get(identifier(parts[1]), parts[1])
    rest = (part if identifier(part) in held else _OF_THE_FORMAT.get(identifier(part), part) for part in parts[2:])
    return ".".join((heading, entry, *rest))


def formula_meant(games: Registry, file: GameFile, typed: str) -> str:
    """Return a formula for a book with each name that is only a translation in the book's own word."""
    words = _OF_THE_FORMAT | _of_a_book(games, file.based_on) if file.based_on else {}
    own = {*file.stats, *file.figures, *file.counters}

    def meant(found: re.Match[str]) -> str:
        return found[0] if identifier(found[0]) in own else words.get(identifier(found[0]), found[0])

    return _NAME_OR_LABEL.sub(lambda m: m[0] if m[0][0] == "[" else meant(m), typed)


def spelt(t: Translator, game: GamePresenter, text: str) -> str:
    """Return a book's formula or dotted key with its names in the reader's language, as they can be typed back."""
    file = game.rules.game_file
    if t.language == "en" or not (file and file.based_on):
        return text

    def word(found: re.Match[str]) -> str:
        of_results = text[: found.start()].endswith("results.")
        if of_results and (result := game.file_names.get(f"results.{identifier(found[0])}")):
            return t(result)
        name = game.file_names.get(found[0], "{")
        return first_synonym(t, "game_files", found[0]) or (
            found[0] if "{" in name else t(name).lower().replace(" ", "_")
        )

    return (_KEY_PART if text.startswith("results.") else _NAME_OR_LABEL).sub(word, text)


def with_a_better_hint(games: Registry, book: str, cause: Refusal) -> Refusal:
    """Return the mistake with the right word as its suggestion, if the wrong one is a translation of it."""
    words = _OF_THE_FORMAT | _of_a_book(games, book)
    if isinstance(cause, mistakes.MisspeltKey | mistakes.UnknownKey) and (key := words.get(identifier(cause.text))):
        return mistakes.MisspeltKey(text=cause.text, first=key) if key != identifier(cause.text) else cause
    if isinstance(cause, MisspeltName | NoSuchName):
        of, dot, name = cause.text.rpartition(".")
        meant = f"{TARGET}.{name}" if words.get(of) == TARGET != of else f"{of}{dot}{words.get(name, name)}"
        return MisspeltName(text=cause.text, first=meant) if meant != cause.text else cause
    if isinstance(cause, FormulaUnread) and (word := _WORD.match(cause.rest)):
        joins = words.get(identifier(word[0]))
        return MisspeltName(text=word[0], first=joins) if joins in ("and", "or") else cause
    return cause
