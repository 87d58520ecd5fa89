"""Gear that every game has."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self, get_args

from rules import limits
from rules.forms import Blank, CustomFields, Form
from rules.names import fold
from rules.refusals import DamageIsRolled, NoSenseTogether, TriggerHarmsBearer

NAME = Blank("name", "name")
ENERGY, BALLISTIC, MELEE, EXPLOSIVE = "energy", "ballistic", "melee", "explosive"
When = Literal["start", "attacked", "hit", "kill", "half"]
_INFLICTS = (Blank("condition", "word", qualified=True), Blank("rounds", "whole", 1, limits.ROUNDS, qualified=True))
_REACHES = (Blank("range", "whole", high=limits.RANGE, qualified=True), Blank("area", "flag", qualified=True))
_ON_TARGETS = ("damage", "heal", "condition")


@dataclass(frozen=True, kw_only=True)
class Weapon(Form):
    KIND = "weapon"
    BLANKS = (
        NAME,
        Blank("damage", "dice"),
        Blank("type", "word"),
        Blank("ammo", "whole"),
        Blank("used", "whole"),
        Blank("broken", "flag"),
        Blank("thrown", "flag"),
        *_INFLICTS,
        *_REACHES,
    )
    NEEDS: ClassVar = {"rounds": ("condition",)}

    damage: str
    type: str = ""
    ammo: int | None = None  # None never runs out
    used: int = 0
    broken: bool = False
    thrown: bool | None = None  # None goes by its type and ammunition
    condition: str = ""
    rounds: int | None = None
    range: int | None = None  # in zones. None goes by `rules.reach`
    area: bool = False

    @property
    def made_to_throw(self) -> bool:
        return fold(self.type) == EXPLOSIVE or self.ammo is not None if self.thrown is None else self.thrown

    @property
    def left(self) -> int | None:
        return None if self.ammo is None else max(self.ammo - self.used, 0)


@dataclass(frozen=True, kw_only=True)
class Item(Form):
    """An item or an ability. `rules.actions.effects` says what each field does."""

    KIND = "item"
    BLANKS = (
        NAME,
        Blank("heal", "dice"),
        Blank("temporary", "flag"),
        Blank("moves", "flag"),
        Blank("uses", "whole"),
        Blank("used", "whole"),
        Blank("cost", "choice", choices=("standard", "move", "free"), qualified=True),
        Blank("spends", "price", qualified=True),
        Blank("damage", "dice", qualified=True),
        Blank("type", "word", qualified=True),
        Blank("roll", "flag", qualified=True),
        Blank("dodge", "whole", low=1, qualified=True),
        Blank("extra", "flag", qualified=True),
        *_INFLICTS,
        Blank("targets", "whole", low=1, high=limits.UNITS, qualified=True),
        Blank("per-fight", "flag", attribute="per_fight", qualified=True),
        Blank("cooldown", "whole", high=limits.ROUNDS, qualified=True),
        Blank("when", "choice", choices=get_args(When), qualified=True),
        Blank("auto", "flag", qualified=True),
        *_REACHES,
    )
    NEEDS: ClassVar = {
        "type": ("damage",),
        "roll": ("condition", "damage"),
        "dodge": ("damage", "condition"),
        "rounds": ("condition",),
        **dict.fromkeys(("targets", "range", "area"), _ON_TARGETS),
        "per-fight": ("uses",),
        "when": (*_ON_TARGETS, "extra"),
        "auto": (*_ON_TARGETS, "extra"),
    }
    CLASHES: ClassVar = {
        "damage": ("heal", "temporary"),
        "roll": ("dodge", "heal"),
        "dodge": ("heal",),
        "when": ("auto", "moves", "targets"),
    }

    heal: str = ""
    temporary: bool = False
    moves: bool = False
    uses: int | None = None
    used: int = 0
    cost: str = ""  # empty for a standard action
    spends: str = ""  # an amount of one of the game's counters
    damage: str = ""
    type: str = ""
    roll: bool | None = None
    dodge: int | None = None
    extra: bool = False
    condition: str = ""
    rounds: int | None = None
    targets: int | None = None
    per_fight: bool = False
    cooldown: int = 0
    when: str = ""
    auto: bool = False
    range: int | None = None
    area: bool = False

    @property
    def left(self) -> int | None:
        return None if self.uses is None else max(self.uses - self.used, 0)

    @property
    def attacks(self) -> bool:
        return bool(self.damage or self.roll or self.dodge)

    @property
    def restores(self) -> bool:
        """Whether the item gives something back: HP or, if it has no attack, what a custom field says."""
        return bool(self.heal or (self.custom and not self.attacks))

    @property
    def most_targets(self) -> int:
        return self.targets or 1

    @property
    def once_a_round(self) -> bool:
        """Whether the item is limited to once a round: one that pays for itself could be used for ever."""
        return self.cost == "free" or bool(self.when) or self.extra

    @property
    def as_weapon(self) -> Weapon:
        """The item's attack, as a weapon. With no damage, a hit only puts on its condition."""
        same: dict[str, Any] = {name: getattr(self, name) for name in ("condition", "rounds", "range", "area")}
        return Weapon(name=self.name, damage=self.damage, type=self.type, custom=self.custom, **same)

    def validated(self, custom: CustomFields = ()) -> Self:
        if self.when and self.cost not in ("", "free"):
            raise NoSenseTogether(first="when", second="cost")
        if self.when and self.attacks and not (self.when == "hit" and self.damage):
            raise TriggerHarmsBearer(field="damage" if self.damage else "roll" if self.roll else "dodge")
        if self.damage and self.roll is False and not self.dodge:
            raise DamageIsRolled()
        return super().validated(custom)
