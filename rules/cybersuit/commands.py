from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.commands import Action, Ruling

ManoeuvreKind = Literal["trip", "disarm", "grapple", "sunder", "escape"]
Attribute = Literal["power", "mobility", "defense", "scanner", "dexterity"]


@dataclass(frozen=True, kw_only=True)
class Manoeuvre(Action):
    kind: ManoeuvreKind
    target: int | None = None  # an escape finds its own
    bonus: int = 0


@dataclass(frozen=True, kw_only=True)
class Throw(Action):
    targets: tuple[int, ...]
    weapon: str = ""
    bonus: int = 0

    @property
    def aims(self) -> tuple[int, ...]:
        return self.targets

    def aimed(self, *targets: int) -> Self:
        return replace(self, targets=targets)


@dataclass(frozen=True, kw_only=True)
class Hack(Action):
    target: int
    remote: bool = True


@dataclass(frozen=True, kw_only=True)
class Task(Action):
    what: str = ""
    check: Attribute | None = None


@dataclass(frozen=True, kw_only=True)
class React(Action):
    pass


@dataclass(frozen=True, kw_only=True)
class Eject(Action):
    pass


@dataclass(frozen=True, kw_only=True)
class GiveTurn(Ruling):
    unit: int
