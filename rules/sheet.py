"""The sheet: what outlives a fight. Wear is kept as losses, so raising a maximum never heals or hurts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar, cast

from rules import limits
from rules.dice.pools import Number
from rules.forms import Blank, CustomField, CustomFields, Form, Part, Value
from rules.game_file import ACTIONS, BASE_HP, DIES_AT, HP, MAX, GameFile, Moment, issue
from rules.game_file.blanks import gear_blanks, sheet_blanks
from rules.game_file.figures import Figures, figures_of
from rules.gear import Item, Weapon
from rules.gear.modifiers import Affliction, Modification
from rules.names import Gone, fold, identifier
from rules.notes import Notes, with_note
from rules.refusals import ForeignField, GearNameTaken, GearOfTheGame, NoSuchGear, OutOfRange, TooMuchGear, WrongGear

Status = Literal["active", "disabled", "dying", "dead", "out"]
BANDS = 5
COUNTER = "counter"  # in place of a kind of gear, in an edit or its effect
F = TypeVar("F", bound=Form)
COMMON_BLANKS = (
    Blank("portrait", "url"),
    Blank("unique", "flag"),
    Blank("hp_lost", "whole", high=limits.LOSS),
    Blank("temp_hp", "whole"),
    Blank("hp_change", "whole", low=-limits.QUANTITY),
)


def file_field(book: GameFile | None) -> Any:
    """Return the field for a sheet's game file. It is not stored: `under` gives it as the sheet is loaded."""
    return field(default=book, compare=False, repr=False, metadata={"exclude": True})


@dataclass(frozen=True)
class Death:
    at: int
    struck_by: str = ""
    approved_by: int | None = None
    survivor: bool = False  # whoever was inside got out


class Level(NamedTuple):
    """How a counter stands on one sheet."""

    name: str
    left: int
    most: int | None = None
    renews: bool = False  # its game refills or resets it


@dataclass(frozen=True, kw_only=True)
class Sheet(Form):
    RACKS: ClassVar[Mapping[type[Form], str]] = {Weapon: "weapons", Item: "items"}
    STATIONS: ClassVar[tuple[str, ...]] = ()  # that its owner can hand to other players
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
    notes: Notes = field(default=(), metadata={"exclude": True})  # stored apart: see `bot.play.notes`
    added_counters: dict[str, int] = field(default_factory=dict, hash=False)  # by name: those that a GM has made
    crew: dict[str, int] = field(default_factory=dict, hash=False)  # by station
    last_weapon: str = ""
    fought: bool = False  # a GM has begun a fight with it, or let it into one
    approved: bool = False  # by a GM, with no fight
    was_hurt: bool = False  # by anyone but its owner, who could otherwise edit the harm away
    wounded_at: int | None = None  # when its wound became as bad as it is
    treated: bool = False  # its wound has had the care that it needs, though HP are still missing
    resting_since: int | None = None
    death: Death | None = None
    gone: tuple[Gone, ...] = field(default=(), compare=False)  # names of gear that it no longer has
    issued: tuple[str, ...] = ()  # the gear that it has from its game's file
    game_file: GameFile | None = file_field(None)  # None in a game that has no file

    @property
    def system(self) -> str:
        """The id of its game, where that has a file."""
        return self.game_file.based_on if self.game_file else ""

    @property
    def file(self) -> GameFile:
        assert self.game_file, "the sheet was not given its game's file"
        return self.game_file

    @cached_property
    def figures(self) -> Figures:
        """Its stats, figures and counters, as its game's formulas read them."""
        file, written = self.file, dict[str, Number]()
        for key, stat in file.stats.items():
            written[BASE_HP if key == HP else key] = self.custom.get(key, stat.default or 0)
        levels = self.custom | {identifier(name): level for name, level in self.added_counters.items()}
        written |= {key: levels[key] for key in file.counters if key in levels} | self.own_figures()
        return figures_of(file, tuple(written.items()), self.hp_change, self.hp_lost)

    @property
    def counters(self) -> dict[str, Level]:
        """Its game's counters, then its own, by identifier. The game takes over one that it comes to have too."""
        of_the_game = {
            key: Level(each.name, self.figures.get(key) or 0, self.figures.get(MAX + key), each.renews)
            for key, each in (self.game_file.counters.items() if self.game_file else ())
        }
        added = {identifier(name): Level(name, level) for name, level in self.added_counters.items()}
        return of_the_game | added | of_the_game

    def own_figures(self) -> dict[str, Number]:
        """Return the values of a book's own blanks, by the names that formulas give them."""
        return {}

    def _figure(self, key: str) -> int | None:
        return self.figures.get(key) if self.game_file and key in self.game_file.figures else None

    @property
    def base_hp(self) -> int:
        return self.figures.get(BASE_HP) or 0

    @property
    def dies_at(self) -> int:
        """The HP at which it is dying. Between 0 and these it is disabled, and with 0 its HP stop there."""
        return min(self._figure(DIES_AT) or 0, 0)

    @property
    def actions_per_turn(self) -> int:
        return min(max(self._figure(ACTIONS) or 1, 1), limits.ACTIONS + 1)

    @property
    def innate(self) -> tuple[Weapon, ...]:
        """The weapons that it cannot lose, such as bare hands."""
        return ()

    @cached_property
    def max_hp(self) -> int:
        return max(self.base_hp + self.hp_change, 1)

    @property
    def hp(self) -> int:
        hp = self.max_hp - self.hp_lost
        return hp if hp >= 0 or self.dies_at else 0

    @property
    def band(self) -> int:
        """Health in quarters, from 0 (down) to 4; 5 is untouched."""
        return BANDS if self.hp_lost == 0 else max(-(-4 * self.hp // self.max_hp), 0)

    @property
    def status(self) -> Status:
        """The status that the sheet's HP alone give."""
        if (hp := self.hp) > 0:
            return "active"
        return "out" if self.game_file and self.file.nobody_dies else "disabled" if hp > self.dies_at else "dying"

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
        return self.owner is None or self.fought or self.approved

    @property
    def gear(self) -> list[Form]:
        return [piece for rack in self.RACKS.values() for piece in getattr(self, rack)]

    @property
    def arsenal(self) -> tuple[Weapon, ...]:
        return self.innate + self.weapons

    @property
    def usual_weapon(self) -> Weapon | None:
        """The weapon last used, else last added. One that is marked as thrown gives way to any other added."""
        last = self.weapon(self.last_weapon)
        return last if last and not last.thrown else next(iter(self.by_preference), None)

    @property
    def by_preference(self) -> list[Weapon]:
        latest = self.weapons[::-1]
        return [*(w for w in latest if not w.thrown), *(w for w in latest if w.thrown), *self.innate]

    def weapon(self, name: str) -> Weapon | None:
        for weapon in self.weapons + self.innate:
            if weapon.name == name:
                return weapon
        return None

    def item(self, name: str) -> Item | None:
        return next((item for item in self.items if item.name == name), None)

    @classmethod
    def foreign(cls, form: type[Form]) -> frozenset[str]:
        """Return the names of the shared fields of gear that this game would ignore."""
        return frozenset(blank.name for blank in form.BLANKS if blank.qualified) if cls.FOREIGN is None else cls.FOREIGN

    @classmethod
    def require_supported(cls, piece: Form) -> Form:
        """Return the piece, or refuse it if it has a shared field that this game would ignore."""
        foreign = cls.foreign(type(piece))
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
    def custom_under(cls, file: GameFile | None) -> CustomFields:
        """Return all that its game adds to the blanks of sheets and gear, by its code and by that file."""
        return _custom_under(cast(Any, cls), file) if file else cls.CUSTOM

    @classmethod
    def redefinitions(cls, file: GameFile) -> Iterable[CustomField]:
        """Return the blanks that follow a book's own keys."""
        return ()

    @property
    def all_custom(self) -> CustomFields:
        custom = self.custom_under(self.game_file)
        if not (self.added_counters and self.game_file):
            return custom
        return (*custom, *gear_blanks(self.game_file.sheet_names, self.counters))  # its abilities may spend those too

    @classmethod
    def written_under(cls, file: GameFile | None, form: type[F], values: Mapping[str, Value]) -> F:
        return _written(cls.custom_under(file), form, values, None)

    def written(self, form: type[F], values: Mapping[str, Value], held: F | None = None) -> F:
        return _written(self.all_custom, form, values, held)

    @classmethod
    def new(cls, values: Mapping[str, Value], game_file: GameFile | None, **others: Any) -> Self:
        """Return a new sheet of the game in that file, with the gear that the file gives every sheet."""
        return (
            cls.filled(values, cls.custom_under(game_file), game_file=game_file, **others)
            ._settled(values)
            .after_an_edit()
        )

    def renewed(self, values: Mapping[str, Value]) -> Self:
        """Return a new sheet of the same game."""
        return self.new(values, self.game_file)

    def amended(self, values: Mapping[str, Value], custom: CustomFields = ()) -> Self:
        return super().amended(values, self.all_custom)._settled(values)

    def _settled(self, values: Mapping[str, Value]) -> Self:
        """Return the sheet once these values are written. Refuse a counter past its most, or a figure that fails."""
        if not self.game_file:
            return self
        self.figures.check()
        levels = {
            key: self.custom[key] for key, c in self.file.counters.items() if values.get(c.name) not in (None, "")
        }
        for key, level in levels.items():
            if (most := self.figures.most(key)) is not None and level > max(most, 0):
                raise OutOfRange(field=self.file.counters[key].name, low=0, high=max(most, 0))
        return self.with_counters(levels)

    def part(self, custom: CustomFields = ()) -> Part:
        part = super().part(self.all_custom)
        counters = self.game_file.counters.items() if self.game_file else ()
        return Part(part.kind, part.values | {counter.name: self.figures.get(key) for key, counter in counters})

    def parts(self) -> list[Part]:
        return [self.part(), *(piece.part(self.all_custom) for piece in self.gear)]

    def with_counters(self, levels: Mapping[str, int]) -> Self:
        """Return the sheet with counters that it has, by identifier, at these levels."""
        if not levels:
            return self
        added = {name: levels.get(identifier(name), level) for name, level in self.added_counters.items()}
        rest = {key: level for key, level in levels.items() if key not in map(identifier, added)}
        full = [key for key, level in rest.items() if self.figures.follows_its_most(key, level)]
        custom = {key: value for key, value in (self.custom | rest).items() if key not in full}
        return replace(self, custom=custom, added_counters=added)

    def refilled(self, moment: Moment) -> Self:
        """Return the sheet with what its game gives back, or sets back, at that moment."""
        if not (file := self.game_file):
            return self
        sheet = self.with_counters(self.figures.renewals(moment)) if file.counters else self
        mends = moment == "fight" and file.refills_hp and self.hp_lost and not self.death
        return sheet.healed(self.hp_lost) if mends else sheet

    def under(self, file: GameFile) -> Self:
        """Return the sheet as that file of its game has it."""
        if file is self.game_file and (file.gear or not self.issued):  # a book is also the default, once decoded
            return self
        given = [piece for piece in file.gear if type(piece) in self.RACKS]
        return replace(
            self, game_file=file, **(issue.racks(given, self.gear, self.issued) if given or self.issued else {})
        )

    def same_but_for_issued(self, other: Self) -> bool:
        """Return whether only the game's gear differs. A piece loses its wear while the game's file is without it."""
        return self.with_its_own_gear() == other.with_its_own_gear()

    def with_its_own_gear(self) -> Self:
        """Return the sheet without the gear that it has from its game's file."""
        return replace(self, **issue.racks((), self.gear, self.issued)) if self.issued else self

    def after_an_edit(self) -> Self:
        """Return the sheet with what was changed of its game's gear as its own, and the rest of that gear in place."""
        given = [piece for piece in self.file.gear if type(piece) in self.RACKS] if self.game_file else []
        return replace(self, **issue.racks(given, self.gear, issue.unchanged(given, self.gear))) if given else self

    def with_gear(self, piece: Form) -> Self:
        """Return the sheet with this gear, in place of any of the same name."""
        rack = self.RACKS[type(self.require_supported(piece))]
        pieces = getattr(self, rack)
        if any(fold(old.name) == fold(piece.name) for old in pieces):
            return self._with(rack, tuple(piece if fold(old.name) == fold(piece.name) else old for old in pieces))
        if fold(piece.name) in (*(fold(old.name) for old in (*self.innate, *self.gear)), *self.repairs()):
            raise GearNameTaken(name=piece.name)
        if len(self.gear) - len(self.issued) >= limits.GEAR:
            raise TooMuchGear(limit=limits.GEAR)
        return self._with(rack, (*pieces, piece))

    def without(self, name: str) -> Self:
        if name in self.issued:
            raise GearOfTheGame(name=name)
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

    def notes_for(self, user: int | None, gm: bool) -> Notes:
        """Return the notes that this person may read."""
        return tuple(note for note in self.notes if gm or not note.secret or (user and user == self.owner))

    def with_note(self, name: str, text: str, secret: bool | None = None) -> Self:
        return replace(self, notes=with_note(self.notes, name, text, secret))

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
            hp_lost=lost if self.dies_at else min(lost, self.max_hp),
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
        return replace(self, hp_lost=self.max_hp - self.dies_at - 1)

    def rested(self, now: int, settings: Mapping[str, str]) -> Self:
        """Return the sheet with what time alone has mended, outside any fight."""
        return self

    def check_care(self, care: str) -> None:
        """Refuse care that is too basic."""

    def repairs(self) -> list[str]:
        """Return the names of all that can be repaired."""
        return [piece.name for piece in self.gear]

    @property
    def needs_repair(self) -> bool:
        """Whether its lost HP come back by a repair, and not by healing."""
        return any(self.repaired(name, None).hp > self.hp for name in self.repairs())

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


@lru_cache(maxsize=256)
def _custom_under(form: type[Sheet], file: GameFile) -> CustomFields:
    of_gear = gear_blanks(file.sheet_names, file.counters)
    return (*form.CUSTOM, *sheet_blanks(form, file), *form.redefinitions(file), *of_gear)


def _written(custom: CustomFields, form: type[F], values: Mapping[str, Value], held: F | None) -> F:
    """Return new gear with these values, or `held` changed by them. Another game's custom field is refused."""
    known = form.defaults(custom)
    if foreign := next((name for name, value in values.items() if value and name not in known), None):
        raise ForeignField(label=foreign, field=foreign)
    values = {name: value for name, value in values.items() if name in known}
    return held.amended(values, custom) if held else form.filled(values, custom)


def less(loss: int, amount: int | None) -> int:
    return 0 if amount is None else max(loss - amount, 0)
