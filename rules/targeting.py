"""Whom a unit attacks when nobody has told it."""

from collections.abc import Callable

from rules.commands import Orders
from rules.encounter import U
from rules.game import Play
from rules.views import Viewer, sight_of


def foes(play: Play[U], unit: U, orders: Orders, reachable: Callable[[U], bool] | None = None) -> list[U]:
    """In the order of its aim. It goes by what its side may know: health bands, where HP are secret."""
    found = [
        foe
        for foe in play.units.values()
        if foe.side != unit.side and foe.fighting and not foe.hidden and (reachable is None or reachable(foe))
    ]
    found = [foe for foe in found if foe.able] or found
    if len(found) < 2:
        return found
    if orders.aim == "spread":
        return sorted(found, key=lambda foe: play.game.times_attacked(play, unit, foe))
    sight = sight_of(Viewer(unit.controller), play.units.values(), play.settings)
    exact = all(map(sight.knows_unit, found)) or (unit.controller is None and not sight.knows_unit(unit))
    found.sort(key=lambda foe: foe.sheet.hp + foe.sheet.temp_hp if exact else foe.sheet.band)
    if orders.aim == "attacker":
        found.sort(key=lambda foe: not (foe.id == unit.last_hit_by and foe.able))
    return found


def still_meant(play: Play[U], unit: U, orders: Orders, target_id: int) -> bool:
    """An enemy that has gone down since the orders were given is as good as gone."""
    target = play.units.get(target_id)
    return bool(target and target.exposed and (target.fighting or not orders.spares or target.side == unit.side))


def choose_target(play: Play[U], unit: U, orders: Orders, reachable: Callable[[U], bool] | None = None) -> U | None:
    if orders.target is not None and still_meant(play, unit, orders, orders.target):
        return play[orders.target]
    return None if orders.aim in ("pass", "ask") else next(iter(foes(play, unit, orders, reachable)), None)
