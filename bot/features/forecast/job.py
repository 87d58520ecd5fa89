"""What a worker process is given. It imports the rules and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.encounter import Encounter
from rules.game import Game
from rules.gear.modifiers import Definition

RUNS = 1000
SECONDS = 4.4  # of play, which leaves time to draw the chart and answer within five


@dataclass(frozen=True)
class Job:
    game: Game[Any]
    state: Encounter[Any]
    settings: Mapping[str, str]
    pace: float | None  # this table's seconds a round
    runs: int = RUNS
    seconds: float = SECONDS
    conditions: tuple[Definition, ...] = ()
