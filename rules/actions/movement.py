"""Going somewhere, and getting up."""

from rules import conditions, limits
from rules.commands import Move
from rules.encounter import PRONE, U, Unit, zone_of
from rules.encounter.zones import Zones, find, way
from rules.event_types import Hindered, Moved, StoodUp
from rules.game import Play
from rules.names import tidy
from rules.refusals import TooFar
from rules.roster import battlefield

STEP, LEAP = 1, 2  # how far a move goes, and an item that moves


def destination(zones: Zones, unit: Unit, typed: str, steps: int = STEP) -> str:
    """Return the typed zone, or refuse it if it is too far. With no zones any words will do; none means to stay."""
    place = tidy(typed, limits.NAME)
    if not (zones and place):
        return place
    start, end = zone_of(zones, unit).name, find(zones, place).name
    if len(path := way(zones, start, end)) > steps:
        raise TooFar(unit=unit.name, zone=end, way=" → ".join((start, *path)))
    return end


def move(play: Play[U], command: Move, steps: int = STEP) -> None:
    """Move the unit up to `steps` zones. A prone unit only stands up."""
    unit = play[command.unit]
    place = destination(play.state.zones, unit, command.to, steps)
    if unit.has(PRONE):
        play.tell(StoodUp(say=command.say), conditions.lift(play, unit, PRONE))
        if place:
            play.tell(Hindered(why="prone", to=place), unit)
    else:
        within = bool(play.state.zones) and place in ("", unit.place)
        told = Moved(to=unit.place if within else place, say=command.say, within=within or None)
        play.tell(told, battlefield.stand(play, unit, place or unit.place))
