"""The actions that are not attacks, with what each costs."""

from dataclasses import replace

from rules import actions, limits, reach
from rules.actions import leaving, movement
from rules.commands import Flee, Move, PickUp, Use
from rules.cybersuit import holds, turns
from rules.cybersuit.commands import Eject, React, Task
from rules.cybersuit.events import AttributeCheck, Ejected, Reacted, TaskDone
from rules.cybersuit.refusals import Grappled, TurnBegun
from rules.cybersuit.sheet import Mecha
from rules.encounter import GRAPPLED, PRONE
from rules.game import Play
from rules.names import tidy
from rules.refusals import FiresByItself, IsAbandoned, IsDead
from rules.requests import approvals


def move(play: Play[Mecha], command: Move, *, twice: bool = True) -> None:
    """Getting up takes a move. To go anywhere then takes another, which `twice` allows."""
    unit = turns.spend(play, command.unit, move=True)
    actions.require_free(unit, "move")
    if held_fast(unit):
        raise Grappled(unit=unit.name)
    more = twice and (unit.hidden or unit.moves or unit.standards)
    if unit.has(PRONE) and command.to.strip() and more and not unit.has(GRAPPLED):
        movement.move(play, Move(unit=unit.id))
        unit = turns.spend(play, unit.id, move=True)
    movement.move(play, command)
    if not unit.has(PRONE):
        holds.let_go(play, unit)


def held_fast(unit: Mecha) -> bool:
    """A grappled suit can still get up, but goes nowhere."""
    return unit.has(GRAPPLED) and not unit.has(PRONE)


def pick_up(play: Play[Mecha], command: PickUp) -> None:
    turns.spend(play, command.unit, move=True)
    actions.pick_up(play, command)


def use(play: Play[Mecha], command: Use) -> None:
    cost = held.cost if (held := play[command.unit].sheet.item(command.item)) else ""
    if held and held.when:
        raise FiresByItself(unit=play[command.unit].name, item=held.name)
    unit = turns.spend(play, command.unit, move=cost == "move", free=cost == "free")
    item = actions.ready_item(play, command)
    if item.moves and unit.has(GRAPPLED):
        raise Grappled(unit=unit.name)
    reach.require_gear(play.state.zones, actions.landed(play, command, item), [play[aim] for aim in command.aims], item)
    actions.work(play, command, item)
    if item.moves:
        holds.let_go(play, unit)
    actions.ignore(
        play, unit, to=not item.moves and command.to, bonus=command.bonus and (item.dodge or not item.attacks)
    )
    turns.conclude(play, unit, end=command.end)


def flee(play: Play[Mecha], command: Flee) -> None:
    unit = turns.spend(play, command.unit, free=True)
    leaving.require_flight(unit)
    if not (unit.hidden or (unit.standard and unit.moves)):
        raise TurnBegun(unit=unit.name)
    leaving.flee(play, command)
    turns.finish(play, unit.id)


def task(play: Play[Mecha], command: Task) -> None:
    unit, what, roll = turns.spend(play, command.unit), tidy(command.what, limits.NOTE), None
    if command.check is not None:
        modifier = unit.sheet.reflexes if command.check == "dexterity" else getattr(unit.sheet, command.check)
        face = play.roll(20)
        roll = AttributeCheck(check=command.check, total=face + modifier, d20=face, modifier=modifier)
    approvals.file_note(play, unit, "task", play.tell(TaskDone(what=what, say=command.say, roll=roll), unit))


def react(play: Play[Mecha], command: React) -> None:
    play.require_running()
    actions.require_free(play[command.unit])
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
