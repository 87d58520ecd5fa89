"""Finding an attack's result in its game's table."""

from functools import lru_cache

from rules import limits
from rules.attacks.scope import UnitScope
from rules.dice import Term
from rules.dice.named import Throw
from rules.game_file import AttackRules, Result
from rules.game_file.results import natural_bounds

MISS = Result(name="")  # where none of the game's holds


def _usual_totals(rules: AttackRules) -> tuple[int, int] | None:
    """Return the attack's totals where every stat is 0, unless it is a margin or its dice depend on the sheet."""
    roll = rules.rolls[rules.attack]
    subtracts = any(part.sign < 0 and not isinstance(part, Term | Throw) for part in roll.tree.terms)
    if subtracts or rules.attack in rules.per_target or not (faces := natural_bounds(roll)):
        return None
    added = int(sum(part.sign * part.bounds[0] for part in roll.tree.terms if isinstance(part, Term)))
    return faces[0] + added, faces[1] + added


@lru_cache(maxsize=256)
def _ends(rules: AttackRules, low: bool) -> tuple[int, int] | None:
    """Return the totals at which the ranges end. What a table leaves to a miss, or to a test, is not past its end."""
    if not (ranged := [(result.on, at) for at, result in enumerate(rules.results) if result.on]):
        return None
    usual = _usual_totals(rules)

    def goes_on(at: int, *, good: bool) -> bool:
        """Only a hit goes on past the good end, and only a miss past the bad one."""
        return rules.results[at].hit == good and (not usual or all(result.on for result in rules.results[at:]))

    (first, _), lowest = min(ranged, key=lambda each: each[0][0])
    (_, last), highest = max(ranged, key=lambda each: each[0][1])
    least, most = usual or (-limits.LARGEST, limits.LARGEST)
    return (
        first if goes_on(lowest, good=low) else min(first, least),
        last if goes_on(highest, good=not low) else max(last, most),
    )


def first_that_holds(rules: AttackRules, scope: UnitScope, unmodified: int, *, low: bool) -> tuple[Result, int]:
    """Return the result, and the attack's total as its ranges read it. No modifier moves a roll onto a mishap."""
    total = modified = int(scope.names.get(rules.attack, 0))
    if ends := _ends(rules, low):
        total, plain = (min(max(each, ends[0]), ends[1]) for each in (modified, unmodified))
        mishaps = [result.on for result in rules.results if result.mishap and result.on]
        if not any(start <= plain <= end for start, end in mishaps):
            while within := next((each for each in mishaps if each[0] <= total <= each[1]), None):
                total = within[1] + 1 if plain > total else within[0] - 1
    for result in rules.results:
        if result.on:
            holds = result.on[0] <= total <= result.on[1]
        else:
            holds = not result.when or bool(scope.work_out(result.when)[0])
        if holds and result.when and result.mishap and modified != unmodified and not result.when.dice:
            scope.names[rules.attack] = unmodified
            holds, scope.names[rules.attack] = bool(scope.work_out(result.when)[0]), modified
        if holds:
            return result, total
    return MISS, total
