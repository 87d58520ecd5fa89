"""Finding an attack's result in its game's table."""

from functools import lru_cache

from rules.attacks.scope import UnitScope
from rules.game_file import AttackRules, Result
from rules.game_file.results import natural_bounds

MISS = Result(name="")  # where none of the game's holds


@lru_cache(maxsize=256)
def _spans(rules: AttackRules) -> tuple[tuple[int, int], tuple[int, int] | None] | None:
    """Return what the ranges span and, if it is the same for every sheet, what the dice can show."""
    if not (ranges := [result.on for result in rules.results if result.on]):
        return None
    return (min(start for start, _ in ranges), max(end for _, end in ranges)), natural_bounds(rules.rolls[rules.attack])


def _ends(rules: AttackRules, unmodified: int, *, low: bool) -> tuple[int, int] | None:
    """Return the ends of the ranges. Bad faces that the table leaves out are misses, and not past its end."""
    if not (spans := _spans(rules)):
        return None
    (first, last), (least, most) = spans[0], spans[1] or (unmodified, unmodified)
    return (first, max(last, most)) if low else (min(first, least), last)


def first_that_holds(rules: AttackRules, scope: UnitScope, unmodified: int, *, low: bool) -> tuple[Result, int]:
    """Return the result, and the attack's total as its ranges read it. No modifier moves a roll onto a mishap."""
    modified, ends = int(scope.names.get(rules.attack, 0)), _ends(rules, unmodified, low=low)
    total, plain = (min(max(each, ends[0]), ends[1]) if ends else each for each in (modified, unmodified))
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
