"""The order of play: by initiative, or side by side."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rules.game import Play
from rules.switches import TURNS
from rules.turns.initiative.unit import T


def in_order(order: Sequence[int], units: Mapping[int, T], settings: Mapping[str, str]) -> Sequence[int]:
    """Return the order of play. By sides, each keeps the place of its best initiative, even once that unit falls."""
    if TURNS.of(settings) != "sides":
        return order
    sides = list(dict.fromkeys(units[each].side for each in order))
    return sorted(order, key=lambda each: sides.index(units[each].side))


def of(play: Play[T]) -> Sequence[int]:
    return in_order(play.state.order, play.units, play.settings)


def blocks(order: Sequence[int], units: Mapping[int, T], settings: Mapping[str, str]) -> list[list[T]]:
    """Return the units that can fight, in order of play, grouped where their turns open together."""
    able = [units[each] for each in in_order(order, units, settings) if units[each].able]
    if TURNS.of(settings) == "strict":
        return [[unit] for unit in able]
    return [list(block) for _, block in groupby(able, lambda unit: unit.side)]
