"""A suit's sheet, and its unit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from rules.forms import Blank, CustomField, Form
from rules.gear import ENERGY, NAME, Item, Weapon, modifiers
from rules.gear.modifiers import Affliction, Modification
from rules.sheet import COMMON_BLANKS, Death, Sheet, Status
from rules.shields import RESTORES_SHIELD, Shielded
from rules.turns.initiative.unit import TurnTaker

HP_PER_DEFENSE = 25
BASE_AC = 5
SELF_DESTRUCT = -50
ENERGY_RIFLE = Weapon(name="Energy rifle", damage="1d8", type=ENERGY, custom={"mba": 4})
SCENERY = Weapon(name="Scenery", damage="1d6")
STRUCTURE = "hull"
MBA = CustomField("mba", low=1, on=Weapon, like="type", default=1)


@dataclass(frozen=True, kw_only=True)
class Suit(Sheet):
    KIND = "suit"
    BLANKS = (
        NAME,
        Blank("power", "whole"),
        Blank("mobility", "whole"),
        Blank("defense", "whole", low=1, gives_hp=True),
        Blank("level", "whole"),
        Blank("scanner", "whole"),
        Blank("dexterity", "whole"),
        Blank("shield", "whole"),
        *COMMON_BLANKS,
    )
    RACKS: ClassVar[Mapping[type[Form], str]] = {**Sheet.RACKS, Modification: "mods", Affliction: "afflictions"}
    CUSTOM = (
        MBA,
        replace(MBA, on=Item, default=None, qualified=True),
        *modifiers.custom_modifiers(MBA.name),
        RESTORES_SHIELD,
    )
    FOREIGN = frozenset()
    HP_STOP_AT_ZERO = False

    power: int
    mobility: int
    defense: int
    level: int = 1
    scanner: int = 1
    dexterity: int | None = None  # None follows Mobility
    shield: int = 1
    kind: Literal["suit"] = "suit"

    @property
    def base_hp(self) -> int:
        return HP_PER_DEFENSE * self.defense

    @property
    def effective_dexterity(self) -> int:
        return self.mobility if self.dexterity is None else self.dexterity

    @property
    def ac(self) -> int:
        return BASE_AC + self.mobility + modifiers.total(self.mods, "ac")

    @property
    def attack_bonus(self) -> int:
        return self.level + self.scanner + modifiers.total(self.mods, "attack")

    @property
    def status(self) -> Status:
        hp = self.hp
        return "active" if hp > 0 else "disabled" if hp > SELF_DESTRUCT else "dying"

    def spared(self) -> Self:
        return replace(self, hp_lost=self.max_hp - SELF_DESTRUCT - 1)

    def repairs(self) -> list[str]:
        return [STRUCTURE, *super().repairs()]

    def repaired(self, name: str, amount: int | None) -> Self:
        if name == STRUCTURE:
            return self.healed(self.hp_lost if amount is None else amount)
        return super().repaired(name, amount)


@dataclass(frozen=True, kw_only=True)
class Mecha(TurnTaker, Shielded):
    """A suit in a fight."""

    sheet: Suit
    charges_spent: int = 0
    hurt_in: tuple[int, ...] = ()  # the last two rounds in which it lost HP
    ejected: bool = False

    @property
    def able(self) -> bool:
        return self.status == "active" and not self.ejected

    @property
    def shield(self) -> int:
        return self.sheet.shield - self.charges_spent

    @property
    def max_shield(self) -> int:
        return self.sheet.shield

    def with_shield(self, level: int) -> Self:
        return replace(self, charges_spent=self.sheet.shield - level)

    @property
    def ac(self) -> int:
        return self.sheet.ac + self.modifier("ac")

    @property
    def attack_bonus(self) -> int:
        return self.sheet.attack_bonus + self.modifier("attack")

    @property
    def initiative_bonus(self) -> int:
        return self.sheet.effective_dexterity

    def noting_harm(self, round_: int) -> Self:
        return self if round_ in self.hurt_in else replace(self, hurt_in=(*self.hurt_in[-1:], round_))

    def within_sheet(self) -> Self:
        return replace(self, charges_spent=min(self.charges_spent, self.sheet.shield))

    def spared(self) -> Self:
        return replace(super().spared(), status="disabled")

    def killed(self, death: Death) -> Self:
        return super().killed(replace(death, survivor=self.ejected))
