"""Reading rolls and tables of results, and finding the results that can never hold."""

import re
from collections.abc import Collection, Mapping, Sequence

from rules import limits
from rules.dice.formulas import Evaluated, Formula
from rules.dice.game_notation import as_price, parse_game_formula, require_known, split_price
from rules.dice.named import GameFormula, Name, Throw
from rules.dice.sources import Roll
from rules.game_file import NATURAL, AttackRules, Result, attack_among, mistakes
from rules.game_file.sections import Section, dotted
from rules.names import tidy
from rules.refusal import Refusal
from rules.refusals import EitherOption, FormulaFailed, NeedsField

KEYS = (
    *("name", "on", "when", "damage", "backlash", "earns"),
    *("condition", "own_condition", "rounds", "again", "mishap"),
)
PARTS_TRIED = 1_000  # of one test, over all the faces
_RANGE = re.compile(r"(-?[0-9]{1,6}) ?(?:(\+)|(?:-|\.\.|to|à|a) ?(-?[0-9]{1,6}))?")


def read_rolls(rolls: Section, known: Collection[str], earlier: Mapping[str, GameFormula]) -> dict[str, GameFormula]:
    """Return the `earlier` rolls with those of this table, each of which may name the rolls before it."""
    order, found = list({**earlier, **rolls.values}), dict(earlier)
    for key in rolls.values:
        before = order[: order.index(key)]
        names = {*known, *before, *([NATURAL] if attack_among(order) in before else [])}
        if formula := rolls.formula(key, {*names, *order, NATURAL}):
            if later := next((name.dotted for name in formula.names if name.dotted not in names), None):
                rolls.note(key, mistakes.RollComesLater(text=later))
            found[key] = formula
    return found


def _range(row: Section) -> tuple[int, int] | None:
    if "on" not in row:
        return None
    typed = row.text("on")
    if found := _RANGE.fullmatch(re.sub("[−–—]", "-", typed)):
        low, high = int(found[1]), limits.LARGEST if found[2] else int(found[3] or found[1])
        if low <= high:
            return low, high
    row.note("on", mistakes.BadRange(text=typed[: limits.NAME]))
    return None


def _earnings(row: Section, known: Collection[str], counters: Mapping[str, str]) -> tuple[GameFormula | None, str]:
    if typed := row.text("earns"):
        with row.at("earns"):
            amount, counter = split_price(as_price(tidy(typed, limits.FORMULA), counters))
            return require_known(parse_game_formula(amount, dotted(row.path_of("earns"))), known), counters[counter]
    return None, ""


def _result(row: Section, known: Collection[str], keys: Collection[str], counters: Mapping[str, str]) -> Result:
    row.allow(keys)
    if row.lacks("name"):
        row.note("name", mistakes.KeyMissing(example='name = "…"'))
    if "on" in row and "when" in row:
        row.note("when", EitherOption(first="on", second="when"))
    if "rounds" in row and "condition" not in row and "own_condition" not in row:
        row.note("rounds", NeedsField(field="rounds", choices=["condition", "own_condition"]))
    earns, counter = _earnings(row, known, counters)
    return Result(
        name=row.name("name"),
        on=_range(row),
        when=row.formula("when", known),
        damage=row.formula("damage", known),
        backlash=row.formula("backlash", known),
        earns=earns,
        counter=counter,
        condition=row.name("condition"),
        own_condition=row.name("own_condition"),
        rounds=row.whole("rounds", 1, limits.ROUNDS),
        again=row.flag("again"),
        mishap=row.flag("mishap"),
        marks=frozenset(key for key in keys if key not in KEYS and row.flag(key)),
    )


def read_results(
    parent: Section, rolls: AttackRules, known: Collection[str], keys: Collection[str], counters: Mapping[str, str]
) -> tuple[Result, ...]:
    """Return the table's results, whose formulas may use the `known` names."""
    rows = parent.tables("results", limits.RESULTS)
    results = [_result(row, known, keys, counters) for row in rows]
    # After any other mistake, a test or a roll that could not be read would seem to be missing.
    for at, (row, result) in enumerate(zip(rows, results, strict=True)) if not parent.found else ():
        if cause := _why_never(result, results[:at], rolls):
            row.note("on" if result.on else "when" if result.when else "name", cause)
            break
    return tuple(results)


def natural_bounds(roll: GameFormula) -> tuple[int, int] | None:
    """Return the least and the most that a roll's dice show, where the same dice are rolled for every sheet."""
    added = [part for part in roll.tree.terms if type(part) is Throw]
    if not added or len(added) < len(roll.throws):
        return None
    ends = [sorted(throw.sign * end for end in _bounds(throw.dice)) for throw in added]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def _bounds(dice: Formula) -> tuple[int, int]:
    low, high = dice.bounds
    fails = any(each.verb == "f" for leaf in dice.leaves() for each in leaf.operations)
    return int(low if fails else max(low, 0)), int(high)


class _Faces:
    """A scope in which only the dice of the attack are known."""

    def __init__(self, values: Mapping[str, int]) -> None:
        self._values = values

    def read(self, name: Name) -> Evaluated:
        return self._values[name.dotted], ""

    def throw(self, formula: Formula, part: Throw) -> Roll:
        raise KeyError(str(formula))


def _never_holds(test: GameFormula, rules: AttackRules) -> bool:
    """Return whether the test fails on every face. One that reads a sheet, or a total that takes a bonus, may hold."""
    bounds = natural_bounds(rules.rolls[rules.attack]) if rules.attack else None
    faces = range(bounds[0], bounds[1] + 1) if bounds and (bounds[1] - bounds[0]) * test.size < PARTS_TRIED else None
    try:
        return not any(test.work_out(_Faces({NATURAL: face} if faces else {}))[0] for face in faces or [0])
    except FormulaFailed:
        return False


def _why_never(result: Result, earlier: Sequence[Result], rules: AttackRules) -> Refusal | None:
    if certain := next((each for each in earlier if not (each.on or each.when)), None):
        return mistakes.AfterACertainResult(name=result.name, text=certain.name)
    if result.on and not rules.attack:
        return mistakes.RangeNeedsARoll()
    if result.on:
        low, high = result.on
        for start, end in sorted(each.on for each in earlier if each.on):
            low = end + 1 if start <= low <= end else low
        return mistakes.ResultCovered(name=result.name) if low > high else None
    if not (test := result.when):
        return None
    if not test.dice and any(each.when and each.when.shape == test.shape for each in earlier):
        return mistakes.ResultCovered(name=result.name)
    return mistakes.NeverHolds(name=result.name, text=test.text) if _never_holds(test, rules) else None
