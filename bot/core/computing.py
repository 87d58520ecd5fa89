"""Keeping long runs of the rules from holding up other work. `bot.storage.workers` has the threads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import perf_counter

from bot.storage.attempts import computed as computed
from bot.storage.workers import yield_to_others
from rules.commands import Action, Command, Damage, Heal
from rules.dice import Dice
from rules.dice.sources import NoDice
from rules.encounter import Encounter, U
from rules.engine import Outcome
from rules.game import Game, Play
from rules.game.play import Context
from rules.planner.automatic import next_automatic
from rules.switches import NPC_TURNS

LIGHT_FIGHT = 40  # units, pieces of gear and conditions, in all


@dataclass(frozen=True)
class YieldingDice:
    """Dice that let other jobs take their turns, since the rules know nothing of threads."""

    dice: Dice

    def roll(self, sides: int) -> int:
        yield_to_others()
        return self.dice.roll(sides)


def time_limit(seconds: float) -> Callable[[], float]:
    """Return a function that gives the share of these seconds used so far, and lets other jobs run."""
    began = perf_counter()

    def used() -> float:
        yield_to_others()
        return (perf_counter() - began) / seconds

    return used


def is_light(state: Encounter[U], command: Command, settings: Mapping[str, str]) -> bool:
    """Return whether the step is sure to be short: one move or ruling, in a small fight where no NPC plays itself."""
    if not isinstance(command, Action | Damage | Heal) or NPC_TURNS.of(settings) == "auto" or state.requests:
        return False
    if any(unit.sheet.game_file and not unit.sheet.file.is_light for unit in state.units[:1]):
        return False
    return sum(1 + len(unit.sheet.gear) + len(unit.conditions) for unit in state.units) <= LIGHT_FIGHT


def cut_short(game: Game[U], outcome: Outcome[U], settings: Mapping[str, str]) -> bool:
    """Return whether automatic NPCs are still due, because the step was too long to hold their moves."""
    last = (outcome.stages or (outcome,))[-1]
    if not last.full:
        return False
    return next_automatic(Play(game, last.state, Context(dice=NoDice(), settings=settings))) is not None
