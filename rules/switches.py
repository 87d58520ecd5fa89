"""The campaign's settings that change a rule."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, cast

V = TypeVar("V", bound=str)


@dataclass(frozen=True)
class Switch(Generic[V]):
    """One such setting. Its name and values are stored and typed by GMs, so never change. The first is the default."""

    name: str
    values: tuple[V, ...]

    def of(self, settings: Mapping[str, str]) -> V:
        return cast(V, settings.get(self.name, self.values[0]))


def by_name(*switches: Switch[Any]) -> dict[str, tuple[str, ...]]:
    return {switch.name: switch.values for switch in switches}


NPC_DEATHS = Switch[Literal["approve", "auto"]]("npc-deaths", ("approve", "auto"))
ENEMY_STATS = Switch[Literal["hidden", "shown"]]("enemy-stats", ("hidden", "shown"))
SHEETS = Switch[Literal["free", "approved"]]("sheets", ("free", "approved"))
NPC_TURNS = Switch[Literal["gm", "auto"]]("npc-turns", ("gm", "auto"))
NPC_AIM = Switch[Literal["attacker", "spread"]]("npc-aim", ("attacker", "spread"))
TURNS = Switch[Literal["strict", "block", "sides"]]("turns", ("strict", "block", "sides"))
DECLARATIONS = Switch[Literal["open", "sealed"]]("declarations", ("open", "sealed"))
# Each is named after the book that has that turn structure, and governs every game with it.
INITIATIVE_ROUNDS = Switch[Literal["auto", "gm"]]("cybersuit-rounds", ("auto", "gm"))
DECLARED_ROUNDS = Switch[Literal["gm", "auto"]]("ronde-rounds", ("gm", "auto"))
