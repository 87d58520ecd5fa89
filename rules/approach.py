"""Finding a target in range, or the way towards one, in a fight with zones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from rules import reach
from rules.commands import Attack
from rules.encounter import U, zone_of
from rules.encounter.zones import exact, way
from rules.game import Play
from rules.gear import Item, Weapon


def within_range(play: Play[U], attack: Attack, targets: Sequence[U], weapons: Sequence[Weapon]) -> Attack | None:
    """Return the attack with the first weapon and target that are in range. A blast spares friends where it can."""
    zones, unit = play.state.zones, play[attack.unit]
    shots = [(weapon, foe) for weapon in weapons for foe in targets if reach.reaches(zones, unit, foe, weapon)]
    safe = (shot for shot in shots if not reach.harms_friends(zones, play.units, unit, shot[1], shot[0]))
    shot = next(chain(safe, shots), None)
    return replace(attack, weapon=shot[0].name, target=shot[1].id) if shot else None


def way_in(play: Play[U], unit: U, targets: Sequence[U], gear: Sequence[Weapon | Item] | None) -> tuple[str, ...]:
    """Return the zones that the unit must enter to have the first target in range, or none if any target is.

    With None for `gear`, it must reach the target's own zone.
    """
    zones = play.state.zones

    def gap(foe: U) -> int:
        ranges = [reach.TOUCH] if gear is None else [reach.range_of(piece, unit, foe) for piece in gear]
        return min((reach.gap(zones, unit, foe, each) for each in ranges), default=0)

    if not (zones and targets and all(map(gap, targets))):
        return ()
    return way(zones, zone_of(zones, unit).name, zone_of(zones, targets[0]).name)[: gap(targets[0])]


def next_stop(play: Play[U], unit: U, to: str) -> str | None:
    """Return the first zone on the unit's way there, or None if there is no longer such a zone."""
    zones = play.state.zones
    if not (zones and to):
        return to
    zone = exact(zones, to)
    return next(iter(way(zones, unit.place, zone.name)), zone.name) if zone else None
