"""When an item or an ability is ready, and what using it spends."""

from dataclasses import replace

from rules.encounter import U, Unit
from rules.game import Play
from rules.gear import Item


def ready_in(unit: Unit, item: Item) -> int:
    """Return the first round in which the item can be used again."""
    return unit.used_in[item.name] + item.cooldown + 1 if item.name in unit.used_in and _rests(item) else 0


def _rests(item: Item) -> bool:
    return bool(item.cooldown) or item.once_a_round


def spent(unit: Unit, item: Item) -> bool:
    """Return whether the item fires at half HP and has done so, which it does once in a fight."""
    return item.when == "half" and item.name in unit.used_in


def ready(unit: Unit, item: Item, round_: int) -> bool:
    return item.left != 0 and ready_in(unit, item) <= round_


def spend(play: Play[U], unit: U, item: Item) -> U:
    if item.uses is not None:
        unit = replace(unit, sheet=unit.sheet.with_gear(replace(item, used=item.used + 1)))
    rests = _rests(item) and play.state.phase == "running"
    return play.put(replace(unit, used_in=unit.used_in | {item.name: play.state.round}) if rests else unit)
