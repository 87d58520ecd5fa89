"""The actions that are not attacks, with what each costs."""

from dataclasses import replace

from rules import actions, limits
from rules.commands import Move, PickUp, Use
from rules.cybersuit import holds, turns
from rules.cybersuit.commands import Eject, React, Task
from rules.cybersuit.events import AttributeCheck, Ejected, Reacted, TaskDone
from rules.cybersuit.holds import GRAPPLED
from rules.cybersuit.refusals import Grappled
from rules.cybersuit.sheet import Mecha
from rules.encounter import PRONE
from rules.game import Play
from rules.names import tidy
from rules.refusals import IsAbandoned, IsDead


def move(play: Play[Mecha], command: Move, *, twice: bool = True) -> None:
    """Getting up takes a move. To go anywhere then takes another, which `twice` allows."""
    unit = turns.spend(play, command.unit, move=True)
    if held_fast(unit):
        raise Grappled(unit=unit.name)
    more = twice and (unit.hidden or unit.moves or unit.standard or unit.extra)
    if unit.has(PRONE) and command.to.strip() and more and not unit.has(GRAPPLED):
        actions.move(play, Move(unit=unit.id))
        unit = turns.spend(play, unit.id, move=True)
    actions.move(play, command)
    if not unit.has(PRONE):
        holds.let_go(play, unit)


def held_fast(unit: Mecha) -> bool:
    """A grappled suit can still get up, but goes nowhere."""
    return unit.has(GRAPPLED) and not unit.has(PRONE)


def pick_up(play: Play[Mecha], command: PickUp) -> None:
    turns.spend(play, command.unit, move=True)
    actions.pick_up(play, command)


def use(play: Play[Mecha], command: Use) -> None:
    unit = turns.spend(play, command.unit)
    moves = actions.ready_item(play, command).moves
    if moves and unit.has(GRAPPLED):
        raise Grappled(unit=unit.name)
    actions.use(play, command)
    if moves:
        holds.let_go(play, unit)
    else:
        actions.ignore(play, unit, to=command.to)


def task(play: Play[Mecha], command: Task) -> None:
    unit, what, roll = turns.spend(play, command.unit), tidy(command.what, limits.NOTE), None
    if command.check is not None:
        modifier = unit.sheet.reflexes if command.check == "dexterity" else getattr(unit.sheet, command.check)
        face = play.roll(20)
        roll = AttributeCheck(check=command.check, total=face + modifier, d20=face, modifier=modifier)
    play.tell(TaskDone(what=what, say=command.say, roll=roll), unit)


def react(play: Play[Mecha], command: React) -> None:
    play.require_running()
    actions.require_able(play[command.unit])
    play.tell(Reacted(say=command.say), play[command.unit])


def eject(play: Play[Mecha], command: Eject) -> None:
    """A reaction, open at any time until the suit is destroyed."""
    unit = play[command.unit]
    if unit.status == "dead":
        raise IsDead(unit=unit.name)
    if unit.ejected:
        raise IsAbandoned(unit=unit.name)
    if unit.status != "dying":
        play.require_running()
    play.tell(Ejected(say=command.say), play.put(replace(unit, ejected=True)))
