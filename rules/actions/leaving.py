"""Running away, and giving up."""

from dataclasses import replace

from rules import actions
from rules.commands import Flee, Surrender
from rules.encounter import GRAPPLED, PRONE, U
from rules.event_types import Fled, Surrendered
from rules.facts import FactSet, Seen
from rules.game import Play
from rules.refusals import OUT_OF_ACTION, CannotFlee


class Remnant(FactSet):
    """The fact added to `Fled` and `Surrendered` when the unit is down, and only its parts were still fighting."""

    parts_only: Seen[bool | None] = None


def require_flight(unit: U) -> None:
    """Refuse a unit that cannot flee: one that is down, prone, grappled or stopped from moving."""
    if actions.only_parts_left(unit):  # nothing that holds the unit holds them
        return
    actions.require_free(unit, "move")
    if held := next(filter(unit.has, (PRONE, GRAPPLED)), None):
        raise CannotFlee(unit=unit.name, condition=held)


def _leave(play: Play[U], unit: U, told: Fled | Surrendered) -> None:
    """Take the unit out of the fight. One that is dying or dead stays so, and only its parts leave."""
    parts_only = actions.only_parts_left(unit)
    unit = unit if parts_only else replace(unit, status="out")
    unit = replace(unit, left="fled" if isinstance(told, Fled) else "surrendered")
    seen, _, _ = Remnant(parts_only=parts_only or None).by_visibility()
    play.tell(told, play.put(unit), seen=seen)


def flee(play: Play[U], command: Flee) -> None:
    _leave(play, play[command.unit], Fled(say=command.say))


def surrender(play: Play[U], command: Surrender) -> None:
    play.require_running()
    unit = play[command.unit]
    if not (unit.fighting or unit.status in ("active", "disabled")):
        raise OUT_OF_ACTION[unit.status](unit=unit.name)
    _leave(play, unit.without_declarations(), Surrendered(say=command.say))
