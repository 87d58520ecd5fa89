"""Whose turn it is. Each suit remembers whether it has played this round, so no change of order costs one a turn."""

from dataclasses import replace
from itertools import takewhile

from rules import conditions
from rules.actions import require_able, require_free, triggers
from rules.commands import EndTurn, GrantAction, NextRound, Pass, SkipTurn
from rules.cybersuit import holds, lengths, lineup, shield
from rules.cybersuit.commands import GiveTurn
from rules.cybersuit.events import ActionGranted, Skipped, TurnEnded, TurnGiven
from rules.cybersuit.refusals import AlreadyTheirTurn, NoStandardAction
from rules.cybersuit.sheet import Mecha
from rules.cybersuit.switches import CYBERSUIT_ROUNDS, TURNS
from rules.event_types import Bound, Passed
from rules.game import Play
from rules.health import lingering
from rules.refusals import NotYourTurn, RevealFirst, RoundWaits, StillMissing

SECONDS_PER_ROUND = 20


def _still_to_play(play: Play[Mecha]) -> list[Mecha]:
    round_ = play.state.round
    units = (play.units[unit_id] for unit_id in lineup.of(play))
    return [unit for unit in units if unit.finished_in < round_ and unit.first_round <= round_ and unit.able]


def advance(play: Play[Mecha]) -> None:
    """Until someone has a choice to make."""
    while True:
        triggers.fire(play)
        holds.release_holds(play)
        for unit in play.game.waiting(play.state, play.units):
            _settle(play, unit)
        if play.cues:
            continue
        _hand_on(play)
        if not any(unit.stopped() for unit in play.game.waiting(play.state, play.units)):
            return


def _settle(play: Play[Mecha], unit: Mecha) -> None:
    """A turn ends by itself only now, since an action's last consequence may be another action."""
    if (name := unit.stopped()) and unit.standards:
        play.tell(Bound(condition=name, stops="all"), unit)
    if name or not (unit.standards or unit.moves):
        finish(play, unit.id)


def open_round(play: Play[Mecha]) -> None:
    lengths.wait_for_the_hidden(play)
    conditions.open_round(play)


def _hand_on(play: Play[Mecha]) -> None:
    due = _still_to_play(play)
    lengths.end_those_due(play, due)
    # With every suit stopped, rounds would run on for ever: the GM opens each.
    goes_on = not due and any(play[u].able and not play[u].stopped() for u in play.state.order)
    if goes_on and CYBERSUIT_ROUNDS.of(play.settings) == "auto":
        open_round(play)
        due = _still_to_play(play)
        lengths.end_those_due(play, due)
    acting = [unit for unit in due if unit.id in play.state.turn and unit.started_in == play.state.round]
    if not acting and (due or play.state.turn):
        play.new_moment()
    rest = due[due.index(acting[0]) :] if acting else due
    block = {
        "strict": rest[:1],
        "block": takewhile(lambda unit: unit.side == rest[0].side, rest),
        "sides": (unit for unit in due if unit.side == rest[0].side),
    }[TURNS.of(play.settings)]
    turn = tuple(_start(play, unit.id).id for unit in block)
    if turn != play.state.turn:
        if acting and not set(turn) <= set(play.state.turn):
            play.new_moment()
        play.state = replace(play.state, turn=turn)


def _start(play: Play[Mecha], unit_id: int) -> Mecha:
    if (unit := play[unit_id]).started_in == play.state.round:
        return unit
    unit = shield.recharge(play, lengths.end_before_turn(play, unit))
    return play.put(replace(unit, started_in=play.state.round, standard=1, moves=1, more_spent=0))


def finish(play: Play[Mecha], unit_id: int) -> None:
    unit = play[unit_id]
    play.put(replace(unit, finished_in=play.state.round, standard=0, moves=0, extra=0))
    if unit.finished_in < play.state.round and unit.sources:
        over = lengths.over_for(play, unit, unit)  # set aside, or it would resist one turn's harm too many
        play.put(lengths.without(play[unit_id], over))
        lingering.take_effect(play, unit_id)
        play.put(replace(play[unit_id], conditions=(*play[unit_id].conditions, *over)))


def conclude(play: Play[Mecha], unit: Mecha, *, end: bool) -> None:
    """After an action that `unit` has paid for. One that it gains by it keeps the turn open, even with `end`."""
    triggers.fire(play)
    if end and unit.id in play.state.turn and play[unit.id].standards <= unit.standards:
        finish(play, unit.id)


def require_turn(play: Play[Mecha], unit: Mecha) -> None:
    play.require_running()
    require_able(unit)
    due = play.game.waiting(play.state, play.units)
    if not due:
        raise RoundWaits()
    if all(other.id != unit.id for other in due):
        raise NotYourTurn(unit=unit.name, names=[other.name for other in due])


def spend(play: Play[Mecha], unit_id: int, *, move: bool = False, free: bool = False) -> Mecha:
    """One standard action and one move, or two moves. A hidden suit acts when its GM says."""
    unit = play[unit_id]
    play.require_running()
    require_free(unit)
    if unit.hidden:
        return unit
    require_turn(play, unit)
    if free:
        return unit
    if move and unit.moves:
        return play.put(replace(unit, moves=unit.moves - 1))
    if unit.standard:
        return play.put(replace(unit, standard=unit.standard - 1))
    if unit.more:
        return play.put(replace(unit, more_spent=unit.more_spent + 1))
    if unit.extra:
        return play.put(replace(unit, extra=unit.extra - 1))
    raise NoStandardAction(unit=unit.name)


def end_turn(play: Play[Mecha], command: EndTurn | Pass | SkipTurn) -> None:
    unit = play[command.unit]
    require_turn(play, unit)
    if isinstance(command, SkipTurn):
        play.tell(Skipped(), unit)
    else:
        idle = isinstance(command, Pass) and unit.standard and unit.moves
        play.tell(Passed(say=command.say) if idle else TurnEnded(say=command.say), unit)
    finish(play, unit.id)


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
        unit = replace(unit, finished_in=round_ - 1, standard=1, moves=1, more_spent=0)
    play.tell(TurnGiven(), unit)
    _start(play, play.put(replace(unit, first_round=min(unit.first_round, round_))).id)
    play.state = replace(play.state, turn=(unit.id,))
    play.new_moment()


def grant_action(play: Play[Mecha], command: GrantAction) -> None:
    unit = play[command.unit]
    play.tell(ActionGranted(), play.put(unit.hastened()))


def next_round(play: Play[Mecha], command: NextRound) -> None:
    play.require_running()
    due = _still_to_play(play)
    if due and not command.force:
        raise StillMissing(names=[unit.name for unit in due])
    for unit in due:
        lengths.end_those_due(play, _still_to_play(play))
        play.tell(Skipped(), _start(play, unit.id))
        finish(play, unit.id)
        triggers.fire(play)
    open_round(play)
