"""Finding an attack's result in its game's table."""

from functools import lru_cache

from rules import limits
from rules.attacks.scope import UnitScope
from rules.game_file import AttackRules, Result
from rules.game_file.results import natural_bounds

MISS = Result(name="")  # where none of the game's holds


@lru_cache(maxsize=256)
def _ends(rules: AttackRules, low: bool) -> tuple[int, int] | None:
    """Return the totals at which the ranges end. What a table leaves to a miss, or to a test, is not past its end."""
    if not (ranged := [(result.on, at) for at, result in enumerate(rules.results) if result.on]):
        return None
    ends = [min((on[0], at) for on, at in ranged), min((-on[1], at) for on, at in ranged)]  # the top one negated
    roll = rules.rolls[rules.attack]
    margin = rules.attack in rules.per_target or any(part.sign < 0 for part in roll.tree.terms)  # far from its faces
    least, most = (not margin and natural_bounds(roll)) or (None, None)
    found = []
    for (end, at), face, good in zip(ends, (least, most and -most), (low, not low), strict=True):
        # Only a hit goes on past the good end, and only a miss past the bad one.
        fits, last = rules.results[at].hit == good, all(result.on for result in rules.results[at:])
        if fits and (face is None or (good and last)):
            found.append(end)
        else:
            found.append(-limits.LARGEST if face is None else min(end, face))
    return found[0], -found[1]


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
