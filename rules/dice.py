import random
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from rules import limits
from rules.refusals import BadDice, NegativeAmount, TooLarge, TooLong, TooManyDice, TooManySides

_TERM = re.compile(r"\s*([+-])\s*(?:([0-9]*)d([0-9]+)(?:k([hl]?)([0-9]*))?|([0-9]+))")


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class RandomDice:
    """Draws from the operating system, or repeatably from a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randrange(sides) + 1


@dataclass(frozen=True)
class Roll:
    total: int
    text: str  # the working, in dice notation: 2d6 (3, 5) + 1


@dataclass(frozen=True)
class Term:
    """`count` dice, or the plain number `count` when there are no sides."""

    sign: int
    count: int
    sides: int = 0
    keep: int = 0  # the highest so many; the lowest when negative; all when 0

    def roll(self, dice: Dice) -> Roll:
        if not self.sides:
            return Roll(self.count, str(self.count))
        faces = [dice.roll(self.sides) for _ in range(self.count)]
        kept, notation = faces, f"{self.count if self.count > 1 else ''}d{self.sides}"
        if self.keep:
            kept = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
            notation += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        return Roll(sum(kept), f"{notation} ({', '.join(map(str, faces))})")


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]

    def roll(self, dice: Dice) -> Roll:
        if len(self.terms) == 1 and self.terms[0].sign > 0:
            return self.terms[0].roll(dice)
        total, text = 0, ""
        for term in self.terms:
            rolled = term.roll(dice)
            total += term.sign * rolled.total
            text += f" {'+' if term.sign > 0 else '−'} {rolled.text}"
        return Roll(total, text.removeprefix(" +").strip())

    def doubled(self) -> "Formula":
        """The dice twice, the plain numbers once."""
        return Formula(self.terms + tuple(term for term in self.terms if term.sides))

    @property
    def highest(self) -> int:
        return sum(t.sign * (abs(t.keep) or t.count) * (t.sides or 1 if t.sign > 0 else 1) for t in self.terms)


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    if len(text) > limits.FORMULA:
        raise TooLong(limit=limits.FORMULA, text=text[:20] + "…")
    rest = text.strip().lower().replace("−", "-").replace("–", "-")
    rest = rest if rest.startswith(("+", "-")) else "+" + rest
    terms = []
    while rest:
        match = _TERM.match(rest)
        if not match:
            raise BadDice(text=text)
        terms.append(_term(match, text))
        rest = rest[match.end() :]
    if sum(term.count for term in terms if term.sides) > limits.DICE:
        raise TooManyDice(limit=limits.DICE)
    return Formula(tuple(terms))


def parse_amount(text: str) -> Formula:
    """A formula for damage or healing."""
    formula = parse(text)
    if formula.highest < 0:
        raise NegativeAmount(text=text)
    if formula.highest > limits.QUANTITY:
        raise TooLarge(limit=limits.QUANTITY)
    return formula


def _term(match: re.Match[str], text: str) -> Term:
    sign, count, sides, end, keep, number = match.groups()
    signum = 1 if sign == "+" else -1
    if number:
        if int(number) > limits.QUANTITY:
            raise TooLarge(limit=limits.QUANTITY)
        return Term(signum, int(number))
    dice, kept = int(count or 1), 0 if end is None else int(keep or 1)
    if int(sides) > limits.SIDES:
        raise TooManySides(limit=limits.SIDES)
    if dice == 0 or int(sides) == 0 or (end is not None and not 0 < kept <= dice):
        raise BadDice(text=text)
    return Term(signum, dice, int(sides), -kept if end == "l" else kept)
