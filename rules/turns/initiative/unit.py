"""A unit that takes turns, and what is left of the current one."""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from rules import limits
from rules.encounter import Unit
from rules.gear import modifiers
from rules.offers import Cost


@dataclass(frozen=True, kw_only=True)
class TurnTaker(Unit):
    """The base of a game's unit, where turns go by initiative."""

    initiative: int | None = None
    first_round: int = 1
    started_in: int = 0  # the last round in which its turn began
    finished_in: int = 0
    standard: int = 0
    moves: int = 0
    extra: int = 0
    more_spent: int = 0  # of the standard actions that modifiers add to this turn
    regained: int = 0  # actions that its own attacks have given it this turn
    shot_at: tuple[int, int] = (0, 0)  # the last round in which it was attacked, and how many times

    @property
    def initiative_bonus(self) -> int:
        """The bonus to the unit's d20 for initiative. It also settles ties."""
        return 0

    @property
    def added_actions(self) -> int:
        """The standard actions that modifiers add to each turn."""
        return min(modifiers.total(self.modifier_sources, "actions"), limits.ACTIONS)

    @property
    def more(self) -> int:
        """What is left of the actions that modifiers add. One that is gained in mid-turn is there at once."""
        added = self.added_actions
        return max(added - self.more_spent, 0) if added and self.finished_in < self.started_in else 0

    @property
    def standards(self) -> int:
        """All the standard actions that the unit has left."""
        return self.standard + self.more + self.extra

    @property
    def untouched(self) -> bool:
        """Whether nothing of its turn is spent."""
        return bool(self.moves) and self.standard >= self.sheet.actions_per_turn

    def with_whole_turn(self, round_: int) -> Self:
        """Return the unit as its turn in that round begins."""
        finished = min(self.finished_in, round_ - 1)
        whole = self.sheet.actions_per_turn
        return replace(self, started_in=round_, finished_in=finished, standard=whole, moves=1, more_spent=0, regained=0)

    def paying(self, cost: Cost) -> Self | None:
        """Return the unit once it has paid, or None if it cannot. A standard action also pays for a move."""
        if cost in ("free", "anytime"):
            return self
        if cost == "turn":
            return self if self.untouched else None
        if cost == "move" and self.moves:
            return replace(self, moves=self.moves - 1)
        if self.standard:
            return replace(self, standard=self.standard - 1)
        if self.more:
            return replace(self, more_spent=self.more_spent + 1)
        return replace(self, extra=self.extra - 1) if self.extra else None

    def hastened(self) -> Self:
        return replace(self, extra=self.extra + 1)

    def going_again(self) -> Self | None:
        return replace(self.hastened(), regained=self.regained + 1) if self.regained < limits.AGAIN else None

    def times_attacked(self, round_: int) -> int:
        return self.shot_at[1] if self.shot_at[0] == round_ else 0

    def under_fire(self, round_: int) -> Self:
        """Return the unit with one more attack on it counted."""
        return replace(self, shot_at=(round_, self.times_attacked(round_) + 1))


T = TypeVar("T", bound=TurnTaker)
