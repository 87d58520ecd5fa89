"""Range, cover and area. In a fight with no zones everything is in range, and nothing has cover."""

from collections.abc import Iterable, Mapping, Sequence

from rules.commands import Action, Attack, Use
from rules.encounter import U, Unit, zone_of
from rules.encounter.zones import Zones, way
from rules.gear import MELEE, Item, Weapon
from rules.gear.modifiers import Condition, Source
from rules.names import fold
from rules.refusals import NotInTouch, OutOfReach

TOUCH, THROW = 0, 1
COVER = "cover"


def _weapon_range(weapon: Weapon) -> int | None:
    """Return the weapon's range in zones, or None for any distance."""
    if weapon.range is not None:
        return weapon.range
    return THROW if weapon.thrown else TOUCH if fold(weapon.type) == MELEE else None


def range_of(gear: Weapon | Item, unit: Unit, target: Unit) -> int | None:
    if isinstance(gear, Weapon):
        return _weapon_range(gear)
    helps = not gear.attacks and (gear.restores or target.side == unit.side)
    return TOUCH if helps and gear.range is None else _weapon_range(gear.as_weapon)


def gear_of(unit: Unit, action: Action) -> Weapon | Item | None:
    """Return the weapon that an attack is made with, or the item that is used."""
    if isinstance(action, Use):
        return unit.sheet.item(action.item)
    if isinstance(action, Attack):
        return unit.sheet.weapon(action.weapon) if action.weapon else unit.default_weapon
    return None


def distance(zones: Zones, unit: Unit, target: Unit) -> int:
    if not zones or unit.id == target.id:
        return 0
    return len(way(zones, zone_of(zones, unit).name, zone_of(zones, target).name))


def gap(zones: Zones, unit: Unit, target: Unit, limit: int | None) -> int:
    """Return by how many zones the target is out of range."""
    return 0 if limit is None else max(distance(zones, unit, target) - limit, 0)


def reaches(zones: Zones, unit: Unit, target: Unit, gear: Weapon | Item | None) -> bool:
    return not (zones and gear and gap(zones, unit, target, range_of(gear, unit, target)))


def require(zones: Zones, unit: Unit, target: Unit, limit: int | None) -> None:
    """Refuse a target more than `limit` zones away. With no zones or no limit, all are in range."""
    if zones and limit is not None and gap(zones, unit, target, limit):
        raise (OutOfReach if limit else NotInTouch)(
            unit=unit.name,
            target=target.name,
            zone=zone_of(zones, target).name,
            distance=distance(zones, unit, target),
            range=limit,
        )


def require_gear(zones: Zones, unit: Unit, targets: Iterable[Unit], gear: Weapon | Item) -> None:
    for target in targets if zones else ():
        require(zones, unit, target, range_of(gear, unit, target))


def cover(zones: Zones, unit: Unit, target: Unit) -> int:
    if not zones or (zone := zone_of(zones, target)) is zone_of(zones, unit):
        return 0
    return zone.cover


def defences(zones: Zones, unit: Unit, target: Unit) -> tuple[Source, ...]:
    """Return the target's sources of modifiers, with its cover against this unit."""
    return (
        (*target.modifier_sources, Condition(COVER, ac=ac))
        if (ac := cover(zones, unit, target))
        else target.modifier_sources
    )


def caught(zones: Zones, units: Mapping[int, U], user: int, aims: Sequence[int], *, area: bool) -> tuple[int, ...]:
    """Return the units aimed at and, for an area, all others of the user's kind in their zones.

    The hidden come last, so that what the table is told of the rest does not depend on them.
    """
    if not (area and zones):
        return tuple(aims)
    places, kind = {units[aim].place for aim in aims}, units[user].sheet.KIND
    there = (u for u in units.values() if u.place in places and u.status in ("active", "disabled"))
    others = sorted((u for u in there if kind == u.sheet.KIND), key=lambda u: u.hidden)
    return tuple(each for each in dict.fromkeys((*aims, *(u.id for u in others))) if each != user)


def harms_friends(zones: Zones, units: Mapping[int, U], unit: U, target: U, gear: Weapon | Item) -> bool:
    struck = (units[each] for each in caught(zones, units, unit.id, [target.id], area=gear.area))
    return any(other.side == unit.side and not other.hidden for other in struck)
