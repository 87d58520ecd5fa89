"""Running away, and giving up."""

from dataclasses import replace

from rules import actions
from rules.commands import Flee, Surrender
from rules.encounter import GRAPPLED, PRONE, U
from rules.event_types import Fled, Surrendered
from rules.game import Play
from rules.refusals import OUT_OF_ACTION, CannotFlee


def require_flight(unit: U) -> None:
    actions.require_free(unit, "move")
    if held := next(filter(unit.has, (PRONE, GRAPPLED)), None):
        raise CannotFlee(unit=unit.name, condition=held)


def flee(play: Play[U], command: Flee) -> None:
    play.tell(Fled(say=command.say), play.put(replace(play[command.unit], status="out", left="fled")))


def surrender(play: Play[U], command: Surrender) -> None:
    play.require_running()
    unit = play[command.unit]
    if unit.status not in ("active", "disabled"):
        raise OUT_OF_ACTION[unit.status](unit=unit.name)
    unit = replace(play.game.when_leaving(unit), status="out", left="surrendered")
    play.tell(Surrendered(say=command.say), play.put(unit))
