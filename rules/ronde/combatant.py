"""A person or ship in a fight."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from rules.commands import Flee
from rules.ronde.sheet import WINGS, Person, Ship
from rules.sheet import Death
from rules.shields import Shielded
from rules.turns.declared.unit import SELF, Declaration, Declarer


@dataclass(frozen=True, kw_only=True)
class Combatant(Declarer, Shielded):
    sheet: Person | Ship
    deployed: dict[str, int] = field(default_factory=dict)  # by wing
    holding: tuple[str, ...] = ()  # wings told to do nothing this round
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

    def with_shield(self, level: int) -> Self:
        return replace(self, sheet=replace(self.sheet, shield_lost=self.sheet.shield - level))

    @property
    def ship(self) -> Ship:
        assert isinstance(self.sheet, Ship)
        return self.sheet

    def flying(self, wing: str) -> int:
        """Return how many of the wing are out. They go with a ship that withdraws, and can outlast or leave a wreck."""
        return 0 if self.status == "out" or self.left else self.deployed.get(wing, 0)

    def hangar(self, wing: str) -> int:
        return self.ship.craft(wing) - self.deployed.get(wing, 0)

    @property
    def exposed_wing(self) -> str | None:
        """The wing that an attack on its craft meets: fighters screen bombers."""
        return next((wing for wing in WINGS if self.flying(wing)), None)

    @property
    def crew_slots(self) -> Sequence[str]:
        return WINGS if isinstance(self.sheet, Ship) else ()

    @property
    def idle_slots(self) -> Sequence[str]:
        return [wing for wing in WINGS if self.flying(wing) and wing not in self.declared and wing not in self.holding]

    def is_bystander(self, units: Collection[Self]) -> bool:
        """Return whether it is a person in a battle of ships, with nobody to attack."""
        if isinstance(self.sheet, Ship):
            return False
        seen = [unit for unit in units if unit.fighting and not unit.hidden]
        if any(unit.side != self.side and not isinstance(unit.sheet, Ship) for unit in seen):
            return False
        return len({unit.side for unit in seen if isinstance(unit.sheet, Ship)}) > 1

    def holding_back(self, wings: Iterable[str]) -> Self:
        """Return the unit with these wings, too, doing nothing this round."""
        held = {*wings, *self.holding}
        return replace(self, holding=tuple(wing for wing in WINGS if wing in held))

    def kept_beside(self, key: str) -> dict[str, Declaration]:
        """Return the declarations that a new one leaves: a wreck's flight and its wings' orders replace each other."""
        if self.able or key in self.crew:
            return self.declared
        replaced = set(WINGS) - self.crew.keys() if key == SELF else {SELF}
        flight = key == SELF or (SELF in self.declared and isinstance(self.declared[SELF].action, Flee))
        return {other: each for other, each in self.declared.items() if not (flight and other in replaced)}

    def declaring(self, key: str, declaration: Declaration) -> Self:
        lapses = tuple(wing for wing in self.lapses if wing != key)
        unit = replace(self, declared=self.kept_beside(key) | {key: declaration}, lapses=lapses)
        # A wreck's flight is all that its craft do this round.
        return unit.holding_back(set(unit.idle_slots) - unit.crew.keys()) if key == SELF and not unit.able else unit

    def without_declarations(self) -> Self:
        return replace(self, declared={}, holding=()) if self.declared or self.holding else self

    def within_sheet(self) -> Self:
        return replace(self, deployed={wing: min(out, self.ship.craft(wing)) for wing, out in self.deployed.items()})

    def killed(self, death: Death) -> Self:
        """Return the dead unit. Craft that are still aboard go down with their ship."""
        unit = super().killed(death)
        for wing in self.crew_slots:
            unit = replace(unit, sheet=unit.ship.losing(wing, unit.hangar(wing)))
        return unit
