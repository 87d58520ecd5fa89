"""Whose turn it is. Each suit remembers whether it has played this round, so no change of order costs one a turn."""

from dataclasses import replace
from itertools import takewhile

from rules import conditions
from rules.actions import require_able
from rules.commands import EndTurn, GrantAction, NextRound, Pass, SkipTurn
from rules.cybersuit import shield
from rules.cybersuit.commands import GiveTurn
from rules.cybersuit.events import ActionGranted, Skipped, TurnEnded, TurnGiven
from rules.cybersuit.refusals import AlreadyTheirTurn, NoStandardAction
from rules.cybersuit.sheet import Mecha
from rules.cybersuit.switches import CYBERSUIT_ROUNDS, TURNS
from rules.event_types import Passed
from rules.game import Play
from rules.refusals import NotYourTurn, RevealFirst, RoundWaits, StillMissing

SECONDS_PER_ROUND = 20


def _still_to_play(play: Play[Mecha]) -> list[Mecha]:
    round_ = play.state.round
    units = (play.units[unit_id] for unit_id in play.state.order)
    return [unit for unit in units if unit.finished_in < round_ and unit.first_round <= round_ and unit.able]


def advance(play: Play[Mecha]) -> None:
    due = _still_to_play(play)
    if not due and CYBERSUIT_ROUNDS.of(play.settings) == "auto" and any(play[u].able for u in play.state.order):
        conditions.open_round(play)
        due = _still_to_play(play)
    acting = [unit for unit in due if unit.id in play.state.turn and unit.started_in == play.state.round]
    if not acting and (due or play.state.turn):
        play.new_moment()
    rest = due[due.index(acting[0]) :] if acting else due
    block = takewhile(lambda unit: unit.side == rest[0].side, rest) if TURNS.of(play.settings) == "block" else rest[:1]
    turn = tuple(_start(play, unit).id for unit in block)
    if turn != play.state.turn:
        if acting and not set(turn) <= set(play.state.turn):
            play.new_moment()
        play.state = replace(play.state, turn=turn)


def _start(play: Play[Mecha], unit: Mecha) -> Mecha:
    if unit.started_in == play.state.round:
        return unit
    return play.put(replace(shield.recharge(play, unit), started_in=play.state.round, standard=1, moves=1))


def finish(play: Play[Mecha], unit_id: int) -> None:
    play.put(replace(play[unit_id], finished_in=play.state.round, standard=0, moves=0, extra=0))


def require_turn(play: Play[Mecha], unit: Mecha) -> None:
    play.require_running()
    require_able(unit)
    due = play.game.waiting(play.state, play.units)
    if not due:
        raise RoundWaits()
    if all(other.id != unit.id for other in due):
        raise NotYourTurn(unit=unit.name, names=[other.name for other in due])


def spend(play: Play[Mecha], unit_id: int, *, move: bool = False) -> Mecha:
    """One standard action and one move, or two moves. A hidden suit acts when its GM says."""
    unit = play[unit_id]
    if unit.hidden:
        play.require_running()
        require_able(unit)
        return unit
    require_turn(play, unit)
    if move and unit.moves:
        unit = replace(unit, moves=unit.moves - 1)
    elif unit.standard:
        unit = replace(unit, standard=unit.standard - 1)
    elif unit.extra:
        unit = replace(unit, extra=unit.extra - 1)
    else:
        raise NoStandardAction(unit=unit.name)
    play.put(unit)
    if not (unit.standard or unit.moves or unit.extra):
        finish(play, unit_id)
    return play[unit_id]


def end_turn(play: Play[Mecha], command: EndTurn | Pass | SkipTurn) -> None:
    unit = play[command.unit]
    require_turn(play, unit)
    finish(play, unit.id)
    if isinstance(command, SkipTurn):
        play.tell(Skipped(), unit)
    else:
        idle = isinstance(command, Pass) and unit.standard and unit.moves
        play.tell(Passed(say=command.say) if idle else TurnEnded(say=command.say), unit)


def give_turn(play: Play[Mecha], command: GiveTurn) -> None:
    """No time passes: whoever was interrupted gets the turn back, with the actions they had left."""
    play.require_running()
    unit, round_ = play[command.unit], play.state.round
    require_able(unit)
    if unit.hidden:
        raise RevealFirst(unit=unit.name)
    if unit.id in play.state.turn:
        raise AlreadyTheirTurn(unit=unit.name)
    if unit.finished_in == round_:
        unit = replace(unit, finished_in=round_ - 1, standard=1, moves=1)
    play.tell(TurnGiven(), unit)
    _start(play, play.put(replace(unit, first_round=min(unit.first_round, round_))))
    play.state = replace(play.state, turn=(unit.id,))
    play.new_moment()


def grant_action(play: Play[Mecha], command: GrantAction) -> None:
    unit = play[command.unit]
    play.tell(ActionGranted(), play.put(replace(unit, extra=unit.extra + 1)))


def next_round(play: Play[Mecha], command: NextRound) -> None:
    play.require_running()
    due = _still_to_play(play)
    if due and not command.force:
        raise StillMissing(names=[unit.name for unit in due])
    for unit in due:
        finish(play, _start(play, unit).id)
        play.tell(Skipped(), unit)
    conditions.open_round(play)
