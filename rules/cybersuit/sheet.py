from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from rules import limits
from rules.encounter import Unit
from rules.forms import Blank, Form
from rules.gear import ENERGY, NAME, Weapon
from rules.sheet import COMMON_BLANKS, Sheet, Status

HP_PER_DEFENSE = 25
BASE_AC = 5
SELF_DESTRUCT = -50
ENERGY_RIFLE = Weapon(name="Energy rifle", damage="1d8", type=ENERGY, mba=4)
SCENERY = Weapon(name="Scenery", damage="1d6", mba=1)
STRUCTURE = "hull"


@dataclass(frozen=True, kw_only=True)
class Modification(Form):
    KIND = "mod"
    BLANKS = (NAME, *(Blank(stat, "whole", low=-limits.QUANTITY) for stat in ("attack", "ac", "mba")))

    attack: int = 0
    ac: int = 0
    mba: int = 0


@dataclass(frozen=True, kw_only=True)
class Suit(Sheet):
    KIND = "suit"
    BLANKS = (
        NAME,
        Blank("power", "whole"),
        Blank("mobility", "whole"),
        Blank("defense", "whole", low=1),
        Blank("level", "whole"),
        Blank("scanner", "whole"),
        Blank("dexterity", "whole"),
        Blank("shield", "whole"),
        *COMMON_BLANKS,
    )
    RACKS: ClassVar[Mapping[type[Form], str]] = {**Sheet.RACKS, Modification: "mods"}
    HP_STOP_AT_ZERO = False

    power: int
    mobility: int
    defense: int
    level: int = 1
    scanner: int = 1
    dexterity: int | None = None  # None follows Mobility
    shield: int = 1
    mods: tuple[Modification, ...] = ()
    kind: Literal["suit"] = "suit"

    @property
    def base_hp(self) -> int:
        return HP_PER_DEFENSE * self.defense

    @property
    def reflexes(self) -> int:
        return self.mobility if self.dexterity is None else self.dexterity

    @property
    def ac(self) -> int:
        return BASE_AC + self.mobility + sum(mod.ac for mod in self.mods)

    @property
    def attack_bonus(self) -> int:
        return self.level + self.scanner + sum(mod.attack for mod in self.mods)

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
class Mecha(Unit):
    """A suit in a fight."""

    sheet: Suit
    initiative: int | None = None
    first_round: int = 1
    started_in: int = 0  # the last round in which its turn began
    finished_in: int = 0
    standard: int = 0
    moves: int = 0
    extra: int = 0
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
    def ac(self) -> int:
        return self.sheet.ac + self.modifier("ac")

    @property
    def attack_bonus(self) -> int:
        return self.sheet.attack_bonus + self.modifier("attack")
