"""A suit's own actions."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.commands import Action, Attack

ManoeuvreKind = Literal["trip", "disarm", "grapple", "sunder", "escape"]


@dataclass(frozen=True, kw_only=True)
class SuitAttack(Attack):
    """An attack whose MBA can be raised. To disarm is a manoeuvre."""

    TYPED = (*Attack.TYPED, "mba")

    mba: int = 0

    @property
    def by_hand(self) -> bool:
        return self.intent == "disarm"


@dataclass(frozen=True, kw_only=True)
class Manoeuvre(Action, kind="manoeuvre"):
    manoeuvre: ManoeuvreKind
    target: int | None = None  # an escape finds its own
    bonus: int = 0


@dataclass(frozen=True, kw_only=True)
class Throw(Action, kind="throw"):
    targets: tuple[int, ...]
    weapon: str = ""
    bonus: int = 0

    @property
    def target_ids(self) -> tuple[int, ...]:
        return self.targets

    def aimed_at(self, *targets: int) -> Self:
        return replace(self, targets=targets)


@dataclass(frozen=True, kw_only=True)
class Hack(Action, kind="hack"):
    target: int
    remote: bool = True


@dataclass(frozen=True, kw_only=True)
class Task(Action, kind="task"):
    TYPED = (*Action.TYPED, "what", "check")

    what: str = ""
    check: str | None = None  # one of the game's `attributes`


@dataclass(frozen=True, kw_only=True)
class React(Action, kind="react"):
    pass


@dataclass(frozen=True, kw_only=True)
class Eject(Action, kind="eject"):
    pass
