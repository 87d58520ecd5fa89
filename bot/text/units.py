"""Weights in other units than kilograms, named in a heading or in a cell."""

import re

from bot.text.synonyms import SYNONYMS
from rules.names import fold

_KILOGRAMS = {
    "kilogram": 1.0,
    "pound": 0.45359237,
    "tonne": 1000.0,
    "gram": 0.001,
    "hectogram": 0.1,
    "ounce": 0.028349523125,
    "stone": 6.35029318,
}
UNITS = {word: _KILOGRAMS[unit] for word, unit in SYNONYMS.meanings("weight.units").items()}
_LAST_WORD = re.compile(rf"(.*?)(?:[ _]{SYNONYMS.pattern('weight.before_unit')})?[\W_]*?(?<![a-z])([a-z]+)\W*")


def split(text: str) -> tuple[str, str]:
    """Return `Weight (lbs)` or `220 lb` without its unit, and that unit; or the text as it is, and none."""
    found = _LAST_WORD.fullmatch(fold(text[:80]))
    return (found[1].strip(" ,([-"), found[2]) if found and found[1] and found[2] in UNITS else (text, "")
