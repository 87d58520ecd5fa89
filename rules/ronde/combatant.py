"""A person or ship in a fight, and what it can declare."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.commands import Action, Attack, Flee, Move, Pass, PickUp, Use
from rules.encounter import Unit
from rules.ronde.sheet import SHIELD, WINGS, Person, Ship

SELF = "self"  # the post of the person or ship itself, beside its wings
FREE = "free "  # before the name of an ability that is declared beside the round's one thing


@dataclass(frozen=True, kw_only=True)
class Deploy(Action):
    fighters: int | None = None  # with neither number, everything in the hangar
    bombers: int | None = None
    kind: Literal["deploy"] = "deploy"


@dataclass(frozen=True, kw_only=True)
class Recall(Action):
    fighters: int | None = None
    bombers: int | None = None
    kind: Literal["recall"] = "recall"


@dataclass(frozen=True, kw_only=True)
class Hold(Action):
    """Takes back a wing's order."""

    wing: str

    @property
    def post(self) -> str:
        return self.wing


Declarable = Attack | Move | Use | PickUp | Pass | Deploy | Recall | Flee


@dataclass(frozen=True)
class Declaration:
    action: Declarable
    sealed: bool = False
    posted: str = ""  # its prose, once the channel has had it
    aimless: bool = False  # its author has been told that its target is gone


@dataclass(frozen=True, kw_only=True)
class Combatant(Unit):
    sheet: Person | Ship
    declared: dict[str, Declaration] = field(default_factory=dict)  # by post; each free ability has a key of its own
    deployed: dict[str, int] = field(default_factory=dict)  # by wing
    holding: tuple[str, ...] = ()  # wings told to do nothing this round
    came_from: str = ""  # the zone that it left in the last round
    lapses: tuple[str, ...] = ()  # a wing, once for each deadline that it has missed since its last order

    @property
    def fighting(self) -> bool:
        return self.able or self.exposed_wing is not None

    @property
    def shield(self) -> int:
        return self.sheet.shield_left

    @property
    def max_shield(self) -> int:
        return self.sheet.shield

    def recharged(self, amount: int) -> Self:
        return replace(self, sheet=self.sheet.repaired(SHIELD, amount))

    @property
    def ship(self) -> Ship:
        assert isinstance(self.sheet, Ship)
        return self.sheet

    def flying(self, wing: str) -> int:
        """Wings outlast their ship, but leave with one that withdraws, and can leave a wreck behind."""
        return 0 if self.status == "out" or self.left else self.deployed.get(wing, 0)

    def hangar(self, wing: str) -> int:
        return self.ship.craft(wing) - self.deployed.get(wing, 0)

    @property
    def exposed_wing(self) -> str | None:
        """The wing that an attack on its craft meets: fighters screen bombers."""
        return next((wing for wing in WINGS if self.flying(wing)), None)
