"""A sheet's notes: free text under headings. No rule reads them."""

import re
import zlib
from dataclasses import dataclass, field

from rules import limits
from rules.names import fold, tidy, valid_name
from rules.refusals import TooLong, TooManyNotes

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Note:
    name: str
    text: str
    secret: bool = False  # for the sheet's owner and the GMs
    author: int | None = field(default=None, compare=False)  # set as it is stored

    @property
    def checksum(self) -> int:
        return zlib.crc32(ascii((self.name, self.text, self.secret)).encode())


Notes = tuple[Note, ...]


def named(notes: Notes, name: str) -> Note | None:
    return next((note for note in notes if fold(note.name) == fold(name)), None)


def heading(typed: str) -> str:
    name = tidy(typed, limits.NAME)
    valid_name(name.replace(",", " "))  # it is never in a list, so it may hold a comma
    return name


def with_note(notes: Notes, name: str, text: str, secret: bool | None = None) -> Notes:
    """Return the notes with this one, in place of any under that heading. With no text, that one is removed.

    A note that is written again stays secret unless `secret` says otherwise.
    """
    name, text = heading(name), _UNPRINTABLE.sub("", text).strip()
    if len(text) > limits.SHEET_NOTE:
        raise TooLong(limit=limits.SHEET_NOTE, text=name)
    old = named(notes, name)
    new = Note(name, text, bool(old and old.secret) if secret is None else secret)
    written = [new if note is old else note for note in notes] if old else [*notes, new]
    if len(kept := tuple(note for note in written if note.text)) > limits.SHEET_NOTES:
        raise TooManyNotes(limit=limits.SHEET_NOTES)
    return kept
