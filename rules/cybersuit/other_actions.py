"""A suit's actions that are neither attacks nor manoeuvres."""

from dataclasses import replace

from rules import actions, limits
from rules.attacks import scope
from rules.commands import Move, Use
from rules.cybersuit import holds
from rules.cybersuit.book import BOOK
from rules.cybersuit.commands import Eject, React, Task
from rules.cybersuit.events import AttributeCheck, Ejected, Reacted, TaskDone
from rules.cybersuit.refusals import Grappled
from rules.cybersuit.sheet import Mecha, attributes
from rules.encounter import GRAPPLED, PRONE
from rules.event_types import Moved
from rules.game import Play
from rules.names import tidy
from rules.refusals import BadChoice, IsAbandoned, IsDead
from rules.requests import approvals
from rules.turns.initiative import turn


def move(play: Play[Mecha], command: Move) -> None:
    """Move the suit, which lets go of any that it holds. One that is held can get up, but goes nowhere."""
    unit = play[command.unit]
    actions.require_free(unit, "move")
    if unit.has(GRAPPLED) and not unit.has(PRONE):
        raise Grappled(unit=unit.name)
    first = len(play.events)
    turn.move(play, command)
    if any(event.kind == Moved.KIND for event in play.events[first:]):
        holds.let_go(play, unit)


def use(play: Play[Mecha], command: Use) -> None:
    unit, item = play[command.unit], actions.ready_item(play, command)
    if item.moves and unit.has(GRAPPLED):
        raise Grappled(unit=unit.name)
    turn.use(play, command)
    if item.moves:
        holds.let_go(play, unit)


def task(play: Play[Mecha], command: Task) -> None:
    """Record a free-form task, roll its check if it has one, and leave the outcome for the GM to narrate."""
    unit, what, roll = play[command.unit], tidy(command.what, limits.NOTE), None
    if command.check is not None:
        if command.check not in (known := attributes(unit.sheet.file)):
            raise BadChoice(field="check", text=command.check, choices=known)
        formula = unit.sheet.file.check.rolls["check"]
        total, natural, _ = scope.roll(play, unit, formula, stat=unit.sheet.figures[command.check])
        die = formula.dice_unless("d20")
        name = command.check if command.check in BOOK.stats else unit.sheet.file.labels[command.check]
        roll = AttributeCheck(check=name, total=total, d20=natural, modifier=total - natural, die=die)
    approvals.file_note(play, unit, "task", play.tell(TaskDone(what=what, say=command.say, roll=roll), unit))


def react(play: Play[Mecha], command: React) -> None:
    play.require_running()
    actions.require_free(play[command.unit])
    play.tell(Reacted(say=command.say), play[command.unit])


def eject(play: Play[Mecha], command: Eject) -> None:
    """Eject the pilot. This is a reaction, open at any time until the suit is destroyed."""
    unit = play[command.unit]
    if unit.status == "dead":
        raise IsDead(unit=unit.name)
    if unit.ejected:
        raise IsAbandoned(unit=unit.name)
    if unit.status != "dying":
        play.require_running()
    play.tell(Ejected(say=command.say), play.put(replace(unit, ejected=True)))
