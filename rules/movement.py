"""Going somewhere, and getting up."""

from dataclasses import replace

from rules import conditions, limits
from rules.commands import Move
from rules.encounter import PRONE, U
from rules.event_types import Hindered, Moved, StoodUp
from rules.game import Play
from rules.names import tidy


def move(play: Play[U], command: Move) -> None:
    unit, place = play[command.unit], tidy(command.to, limits.NAME)
    if unit.has(PRONE):
        play.tell(StoodUp(say=command.say), conditions.lift(play, unit, PRONE))
        if place:
            play.tell(Hindered(why="prone", to=place), unit)
    else:
        play.tell(Moved(to=place, say=command.say), play.put(replace(unit, place=place or unit.place)))
