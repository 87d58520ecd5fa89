"""Weights in other units than kilograms, named in a heading or in a cell."""

import re

from rules.names import fold

_KILOGRAMS = {
    1.0: "kg kgs kilo kilos quilo quilos kilograms kilogrammes quilogramas",
    0.45359237: "lb lbs pound pounds livre livres libra libras",
    1000.0: "t ton tons tonne tonnes tonelada toneladas",
    0.001: "g grams grammes gramas",
    0.1: "hg",
    0.028349523125: "oz ounces",
    6.35029318: "st stone stones",
}
UNITS = {word: factor for factor, words in _KILOGRAMS.items() for word in words.split()}
_LAST_WORD = re.compile(r"(.*?)(?:[ _](?:in|en|em))?[\W_]*?(?<![a-z])([a-z]+)\W*")


def split(text: str) -> tuple[str, str]:
    """`Weight (lbs)` and `220 lb` without their unit, and that unit; or the text as it is, and none."""
    found = _LAST_WORD.fullmatch(fold(text[:80]))
    return (found[1].strip(" ,([-"), found[2]) if found and found[1] and found[2] in UNITS else (text, "")
