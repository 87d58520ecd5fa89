"""What orders leave to the unit. This module finds their targets, and `rules.planner` plays them."""

from functools import partial

from rules.commands import Order, Orders
from rules.encounter import U
from rules.game import Play, trials
from rules.views import Viewer, sight_of


def foes(play: Play[U], unit: U, order: Order) -> list[U]:
    """Return the unit's enemies, best first by the order's aim. Where HP are secret to it, it goes by health bands."""
    found = [
        foe
        for foe in play.units.values()
        if foe.side != unit.side and foe.fighting and not foe.hidden
        if not trials.refused(partial(play.game.check_target, unit, foe))
    ]
    found = [foe for foe in found if foe.able] or found
    if len(found) < 2:
        return found
    if order.aim == "spread":
        return sorted(found, key=lambda foe: play.game.turns.times_attacked(play, unit, foe))
    sight = sight_of(Viewer(unit.controller), play.units.values(), play.settings)
    exact = all(map(sight.knows_unit, found)) or (unit.controller is None and not sight.knows_unit(unit))
    found.sort(key=lambda foe: foe.sheet.hp + foe.sheet.temp_hp if exact else foe.sheet.band)
    if order.aim == "attacker":
        found.sort(key=lambda foe: not (foe.id == unit.last_hit_by and foe.able))
    return found


def named_targets(play: Play[U], unit: U, order: Order) -> list[U]:
    """Return the targets that the order names and that are still there. An enemy that has since fallen is not."""
    there = (play[each] for each in order.targets if each in play.units)
    return [
        target
        for target in there
        if target.id == unit.id
        or (target.exposed and (target.fighting or not order.skips_fallen or target.side == unit.side))
    ]


def candidates(play: Play[U], unit: U, order: Order) -> list[U]:
    """Return the named targets that are left or, with none, the enemies that the order's aim falls back on."""
    return named_targets(play, unit, order) or ([] if order.aim in ("pass", "ask") else foes(play, unit, order))


def choose_target(play: Play[U], unit: U, orders: Orders) -> U | None:
    """Return the target of the plan's main action, for a game that plays orders itself."""
    return next(iter(candidates(play, unit, orders.main)), None)


def without_stale_prose(play: Play[U], unit: U, order: Order) -> Order:
    """Return the order without its prose if its first target is gone. `unused_prose` hands that prose back."""
    gone = order.action.say and order.targets and all(t.id != order.target for t in named_targets(play, unit, order))
    return order.changed(say="") if gone else order
