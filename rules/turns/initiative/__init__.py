"""Turns in order of initiative, each of one standard action and one move, or two moves.

Each unit remembers whether it has played this round, so no change of order costs it a turn.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import ClassVar

from rules import actions, conditions
from rules import commands as c
from rules.actions import triggers
from rules.encounter import Encounter
from rules.event_types import Bound
from rules.events import Facts
from rules.game import Play
from rules.game.turn_structure import Ending, Handler, Handlers, Settings, Span, TurnStructure
from rules.offers import Cost
from rules.planner.playing import play_orders
from rules.refusals import AlreadyTheirTurn, RevealFirst, StillMissing
from rules.switches import INITIATIVE_ROUNDS, TURNS
from rules.turns.initiative import lengths, lineup, ranking, turn
from rules.turns.initiative.events import Skipped, TurnGiven
from rules.turns.initiative.unit import T


class Initiative(TurnStructure[T]):
    """Turns by initiative, for a unit that is a `TurnTaker`."""

    moves_and_attacks = True
    plans_any_action = True
    actions: ClassVar[Handlers] = {
        c.Attack: turn.attack,
        c.Move: turn.move,
        c.PickUp: actions.pick_up,
        c.Use: turn.use,
        c.Flee: turn.flee,
    }

    switches = (TURNS, INITIATIVE_ROUNDS)

    def __init__(self, *, rolls_off: bool = True) -> None:
        """With `rolls_off` a tie goes to the better bonus, and then to a d20; without, to whoever joined first."""
        self.rolls_off = rolls_off

    def start_of_turn(self, play: Play[T], unit: T) -> T:
        """Return the unit as its turn finds it. A game overrides this for what comes back each turn."""
        return unit

    def between_actions(self, play: Play[T]) -> None:
        """Do nothing. A game overrides this for what it settles after every command."""

    @property
    def handlers(self) -> Handlers:
        return {
            **dict.fromkeys((c.Pass, c.EndTurn, c.SkipTurn), turn.end_turn),
            c.NextRound: self._next_round,
            c.GiveTurn: self._give_turn,
            c.GrantAction: turn.grant_action,
            c.SetInitiative: ranking.set_initiative,
        }

    def take(self, handler: Handler, play: Play[T], action: c.Action) -> None:
        """Pay for the action from the unit's turn, run its handler, and end the turn if it should."""
        if (cost := play.game.cost(play[action.unit], action)) == "anytime":
            handler(play, action)
            return
        unit = turn.spend(play, action.unit, cost)
        handler(play, action)
        turn.conclude(play, unit, end=cost == "turn" or getattr(action, "end", False))

    def begin(self, play: Play[T]) -> None:
        _open_round(play)
        ranking.roll_turn_order(play, roll_off=self.rolls_off)

    def arrive(self, play: Play[T], unit: T) -> None:
        ranking.roll_for_latecomer(play, unit, roll_off=self.rolls_off)

    def advance(self, play: Play[T]) -> None:
        while True:
            triggers.fire(play)
            self.between_actions(play)
            for unit in self.waiting(play.state, play.units):
                _end_if_spent(play, unit)
            if play.cues:
                continue
            self._open_due_turns(play)
            if not any(unit.stopped() for unit in self.waiting(play.state, play.units)):
                return

    def waiting(self, state: Encounter[T], units: Mapping[int, T]) -> list[T]:
        # Within one step, the turn can still name a unit that has just been removed or hidden.
        due = [units[unit_id] for unit_id in state.turn if unit_id in state.order]
        return [unit for unit in due if unit.able and unit.finished_in < unit.started_in == state.round]

    def obey(self, play: Play[T], unit: T, orders: c.Orders) -> None:
        play_orders(play, unit, orders)

    def finish(self, play: Play[T], unit_id: int) -> None:
        turn.finish(play, unit_id)

    def has_acted(self, play: Play[T], unit: T) -> bool:
        round_ = play.state.round
        return round_ > 0 and (unit.first_round > round_ or (unit.started_in == round_ and not unit.standard))

    def actions_left(self, unit: T, cost: Cost) -> int:
        return unit.standards if cost == "standard" else unit.moves if cost == "move" else bool(unit.paying(cost))

    def affords(self, unit: T, costs: Sequence[Cost]) -> bool:
        """Return whether actions with these costs fit in one whole turn of the unit."""
        paid = [cost for cost in costs if cost != "free"]
        left: T | None = unit.with_whole_turn(1)
        for cost in paid:
            left = left and left.paying(cost)
        return len(paid) <= 1 or ("turn" not in paid and left is not None)

    def bring_turn_forward(self, play: Play[T], unit: T) -> None:
        round_ = play.state.round + self.has_acted(play, unit)
        play.put(unit.with_whole_turn(round_))
        play.state = replace(play.state, round=round_, order=(unit.id,), turn=(unit.id,))

    def times_attacked(self, play: Play[T], chooser: T, foe: T) -> int:
        return foe.times_attacked(play.state.round)

    def span(self, play: Play[T], unit: T, rounds: int) -> Span:
        return lengths.span(play, unit, rounds)

    def endings(self, state: Encounter[T], units: Mapping[int, T], settings: Settings, unit: T) -> Mapping[str, Ending]:
        return lengths.endings(state, units, settings, unit)

    def in_order(self, state: Encounter[T], units: Mapping[int, T], settings: Settings) -> Sequence[int]:
        return lineup.in_order(state.order, units, settings)

    def describe(self, state: Encounter[T], unit: T) -> tuple[Facts, Facts]:
        ranked: Facts = {} if unit.initiative is None else {"initiative": unit.initiative}
        file = unit.sheet.game_file  # with no dice in it, an initiative is one of the sheet's own figures
        seen, own = ({}, ranked) if file and file.initiative and not file.initiative.dice else (ranked, {})
        if unit.id not in state.turn:
            return seen, own
        # A second attack is a secret until the first is made.
        standard = min(unit.standard, 1) if file and file.actions_vary else unit.standard
        seen["actions"] = {"standard": standard + unit.extra or min(unit.more, 1), "moves": unit.moves}
        return seen, own | {"actions": {"standard": unit.standards, "moves": unit.moves}}

    def _open_due_turns(self, play: Play[T]) -> None:
        """Open the turns that are due next, in a new round if need be."""
        due = _still_to_play(play)
        lengths.end_those_due(play, due)
        # With every unit stopped, rounds would run on for ever: the GM opens each.
        goes_on = not due and any(play[u].able and not play[u].stopped() for u in play.state.order)
        if goes_on and INITIATIVE_ROUNDS.of(play.settings) != "gm":
            _open_round(play)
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
        opened = tuple(self._start(play, unit.id).id for unit in block)
        if opened != play.state.turn:
            if acting and not set(opened) <= set(play.state.turn):
                play.new_moment()
            play.state = replace(play.state, turn=opened)

    def _start(self, play: Play[T], unit_id: int) -> T:
        if (unit := play[unit_id]).started_in == play.state.round:
            return unit
        unit = self.start_of_turn(play, lengths.end_before_turn(play, unit)).refilled()
        return play.put(unit.with_whole_turn(play.state.round))

    def _give_turn(self, play: Play[T], command: c.GiveTurn) -> None:
        """Hand the turn over with no time passing: whoever was interrupted gets it back, with what they had left."""
        play.require_running()
        unit, round_ = play[command.unit], play.state.round
        actions.require_able(unit)
        if unit.hidden:
            raise RevealFirst(unit=unit.name)
        if unit.id in play.state.turn:
            raise AlreadyTheirTurn(unit=unit.name)
        if unit.finished_in == round_:
            unit = unit.with_whole_turn(round_)
        play.tell(TurnGiven(), unit)
        self._start(play, play.put(replace(unit, first_round=min(unit.first_round, round_))).id)
        play.state = replace(play.state, turn=(unit.id,))
        play.new_moment()

    def _next_round(self, play: Play[T], command: c.NextRound) -> None:
        play.require_running()
        due = _still_to_play(play)
        if due and not command.force:
            raise StillMissing(names=[unit.name for unit in due])
        for unit in due:
            lengths.end_those_due(play, _still_to_play(play))
            play.tell(Skipped(), self._start(play, unit.id))
            turn.finish(play, unit.id)
            triggers.fire(play)
        _open_round(play)


def _still_to_play(play: Play[T]) -> list[T]:
    round_ = play.state.round
    units = (play.units[unit_id] for unit_id in lineup.of(play))
    return [unit for unit in units if unit.finished_in < round_ and unit.first_round <= round_ and unit.able]


def _end_if_spent(play: Play[T], unit: T) -> None:
    """End a turn that has nothing left. It is done only now, since an action's last consequence may be another."""
    if (name := unit.stopped()) and unit.standards:
        play.tell(Bound(condition=name, stops="all"), unit)
    if name or not (unit.standards or unit.moves):
        turn.finish(play, unit.id)


def _open_round(play: Play[T]) -> None:
    lengths.wait_for_the_hidden(play)
    conditions.open_round(play)
