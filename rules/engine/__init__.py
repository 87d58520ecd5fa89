"""The one way in: a state and a command give a new state and what happened, or a `Refusal`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Generic

from rules import actions, conditions, duels, health, limits, roster
from rules import commands as c
from rules.actions import leaving
from rules.dice import Term, parse
from rules.dice.free_rolls import named_roll
from rules.encounter import Encounter, Request, U, Unit
from rules.engine import petitions, unused_prose
from rules.event_types import Rolled
from rules.events import Event
from rules.game import Game, Handlers, Play
from rules.game.play import Context
from rules.names import tidy
from rules.orders import absence
from rules.planner import automatic, planning
from rules.refusals import FightOver, NoDie, NotInGame, StillPrivate, TooLong
from rules.requests import approvals
from rules.roster import battlefield, scenes, surprise
from rules.sheet import Sheet


@dataclass(frozen=True)
class Outcome(Generic[U]):
    state: Encounter[U]
    events: tuple[Event, ...]
    faces: tuple[tuple[int, int], ...]  # every die, as (sides, face)
    revealed: bool
    released: Mapping[int, Sheet | None]
    stages: "tuple[Outcome[U], ...]" = ()  # where NPCs played by themselves: the command alone, then each run of theirs
    kept: tuple[Request, ...] = ()  # those that left the fight with their sheets, and still wait for a GM
    full: bool = False  # it is so long that automatic NPCs go on in another step
    guests: Mapping[c.Party, Unit] = field(default_factory=dict)  # outside the fight, and changed by a gift


def apply(game: Game[U], state: Encounter[U], command: c.Command, context: Context) -> Outcome[U]:
    """Return the outcome of a command and of the automatic moves that follow, or refuse. `state` is unchanged."""
    if state.phase == "ended":
        raise FightOver()
    play = Play(game, state, context)
    health.follow_the_game(play)
    perform(play, command)
    if state.private and any(unit.players or not unit.npc for unit in play.units.values()):
        raise StillPrivate()
    if context.actor is not None:
        automatic.note_activity(play)
    automatic.advance(play)
    stages: list[Outcome[U]] = []
    while automatic.next_automatic(play):
        # Should their run be taken back, this is what stands again: so there they wait for the GM.
        stage = _outcome(play, state, by_npcs=bool(stages))
        stages.append(replace(stage, state=replace(stage.state, npcs_held=True)))
        play = Play(game, state := stage.state, context)
        automatic.play_automatic(play)
    return _joined([*stages, _outcome(play, state, by_npcs=True)]) if stages else _outcome(play, state)


def _outcome(play: Play[U], before: Encounter[U], *, by_npcs: bool = False) -> Outcome[U]:
    unused_prose.hand_back(play, before)
    # A run of NPCs can be undone alone, so it moves no request out of the fight: the next step does.
    asked_for = (unit for r in play.state.requests if by_npcs and r.petition for unit in r.petition.involved)
    roster.release_those_out(play, besides=set(asked_for))
    kept = petitions.settle(play, before)
    events, faces = tuple(play.events), tuple(play.faces)
    return Outcome(
        play.result(), events, faces, play.revealed, play.released, kept=kept, full=play.full, guests=play.guests
    )


def _joined(stages: list[Outcome[U]]) -> Outcome[U]:
    events, faces = sum((stage.events for stage in stages), ()), sum((stage.faces for stage in stages), ())
    return Outcome(stages[-1].state, events, faces, True, stages[0].released, tuple(stages))


def perform(play: Play[U], command: c.Command) -> None:
    """Run the command's handler on the play, and update missed moves. The fight does not advance."""
    if isinstance(command, c.Action) and len(command.say) > limits.SAY:
        raise TooLong(limit=limits.SAY, text=command.say[:20] + "…")
    handler = play.game.handler(command) or _HANDLERS.get(type(command))
    if handler is None:
        raise NotInGame(system=play.game.name)
    if play.state.duel:
        duels.check(play, command)
    absence.note(play, command)
    handler(play, command)


def _batch(play: Play[U], batch: c.Batch) -> None:
    for command in batch.commands:
        perform(play, command)


def _begin(play: Play[U], command: c.Begin) -> None:
    roster.begin(play, command)
    if command.surprised:
        surprise.apply(play, command.surprised)


def _roll(play: Play[U], command: c.Roll) -> None:
    formula = command.formula or parse(command.dice)
    number = formula.terms[0]
    if len(formula.terms) == 1 and isinstance(number, Term) and not (number.sides or named_roll(command.dice)):
        signed = command.dice.lstrip()[0] in "+-−" or not 1 < number.count <= limits.SIDES or number.places
        meant = f"d20{number.sign * int(number.bounds[0]):+}" if signed else f"d{number.count}"
        raise NoDie(text=command.dice, dice=meant)
    reason = tidy(" · ".join(filter(None, (formula.reason, command.reason))), limits.NOTE)
    for last in (count == formula.times for count in range(1, formula.times + 1)):
        roll, doubts = play.throw(formula), list[str](formula.doubts if last else ())
        told = Rolled(
            total=roll.total, dice=roll.text, reason=reason * last, secret=command.secret, doubts=doubts or None
        )
        play.tell(told, audience="gm" if command.secret else "table")


_HANDLERS: Handlers = {
    c.Batch: _batch,
    **petitions.HANDLERS,
    c.Ask: petitions.ask,
    c.Decide: petitions.decide,
    c.Lapse: petitions.lapse_by_id,
    c.Roll: _roll,
    c.Succumb: approvals.succumb,
    c.Begin: _begin,
    c.End: roster.end,
    c.Relent: duels.relent,
    c.SetCrew: roster.set_crew,
    c.Remove: roster.remove,
    c.SetSide: roster.set_side,
    c.SetHidden: roster.set_hidden,
    c.SetController: roster.set_controller,
    c.SetZone: battlefield.set_zone,
    c.RemoveZone: battlefield.remove_zone,
    c.Place: battlefield.place,
    scenes.SetScene: scenes.set_scene,
    c.Speak: actions.speak,
    c.PutCondition: conditions.put,
    c.Surrender: leaving.surrender,
    c.RemoveCondition: conditions.remove,
    c.SetOrders: planning.set_orders,
    c.ClearOrders: planning.clear_orders,
    c.RunNpcs: automatic.run_npcs,
    c.Deadline: automatic.deadline,
}
