"""A ship's own actions."""

from dataclasses import dataclass

from rules.commands import Action, Attack
from rules.ronde.sheet import CANNONS, WINGS


@dataclass(frozen=True, kw_only=True)
class RondeAttack(Attack):
    """An attack in which a ship also says what it aims at, and with what."""

    part: str = ""
    using: str = ""

    @property
    def slot(self) -> str:
        return self.using if self.using in WINGS else ""

    @property
    def station(self) -> str:
        return self.using or CANNONS


@dataclass(frozen=True, kw_only=True)
class Deploy(Action, kind="deploy"):
    TYPED = (*Action.TYPED, *WINGS)

    fighters: int | None = None  # with neither number, everything in the hangar
    bombers: int | None = None


@dataclass(frozen=True, kw_only=True)
class Recall(Action, kind="recall"):
    TYPED = (*Action.TYPED, *WINGS)

    fighters: int | None = None
    bombers: int | None = None


@dataclass(frozen=True, kw_only=True)
class Hold(Action, kind="hold"):
    """The action that takes back a wing's order."""

    wing: str

    @property
    def slot(self) -> str:
        return self.wing
