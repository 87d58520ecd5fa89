"""TOML measured before it is parsed. tomllib takes a kilobyte for each table, and the square of a dotted key."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from bot.features.sheet_files.drafts import MOST_PARTS
from bot.features.sheet_files.refusals import FileTooFull

DEEPEST = 8  # a piece of gear's field is at most the fifth part of a key
MOST_TABLES, MOST_VALUES = MOST_PARTS, 110_000  # more than an export can fit in the size of an upload
# Strings and comments. One that is left open is matched too, or the search would start again inside it.
_TEXT = re.compile(
    r"""\"{3}(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|'{3}(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_DEEP = re.compile(rf"(?:\.[\w \t-]*+){{{DEEPEST}}}|(?:\[\s*+){{{DEEPEST}}}")
_PLAIN_HEADER = re.compile(r"^\[\[\w++(?:\.\w++)?\]\]", re.MULTILINE)
_ENDLESS = re.compile(r"(?<!\w)\w{1000}")  # tomllib's pattern for a number keeps a hundred bytes for each digit


class TooDeepError(ValueError):
    """An error that names its line as tomllib's errors do."""


def loads(text: str) -> dict[str, Any]:
    """Parse TOML, but first refuse a text that is too large or too deeply nested to parse quickly."""
    bare, strings = _TEXT.subn(lambda found: "\n" * found[0].count("\n"), text, count=2 * MOST_VALUES)
    if strings == 2 * MOST_VALUES:
        raise FileTooFull()
    for pattern, error in ((_DEEP, TooDeepError), (_ENDLESS, ValueError)):
        if found := pattern.search(bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise error(f"line {line}")
    rest, headers = _PLAIN_HEADER.subn("", bare)
    if headers + sum(map(rest.count, "[{.")) > MOST_TABLES or sum(map(rest.count, "=,")) > MOST_VALUES:
        raise FileTooFull()
    return tomllib.loads(text, parse_float=Decimal)
