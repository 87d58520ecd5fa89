"""Checking, tidying and comparing the names that users type."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules import limits
from rules.refusals import NameComma, NameEmpty, TooLong

REMEMBERED = 200  # names that are gone, for each fight, campaign and sheet
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
_BETWEEN = re.compile(r"""[-‐-―−\s_.'`"“”„«»‹›‚#\u200b-\u200d\ufe0f]""")
_APOSTROPHES = str.maketrans("’‘ʼ´", "''''")
_UNDERSCORES = str.maketrans(" -'", "___")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Return the name as it is compared: without case, accents or doubled spaces."""
    letters = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES)).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


@lru_cache(maxsize=4096)
def loose(name: str) -> str:
    """Return the name as it is still recognised: without ligatures, quotation marks, spaces or hyphens."""
    letters = fold(name).translate(_LIGATURES)
    return _BETWEEN.sub("", re.sub(r"(?<=\d)[\W_]+(?=\d)", "/", letters)) or letters


def same(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that best match the typed one: to the letter, else but for case and accents, else loosely."""
    names = list(names)
    tries = ([name for name in names if form(name) == form(typed)] for form in (str.strip, fold, loose))
    return next(filter(None, tries), [])


def tidy(text: str, limit: int) -> str:
    """Return a user's text as one line with no control characters, or refuse it if it is longer than `limit`."""
    kept = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
    line = unicodedata.normalize("NFC", " ".join(kept.split()))
    if len(line) > limit:
        raise TooLong(limit=limit, text=line[:20] + "…")
    return line


def valid_name(text: str) -> str:
    """Return the name tidied, or refuse it if it is blank, too long or has a comma."""
    name = tidy(text, limits.NAME)
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise NameEmpty()
    if "," in name:  # commas separate the targets of one command
        raise NameComma(name=name)
    return name


class Gone(NamedTuple):
    """A name that was in use. Only its checksum is kept, so that a person who is forgotten leaves no name here."""

    checksum: int
    secret: bool = False  # only GMs ever knew it

    @classmethod
    def of(cls, name: str, *, secret: bool = False) -> "Gone":
        return cls(zlib.crc32(fold(name).encode(errors="replace")), secret)


def retired(gone: Iterable[Gone], before: Iterable[Gone], after: Iterable[Gone]) -> tuple[Gone, ...]:
    """Return the names that are gone, with those that a change has just put out of use."""
    in_use = set(after)
    return tuple(name for name in dict.fromkeys((*gone, *before)) if name not in in_use)[-REMEMBERED:]


def identifier(name: str) -> str:
    """Return a name of a game file as its formulas compare it: folded, with `_` for a space, hyphen or apostrophe."""
    return fold(name).translate(_UNDERSCORES)
