from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.encounter import Encounter

RUNS = 1000
SECONDS = 20.0  # after which the forecast stands on the fights played so far


@dataclass(frozen=True)
class Job:
    state: Encounter[Any]
    settings: Mapping[str, str]
    language: str
    pace: float | None  # this table's seconds a round
    runs: int = RUNS
    seconds: float = SECONDS
