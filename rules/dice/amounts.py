"""Formulas for damage and healing. Stat blocks write other things in ways that also parse as arithmetic."""

import re
from collections.abc import Iterator

from rules import limits, refusals
from rules.dice.formulas import Formula, Group, Pair
from rules.dice.notation import parse_single
from rules.names import fold

_RANGE = re.compile(r"([0-9]{1,6}) ?(?:[-−–—~]|to|a|ate) ?([0-9]{1,6})(?: [^\W\d_]+)*")
_CRITICAL_RANGE = re.compile(r"/ ?(?:1[0-9] ?[-−–—] ?20\b|[x×] ?[0-9])")
_LOOSE_TIMES = re.compile(r"[-+] ?[0-9]+ ?x ?[0-9]+(?![0-9]| ?d[0-9])|^[0-9]+ ?x ?[0-9]*d[0-9]+ ?[-+]")
_TIMES_IN_WORDS = re.compile(r"(?<![^\W\d])[x×] ?[0-9]|\b[0-9]+[x×](?!\w)")
_MULTIPLIER = re.compile(r"(?<=[0-9]) ?[x×] ?[2-4](?![0-9.,]| ?d[0-9])")
_NUMBER_IN_WORDS = re.compile(
    r"(?:\b(?:and|et|e|or|ou|then|puis|depois)|[,;/&]) ?[0-9]+\b(?!-)|(?<!dc|dd|cd) [0-9]+ (?!(?:ft|feet|m)\b)[a-z]"
)


def _quotients(formula: Formula) -> Iterator[Pair]:
    for part in formula.terms:
        if isinstance(part, Pair) and part.symbol == "/":
            yield part
        inner = (part.left, part.right) if isinstance(part, Pair) else part.members if isinstance(part, Group) else ()
        for each in inner:
            yield from _quotients(each)


def _check_slashes(text: str, formula: Formula) -> None:
    for pair in _quotients(formula):
        (low, high), sides = pair.right.bounds, [leaf.sides for leaf in pair.left.leaves()]
        if pair.right.dice:
            raise refusals.TwoAmounts(text=text)
        if formula.dice and 15 <= low == high <= 20 and max(sides) <= 12:
            raise refusals.CriticalRange(text=text)
        if formula.dice and pair in formula.terms[1:] and sides == [0]:
            raise refusals.DividesBonus(text=text)


def parse_amount(text: str) -> Formula:
    """Return a formula for damage or healing, or refuse text that more likely means something else."""
    plain = fold(text[: limits.FORMULA].partition("#")[0])
    if (ends := _RANGE.fullmatch(plain)) and (low := int(ends[1])) < (high := int(ends[2])):
        raise refusals.RangeOfNumbers(text=text, dice=f"d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else ""))
    if _CRITICAL_RANGE.search(plain):
        raise refusals.CriticalRange(text=text)
    formula = parse_single(text)
    _check_slashes(text, formula)
    words = "" if "#" in text else fold(formula.reason)
    if _LOOSE_TIMES.search(plain) or _TIMES_IN_WORDS.search(words):
        raise refusals.LooseMultiplier(text=text)
    if found := _NUMBER_IN_WORDS.search(words):
        raise refusals.SecondAmount(text=text, rest=words[found.start() :].strip(" ,;"))
    if formula.highest < 0:
        raise refusals.NegativeAmount(text=text)
    if formula.highest > limits.QUANTITY:
        raise refusals.TooLarge(limit=limits.QUANTITY)
    return formula


def parse_written(text: str) -> Formula:
    """Return a sheet's formula. There `1d8 x3` is more likely a critical multiplier, so it is refused."""
    try:
        formula = parse_amount(text)
    except refusals.NegativeAmount:
        raise refusals.NegativeOnSheet(text=text) from None
    if _MULTIPLIER.search(fold(text.partition("#")[0])):
        raise refusals.LooseMultiplier(text=text)
    if not formula.dice and any(_quotients(formula)):
        raise refusals.TwoAmounts(text=text)
    return formula
