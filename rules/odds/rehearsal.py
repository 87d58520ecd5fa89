"""Playing a fight out to its end on orders alone, for a forecast."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules import limits, roster
from rules.commands import Begin, NextRound
from rules.dice import Dice
from rules.encounter import Encounter, U
from rules.engine import perform
from rules.event_types import HealthChanged
from rules.game import Game, Play
from rules.game.play import Context
from rules.gear.modifiers import Definition
from rules.planner import automatic

ROUNDS = 200
QUIET_ROUNDS = 20  # with no attack rolled, nobody can reach anybody


@dataclass(frozen=True)
class Ending:
    winner: str | None  # None when nobody is left standing, or nobody wins
    finished: bool
    rounds: int
    fallen: frozenset[int]  # brought to where a GM would be asked to approve a death
    down: frozenset[int]


def standing_sides(play: Play[U]) -> set[str]:
    return {unit.side for unit in play.units.values() if unit.fighting}


def rehearse(
    game: Game[U], state: Encounter[U], settings: Mapping[str, str], dice: Dice, conditions: tuple[Definition, ...] = ()
) -> Ending:
    """Play the fight to its end by the real rules. Hidden units come out at once, and all follow default orders."""
    play = Play(game, replace(state, private=False), Context(dice=dice, settings=settings, conditions=conditions))
    for unit in list(play.units.values()):
        roster.reveal(play, play.put(replace(play[unit.id], queued=None, standing=None, crew={})))
    if play.state.phase == "lobby":
        roster.begin(play, Begin())
    game.advance(play)
    first = last = loud = play.state.round
    effort = 0
    while len(standing_sides(play)) > 1 and play.state.round - first < ROUNDS and last - loud < QUIET_ROUNDS:
        if effort > limits.REHEARSAL:
            break
        last = play.state.round
        for wreck in [u for u in play.units.values() if u.controller and not u.able]:
            play.put(replace(wreck, controller=None))  # so that what is left of it fights on by itself
        if due := automatic.waiting(play):
            automatic.obey(play, due[0], automatic.npc_orders(play, due[0]), "")
        else:
            perform(play, NextRound())
        game.advance(play)
        if play.faces or any(event.kind == HealthChanged.KIND for event in play.events):
            loud = last
        play.faces.clear()
        effort, play.effort = effort + play.effort, 0
        play.events.clear()
    sides = standing_sides(play)
    return Ending(
        winner=next(iter(sides)) if len(sides) == 1 else None,
        finished=len(sides) <= 1,
        rounds=last - first + 1,
        fallen=frozenset(unit.id for unit in play.units.values() if unit.status in ("dying", "dead")),
        down=frozenset(unit.id for unit in play.units.values() if not unit.able),
    )
