"""A formula as a tree. Each kind of part rolls, prints, doubles and bounds itself.

Fractions are kept to the end, where the total loses its own. With no dice, `evaluate` gives the notation alone.
"""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Literal

from rules import limits
from rules.dice.pools import Die, Number, Operation, Pool, keep_or_drop, thresholds
from rules.dice.sources import Dice, Roll

Evaluated = tuple[Number, str]
Bounds = tuple[Number, Number]
Doubt = Literal["sign", "comparison", "division", "times", "words", "name"]
COMPARISONS: Mapping[str, Callable[[Number, Number], Number]] = {
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
OPERATORS: Mapping[str, Callable[[Number, Number], Number]] = {
    "×": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    **COMPARISONS,
}


def _labelled(text: str, label: str) -> str:
    return f"{text} [{label}]" if label else text


@dataclass(frozen=True)
class Term:
    """`count` dice, or the plain number `count` when there are no sides."""

    sign: int
    count: int
    sides: int = 0
    keep: int = 0  # the highest so many; the lowest when negative; all when 0
    operations: tuple[Operation, ...] = ()  # where there is more to it than `keep`
    label: str = ""
    places: int = 0  # of a plain number's digits, those after the point

    def roll(self, dice: Dice) -> Roll:
        value, text = self.evaluate(dice)
        return Roll(int(value), text)

    def evaluate(self, dice: Dice | None, spare: int = limits.EXTRA_DICE) -> Evaluated:
        if not self.sides:
            digits = f"{Decimal(self.count).scaleb(-self.places):f}" if self.places else str(self.count)
            return self.bounds[0], _labelled(digits, self.label)
        notation = f"{self.count if self.count > 1 else ''}d{self.sides}"
        if self.keep:
            notation += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        notation += "".join(map(str, self.operations))
        if dice is None:
            return 0, _labelled(notation, self.label)
        if self.operations:
            pool = Pool(dice, self.count, self.sides, spare)
            total = pool.total(self.operations)
            shown = ", ".join(die.text for die in pool.dice) + ", …" * pool.cut_short
        else:
            faces = [dice.roll(self.sides) for _ in range(self.count)]
            total = sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep)] if self.keep else faces)
            shown = ", ".join(map(str, faces))
        return total, _labelled(f"{notation} ({shown})", self.label)

    @property
    def bounds(self) -> Bounds:
        """The lowest and highest values, without the sign. They may be wider than the dice can reach."""
        if not self.sides:
            value = Fraction(self.count, 10**self.places) if self.places else self.count
            return value, value
        verbs = {each.verb for each in self.operations}
        most = (abs(self.keep) or self.count) + limits.EXTRA_DICE * bool(verbs & {"e", "ra"})
        if verbs & {"t", "f"}:
            lost, won = (max(len(thresholds(self.operations, verb)), 1) for verb in ("f", "t"))
            return -most * lost, most * won
        highest = max((each.picks[-1].number for each in self.operations if each.verb == "mi"), default=0)
        return 0 if verbs & {"k", "p", "ma"} else abs(self.keep) or self.count, most * max(self.sides, highest)

    def doubled(self) -> "Part":
        return Group(self.sign, (Formula((replace(self, sign=1),) * 2),)) if self.sides else self

    def leaves(self) -> "Iterator[Term]":
        yield self


@dataclass(frozen=True)
class Group:
    """Brackets, round one formula or a set of them."""

    sign: int
    members: "tuple[Formula, ...]"
    operations: tuple[Operation, ...] = ()
    label: str = ""
    pool: "Part | None" = None  # what is rolled, where its operations reach through to the dice inside

    def evaluate(self, dice: Dice | None) -> Evaluated:
        if dice and self.pool:
            value, text = self.pool.evaluate(dice)
            return value, _labelled(f"({text})", self.label)
        members = [Die(*member.evaluate(dice)) for member in self.members]
        for operation in self.operations:
            keep_or_drop(members, operation)
        comma = "," * (len(members) == 1 and not self.pool and bool(self.operations))
        text = f"({', '.join(each.text for each in members)}{comma}){''.join(map(str, self.operations))}"
        return sum(each.value for each in members if each.kept), _labelled(text, self.label)

    @property
    def bounds(self) -> Bounds:
        if self.pool:
            return self.pool.bounds
        each = [member.bounds for member in self.members]
        if self.operations:
            each = [(min(low, 0), max(high, 0)) for low, high in each]
        return sum(low for low, _ in each), sum(high for _, high in each)

    def doubled(self) -> "Part":
        if self.pool:
            return Group(self.sign, (Formula((self.pool.doubled(),)),), label=self.label)
        return replace(self, members=tuple(member.doubled() for member in self.members))

    def leaves(self) -> Iterator[Term]:
        return (leaf for member in self.members for leaf in member.leaves())


@dataclass(frozen=True)
class Pair:
    """A product, a quotient, a remainder or a comparison."""

    sign: int
    left: "Formula"
    symbol: str
    right: "Formula"

    def evaluate(self, dice: Dice | None) -> Evaluated:
        (left, first), (right, second) = self.left.evaluate(dice), self.right.evaluate(dice)
        return OPERATORS[self.symbol](left, right) if dice else 0, f"{first} {self.symbol} {second}"

    @property
    def divides(self) -> bool:
        return self.symbol in ("/", "//", "%")

    @property
    def bounds(self) -> Bounds:
        if self.symbol in COMPARISONS:
            return 0, 1
        right = self.right.bounds
        if self.symbol == "%":
            return min(right[0], 0), max(right[1], 0)
        corners = [OPERATORS[self.symbol](one, other) for one, other in product(self.left.bounds, right)]
        return min(corners), max(corners)

    def doubled(self) -> "Part":
        """Return the pair with twice the dice, except in a divisor, where more dice would lessen it."""
        left = Formula(tuple(part.doubled() for part in self.left.terms))
        right = Formula(tuple(part.doubled() for part in self.right.terms)) if self.symbol == "×" else self.right
        return replace(self, left=left, right=right)

    def leaves(self) -> Iterator[Term]:
        yield from (*self.left.leaves(), *self.right.leaves())


@dataclass(frozen=True)
class Deferred(ABC):
    """A part of a game's formula whose value is known only in play. `rules.dice.named` has the kinds."""

    sign: int

    @abstractmethod
    def evaluate(self, dice: Dice | None) -> Evaluated: ...

    @property
    def bounds(self) -> Bounds:
        return -limits.LARGEST, limits.LARGEST

    def doubled(self) -> "Part":
        return self

    def leaves(self) -> Iterator[Term]:
        yield from ()


Part = Term | Group | Pair | Deferred


@dataclass(frozen=True)
class Formula:
    """A sum of dice, numbers, groups and pairs."""

    terms: tuple[Part, ...]
    times: int = 1  # how often a free roll is made
    reason: str = field(default="", compare=False)  # the words after it
    doubts: tuple[Doubt, ...] = field(default=(), compare=False)  # where its writer may have meant something else

    def __str__(self) -> str:
        return f"{self.times}#" * (self.times > 1) + self.evaluate(None)[1]

    def roll(self, dice: Dice) -> Roll:
        value, text = self.evaluate(dice)
        return Roll(int(value), text)

    def evaluate(self, dice: Dice | None) -> Evaluated:
        if len(self.terms) == 1 and self.terms[0].sign > 0:
            return self.terms[0].evaluate(dice)
        total: Number = 0
        text = ""
        for term in self.terms:
            value, shown = term.evaluate(dice)
            total += term.sign * value
            text += f" {'+' if term.sign > 0 else '−'} {shown}"
        return total, text.removeprefix(" +").strip()

    def doubled(self) -> "Formula":
        """Return the formula with its dice twice, and its plain numbers once."""
        once = tuple(part if isinstance(part, Term) else part.doubled() for part in self.terms)
        return Formula(once + tuple(part for part in self.terms if isinstance(part, Term) and part.sides))

    def leaves(self) -> Iterator[Term]:
        return (leaf for part in self.terms for leaf in part.leaves())

    @property
    def bounds(self) -> Bounds:
        each = [sorted(part.sign * end for end in part.bounds) for part in self.terms]
        return sum(low for low, _ in each), sum(high for _, high in each)

    @property
    def highest(self) -> int:
        return math.trunc(self.bounds[1])

    @cached_property
    def dice(self) -> int:
        return sum(leaf.count for leaf in self.leaves() if leaf.sides)

    @cached_property
    def looks(self) -> int:
        """How many times its operations may have to look at a die."""
        return sum((leaf.count + 2) * len(each.picks) for leaf in self.leaves() for each in leaf.operations)
