"""Gear that every game has."""

from dataclasses import dataclass

from rules.forms import Blank, Form
from rules.names import fold

NAME = Blank("name", "name")
ENERGY, BALLISTIC, MELEE, EXPLOSIVE = "energy", "ballistic", "melee", "explosive"


@dataclass(frozen=True, kw_only=True)
class Weapon(Form):
    KIND = "weapon"
    BLANKS = (
        NAME,
        Blank("damage", "dice"),
        Blank("type", "word"),
        Blank("mba", "whole", low=1),
        Blank("ammo", "whole"),
        Blank("used", "whole"),
        Blank("broken", "flag"),
        Blank("thrown", "flag"),
    )

    damage: str
    type: str = ""
    mba: int = 1
    ammo: int | None = None  # None never runs out
    used: int = 0
    broken: bool = False
    thrown: bool | None = None  # None goes by its type and ammunition

    @property
    def made_to_throw(self) -> bool:
        return fold(self.type) == EXPLOSIVE or self.ammo is not None if self.thrown is None else self.thrown

    @property
    def left(self) -> int | None:
        return None if self.ammo is None else max(self.ammo - self.used, 0)


@dataclass(frozen=True, kw_only=True)
class Item(Form):
    """A consumable or, with no number of uses, an ability."""

    KIND = "item"
    BLANKS = (
        NAME,
        Blank("heal", "dice"),
        Blank("temporary", "flag"),
        Blank("moves", "flag"),
        Blank("uses", "whole"),
        Blank("used", "whole"),
    )

    heal: str = ""
    temporary: bool = False
    moves: bool = False
    uses: int | None = None
    used: int = 0

    @property
    def left(self) -> int | None:
        return None if self.uses is None else max(self.uses - self.used, 0)
