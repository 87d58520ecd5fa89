"""Finding a target in range, or the way towards one, in a fight with zones."""

from dataclasses import replace
from itertools import chain

from rules import actions, reach
from rules.commands import Attack, Orders
from rules.encounter import U, zone_of
from rules.encounter.zones import exact, way
from rules.game import Play
from rules.gear import Item, Weapon
from rules.orders import candidates, tactics


def _usable_weapons(unit: U, orders: Orders) -> list[Weapon]:
    """Return the weapon that the orders name, if it works, and else all that do, the usual one first."""
    usable = [w for w in (unit.sheet.usual_weapon, *unit.sheet.by_preference) if w and not actions.flaw(unit, w)]
    return [weapon for weapon in usable if weapon.name == getattr(orders.main.action, "weapon", "")] or usable


def within_range(play: Play[U], unit: U, orders: Orders, attack: Attack) -> Attack | None:
    """Return the attack with a weapon and target in range, sparing friends if it can, or None if there is none."""
    zones = play.state.zones
    if not (zones and attack.weapon):
        return None if way_in(play, unit, orders) else attack
    targets = candidates(play, unit, orders.main)
    shots = [(w, foe) for w in _usable_weapons(unit, orders) for foe in targets if reach.reaches(zones, unit, foe, w)]
    safe = (shot for shot in shots if not reach.harms_friends(zones, play.units, unit, shot[1], shot[0]))
    shot = next(chain(safe, shots), None)
    return replace(attack, weapon=shot[0].name, target=shot[1].id) if shot else None


def way_in(play: Play[U], unit: U, orders: Orders) -> tuple[str, ...]:
    """Return the zones that the unit must enter to make an ordered attack, or none if any target is in range."""
    zones, order = play.state.zones, orders.main
    if not (zones and isinstance(attack := order.action, Attack) and (targets := candidates(play, unit, order))):
        return ()
    abilities = (item for item in tactics.ready_abilities(play, unit, order) if item.attacks)
    gear: list[Weapon | Item] = [*_usable_weapons(unit, orders), *abilities]

    def gap(foe: U) -> int:
        ranges = [reach.TOUCH] if attack.by_hand else [reach.range_of(piece, unit, foe) for piece in gear]
        return min((reach.gap(zones, unit, foe, each) for each in ranges), default=0)

    if not all(map(gap, targets)):
        return ()
    return way(zones, zone_of(zones, unit).name, zone_of(zones, targets[0]).name)[: gap(targets[0])]


def next_stop(play: Play[U], unit: U, to: str) -> str | None:
    """Return the first zone on the unit's way there, or None if there is no longer such a zone."""
    zones = play.state.zones
    if not (zones and to):
        return to
    zone = exact(zones, to)
    return next(iter(way(zones, unit.place, zone.name)), zone.name) if zone else None
