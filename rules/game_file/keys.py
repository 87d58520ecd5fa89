"""What a game's code adds to the keys of a game file, and takes from them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules import limits
from rules.forms import Blank, CustomFields
from rules.game_file import mistakes
from rules.game_file.sections import Section

ANY = "*"  # in a key, for a name of the author's choice


@dataclass(frozen=True)
class Whole:
    low: int = 0
    high: int = limits.QUANTITY


@dataclass(frozen=True)
class Amount:
    """Damage, as it is written on gear."""


@dataclass(frozen=True)
class Rolled:
    """A formula that one unit rolls."""

    names: tuple[str, ...] = ()  # beside those of its sheet


Kind = Whole | Amount | Rolled
PERCENT = Whole(0, 100)


@dataclass(frozen=True, kw_only=True)
class BookKeys:
    own: Mapping[str, Kind] = field(default_factory=dict)  # by dotted key
    fixed: tuple[str, ...] = ()  # the usual keys that it has no use for
    marks: tuple[str, ...] = ()  # flags that a result can have
    stats: tuple[str, ...] = ()  # stats that are blanks of its own sheet
    names: tuple[str, ...] = ()  # other blanks that formulas can read
    reserved: tuple[str, ...] = ()  # blanks that no stat may be named after
    extras: tuple[str, ...] = ()  # names that only an attack's formulas have
    custom: CustomFields = ()  # what it adds to gear
    foreign: frozenset[str] = frozenset()  # fields of gear that it refuses

    @property
    def headings(self) -> list[str]:
        return list(dict.fromkeys(key.split(".")[0] for key in self.own))

    def read(self, top: Section, known: Collection[str]) -> dict[str, Any]:
        """Return the values of its own keys, by dotted key. A name of the author's choice maps to how it was typed."""
        found: dict[str, Any] = {}
        for heading in self.headings:
            _read_table(top.table(heading), _under(self.own, heading), f"{heading}.", known, found)
        return found


def _under(keys: Mapping[str, Kind], heading: str) -> dict[str, Kind]:
    return {key.partition(".")[2]: kind for key, kind in keys.items() if key.startswith(f"{heading}.")}


def _read_table(
    table: Section, keys: Mapping[str, Kind], prefix: str, known: Collection[str], found: dict[str, Any]
) -> None:
    if each := _under(keys, ANY):
        table.limit(limits.GAME_GEAR)
        for key in table.values:
            if "." in key:
                table.note(key, mistakes.NotAName(text=key[: limits.NAME]))
            with table.at(key):
                found[prefix + key] = Blank(key, "word").check(table.typed[key])
            _read_table(table.table(key), each, f"{prefix}{key}.", known, found)
        return
    table.allow(keys)
    for key, kind in keys.items():
        if key not in table:
            table.note(key, mistakes.KeyMissing(example=f"{key} = …"))
        elif isinstance(kind, Whole):
            found[prefix + key] = table.whole(key, kind.low, kind.high)
        elif isinstance(kind, Rolled):
            found[prefix + key] = table.formula(key, [*known, *kind.names])
        else:
            with table.at(key):
                found[prefix + key] = Blank(key, "dice", names=frozenset(known)).check(table.text(key))
