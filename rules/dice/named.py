"""A game's formulas: dice notation with names, functions and tests. `rules.dice.game_notation` reads them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Protocol, cast

from rules import limits, refusals
from rules.dice.formulas import Deferred, Evaluated, Formula, Group, Pair, Part
from rules.dice.notation import Parser
from rules.dice.pools import Number
from rules.dice.sources import Dice, Roll
from rules.refusal import Refusal

Function = Literal["min", "max", "if", "and", "or", "not"]
TARGET, SELF = "target", "self"


class Scope(Protocol):
    """What gives a formula's names their values, and rolls its dice."""

    def read(self, name: "Name") -> Evaluated: ...

    def throw(self, formula: Formula) -> Roll: ...


@dataclass(frozen=True)
class Name(Deferred):
    key: str  # its identifier
    of: str = ""  # `target` or `self`, where one stands before it

    @property
    def dotted(self) -> str:
        return f"{self.of}.{self.key}" if self.of else self.key

    def evaluate(self, dice: Dice | None) -> Evaluated:
        return cast(Scope, dice).read(self) if dice else (0, self.dotted)


def bracketed(formula: Formula, text: str) -> str:
    """Return the working of a formula, in brackets unless it is a single part."""
    return f"({text})" if len(formula.terms) > 1 or isinstance(formula.terms[0], Pair) else text


@dataclass(frozen=True)
class Call(Deferred):
    """A function or a word of logic. `if`, `and` and `or` work out no more than they need."""

    function: Function
    arguments: tuple[Formula, ...]

    def evaluate(self, dice: Dice | None) -> Evaluated:
        if self.function == "if":
            test, then, otherwise = self.arguments
            holds, tested = test.evaluate(dice)
            chosen = then if holds else otherwise
            value, text = chosen.evaluate(dice)
            return value, f"({tested} → {text})" if has_dice(test) else bracketed(chosen, text)
        found: list[Evaluated] = []
        for argument in self.arguments:
            found.append(argument.evaluate(dice))
            if self.function == ("or" if found[-1][0] else "and"):
                break
        values, texts = zip(*found, strict=True)
        if self.function in ("min", "max"):
            return (min if self.function == "min" else max)(values), f"{self.function}({', '.join(texts)})"
        if self.function == "not":
            return int(not values[0]), f"not {texts[0]}"
        return int(bool(values[-1])), f" {self.function} ".join(texts)

    def doubled(self) -> Part:
        kept = self.arguments if self.function in ("and", "or", "not") else self.arguments[: self.function == "if"]
        return replace(self, arguments=(*kept, *(each.doubled() for each in self.arguments[len(kept) :])))


@dataclass(frozen=True)
class Throw(Deferred):
    """Dice that are rolled as one, so that odds can go by their totals."""

    typed: str
    dice: Formula

    def evaluate(self, dice: Dice | None) -> Evaluated:
        if dice is None:
            return 0, self.typed
        roll = cast(Scope, dice).throw(self.dice)
        return roll.total, roll.text

    def doubled(self) -> Part:
        return Group(self.sign, (Formula((replace(self, sign=1),) * 2),))


@dataclass(frozen=True)
class SizedThrow(Throw):
    """Dice whose count or size is a formula. `dice` is the count, and with none or no sides the total is 0."""

    sides: Formula
    operations: str

    def evaluate(self, dice: Dice | None) -> Evaluated:
        if dice is None:
            return 0, self.typed
        count, sides = int(self.dice.evaluate(dice)[0]), int(self.sides.evaluate(dice)[0])
        if count <= 0 or sides <= 0:
            return 0, f"{max(count, 0)}d{max(sides, 0)}"
        # Checked as a full hand, since keeping the best three of two dice is no mistake here.
        term = replace(Parser(self.operations).dice(1, max(count, limits.DICE), sides), count=count)
        roll = cast(Scope, dice).throw(Formula((term,)))
        return roll.total, roll.text


def parts_of(formula: Formula) -> Iterator[Part]:
    """Yield every part of the formula, however deep."""
    for part in formula.terms:
        yield part
        inner: tuple[Formula, ...] = ()
        match part:
            case Group():
                inner = part.members
            case Pair():
                inner = (part.left, part.right)
            case Call():
                inner = part.arguments
            case SizedThrow():
                inner = (part.dice, part.sides)
        for each in inner:
            yield from parts_of(each)


def has_dice(formula: Formula) -> bool:
    return any(isinstance(part, Throw) for part in parts_of(formula))


def leaning(formula: Formula, dotted: str) -> int:
    """Return a positive number if the formula grows with that name, a negative one if it shrinks, and else 0."""
    total = 0
    for part in formula.terms:
        match part:
            case Name():
                total += part.sign * (part.dotted == dotted)
            case Group():
                total += part.sign * sum(leaning(each, dotted) for each in part.members)
            case Call() if part.function != "if":
                way = -part.sign if part.function == "not" else part.sign
                total += way * sum(leaning(each, dotted) for each in part.arguments)
            case Pair() if part.symbol not in ("==", "!=", "%"):
                left, right = leaning(part.left, dotted), leaning(part.right, dotted)
                way = -part.sign if part.symbol.startswith("<") else part.sign
                total += way * (left + right if part.symbol == "×" else left - right)
    return total


@dataclass(frozen=True, eq=False)
class GameFormula:
    text: str  # as it was typed
    tree: Formula
    rule: str = ""  # where it stands, for when it fails

    @cached_property
    def names(self) -> tuple[Name, ...]:
        return tuple(dict.fromkeys(replace(part, sign=1) for part in parts_of(self.tree) if isinstance(part, Name)))

    @cached_property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(part for part in parts_of(self.tree) if isinstance(part, Throw))

    @cached_property
    def dice(self) -> str:
        """Its dice alone, as they were typed; empty if it has none."""
        return " + ".join(throw.typed for throw in self.throws)

    @cached_property
    def size(self) -> int:
        return sum(1 for _ in parts_of(self.tree))

    def dice_unless(self, usual: str) -> str | None:
        """Return its dice, or None if they are the usual ones, which an event need not name."""
        return None if self.dice == usual else self.dice

    def doubled(self) -> "GameFormula":
        return replace(self, tree=self.tree.doubled())

    def work_out(self, scope: Scope) -> tuple[Number, str]:
        """Return the value, with any fraction, and the working. Refuse with a `FormulaFailed` if there is none."""
        try:
            value, text = self.tree.evaluate(cast(Dice, scope))  # only a `Throw` has dice, and it asks the scope
        except ZeroDivisionError:
            raise refusals.FormulaDividesByZero(rule=self.rule) from None
        except KeyError as missing:
            raise refusals.FormulaLacksName(rule=self.rule, text=str(missing.args[0])) from None
        except refusals.FormulaFailed:
            raise
        except Refusal:
            raise refusals.FormulaHasBadDice(rule=self.rule) from None
        if not -limits.LOSS <= value <= limits.LOSS:
            raise refusals.FormulaTooLarge(rule=self.rule)
        return value + 0, text  # a test gives a bool
