"""A game's formulas: dice notation with names, functions and tests. `rules.dice.game_notation` reads them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, Protocol, cast

from rules import limits, refusals
from rules.dice.formulas import Deferred, Evaluated, Formula, Group, Pair, Part
from rules.dice.notation import Parser
from rules.dice.pools import Die, Number, keep_or_drop
from rules.dice.sources import Dice, Roll
from rules.names import fold
from rules.refusal import Refusal

Function = Literal["min", "max", "if", "and", "or", "not"]
TARGET, SELF = "target", "self"


class Scope(Protocol):
    """What gives a formula's names their values, and rolls its dice."""

    def read(self, name: "Name") -> Evaluated: ...

    def throw(self, formula: Formula, part: "Throw") -> Roll: ...


@dataclass(frozen=True)
class Name(Deferred):
    key: str  # its identifier
    of: str = ""  # `target` or `self`, where one stands before it

    @cached_property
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

    @cached_property
    def _tests_dice(self) -> bool:
        return any(isinstance(part, Throw) for part in parts_of(self.arguments[0]))

    def evaluate(self, dice: Dice | None) -> Evaluated:
        if self.function == "if":
            test, then, otherwise = self.arguments
            holds, tested = test.evaluate(dice)
            chosen = then if holds else otherwise
            value, text = chosen.evaluate(dice)
            return value, f"({tested} → {text})" if self._tests_dice else bracketed(chosen, text)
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
        roll = cast(Scope, dice).throw(self.dice, self)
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
        roll = cast(Scope, dice).throw(_hand(count, sides, self.operations), self)
        return roll.total, roll.text


@lru_cache(maxsize=1024)
def _hand(count: int, sides: int, operations: str) -> Formula:
    # Checked as a full hand, since keeping the best three of two dice is no mistake here.
    return Formula((replace(Parser(operations).dice(1, max(count, limits.DICE), sides), count=count),))


def _inside(part: Part) -> tuple[Formula, ...]:
    match part:
        case Group():
            return part.members
        case Pair():
            return part.left, part.right
        case Call():
            return part.arguments
        case SizedThrow():
            return part.dice, part.sides
    return ()


def height(formula: Formula) -> int:
    level, count = [formula], 0
    while level:
        level, count = [inner for each in level for part in each.terms for inner in _inside(part)], count + 1
    return count


def parts_of(formula: Formula) -> Iterator[Part]:
    """Yield every part of the formula, however deep, in the order written."""
    ahead = list(reversed(formula.terms))
    while ahead:
        yield (part := ahead.pop())
        for each in reversed(_inside(part)):
            ahead += reversed(each.terms)


def dice_alone(formula: Formula, thrown: Mapping[int, int]) -> int | None:
    """Return what the dice that count have shown, or None if none fell. `thrown` has each `Throw`'s total, by `id`."""
    total = None
    for part in formula.terms:
        if (shown := thrown.get(id(part)) if isinstance(part, Throw) else _dice_within(part, thrown)) is not None:
            total = (total or 0) + part.sign * shown
    return total


def _dice_within(part: Part, thrown: Mapping[int, int]) -> int | None:
    function = part.function if isinstance(part, Call) else ""
    inside = _inside(part)[function == "if" :]
    if not (shown := [found for each in inside if (found := dice_alone(each, thrown)) is not None]):
        return None
    if function in ("min", "max"):
        return min(shown) if function == "min" else max(shown)
    members = [Die(each, "") for each in shown]
    for operation in part.operations if isinstance(part, Group) else ():
        keep_or_drop(members, operation)
    return int(sum(each.value for each in members if each.kept))


def leaning(formula: Formula, ways: Mapping[str, int]) -> int:
    """Return 1 if the formula grows, -1 if it shrinks, and else 0, as each of these names moves its own way."""
    total = 0
    for part in formula.terms:
        match part:
            case Name():
                total += part.sign * ways.get(part.dotted, 0)
            case Group():
                total += part.sign * sum(leaning(each, ways) for each in part.members)
            case Call():
                way = -part.sign if part.function == "not" else part.sign
                total += way * sum(leaning(each, ways) for each in part.arguments[part.function == "if" :])
            case SizedThrow():
                total += part.sign * (leaning(part.dice, ways) + leaning(part.sides, ways))
            case Pair() if part.symbol not in ("==", "!=", "%"):
                left, right = leaning(part.left, ways), leaning(part.right, ways)
                way = -part.sign if part.symbol.startswith("<") else part.sign
                total += way * (left + right if part.symbol == "×" else left - right)
    return (total > 0) - (total < 0)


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

    @cached_property
    def fixed_dice(self) -> int:
        """How many dice it has, beside those whose count or size is a formula."""
        return sum(throw.dice.dice for throw in self.throws if type(throw) is Throw)

    @cached_property
    def adds_its_dice(self) -> bool:
        return len(self.throws) == sum(isinstance(part, Throw) and part.sign > 0 for part in self.tree.terms)

    @cached_property
    def shape(self) -> str:
        """Its text, whatever its case and spaces."""
        return fold(self.text).replace(" ", "").replace("==", "=")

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
