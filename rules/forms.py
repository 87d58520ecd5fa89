"""What can be written on a sheet. Commands, edits and files all fill in the same blanks."""

import builtins
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from itertools import product
from typing import Any, ClassVar, Literal, Self
from urllib.parse import urlsplit

from rules import limits, refusals
from rules.dice.amounts import parse_written
from rules.dice.game_notation import as_price, parse_game_formula, require_known, split_price, with_names
from rules.names import tidy, valid_name

Value = bool | int | float | str | None
BlankType = Literal["name", "word", "words", "dice", "price", "url", "choice", "whole", "decimal", "flag"]
URL_LENGTH = 500


@dataclass(frozen=True)
class Blank:
    name: str
    type: BlankType
    low: float = 0
    high: float = limits.QUANTITY
    choices: tuple[str, ...] = ()
    attribute: str = ""  # where it is kept, when not under its own name
    qualified: bool = False  # a file must say whose it is: alone, its heading means something else, or nothing
    in_kilograms: bool = False  # a value may be given in another unit, and is converted
    gives_hp: bool = False  # the sheet's maximum HP follow from it
    names: frozenset[str] = frozenset()  # that its dice or its price may use

    @property
    def in_custom(self) -> bool:
        """Whether its value is kept in `Form.custom`, and not in an attribute."""
        return False

    @property
    def takes_changes(self) -> bool:
        """Whether an edit such as `-1` changes its number, and does not replace it."""
        return self.low >= 0

    @property
    def slot(self) -> str:
        return self.attribute or self.name

    def check(self, value: Value) -> Value:
        """Return the value in its stored form, or refuse it if it does not fit this blank."""
        if self.type == "flag":
            return bool(value)
        if self.type in ("whole", "decimal"):
            return self._number(value)
        text = str(value)
        match self.type:
            case "name" | "word":
                return valid_name(text)
            case "words":
                return ", ".join(valid_name(word) for word in tidy(text, limits.NOTE).split(",") if word.strip())
            case "dice":
                return self._dice(text)
            case "price":
                return self._price(tidy(text, limits.FORMULA))
            case "url":
                return _url(tidy(text, URL_LENGTH))
        if text not in self.choices:
            raise refusals.BadChoice(field=self.name, text=text, choices=list(self.choices))
        return text

    def _dice(self, text: str) -> str:
        """Return an amount, or refuse it. A word is one of its `names` if any is, and else a reason or a type."""
        named = with_names(text) if self.names else None
        if named and any(name.dotted in self.names for name in named.names):
            require_known(named, self.names)
            return tidy(text, limits.FORMULA)
        try:
            parse_written(text)
        except refusals.BadDice as bad:
            if named and type(bad) in (refusals.BadDice, refusals.DiceUnread):
                require_known(named, self.names)
            raise
        return tidy(text, limits.FORMULA)

    def _price(self, text: str) -> str:
        """Return a price such as `5 stamina`, or refuse it. Its `choices` are the game's counters."""
        price = as_price(text, self.choices)
        require_known(parse_game_formula(split_price(price)[0]), self.names, dice=False)
        return price

    def _number(self, value: Value) -> int | float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise refusals.NotANumber(field=self.name, text=str(value))
        if not self.low <= value <= self.high:
            raise refusals.OutOfRange(field=self.name, low=self.low, high=self.high)
        if self.type == "decimal":
            return float(value)
        if value != int(value):
            raise refusals.NotWhole(field=self.name, text=str(value))
        return int(value)


def _url(text: str) -> str:
    try:
        parts = urlsplit(text)
    except ValueError:
        raise refusals.BadUrl() from None
    if parts.scheme not in ("http", "https") or "." not in (parts.hostname or "") or " " in text:
        raise refusals.BadUrl()
    return text


@dataclass(frozen=True)
class Part:
    """A sheet or a piece of gear, as the values of its blanks."""

    kind: str
    values: dict[str, Value]


@dataclass(frozen=True, kw_only=True)
class CustomField(Blank):
    """A whole number that one game adds to a shared kind of gear, or to modifiers. It is kept in `Form.custom`."""

    type: BlankType = "whole"
    on: "builtins.type[Form]"
    like: str = "name"  # the shared blank that it follows, and whose `NEEDS` and `CLASHES` it shares
    default: int | None = None
    idle: bool = False  # the game takes it with a warning, and never reads it

    @property
    def in_custom(self) -> bool:
        return True

    def of(self, form: "Form") -> int:
        return form.custom.get(self.slot, self.default or 0)


@dataclass(frozen=True, kw_only=True)
class FileField(CustomField):
    """A stat or a counter of a game file. It is kept even at its default, which its author may change."""

    @property
    def takes_changes(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Redefinition(CustomField):
    """One of a form's own blanks, with the default, bounds or choices that a game file gives it."""

    @classmethod
    def of_blank(cls, form: "builtins.type[Form]", name: str) -> Self:
        return cls(**vars(form.blank(name)), on=form)

    @property
    def in_custom(self) -> bool:
        return False


CustomFields = Sequence[CustomField]


@dataclass(frozen=True, kw_only=True)
class Form:
    """A sheet or a piece of gear. A method that takes `custom` also covers those of the fields that go on this form."""

    KIND: ClassVar[str]
    BLANKS: ClassVar[tuple[Blank, ...]]
    NEEDS: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # a blank that means nothing without one of these
    CLASHES: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # a blank that has no meaning beside any of these

    name: str
    custom: dict[str, int] = field(default_factory=dict, hash=False)  # custom fields that are not at their default

    @classmethod
    def custom_fields(cls, custom: CustomFields) -> list[CustomField]:
        return [each for each in custom if issubclass(cls, each.on) and each.in_custom]

    @classmethod
    def blanks(cls, custom: CustomFields = ()) -> Sequence[Blank]:
        if not (added := [each for each in custom if issubclass(cls, each.on)]):
            return cls.BLANKS
        redefined = {each.name: each for each in added if not each.in_custom}
        return [
            each
            for blank in cls.BLANKS
            for each in (redefined.get(blank.name, blank), *(a for a in added if a.in_custom and a.like == blank.name))
        ]

    @classmethod
    def blank(cls, name: str, custom: CustomFields = ()) -> Blank:
        for blank in cls.blanks(custom):
            if blank.name == name:
                return blank
        raise refusals.NoSuchField(field=name, choices=[blank.name for blank in cls.blanks(custom)])

    @classmethod
    def defaults(cls, custom: CustomFields = ()) -> dict[str, Any]:
        """Return each blank's default, or `MISSING` where a value is required."""
        slots = {each.name: each.default for each in fields(cls)}
        blanks = cls.blanks(custom)
        given = {b.name: b.default for b in blanks if isinstance(b, CustomField)}
        return {
            b.name: given[b.name] if b.in_custom or given.get(b.name) is not None else slots[b.slot] for b in blanks
        }

    @classmethod
    def filled(cls, values: Mapping[str, Value], custom: CustomFields = (), **others: Any) -> Self:
        """Return a new form. `others` are attributes that are no blanks."""
        empty = dict.fromkeys(blank.name for blank in cls.blanks(custom))
        return cls(**cls._attributes(empty | dict(values), custom, {}), **others).validated(custom)

    def amended(self, values: Mapping[str, Value], custom: CustomFields = ()) -> Self:
        return replace(self, **self._attributes(values, custom, self.custom)).validated(custom)

    def validated(self, custom: CustomFields = ()) -> Self:
        """Return the form, or refuse it if its blanks contradict each other."""
        holds, added = self.part(custom).values.get, self.custom_fields(custom)

        def alike(names: Iterable[str]) -> list[str]:
            return [each for name in names for each in (name, *(a.name for a in added if a.like == name))]

        for name, others in self.CLASHES.items():
            for first, second in product(filter(holds, alike([name])), filter(holds, alike(others))):
                raise refusals.NoSenseTogether(first=first, second=second)
        for name, others in self.NEEDS.items():
            if (first := next(filter(holds, alike([name])), "")) and not any(map(holds, alike(others))):
                raise refusals.NeedsField(field=first, choices=alike(others))
        return self

    def part(self, custom: CustomFields = ()) -> Part:
        """Return the form's kind and the values of its blanks, including the game's `custom` ones."""
        values = {
            b.name: self.custom.get(b.slot, b.default)
            if isinstance(b, CustomField) and b.in_custom
            else getattr(self, b.slot)
            for b in self.blanks(custom)
        }
        return Part(self.KIND, values)

    @classmethod
    def _attributes(cls, values: Mapping[str, Value], custom: CustomFields, held: Mapping[str, int]) -> dict[str, Any]:
        """Return the checked values as arguments of the class. An empty value stands for the default."""
        defaults = cls.defaults(custom)
        found: dict[str, Any] = {"custom": dict(held)}
        blanks = {blank.name: blank for blank in cls.blanks(custom)}
        for name, value in values.items():
            blank = blanks.get(name) or cls.blank(name, custom)
            checked = defaults[name] if value in (None, "") else blank.check(value)
            if checked is MISSING:
                raise refusals.FieldRequired(field=name)
            if not blank.in_custom:
                found[blank.slot] = checked
            elif checked is not None and (checked != defaults[name] or isinstance(blank, FileField)):
                found["custom"][blank.slot] = checked
            else:
                found["custom"].pop(blank.slot, None)
        return found
