"""One unit's turn: paying for the actions that every unit has, and ending it."""

from dataclasses import replace

from rules import actions, reach
from rules.actions import leaving, movement, triggers
from rules.commands import Attack, EndTurn, Flee, GrantAction, Move, Pass, SkipTurn, Use
from rules.encounter import GRAPPLED, PRONE
from rules.event_types import Passed
from rules.game import Play
from rules.health import lingering
from rules.offers import Cost
from rules.refusals import NoStandardAction, NotYourTurn, RoundWaits, TurnBegun
from rules.turns.initiative import lengths
from rules.turns.initiative.events import ActionGranted, Skipped, TurnEnded
from rules.turns.initiative.unit import T


def require_turn(play: Play[T], unit: T) -> None:
    play.require_running()
    actions.require_able(unit)
    due = play.game.waiting(play.state, play.units)
    if not due:
        raise RoundWaits()
    if all(other.id != unit.id for other in due):
        raise NotYourTurn(unit=unit.name, names=[other.name for other in due])


def spend(play: Play[T], unit_id: int, cost: Cost) -> T:
    """Pay for an action out of the unit's turn, and return the unit. A hidden one acts when its GM says."""
    unit = play[unit_id]
    play.require_running()
    actions.require_free(unit)
    if unit.hidden:
        return unit
    require_turn(play, unit)
    if (paid := unit.paying(cost)) is None:
        raise (TurnBegun if cost == "turn" else NoStandardAction)(unit=unit.name)
    return play.put(paid)


def finish(play: Play[T], unit_id: int) -> None:
    """End the unit's turn, and let its conditions hurt or heal it."""
    unit = play[unit_id]
    play.put(replace(unit, finished_in=play.state.round, standard=0, moves=0, extra=0))
    if unit.finished_in < play.state.round and unit.modifier_sources:
        over = lengths.over_for(play, unit, unit)  # set aside, or it would resist one turn's harm too many
        play.put(lengths.without(play[unit_id], over))
        lingering.take_effect(play, unit_id)
        play.put(replace(play[unit_id], conditions=(*play[unit_id].conditions, *over)))


def conclude(play: Play[T], unit: T, *, end: bool) -> None:
    """Follow up an action that `unit` has paid for. An action that it gains keeps the turn open, even with `end`."""
    triggers.fire(play)
    if end and unit.id in play.state.turn and play[unit.id].standards <= unit.standards:
        finish(play, unit.id)


def end_turn(play: Play[T], command: EndTurn | Pass | SkipTurn) -> None:
    unit = play[command.unit]
    require_turn(play, unit)
    if isinstance(command, SkipTurn):
        play.tell(Skipped(), unit)
    else:
        idle = isinstance(command, Pass) and unit.untouched
        play.tell(Passed(say=command.say) if idle else TurnEnded(say=command.say), unit)
    finish(play, unit.id)


def grant_action(play: Play[T], command: GrantAction) -> None:
    play.tell(ActionGranted(), play.put(play[command.unit].hastened()))


def attack(play: Play[T], command: Attack) -> None:
    unit, target = play[command.unit], play[command.target]
    actions.require_free(unit, "attack")
    actions.require_target(unit, target)
    play.game.check_target(unit, target)
    if weapon := reach.gear_of(unit, command):
        reach.require_gear(play.state.zones, unit, [target], weapon)
    play.game.strike(play, command)
    if (now := play[target.id]).shot_at == target.shot_at:  # a game may count it for itself, with each other target
        play.put(now.under_fire(play.state.round))


def move(play: Play[T], command: Move) -> None:
    """Move the unit. Getting up takes a move, and going anywhere then takes another."""
    unit = play[command.unit]
    actions.require_free(unit, "move")
    if unit.has(PRONE) and command.to.strip() and (unit.hidden or unit.paying("move")) and not unit.has(GRAPPLED):
        movement.move(play, Move(unit=unit.id))
        spend(play, unit.id, "move")
    movement.move(play, command)


def use(play: Play[T], command: Use) -> None:
    unit, item = play[command.unit], actions.ready_item(play, command)
    targets = [play[each] for each in command.target_ids]
    reach.require_gear(play.state.zones, actions.user_after_move(play, command, item), targets, item)
    actions.use_item(play, command, item)
    unused_bonus = command.bonus and (item.dodge or not item.attacks)
    actions.ignore(play, unit, to=not item.moves and command.to, bonus=unused_bonus)


def flee(play: Play[T], command: Flee) -> None:
    leaving.require_flight(play[command.unit])
    leaving.flee(play, command)
