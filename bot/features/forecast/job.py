"""What a worker process is given, and what it does. It imports the rules and nothing else."""

import os
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.dice import RandomDice
from rules.encounter import Encounter
from rules.game import Game
from rules.modifiers import Definition
from rules.rehearsal import Ending, rehearse

RUNS = 1000
SECONDS = 4.4  # of play, which leaves time to draw the chart and answer within five
NICENESS = 19


@dataclass(frozen=True)
class Job:
    game: Game[Any]
    state: Encounter[Any]
    settings: Mapping[str, str]
    pace: float | None  # this table's seconds a round
    runs: int = RUNS
    seconds: float = SECONDS
    conditions: tuple[Definition, ...] = ()


def give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)


def play_batch(job: Job, count: int, until: float) -> list[Ending]:
    """With dice of its own: the table's are never touched."""
    dice, endings = RandomDice(secrets.randbits(64)), list[Ending]()
    while len(endings) < count and time.time() < until:
        endings.append(rehearse(job.game, job.state, job.settings, dice, job.conditions))
    return endings
