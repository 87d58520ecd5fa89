"""What a file says, before it is understood: text, with the place that it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules import limits
from rules.refusal import Refusal

MOST_PROBLEMS = 200
MOST_GEAR = limits.GEAR + 2 * limits.GAME_GEAR  # a sheet's own, and its game's weapons and abilities
MOST_PARTS = limits.SHEETS * (limits.GEAR + 2)  # sheets and pieces of gear, with room for titles and notes


@dataclass(frozen=True, slots=True)
class Place:
    row: int = 0  # as a spreadsheet or an editor numbers it
    column: str = ""  # its heading, as written
    sheet: str = ""  # in TOML, whose parser keeps no line numbers
    tab: str = ""  # of a workbook that has several
    across: bool = False  # the table has a sheet to each column, so `row` counts columns


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    within: Place  # shared by a row's cells, since a file can have 100,000
    literal: bool = False  # marked as text, so that even a dash is a name
    point: str = ""  # the file's decimal mark, where it is known
    exact: bool = False  # the format itself says that it is a number
    stand_in: bool = False  # its heading, where gear has no name
    column: str = ""

    @property
    def place(self) -> Place:
        return replace(self.within, column=self.column) if self.column else self.within


@dataclass(slots=True)
class Draft:
    """One sheet, piece of gear, note or counter."""

    place: Place
    kind: str = ""
    cells: dict[str, Cell] = field(default_factory=dict)
    gear: Sequence["Draft"] = ()
    extras: Sequence["Draft"] = ()  # its notes and counters
    unread: Sequence[Cell] = ()  # in columns that mean nothing
    headings: dict[str, str] = field(default_factory=dict)  # by field, filled in or not
    placeholders: tuple[tuple[str, Cell], ...] = ()  # by field: cells such as `n/a`, which state nothing
    games: tuple[str, ...] = ()  # the id of a sheet's game, where it is known; several where it is in doubt

    def at(self, name: str) -> Place:
        if name in self.cells:
            return self.cells[name].place
        return replace(self.place, column=self.headings.get(name, name))


@dataclass(frozen=True)
class Problem:
    place: Place
    refusal: Refusal


@dataclass
class Findings:
    """All that reading a file has to report: its problems, what was left out, and what was assumed."""

    problems: list[Problem] = field(default_factory=list)
    ignored: dict[str, None] = field(default_factory=dict)  # headings and notes, in order
    read: dict[str, tuple[str, str]] = field(default_factory=dict)  # by heading: a kind of gear or none, and a field
    assumed: dict[object, Refusal] = field(default_factory=dict)  # the first of each kind, worded like a refusal
    misspelt: dict[str, Problem] = field(default_factory=dict)  # columns left out, by the field that each may mean
    encoding: Refusal | None = None  # a note, for a text file that is not in UTF-8

    @property
    def full(self) -> bool:
        """Whether there are so many problems that reading on would tell the sender nothing more."""
        return len(self.problems) >= MOST_PROBLEMS

    def add(self, place: Place, refusal: Refusal) -> None:
        if not self.full:
            self.problems.append(Problem(place, refusal))

    def add_once(self, place: Place, refusal: Refusal) -> None:
        """Add a problem of the whole table, unless an earlier row has met it."""
        told = ((each.place.tab, each.refusal.code, each.refusal.facts.get("field")) for each in self.problems)
        if (place.tab, refusal.code, refusal.facts.get("field")) not in told:
            self.add(place, refusal)

    def ignore(self, text: str) -> None:
        self.ignored[_brief(text)] = None

    def leave_out(self, heading: str) -> None:
        self.read.pop(heading, None)
        self.ignore(heading)

    def assume(self, note: Refusal) -> None:
        self.assumed.setdefault((note.code, note.facts.get("field")), note)

    def ignores(self, text: str) -> bool:
        return _brief(text) in self.ignored


def _brief(text: str) -> str:
    return " ".join(text[:200].split())[:40]
