"""A GM's changes to the zones, and who stands where. Every zone can always be reached from every other."""

from collections.abc import Collection
from dataclasses import replace

from rules import conditions, limits
from rules.commands import Place, RemoveZone, SetZone
from rules.encounter import GRAPPLED, PRONE, Encounter, U, zone_of
from rules.encounter.zones import Zone, Zones, cut_off, exact, find, relinked
from rules.event_types import Placed, ZoneRemoved, ZoneSet
from rules.game import Play
from rules.gear.modifiers import Condition, Definition, defined
from rules.names import fold, tidy, valid_name
from rules.refusals import FieldCut, NotForZones, NotInGame, OutOfRange, OwnNeighbour, TooManyZones, ZoneUnchanged


def stand(play: Play[U], unit: U, place: str) -> U:
    """Put the unit in the place. It carries a copy of the zone's condition, so that this is read like any other."""
    zone = exact(play.state.zones, place)
    return play.put(replace(unit, place=place, ground=zone.condition if zone else None))


def settle(play: Play[U], unit: U) -> U:
    """Put the unit in its zone: the one at its side's end, unless a GM has placed it."""
    return stand(play, unit, zone_of(play.state.zones, unit).name) if play.state.zones else unit


def with_definitions(state: Encounter[U], definitions: Collection[Definition]) -> Encounter[U]:
    """Return the fight with each zone's condition as the campaign now defines it, or as a label if it does not.

    The state itself comes back if it is up to date. An ended fight keeps the conditions that it was played with.
    """
    if not state.zones or state.phase == "ended":
        return state

    def current(held: Condition | None) -> Condition | None:
        return held and (meant.as_condition if (meant := defined(definitions, held.name)) else Condition(held.name))

    zones = tuple(replace(zone, condition=current(zone.condition)) for zone in state.zones)
    grounds = {fold(zone.condition.name): zone.condition for zone in zones if zone.condition}
    stale = {
        unit.id: replace(unit, ground=now)
        for unit in state.units
        if unit.ground and (now := grounds.get(fold(unit.ground.name))) != unit.ground
    }
    if zones == state.zones and not stale:
        return state
    return replace(state, zones=zones, units=tuple(stale.get(unit.id, unit) for unit in state.units))


def _set_zones(play: Play[U], zones: Zones) -> None:
    play.state = replace(play.state, zones=zones)
    for unit in list(play.units.values()):
        if play.state.phase == "running" or exact(zones, unit.place):
            moved = settle(play, unit)
            if fold(moved.place) != fold(unit.place):
                play.tell(Placed(to=moved.place), moved)


def place(play: Play[U], command: Place) -> None:
    zones, unit = play.state.zones, play[command.unit]
    to = find(zones, command.to).name if zones else tidy(command.to, limits.NAME)
    play.tell(Placed(to=to), stand(play, unit, to))


def described(zone: Zone) -> ZoneSet:
    return ZoneSet(
        name=zone.name, names=[*zone.next_to], cover=zone.cover, condition=zone.condition.name if zone.condition else ""
    )


def set_zone(play: Play[U], command: SetZone) -> None:
    """Add or change a zone. A new one is by default next to the last. Refuse links that would cut a zone off."""
    if not play.game.has_zones:
        raise NotInGame(system=play.game.name)
    zones, name = play.state.zones, valid_name(command.name)
    old = exact(zones, name)
    if old is None and len(zones) >= limits.ZONES:
        raise TooManyZones(limit=limits.ZONES)
    zone = _with_options(play, old or Zone(name), command)
    neighbours = old.next_to if old else tuple(each.name for each in zones[-1:])
    zones = tuple(zone if each is old else each for each in zones) if old else (*zones, zone)
    if command.next_to:
        neighbours = tuple(find(zones, typed).name for typed in command.next_to)
    if zone.name in neighbours:
        raise OwnNeighbour(name=zone.name)
    zones = relinked(zones, zone.name, neighbours)
    if apart := cut_off(zones, zone.name):
        raise FieldCut(name=zone.name, names=apart)
    if zones == play.state.zones:
        raise ZoneUnchanged(name=zone.name)
    play.tell(described(find(zones, zone.name)))
    _set_zones(play, zones)


def _with_options(play: Play[U], zone: Zone, command: SetZone) -> Zone:
    if command.cover is not None:
        if not 0 <= command.cover <= limits.COVER:
            raise OutOfRange(field="cover", low=0, high=limits.COVER)
        zone = replace(zone, cover=command.cover)
    if not command.condition:
        return zone if command.condition is None else replace(zone, condition=None)
    meant = conditions.meaning(play, valid_name(command.condition))
    if fold(meant.name) in (PRONE, GRAPPLED):
        raise NotForZones(condition=meant.name)
    return replace(zone, condition=meant.as_condition)


def remove_zone(play: Play[U], command: RemoveZone) -> None:
    """Remove the zone. Its first neighbour takes its units, and any link that keeps the other zones connected."""
    gone = find(play.state.zones, command.name)
    zones = tuple(zone for zone in relinked(play.state.zones, gone.name, ()) if zone.name != gone.name)
    refuge, *others = gone.next_to or ("",)
    play.tell(ZoneRemoved(name=gone.name))
    for other in others:
        if other in cut_off(zones, refuge):
            zones = relinked(zones, other, (*find(zones, other).next_to, refuge))
            play.tell(described(find(zones, other)))
    play.state = replace(play.state, zones=zones)
    for unit in [unit for unit in play.units.values() if unit.place == gone.name]:
        unit = stand(play, unit, refuge)
        if refuge:
            play.tell(Placed(to=refuge), unit)
