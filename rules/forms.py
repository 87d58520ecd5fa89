"""What can be written on a sheet. Commands, edits and files all fill in the same blanks."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, replace
from typing import Any, ClassVar, Literal, Self
from urllib.parse import urlsplit

from rules import limits
from rules.dice.amounts import parse_written
from rules.names import tidy, valid_name
from rules.refusals import (
    BadChoice,
    BadUrl,
    FieldRequired,
    NeedsField,
    NoSenseTogether,
    NoSuchField,
    NotANumber,
    NotWhole,
    OutOfRange,
)

Value = bool | int | float | str | None
URL_LENGTH = 500


@dataclass(frozen=True)
class Blank:
    name: str
    type: Literal["name", "word", "words", "dice", "url", "choice", "whole", "decimal", "flag"]
    low: float = 0
    high: float = limits.QUANTITY
    choices: tuple[str, ...] = ()
    attribute: str = ""  # where it is kept, when not under its own name
    qualified: bool = False  # a file must say whose it is: alone, its heading means something else, or nothing

    @property
    def slot(self) -> str:
        return self.attribute or self.name

    def check(self, value: Value) -> Value:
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
                parse_written(text)
                return tidy(text, limits.FORMULA)
            case "url":
                return _url(tidy(text, URL_LENGTH))
        if text not in self.choices:
            raise BadChoice(field=self.name, text=text, choices=list(self.choices))
        return text

    def _number(self, value: Value) -> int | float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise NotANumber(field=self.name, text=str(value))
        if not self.low <= value <= self.high:
            raise OutOfRange(field=self.name, low=self.low, high=self.high)
        if self.type == "decimal":
            return float(value)
        if value != int(value):
            raise NotWhole(field=self.name, text=str(value))
        return int(value)


def _url(text: str) -> str:
    try:
        parts = urlsplit(text)
    except ValueError:
        raise BadUrl() from None
    if parts.scheme not in ("http", "https") or "." not in (parts.hostname or "") or " " in text:
        raise BadUrl()
    return text


@dataclass(frozen=True)
class Part:
    """A sheet or a piece of gear, as the values of its blanks."""

    kind: str
    values: dict[str, Value]


@dataclass(frozen=True, kw_only=True)
class Form:
    KIND: ClassVar[str]
    BLANKS: ClassVar[tuple[Blank, ...]]
    NEEDS: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # a blank that means nothing without one of these
    CLASHES: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # a blank that has no meaning beside any of these

    name: str

    @classmethod
    def blank(cls, name: str) -> Blank:
        for blank in cls.BLANKS:
            if blank.name == name:
                return blank
        raise NoSuchField(field=name, choices=[blank.name for blank in cls.BLANKS])

    @classmethod
    def filled(cls, values: Mapping[str, Value]) -> Self:
        return cls(**cls._checked({blank.name: None for blank in cls.BLANKS} | dict(values))).sensible()

    def amended(self, values: Mapping[str, Value]) -> Self:
        return replace(self, **self._checked(values)).sensible()

    def holds(self, name: str) -> bool:
        return bool(getattr(self, self.blank(name).slot))

    def sensible(self) -> Self:
        """Itself, unless its blanks make no sense together."""
        for name, others in self.CLASHES.items():
            if self.holds(name) and (other := next(filter(self.holds, others), None)):
                raise NoSenseTogether(first=name, second=other)
        for name, others in self.NEEDS.items():
            if self.holds(name) and not any(map(self.holds, others)):
                raise NeedsField(field=name, choices=list(others))
        return self

    def part(self) -> Part:
        return Part(self.KIND, {blank.name: getattr(self, blank.slot) for blank in self.BLANKS})

    @classmethod
    def _checked(cls, values: Mapping[str, Value]) -> dict[str, Any]:
        """An empty value stands for the default."""
        defaults = {field.name: field.default for field in fields(cls)}
        checked: dict[str, Any] = {}
        for name, value in values.items():
            blank = cls.blank(name)
            checked[blank.slot] = defaults[blank.slot] if value in (None, "") else blank.check(value)
            if checked[blank.slot] is MISSING:
                raise FieldRequired(field=name)
        return checked
