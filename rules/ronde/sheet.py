"""The sheets of people and ships, and their armour."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Literal, Self

from rules import limits
from rules.dice.pools import Number
from rules.forms import Blank, CustomField, CustomFields, Form, Part, Redefinition, Value
from rules.game_file import BASE_HP, GameFile
from rules.gear import MELEE, NAME, Item, Weapon
from rules.gear.modifiers import Affliction, Modification
from rules.names import fold, identifier
from rules.ronde.book import BOOK, RATES, SCHEMA
from rules.ronde.refusals import CareTooBasic
from rules.ronde.switches import SELF_HEAL
from rules.sheet import COMMON_BLANKS, Sheet, file_field, less

BARE_HANDS = "Bare hands"
BOOK_HP = int(BOOK.keys["figures.hp"])
TREATS = {"rest": ("light",), "clinic": ("light", "serious"), "advanced": ("light", "serious", "grave")}
SHIELD, HULL, CANNONS, FIGHTERS, BOMBERS = "shield", "hull", "cannons", "fighters", "bombers"
WINGS = (FIGHTERS, BOMBERS)
_SHIP = {name: BOOK.number(f"ship.{name}") for name in (HULL, CANNONS, *RATES)}
_MODIFIERS: Mapping[type[Form], str] = {Modification: "mods", Affliction: "afflictions"}
_SHIELD_BLANKS = (Blank("shield", "whole"), Blank("shield_lost", "whole", high=limits.LOSS))


def qualities(file: GameFile) -> tuple[str, ...]:
    return tuple(name for key, name in file.own.items() if key.startswith("armour.") and key.count(".") == 1)


def care_for(wound: str) -> str:
    return next(care for care, wounds in TREATS.items() if wound in wounds)


@lru_cache(maxsize=256)
def _bare_hands(file: GameFile) -> Weapon:
    return Weapon(name=BARE_HANDS, damage=file.own["unarmed.damage"], type=MELEE)


@dataclass(frozen=True, kw_only=True)
class Armour(Form):
    KIND = "armour"
    BLANKS = (
        NAME,
        Blank("quality", "choice", choices=qualities(BOOK)),
        Blank("covers", "words"),
        Blank("maker", "word"),
        Blank("condition", "decimal", high=100),
    )

    quality: str
    covers: str = ""  # types, with commas; empty for all
    maker: str = ""
    condition: float = 100.0

    def figure(self, file: GameFile, name: Literal["stops", "wear"]) -> int:
        """Return a percentage of its quality. One that the game no longer has stops nothing."""
        return int(file.own.get(f"armour.{identifier(self.quality)}.{name}", 0))

    def guards_against(self, damage_type: str) -> bool:
        covered = (fold(word).removesuffix("s") for word in self.covers.split(","))
        return self.condition > 0 and (not self.covers or fold(damage_type).removesuffix("s") in covered)


@dataclass(frozen=True, kw_only=True)
class Protected(Sheet):
    """What people and ships share: an energy shield, then armour."""

    CUSTOM = SCHEMA.keys.custom
    FOREIGN = SCHEMA.keys.foreign

    shield: int = 0
    shield_lost: int = 0
    armour: tuple[Armour, ...] = ()
    game_file: GameFile | None = file_field(BOOK)

    @classmethod
    def redefinitions(cls, file: GameFile) -> Iterable[CustomField]:
        yield replace(Redefinition.of_blank(Armour, "quality"), choices=qualities(file))

    @property
    def shield_left(self) -> int:
        return max(self.shield - self.shield_lost, 0)

    def repairs(self) -> list[str]:
        return [SHIELD, *super().repairs()]

    def gauge(self, name: str) -> float | None:
        if name == SHIELD:
            return self.shield_left
        return next((piece.condition for piece in self.armour if piece.name == name), super().gauge(name))

    def gauge_in_percent(self, name: str) -> bool:
        return any(piece.name == name for piece in self.armour)

    def repaired(self, name: str, amount: int | None) -> Self:
        if name == SHIELD:
            return replace(self, shield_lost=less(self.shield_lost, amount))
        piece = self.piece(name)
        if isinstance(piece, Armour):
            condition = min(piece.condition + (100 if amount is None else amount), 100.0)
            return self.with_gear(replace(piece, condition=condition))
        return super().repaired(name, amount)


@dataclass(frozen=True, kw_only=True)
class Person(Protected):
    KIND = "person"
    BLANKS = (
        NAME,
        Blank("weight", "decimal", low=0.1, in_kilograms=True),
        Blank("hp", "whole", low=1, attribute="normal_hp"),
        *_SHIELD_BLANKS,
        *COMMON_BLANKS,
    )
    RACKS: ClassVar[Mapping[type[Form], str]] = {**Sheet.RACKS, Armour: "armour", **_MODIFIERS}

    weight: float
    normal_hp: int = BOOK_HP
    keeps_book_hp: bool = False  # they were typed for it, in a campaign whose game gives others
    kind: Literal["person"] = "person"

    def own_figures(self) -> dict[str, Number]:
        """Return its weight and shield, and its own HP unless they are the book's, which follow the game."""
        own: dict[str, Number] = {"weight": Fraction(round(self.weight * 1000), 1000), SHIELD: self.shield}
        return own if self._follows_the_game else own | {BASE_HP: self.normal_hp}

    @property
    def _follows_the_game(self) -> bool:
        return self.normal_hp == BOOK_HP and not self.keeps_book_hp

    def _settled(self, values: Mapping[str, Value]) -> Self:
        typed = values.get("hp", BOOK_HP if self.keeps_book_hp else None)
        keeps = typed == BOOK_HP and (self.keeps_book_hp or self.file.differs("figures.hp"))
        return replace(super()._settled(values), keeps_book_hp=keeps)

    def part(self, custom: CustomFields = ()) -> Part:
        part = super().part(custom)
        unwritten = self._follows_the_game and self.file.differs("figures.hp")
        return Part(part.kind, part.values | {"hp": None}) if unwritten else part

    @property
    def innate(self) -> tuple[Weapon, ...]:
        return (_bare_hands(self.file),)

    @property
    def wound(self) -> str | None:
        if self.hp_lost == 0:
            return None
        if 100 * self.hp_lost <= self.file.number("wounds.light") * self.max_hp:
            return "light"
        return "grave" if 100 * self.hp <= self.file.number("wounds.grave") * self.max_hp else "serious"

    @property
    def care_needed(self) -> str:
        return care_for(self.wound) if self.wound else ""

    @property
    def badly_wounded(self) -> bool:
        return self.wound in ("serious", "grave")

    def check_care(self, care: str) -> None:
        if self.wound and self.wound not in TREATS[care]:
            raise CareTooBasic(unit=self.name, wound=self.wound, care=self.care_needed)

    def rested(self, now: int, settings: Mapping[str, str]) -> Self:
        mends = self.wound == "light" and SELF_HEAL.of(settings) == "real-time" and not self.death
        if (
            mends
            and self.resting_since is not None
            and now >= self.resting_since + 3600 * self.file.number("wounds.hours")
        ):
            return self.healed(self.hp_lost)
        return self


@dataclass(frozen=True, kw_only=True)
class Ship(Protected):
    STATIONS: ClassVar[tuple[str, ...]] = (CANNONS, *WINGS)
    KIND = "ship"
    BLANKS = (
        NAME,
        Blank("hull", "whole", low=1),
        *(Blank(name, "whole") for name in ("cannons", "fighters", "bombers")),
        Blank("station", "flag"),
        *(Blank(name, "whole") for name in ("cannon_damage", "strafing_damage", "bomber_damage")),
        Blank("cannon_hp", "whole", low=1),
        Blank("craft_hp", "whole", low=1),
        *(Blank(name, "whole", high=limits.LOSS) for name in ("cannon_hp_lost", "fighters_lost", "bombers_lost")),
        *_SHIELD_BLANKS,
        *COMMON_BLANKS,
    )
    RACKS: ClassVar[Mapping[type[Form], str]] = {Armour: "armour", Item: "items", **_MODIFIERS}

    hull: int = _SHIP["hull"]
    cannons: int = _SHIP["cannons"]
    fighters: int = 0
    bombers: int = 0
    station: bool = False
    cannon_damage: int = _SHIP["cannon_damage"]
    strafing_damage: int = _SHIP["strafing_damage"]
    bomber_damage: int = _SHIP["bomber_damage"]
    cannon_hp: int = _SHIP["cannon_hp"]
    craft_hp: int = _SHIP["craft_hp"]
    cannon_hp_lost: int = 0
    fighters_lost: int = 0
    bombers_lost: int = 0
    kind: Literal["ship"] = "ship"

    @classmethod
    def redefinitions(cls, file: GameFile) -> Iterable[CustomField]:
        yield from super().redefinitions(file)
        yield from (replace(Redefinition.of_blank(cls, n), default=file.number(f"ship.{n}")) for n in (HULL, CANNONS))

    def own_figures(self) -> dict[str, Number]:
        return {"weight": 0, SHIELD: self.shield, BASE_HP: self.hull}

    def rate(self, name: str) -> int:
        """Return one of `RATES`: the ship's own, unless that is the book's, which follows the game."""
        own: int = getattr(self, name)
        return self.file.number(f"ship.{name}") if own == _SHIP[name] else own

    @property
    def intact_cannons(self) -> int:
        return max(self.cannons - self.cannon_hp_lost // self.rate("cannon_hp"), 0)

    def craft(self, wing: str) -> int:
        """Return how many craft of the wing are left, aboard or flying."""
        return max(self.fighters - self.fighters_lost if wing == FIGHTERS else self.bombers - self.bombers_lost, 0)

    def losing(self, wing: str, craft: int) -> Self:
        if wing == FIGHTERS:
            return replace(self, fighters_lost=self.fighters_lost + craft)
        return replace(self, bombers_lost=self.bombers_lost + craft)

    def repairs(self) -> list[str]:
        return [HULL, CANNONS, *WINGS, *super().repairs()]

    def gauge(self, name: str) -> float | None:
        return self.intact_cannons if name == CANNONS else self.craft(name) if name in WINGS else super().gauge(name)

    def repaired(self, name: str, amount: int | None) -> Self:
        if name == HULL:
            return self.healed(self.hp_lost if amount is None else amount)
        if name == CANNONS:
            return replace(self, cannon_hp_lost=less(self.cannon_hp_lost, amount and amount * self.rate("cannon_hp")))
        if name == FIGHTERS:
            return replace(self, fighters_lost=less(self.fighters_lost, amount))
        if name == BOMBERS:
            return replace(self, bombers_lost=less(self.bombers_lost, amount))
        return super().repaired(name, amount)
