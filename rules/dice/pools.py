"""What can be done to dice once they have fallen: keep, drop, reroll, explode, bound and count."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import filterfalse
from typing import Literal, NamedTuple

from rules.dice.sources import Dice

Number = int | Fraction
Verb = Literal["k", "p", "rr", "ro", "ra", "e", "mi", "ma", "t", "f"]


class Pick(NamedTuple):
    """A choice of dice: those equal to the number, over it or under it, or so many of the highest or lowest."""

    how: Literal["", ">", "<", "h", "l"]
    number: int

    @property
    def by_rank(self) -> bool:
        return self.how in ("h", "l")

    def takes(self, value: Number) -> bool:
        return (
            value > self.number if self.how == ">" else value < self.number if self.how == "<" else value == self.number
        )


@dataclass(frozen=True)
class Operation:
    verb: Verb
    picks: tuple[Pick, ...]

    def __str__(self) -> str:
        return "".join(f"{self.verb}{pick.how}{pick.number}" for pick in self.picks)

    def untouched_faces(self, sides: int) -> Sequence[int]:
        """Return the faces that this operation leaves alone."""
        return _spared(self.picks, sides)


@lru_cache(maxsize=256)
def _spared(picks: tuple[Pick, ...], sides: int) -> tuple[int, ...]:
    if any(pick.by_rank for pick in picks):
        return ()
    under, over, equal = ({pick.number for pick in picks if pick.how == how} for how in ("<", ">", ""))
    return tuple(filterfalse(equal.__contains__, range(max({1, *under}), min({sides, *over}) + 1)))


def thresholds(operations: Sequence[Operation], verb: Literal["t", "f"]) -> list[int]:
    return [pick.number for each in operations if each.verb == verb for pick in each.picks]


@dataclass(eq=False)
class Die:
    value: Number
    text: str
    kept: bool = True

    def change_to(self, value: int) -> None:
        self.value, self.text = value, f"{self.text}→{value}"


def _chosen(dice: Sequence[Die], operation: Operation) -> list[Die]:
    kept, found = [die for die in dice if die.kept], set[Die]()
    for pick in operation.picks:
        ranked = sorted(kept, key=lambda die: die.value, reverse=pick.how == "h") if pick.by_rank else []
        found.update(ranked[: pick.number] if pick.by_rank else (die for die in kept if pick.takes(die.value)))
    return [die for die in kept if die in found]


def keep_or_drop(dice: Sequence[Die], operation: Operation) -> None:
    """Apply a keep or a drop, to dice or to the totals in a set."""
    chosen = set(_chosen(dice, operation))
    for die in dice:
        die.kept &= (die in chosen) == (operation.verb == "k")


class Pool:
    """The dice of one term. `spare` is how many more it may roll."""

    def __init__(self, source: Dice, count: int, sides: int, spare: int) -> None:
        self._source, self._sides, self._spare = source, sides, spare
        self.dice = [self._new() for _ in range(count)]
        self.cut_short = False

    def _new(self) -> Die:
        return Die(face := self._source.roll(self._sides), str(face))

    def total(self, operations: Sequence[Operation]) -> Number:
        """Apply the operations. Return the sum of the dice kept or, with thresholds, successes less failures."""
        successes, failures = thresholds(operations, "t"), thresholds(operations, "f")
        for operation in operations:
            self._apply(operation)
        values = [die.value for die in self.dice if die.kept]
        if not (successes or failures):
            return sum(values)
        return sum(sum(value >= bar for bar in successes) - sum(value <= bar for bar in failures) for value in values)

    def _apply(self, operation: Operation) -> None:
        bound = operation.picks[-1].number
        match operation.verb:
            case "k" | "p":
                keep_or_drop(self.dice, operation)
            case "ro":
                for die in _chosen(self.dice, operation):
                    die.change_to(self._source.roll(self._sides))
            case "rr":
                self._reroll(operation)
            case "ra":
                self._add_for(_chosen(self.dice, operation)[:1])
            case "e":
                fresh = self.dice
                while fresh := self._add_for(_chosen(fresh, operation)):
                    pass
            case "mi" | "ma":
                for die in self.dice:
                    if die.kept and (die.value < bound if operation.verb == "mi" else die.value > bound):
                        die.change_to(bound)

    def _reroll(self, operation: Operation) -> None:
        """Reroll until no die matches. With none to spare, roll once among the faces that would end it."""
        while again := _chosen(self.dice, operation):
            last = operation.untouched_faces(self._sides) if self._spare < len(again) else []
            for die in again:
                die.change_to(last[self._source.roll(len(last)) - 1] if last else self._source.roll(self._sides))
            self._spare = max(self._spare - len(again), 0)

    def _add_for(self, exploding: Sequence[Die]) -> list[Die]:
        self.cut_short |= len(exploding) > self._spare
        added = [self._new() for _ in exploding[: self._spare]]
        for die in exploding[: self._spare]:
            die.text += "!"
        self._spare -= len(added)
        self.dice = [*self.dice, *added]
        return added
