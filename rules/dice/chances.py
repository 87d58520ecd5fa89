"""Each total that a formula can give, with its chance: exact where that is cheap, and else from samples."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from math import ceil, lcm, prod
from operator import add

from rules import limits
from rules.dice.formulas import OPERATORS, Formula, Group, Pair, Part, Term
from rules.dice.pools import Number
from rules.dice.sources import Dice, RandomDice

TOTALS = 250  # a formula with more totals than this is estimated
ROUTES = 12_000
SAMPLES, FEWEST_SAMPLES, SAMPLED_DICE = 2_000, 5, 40_000  # costly formulas are rolled fewer times
SLICES = 100  # of the sorted samples, each played once
Ways = dict[Number, int]  # by value, in proportion
Check = Callable[[], object]  # called between small pieces of work, which it may stop by raising


class _TooManyError(Exception):
    pass


class _ScriptedDice:
    """Dice that show the given faces, and then ones."""

    def __init__(self, faces: list[int]) -> None:
        self.faces, self.sides = faces, list[int]()

    def roll(self, sides: int) -> int:
        self.sides.append(sides)
        self.faces += [1] * (len(self.sides) - len(self.faces))
        return self.faces[len(self.sides) - 1]


class _CountingDice(RandomDice):
    rolled = 0

    def roll(self, sides: int) -> int:
        self.rolled += 1
        return super().roll(sides)


def _enumerated(check: Check, value: Callable[[Dice], Number]) -> Ways:
    """Return the ways to get each value, by rolling the real thing with every sequence of faces."""
    chances, faces = dict[Number, Fraction](), list[int]()
    for _ in range(ROUTES):
        check()
        found = value(route := _ScriptedDice(faces))
        chances[found] = chances.get(found, 0) + Fraction(1, prod(route.sides))
        while faces and faces[-1] == route.sides[len(faces) - 1]:
            faces.pop()
        if not faces:
            whole = lcm(*(chance.denominator for chance in chances.values()))
            return {each: int(chance * whole) for each, chance in chances.items()}
        if len(faces) > 20:
            break
        faces[-1] += 1
    raise _TooManyError


def _joined(one: Ways, other: Ways, how: Callable[[Number, Number], Number] = add) -> Ways:
    if len(one) + len(other) - 1 > TOTALS:
        raise _TooManyError
    ways: Counter[Number] = Counter()
    for (left, count), (right, more) in product(one.items(), other.items()):
        ways[how(left, right)] += count * more
    if len(ways) > TOTALS:
        raise _TooManyError
    return ways


def _summed(each: Iterable[Ways]) -> Ways:
    nothing: Ways = {0: 1}
    return reduce(_joined, each, nothing)


def _of_term(term: Term, check: Check) -> Ways:
    verbs = {each.verb for each in term.operations}
    if "e" in verbs:
        raise _TooManyError
    spare = limits.EXTRA_DICE if "ra" in verbs else 0  # with none, a reroll takes one die
    ranked = term.keep or "ra" in verbs or any(pick.by_rank for each in term.operations for pick in each.picks)
    if ranked or not term.sides:
        return _enumerated(check, lambda dice: term.evaluate(dice, spare)[0])
    return _summed([_enumerated(check, lambda dice: replace(term, count=1).evaluate(dice, spare)[0])] * term.count)


def _of_part(part: Part, check: Check) -> Ways:
    match part:
        case Term():
            ways = _of_term(part, check)
        case Pair():
            ways = _joined(_of_sum(part.left, check), _of_sum(part.right, check), OPERATORS[part.symbol])
        case Group(operations=()):
            ways = _summed(_of_sum(member, check) for member in part.members)
        case _:
            ways = _enumerated(check, lambda dice: part.evaluate(dice)[0])
    return {part.sign * value: count for value, count in ways.items()}


def _of_sum(formula: Formula, check: Check) -> Ways:
    return _summed(_of_part(part, check) for part in formula.terms)


def _sampled(formula: Formula, check: Check) -> tuple[Counter[int], int]:
    """Return the means of equal slices of the sorted samples, and how many samples that took."""
    dice, rolled = _CountingDice(0), list[int]()
    while len(rolled) < FEWEST_SAMPLES or (len(rolled) < SAMPLES and dice.rolled < SAMPLED_DICE):
        check()
        rolled.append(formula.roll(dice).total)
    size = ceil(len(rolled) / SLICES)
    rolled = sorted(rolled[len(rolled) % size :])
    return Counter(round(sum(rolled[at : at + size]) / size) for at in range(0, len(rolled), size)), len(rolled)


@lru_cache(maxsize=64)
def spread(formula: Formula, check: Check = lambda: None) -> tuple[tuple[tuple[int, Fraction], ...], int]:
    """Return the totals with their chances, and how many samples they rest on: none when exact."""
    totals, samples = Counter[int](), 0
    try:
        for value, count in _of_sum(formula, check).items():
            totals[int(value)] += count
    except _TooManyError:
        totals, samples = _sampled(formula, check)
    return tuple((total, Fraction(count, totals.total())) for total, count in totals.items()), samples
