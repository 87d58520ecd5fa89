"""From the text of a game file to a `GameFile`: for a book, the campaign's changes are laid over the book's own."""

import hashlib
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules.game_file import GameFile
from rules.game_file.keys import BookKeys
from rules.game_file.mistakes import Path
from rules.game_file.reader import Reader
from rules.game_file.sections import dotted
from rules.names import fold, identifier

Tables = Mapping[str, Any]


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24] if text else ""


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Yield each value of a file that is no table, with its path."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from leaves(each, (*path, key))
    elif isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        for at, each in enumerate(value):
            yield from leaves(each, (*path, at))
    else:
        yield path, value


def same_value(one: object, other: object) -> bool:
    """Return whether two values say the same, whatever their spaces and quotation marks."""
    return "".join(fold(str(one)).split()) == "".join(fold(str(other)).split())


def _merged(book: Tables, changes: Tables, heading: str = "") -> dict[str, Any]:
    """Return the book's tables with the changes laid over them. A list is replaced whole."""
    typed = {identifier(key): key for key in changes}
    merged = {typed.get(identifier(key), key): value for key, value in book.items()}
    for key, value in changes.items():
        old = merged.get(key)
        if heading == "stats" and isinstance(old, dict) and not isinstance(value, dict):  # the book's bounds stay
            merged[key] = old | {"default": value}
        elif isinstance(old, dict) and isinstance(value, dict):
            merged[key] = _merged(old, value, identifier(key))
        else:
            merged[key] = value
    return merged


@dataclass(frozen=True, kw_only=True, eq=False)
class Schema:
    """The game files that one game's code can play."""

    book_id: str = ""  # nothing for games that are all file
    book_text: str = ""
    keys: BookKeys = field(default_factory=BookKeys)
    settings: Mapping[str, str] = field(default_factory=dict)  # by key, the setting that holds a campaign's value

    @cached_property
    def book(self) -> GameFile:
        return self.load("")

    @cached_property
    def _book_tables(self) -> Tables:
        return tomllib.loads(self.book_text)

    def load(self, text: str, common_type: Callable[[str], str] = str) -> GameFile:
        """Return the game of a text that is valid TOML, or raise `BadGameFileError`.

        `common_type` gives the rules' own word for a type of damage that is written in another language.
        """
        tables = _merged(self._book_tables, tomllib.loads(text))
        book, keys = ({dotted(path): value for path, value in leaves(each)} for each in (self._book_tables, tables))
        changed = frozenset(key for key in book | keys if not same_value(book.get(key), keys.get(key)))
        reader = Reader(tables, self.keys, common_type)
        return reader.read(based_on=self.book_id, text=text, digest=digest_of(text), keys=keys, changed=changed)
