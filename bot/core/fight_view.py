"""A fight as one viewer sees it, with what its notices and buttons need."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bot.core.messages.presenter import GamePresenter
from rules.encounter import won
from rules.views import PUBLIC, UnitView, View, Viewer

Stage = Literal["players", "npcs", "ready"]


@dataclass(frozen=True, kw_only=True)
class CrewSlotView(UnitView):
    """A crew slot that the round waits for. Its `controller` is the slot's player."""

    slot: str


@dataclass(frozen=True)
class FightView:
    """A fight as some audience sees it, with what its notices need."""

    fight: int
    game: GamePresenter
    view: View
    gm: int | None
    deadline: int | None = None
    paused: bool = False
    trouble: str = ""
    viewer: Viewer = PUBLIC
    away: frozenset[int] = frozenset()
    npcs_wait: bool = False  # they play by themselves, once the players have
    has_joined: bool = False  # the viewer's own character is in the fight, whoever plays it
    misaimed: tuple[UnitView, ...] = ()  # the viewer's own move with each has lost its target
    unordered: tuple[CrewSlotView, ...] = ()  # players' parts that could take an order, and are not waited for
    crewed: bool = False  # a player's unit has parts in play, whose orders can change until the round resolves

    @property
    def missing(self) -> list[UnitView]:
        """The units whose players have stopped playing without being marked away."""
        running = self.view.phase == "running"
        return [
            unit for unit in self.view.units if running and "missed" in unit.facts and unit.controller not in self.away
        ]

    @property
    def own(self) -> list[UnitView]:
        """The units that the viewer plays, whole or in part."""
        user = self.viewer.user
        return [
            u
            for u in self.view.units
            if user in u.crew.values() or u.controller == user or (self.viewer.gm and not u.controller)
        ]

    @property
    def can_begin(self) -> bool:
        return not all(unit.hidden for unit in self.view.units)

    @property
    def can_end(self) -> bool:
        return not any(request.personal for request in self.view.requests)

    @cached_property
    def players_due(self) -> list[UnitView]:
        return [unit for unit in self.view.waiting if unit.controller is not None]

    @property
    def deserted(self) -> bool:
        """Whether every player who is due is away, so that automatic play has stopped and nobody is coming."""
        return bool(self.players_due) and all(unit.controller in self.away for unit in self.players_due)

    @property
    def stage(self) -> Stage:
        return "players" if self.players_due else "npcs" if self.view.waiting else "ready"

    @cached_property
    def decided(self) -> bool:
        """Whether someone has been knocked out, and at most one side still stands."""
        return won(self.view.units)

    @property
    def stragglers(self) -> list[UnitView]:
        """The players' units that are down, but have a part that fights on."""
        return [u for u in self.view.units if u.fighting and not u.able and (u.controller or u.crew)]

    @property
    def gm_pings(self) -> tuple[int, ...]:
        return () if self.gm is None else (self.gm,)

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.stage != "players" or self.decided:
            return self.gm_pings
        return tuple(dict.fromkeys(unit.controller for unit in self.players_due if unit.controller is not None))
