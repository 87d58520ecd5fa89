"""The sheet: what outlives a fight. Wear is kept as losses, so raising a maximum never heals or hurts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, Self, TypeVar

from rules import limits
from rules.forms import Blank, CustomFields, Form, Part, Value
from rules.gear import Item, Weapon
from rules.gear.modifiers import Affliction, Modification
from rules.names import Gone, fold
from rules.refusals import ForeignField, GearNameTaken, NoSuchGear, TooMuchGear, WrongGear

Status = Literal["active", "disabled", "dying", "dead", "out"]
BANDS = 5
F = TypeVar("F", bound=Form)
COMMON_BLANKS = (
    Blank("portrait", "url"),
    Blank("unique", "flag"),
    Blank("hp_lost", "whole", high=limits.LOSS),
    Blank("temp_hp", "whole"),
    Blank("hp_change", "whole", low=-limits.QUANTITY),
)


@dataclass(frozen=True)
class Death:
    at: int
    struck_by: str = ""
    approved_by: int | None = None
    survivor: bool = False  # whoever was inside got out


@dataclass(frozen=True, kw_only=True)
class Sheet(Form):
    RACKS: ClassVar[Mapping[type[Form], str]] = {Weapon: "weapons", Item: "items"}
    HP_STOP_AT_ZERO: ClassVar[bool] = True
    INNATE: ClassVar[tuple[Weapon, ...]] = ()
    CUSTOM: ClassVar[CustomFields] = ()  # what its game adds to gear and modifiers
    FOREIGN: ClassVar[frozenset[str] | None] = None  # shared fields that its game refuses; None for all qualified

    owner: int | None = None  # None for an NPC
    unique: bool = False
    portrait: str = ""
    hp_lost: int = 0
    temp_hp: int = 0
    hp_change: int = 0  # gained or lost for good
    weapons: tuple[Weapon, ...] = ()
    items: tuple[Item, ...] = ()
    mods: tuple[Modification, ...] = ()
    afflictions: tuple[Affliction, ...] = ()
    last_weapon: str = ""
    fought: bool = False  # a GM has begun a fight with it, or let it into one
    was_hurt: bool = False  # by anyone but its owner, who could otherwise edit the harm away
    wounded_at: int | None = None  # when its wound became as bad as it is
    treated: bool = False  # its wound has had the care that it needs, though HP are still missing
    resting_since: int | None = None
    death: Death | None = None
    gone: tuple[Gone, ...] = field(default=(), compare=False)  # names of gear that it no longer has

    @property
    def base_hp(self) -> int:
        raise NotImplementedError

    @property
    def max_hp(self) -> int:
        return max(self.base_hp + self.hp_change, 1)

    @property
    def hp(self) -> int:
        hp = self.max_hp - self.hp_lost
        return max(hp, 0) if self.HP_STOP_AT_ZERO else hp

    @property
    def band(self) -> int:
        """Health in quarters, from 0 (down) to 4; 5 is untouched."""
        return BANDS if self.hp_lost == 0 else max(-(-4 * self.hp // self.max_hp), 0)

    @property
    def status(self) -> Status:
        """The status that the sheet's HP alone give."""
        return "active" if self.hp > 0 else "dying"

    @property
    def wound(self) -> str | None:
        return None

    @property
    def care_needed(self) -> str:
        """The least care that treats the wound."""
        return ""

    @property
    def badly_wounded(self) -> bool:
        """Whether treating the wound takes a decision of its own."""
        return False

    @property
    def lasting(self) -> bool:
        """Whether the sheet itself joins a fight. Of a template, a fight takes copies."""
        return self.owner is not None or self.unique

    @property
    def vouched_for(self) -> bool:
        """Whether a GM has accepted what is written on the sheet."""
        return self.owner is None or self.fought

    @property
    def gear(self) -> list[Form]:
        return [piece for rack in self.RACKS.values() for piece in getattr(self, rack)]

    @property
    def arsenal(self) -> tuple[Weapon, ...]:
        return self.INNATE + self.weapons

    @property
    def usual_weapon(self) -> Weapon | None:
        """The weapon last used, else last added. One that is marked as thrown gives way to any other added."""
        last = self.weapon(self.last_weapon)
        return last if last and not last.thrown else next(iter(self.by_preference), None)

    @property
    def by_preference(self) -> list[Weapon]:
        latest = self.weapons[::-1]
        return [*(w for w in latest if not w.thrown), *(w for w in latest if w.thrown), *self.INNATE]

    def weapon(self, name: str) -> Weapon | None:
        for weapon in self.weapons + self.INNATE:
            if weapon.name == name:
                return weapon
        return None

    def item(self, name: str) -> Item | None:
        return next((item for item in self.items if item.name == name), None)

    @classmethod
    def require_supported(cls, piece: Form) -> Form:
        """Return the piece, or refuse it if it has a shared field that this game would ignore."""
        foreign = {blank.name for blank in piece.BLANKS if blank.qualified} if cls.FOREIGN is None else cls.FOREIGN
        for blank in piece.BLANKS if foreign else ():
            if blank.name in foreign and getattr(piece, blank.slot):
                raise ForeignField(label=blank.name, field=blank.name)
        return piece

    @classmethod
    def gear_form(cls, kind: str) -> type[Form]:
        for form in cls.RACKS:
            if kind == form.KIND:
                return form
        raise WrongGear(gear=kind, kind=cls.KIND)

    @classmethod
    def written(cls, form: type[F], values: Mapping[str, Value], held: F | None = None) -> F:
        """Return new gear with these values, or `held` changed by them. Another game's custom field is refused."""
        known = form.defaults(cls.CUSTOM)
        if foreign := next((name for name, value in values.items() if value and name not in known), None):
            raise ForeignField(label=foreign, field=foreign)
        values = {name: value for name, value in values.items() if name in known}
        return held.amended(values, cls.CUSTOM) if held else form.filled(values, cls.CUSTOM)

    @classmethod
    def assembled(cls, parts: Sequence[Part]) -> Self:
        """Return a new sheet from its parts: its own blanks, followed by its gear."""
        sheet = cls.filled(parts[0].values)
        for part in parts[1:]:
            sheet = sheet.with_gear(cls.written(cls.gear_form(part.kind), part.values))
        return sheet

    def parts(self) -> list[Part]:
        return [self.part(), *(piece.part(self.CUSTOM) for piece in self.gear)]

    def with_gear(self, piece: Form) -> Self:
        """Return the sheet with this gear, in place of any of the same name."""
        rack = self.RACKS[type(self.require_supported(piece))]
        pieces = getattr(self, rack)
        if any(fold(old.name) == fold(piece.name) for old in pieces):
            return self._with(rack, tuple(piece if fold(old.name) == fold(piece.name) else old for old in pieces))
        if fold(piece.name) in (*(fold(old.name) for old in (*self.INNATE, *self.gear)), *self.repairs()):
            raise GearNameTaken(name=piece.name)
        if len(self.gear) >= limits.GEAR:
            raise TooMuchGear(limit=limits.GEAR)
        return self._with(rack, (*pieces, piece))

    def without(self, name: str) -> Self:
        rack = self.RACKS[type(self.piece(name))]
        return self._with(rack, tuple(piece for piece in getattr(self, rack) if piece.name != name))

    def piece(self, name: str) -> Form:
        for piece in self.gear:
            if piece.name == name:
                return piece
        raise NoSuchGear(unit=self.name, name=name)

    def _with(self, rack: str, pieces: tuple[Form, ...]) -> Self:
        changes: dict[str, Any] = {rack: pieces}
        return replace(self, **changes)

    def marked_as_hurt(self) -> Self:
        """Return the sheet marked as hurt, unless it has fought and so is guarded already."""
        return self if self.fought else replace(self, was_hurt=True)

    def hurt(self, damage: int, now: int) -> Self:
        """Return the sheet after this damage. Temporary HP go first."""
        soaked = min(damage, self.temp_hp)
        lost = self.hp_lost + damage - soaked
        after = replace(
            self,
            temp_hp=self.temp_hp - soaked,
            hp_lost=min(lost, self.max_hp) if self.HP_STOP_AT_ZERO else lost,
            wounded_at=self.wounded_at or (now if lost else None),
            resting_since=now,
        )
        fresh = (after.wound, after.status) != (self.wound, self.status) or (self.treated and damage > soaked)
        return replace(after, wounded_at=now, treated=False) if fresh else after

    def healed(self, amount: int) -> Self:
        lost = max(self.max_hp - self.hp - amount, 0)
        return replace(
            self, hp_lost=lost, wounded_at=self.wounded_at if lost else None, treated=self.treated and lost > 0
        )

    def spared(self) -> Self:
        """Return the sheet as a death that the GM refused leaves it."""
        return replace(self, hp_lost=self.max_hp - 1)

    def rested(self, now: int, settings: Mapping[str, str]) -> Self:
        """Return the sheet with what time alone has mended, outside any fight."""
        return self

    def check_care(self, care: str) -> None:
        """Refuse care that is too basic."""

    def repairs(self) -> list[str]:
        """Return the names of all that can be repaired."""
        return [piece.name for piece in self.gear]

    def gauge(self, name: str) -> float | None:
        """Return the figure that a repair of this part raises, where it is not HP."""
        piece = next((piece for piece in self.gear if piece.name == name), None)
        return piece.left if isinstance(piece, Weapon | Item) else None

    def gauge_in_percent(self, name: str) -> bool:
        return False

    def repaired(self, name: str, amount: int | None) -> Self:
        """Return the sheet with `amount` of this part repaired, or all of it for None."""
        piece = self.piece(name)
        if isinstance(piece, Weapon):
            return self.with_gear(replace(piece, broken=False, used=less(piece.used, amount)))
        if isinstance(piece, Item):
            return self.with_gear(replace(piece, used=less(piece.used, amount)))
        return self


def less(loss: int, amount: int | None) -> int:
    return 0 if amount is None else max(loss - amount, 0)
