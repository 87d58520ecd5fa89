"""Orders on a field of zones: finding a target in range, or the way towards one."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from rules import actions, reach, tactics
from rules.actions import abilities
from rules.commands import Attack, Orders
from rules.encounter import U, Unit, zone_of
from rules.encounter.zones import exact, way
from rules.game import Play
from rules.gear import Item, Weapon
from rules.targeting import choose_target, foes

Fit = Callable[[U], bool] | None  # whether a foe is of a kind that the unit can attack


def _quarry(play: Play[U], unit: U, leg: Orders, fit: Fit[U]) -> list[U]:
    """The target that it was given, else every foe in the order of its aim."""
    target = choose_target(play, unit, leg, fit)
    return [] if target is None else [target] if target.id == leg.target else foes(play, unit, leg, fit)


def _weapons(unit: Unit, leg: Orders) -> list[Weapon]:
    """The one that it was told to use, else all that it could."""
    usable = [w for w in (unit.sheet.usual_weapon, *unit.sheet.by_preference) if w and not actions.flaw(unit, w)]
    return [weapon for weapon in usable if weapon.name == leg.weapon] or usable


def within_range(play: Play[U], unit: U, leg: Orders, attack: Attack, fit: Fit[U] = None) -> Attack | None:
    """The attack, with another target or weapon if need be. A blast spares its friends where it can."""
    field = play.state.zones
    if not field or not attack.weapon:
        return attack
    quarry = _quarry(play, unit, leg, fit)
    shots = [(w, foe) for w in _weapons(unit, leg) for foe in quarry if reach.reaches(field, unit, foe, w)]
    safe = (shot for shot in shots if not reach.harms_friends(field, play.units, unit, shot[1], shot[0]))
    shot = next(chain(safe, shots), None)
    return replace(attack, weapon=shot[0].name, target=shot[1].id) if shot else None


def way_in(play: Play[U], unit: U, leg: Orders, fit: Fit[U] = None, *, limit: int | None = None) -> tuple[str, ...]:
    """The zones that it must enter to have its target in range; none if it has one. `limit` overrides its gear's."""
    field = play.state.zones
    if not field or leg.do != "attack" or not (quarry := _quarry(play, unit, leg, fit)):
        return ()
    means: list[Weapon | Item] = [*_weapons(unit, leg)]
    if tactics.left_to_itself(unit, leg):
        means += (i for i in unit.sheet.items if i.auto and i.attacks and abilities.ready(unit, i, play.state.round))

    def gap(foe: U) -> int:
        ranges = [reach.range_of(gear, unit, foe) for gear in means] if limit is None else [limit]
        return min((reach.gap(field, unit, foe, each) for each in ranges), default=0)

    return (
        way(field, zone_of(field, unit).name, zone_of(field, quarry[0]).name)[: gap(quarry[0])]
        if all(map(gap, quarry))
        else ()
    )


def next_stop(play: Play[U], unit: U, to: str) -> str | None:
    """For a move in orders: the first zone on the way there, or None if there is no longer such a zone."""
    field = play.state.zones
    if not (field and to):
        return to
    zone = exact(field, to)
    return next(iter(way(field, unit.place, zone.name)), zone.name) if zone else None
