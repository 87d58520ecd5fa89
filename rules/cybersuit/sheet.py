"""A suit's sheet, and its unit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from rules.cybersuit.book import BOOK, MBA, SCHEMA
from rules.dice.pools import Number
from rules.forms import Blank, Form
from rules.game_file import AC, GameFile
from rules.gear import ENERGY, NAME, Weapon, modifiers
from rules.gear.modifiers import Affliction, Modification
from rules.sheet import COMMON_BLANKS, Death, Sheet, file_field
from rules.shields import Shielded
from rules.turns.initiative.unit import TurnTaker

RIFLE, SCENERY, STRUCTURE = "Energy rifle", "Scenery", "hull"
DEFAULTS = {key: stat.default or 0 for key, stat in BOOK.stats.items()}


def attributes(file: GameFile) -> list[str]:
    """Return the stats that a task can be checked with: the book's attributes, and all that a campaign adds."""
    return [
        "power",
        "mobility",
        "defense",
        "scanner",
        "dexterity",
        *(key for key in file.stats if key not in BOOK.stats),
    ]


def _weapon(file: GameFile, heading: str, name: str, damage_type: str = "") -> Weapon:
    mba = file.number(f"{heading}.mba")
    custom = {} if mba == MBA.default else {MBA.name: mba}
    return Weapon(name=name, damage=file.own[f"{heading}.damage"], type=damage_type, custom=custom)


def energy_rifle(file: GameFile = BOOK) -> Weapon:
    return _weapon(file, "rifle", RIFLE, ENERGY)


def piece_of_scenery(file: GameFile) -> Weapon:
    return _weapon(file, "scenery", SCENERY)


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
    CUSTOM = SCHEMA.keys.custom
    FOREIGN = frozenset()

    power: int
    mobility: int
    defense: int
    level: int = DEFAULTS["level"]
    scanner: int = DEFAULTS["scanner"]
    dexterity: int | None = None  # None follows Mobility
    shield: int = DEFAULTS["shield"]
    game_file: GameFile | None = file_field(BOOK)
    kind: Literal["suit"] = "suit"

    def own_figures(self) -> dict[str, Number]:
        return {stat: getattr(self, stat) for stat in SCHEMA.keys.stats} | {"dexterity": self.effective_dexterity}

    @property
    def effective_dexterity(self) -> int:
        return self.mobility if self.dexterity is None else self.dexterity

    @property
    def ac(self) -> int:
        return (self.figures.get(AC) or 0) + modifiers.total(self.mods, "ac")

    @property
    def attack_bonus(self) -> int:
        rules = self.file.attack
        return self.figures.bonus(rules.rolls[rules.attack]) + modifiers.total(self.mods, "attack")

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
        return self.sheet.figures.bonus(roll) if (roll := self.sheet.file.initiative) else 0

    def noting_harm(self, round_: int) -> Self:
        return self if round_ in self.hurt_in else replace(self, hurt_in=(*self.hurt_in[-1:], round_))

    def within_sheet(self) -> Self:
        return replace(self, charges_spent=min(self.charges_spent, self.sheet.shield))

    def spared(self) -> Self:
        unit = super().spared()
        return replace(unit, status="disabled") if unit.sheet.hp <= 0 else unit

    def killed(self, death: Death) -> Self:
        return super().killed(replace(death, survivor=self.ejected))
