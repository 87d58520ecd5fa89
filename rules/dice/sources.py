"""Where the faces of dice come from, and the result of a roll."""

import random
from dataclasses import dataclass
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class NoDieError(Exception):
    """Raised by the first die of a trial: nothing is refused once one has been rolled."""


class NoDice:
    """The dice of a trial, which only asks whether the rules would accept an action."""

    def roll(self, sides: int) -> int:
        raise NoDieError


class RandomDice:
    """Draws from the operating system, or repeatably from a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randrange(sides) + 1


@dataclass(frozen=True)
class Roll:
    total: int
    text: str  # the working, in dice notation: 2d6 (3, 5) + 1
