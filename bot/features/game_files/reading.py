"""From what a GM typed or sent to a game, or to every mistake with its line."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from bot.core.registry import Registry
from bot.features.game_files import documents
from bot.features.game_files import refusals as bad
from bot.features.game_files.refusals import BadGame, Located
from bot.features.game_files.translations import with_a_better_hint
from bot.features.sheet_files import toml_bounds
from bot.features.sheet_files.reading import FENCE, decoded
from rules import limits
from rules.dice.game_notation import unknown_name
from rules.game_file import GameFile
from rules.game_file.mistakes import BadGameFileError, Mistake
from rules.game_file.schema import leaves
from rules.game_file.sections import dotted
from rules.names import fold, identifier
from rules.refusal import Refusal

LARGEST_UPLOAD = 4 * limits.GAME_FILE  # bytes, in any encoding
_SPACES = str.maketrans("\u00a0\u202f\u2009", "   ", "\ufeff\u200b")
# A string, whichever marks a phone put at either end, or a comment. An apostrophe is inside one or the other.
_QUOTED = re.compile(
    r""""(?:[^"\\\n]|\\.)*"(?=\s*(?:[,=.\]}#]|$))|'[^'\n]*'|#.*"""
    r"""|["“”„«] ?(?P<double>[^"“”„«»\n]*?) ?["“”»]|[‘’](?P<single>[^"\n]*?)[’‘'](?!\w)""",
    re.MULTILINE,
)
_BARE = r"[^\W_][\w -]*(?<! )"
_KEY = re.compile(rf"^([ \t]*)({_BARE})(?=[ \t]*=)|^([ \t]*\[+ ?(?:\w+\.)?)({_BARE})(?=(?:\.\w+)? ?\])", re.MULTILINE)
_LOOSE = re.compile(r"""([ \t]*(?:"[^"]*"|[^\W_][\w .'’-]{0,99}?)) ?[=:] *([^#\s](?:[^#]*[^#\s])?)( *#.*| *)""")
_ASSIGNMENT = re.compile(r"\s*([^=:#]+?)\s*([=:])\s*(.*?)\s*(?:#.*)?")


def uploaded(content: bytes) -> str:
    """Return a file's text, or refuse one that is too large, empty or no text."""
    if len(content) > LARGEST_UPLOAD:
        raise bad.GameTooLarge(limit=limits.GAME_FILE >> 10)
    try:
        return decoded(content)[0]
    except Refusal:
        raise bad.NotAGameFile() from None


def _straight(found: re.Match[str]) -> str:
    inner = found["double"] if found["double"] is not None else found["single"]
    return found[0] if inner is None else f'"{inner}"'


def _quoted_key(found: re.Match[str]) -> str:
    start, key = (found[1], found[2]) if found[2] else (found[3], found[4])
    return found[0] if re.fullmatch(r"[A-Za-z0-9_-]+", key) else f'{start}"{key}"'


def cleaned(typed: str) -> str:
    """Return the text with what phones and chat do to it undone, and accented keys in quotes. No line moves."""
    text = FENCE.sub("", "\n".join(typed.translate(_SPACES).splitlines()))
    return _KEY.sub(_quoted_key, _QUOTED.sub(_straight, text)).rstrip() + "\n"


def _is_toml(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        toml_bounds.loads(text)
        return True
    return False


def _as_toml(line: str) -> str:
    """Return a line with `=` for its colon and quotation marks around its bare text, if it needs nothing more."""
    if not (found := _LOOSE.fullmatch(line)) or _is_toml(line):
        return line
    key, value, comment = found.groups("")
    spellings = (value.lower() if value.lower() in ("true", "false") else value, f'"{value}"')
    tries = (_KEY.sub(_quoted_key, f"{key} = {each}{comment}") for each in spellings[: 1 if value[0] in "[{\"'" else 2])
    return next(filter(_is_toml, tries), line)


def mended(text: str) -> str:
    """Return a cleaned text with the slips mended that can be read in only one way. No line moves."""
    if len(text) > limits.GAME_FILE or '"""' in text or _is_toml(text):
        return text
    return "".join(f"{_as_toml(line)}\n" for line in text.splitlines())


def _syntax_cause(error: str, line: str) -> Refusal:
    if "twice" in error or "overwrite" in error or "Duplicate" in error:
        return bad.WrittenTwice()
    if line.lstrip().startswith("["):
        return bad.BadHeading()
    if not (found := _ASSIGNMENT.fullmatch(line)):
        return bad.NotALine()
    key, value = found[1], found[3].strip("\"'")
    if value.startswith(("{", "[")):
        return bad.BadInlineTable()
    plain = value.lower() if value.lower() in ("true", "false") or value.isdecimal() else f'"{value or "…"}"'
    return bad.WriteItSo(example=f"{key} = {plain}")


def tables(text: str) -> dict[str, Any]:
    """Return the text's tables, or refuse its size or its first mistake of syntax."""
    if len(text.encode(errors="replace")) > limits.GAME_FILE:
        raise bad.GameTooLarge(limit=limits.GAME_FILE >> 10)
    try:
        found = toml_bounds.loads(text)
        if max((len(path) for path, _ in leaves(found)), default=0) > toml_bounds.DEEPEST:
            raise ValueError
        return found
    except (ValueError, RecursionError) as error:
        every, number = text.splitlines(), re.search(r"line (\d+)", str(error))
        line = min(int(number[1]), len(every)) if number else len(every)
        syntax = isinstance(error, tomllib.TOMLDecodeError)
        cause = _syntax_cause(str(error), every[line - 1]) if syntax else bad.NotALine()
        raise BadGame(found=[Located(line, every[line - 1], "", cause)]) from None


def located(text: str, found: list[Mistake]) -> BadGame:
    every, paths = text.splitlines(), [mistake.path for mistake in found[: limits.MISTAKES]]
    numbered = zip(documents.lines_of(text, paths), found, strict=False)
    listed = (Located(line, every[line - 1] if line else "", dotted(path), cause) for line, (path, cause) in numbered)
    return BadGame(found=sorted(listed, key=lambda each: each.line or len(every) + 1))


def book_of(games: Registry, text: str) -> str | None:
    """Return the id of the book that the text is based on, or None for a game of its own."""
    key, typed = next(((key, v) for key, v in tables(text).items() if identifier(key) == "based_on"), ("", None))
    if typed is None or fold(str(typed)) in games.codecs.books:
        return typed and fold(str(typed))
    raise located(text, [Mistake((key,), unknown_name(fold(str(typed)), games.codecs.books))])


def read(games: Registry, text: str) -> GameFile:
    """Return the game of a cleaned text, or raise `BadGame`."""
    if (system := book_of(games, text)) is None and games.own is None:
        raise bad.NoOwnGames()
    try:
        file = games.codecs.game_file(system or (games.own.rules.id if games.own else ""), text)
    except BadGameFileError as error:
        hinted = [Mistake(path, with_a_better_hint(games, system or "", cause)) for path, cause in error.mistakes]
        raise located(text, hinted) from None
    taken = {fold(name) for game in games.all_of(None) for name in (game.rules.id, game.title)}
    if system is None and fold(file.name) in taken:
        raise located(text, [Mistake(("name",), bad.NameOfABook(name=file.name))])
    return file
