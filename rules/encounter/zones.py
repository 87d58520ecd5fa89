"""The named places of a fight, and the ways between them."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rules import limits
from rules.gear.modifiers import Condition
from rules.names import fold, loose, same, tidy
from rules.refusals import NoSuchZone, NoZones


@dataclass(frozen=True)
class Zone:
    name: str
    next_to: tuple[str, ...] = ()  # each of these names it in turn
    cover: int = 0
    condition: Condition | None = None


Zones = tuple[Zone, ...]


def exact(zones: Zones, name: str) -> Zone | None:
    return next((zone for zone in zones if fold(zone.name) == fold(name)), None)


def zones_with(zones: Zones, condition: str) -> list[str]:
    """Return the names of the zones that have this condition."""
    return [zone.name for zone in zones if zone.condition and fold(zone.condition.name) == fold(condition)]


def find(zones: Zones, typed: str) -> Zone:
    """Return the zone with this name, or the only one whose name starts so. Refuse anything else."""
    wanted = fold(tidy(typed, limits.NAME))
    alike = same(wanted, (zone.name for zone in zones))
    started = [z for z in zones if (z.name in alike if alike else wanted and loose(z.name).startswith(loose(wanted)))]
    if zone := exact(zones, wanted) or (started[0] if len(started) == 1 else None):
        return zone
    if not zones:
        raise NoZones()
    raise NoSuchZone(text=tidy(typed, limits.NAME), names=[zone.name for zone in started or zones])


def ways_from(zones: Zones, start: str) -> dict[str, tuple[str, ...]]:
    """Return the shortest way to each reachable zone, as the zones that it enters. A tie goes to the safer."""
    risky = {zone.name for zone in zones if zone.condition and (zone.condition.hurts or zone.condition.stops)}
    links = {zone.name: sorted(zone.next_to, key=lambda name: name in risky) for zone in zones}
    ways, queue = {start: tuple[str, ...]()}, [start]
    for here in queue:
        for there in links[here]:
            if there not in ways:
                ways[there] = (*ways[here], there)
                queue.append(there)
    return ways


def way(zones: Zones, start: str, end: str) -> tuple[str, ...]:
    return () if start == end else ways_from(zones, start)[end]


def relinked(zones: Zones, name: str, neighbours: Collection[str]) -> Zones:
    """Return the zones with the named one next to these neighbours, and to no other."""

    def linked(zone: Zone, other: Zone) -> bool:
        if name not in (zone.name, other.name):
            return other.name in zone.next_to
        return zone != other and (other.name if zone.name == name else zone.name) in neighbours

    return tuple(replace(zone, next_to=tuple(o.name for o in zones if linked(zone, o))) for zone in zones)


def cut_off(zones: Zones, start: str) -> list[str]:
    reached = ways_from(zones, start)
    return [zone.name for zone in zones if zone.name not in reached]
