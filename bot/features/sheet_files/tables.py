"""A spreadsheet's rows as drafts: one row, or one column, for each sheet, and further ones for more gear."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress, dropwhile, islice
from typing import NamedTuple

from bot.core.refusals import TooManySheets
from bot.features.sheet_files import cells, columns, extras
from bot.features.sheet_files.drafts import MOST_GEAR, MOST_PARTS, Cell, Draft, Findings, Place
from bot.features.sheet_files.game_guesser import GameGuesser, Games
from bot.features.sheet_files.headings import KIND, Headings, key
from bot.features.sheet_files.refusals import FileExtraCells, FileTooFull, FileTooWide
from bot.text.synonyms import SYNONYMS
from rules import limits
from rules.names import fold

Row = tuple[int, list[str]]  # its number, and its cells up to the last that holds something
HEADER_WITHIN = 30
_SUMMARY = re.compile(rf"(?:sub|sous) ?tota(?:l|ls|ux|is)\b.*|{SYNONYMS.pattern('cells.totals', 'cells.summaries')}")


class Figure(str):
    """A cell that its workbook stores as a number."""

    __slots__ = ()


class Header(NamedTuple):
    known: int  # how many of its headings
    number: int  # of its row or, `across`, its column
    across: bool = False


def _count_headings(words: Headings, row: Sequence[str]) -> int:
    """How many known headings the row has, if it can be the header. A blank corner may stand over the names."""
    row = row[: columns.MOST_COLUMNS]
    count = sum(
        columns.is_known(words, cell)
        or columns.is_name(words, cell)
        or words.key(cell) in words.qualified
        or extras.column(words, cell) is not None
        for cell in row
    )
    if not any(map(partial(columns.is_name, words), row)):
        return count if count > 1 and not row[0] else 0
    near = count == 1 and any(
        columns.nearest(words, key(cell)) for cell in row[:10] if not columns.is_name(words, cell)
    )
    return count if count > 1 or near else 0


def _transposed(rows: Sequence[Row], most: int) -> list[Row]:
    """Return the first columns as rows, without any titles above the table."""
    wide = [row for _, row in dropwhile(lambda each: len(each[1]) < 2, rows[: columns.MOST_COLUMNS])]
    found = (
        [row[at] if at < len(row) else "" for row in wide] for at in range(min(max(map(len, wide), default=0), most))
    )
    return [(number, trimmed(row)) for number, row in enumerate(found, 1) if any(row)]


def trimmed(row: list[str]) -> list[str]:
    while row and not row[-1]:
        row.pop()
    return row


def _first_header(words: Headings, rows: Iterable[Row]) -> Header | None:
    """Return the first header. A row of group titles may stand above the real headings, but figures never do."""
    found: list[Header] = []
    for number, row in rows:
        if count := _count_headings(words, row):
            found.append(Header(count, number))
        elif found:
            break
    return max(found[:2], key=lambda each: each.known, default=None)


def _with_name_corner(words: Headings, row: Row) -> Row:
    """Return the row with `name` for a first cell such as `Stat`, which stands beside the names."""
    number, texts = row
    plain = not columns.is_known(words, texts[0]) and not any(map(partial(columns.is_name, words), texts))
    return (number, ["name", *texts[1:]]) if plain else row


def find_header(words: Headings, rows: Sequence[Row]) -> Header | None:
    """Return the header that runs along a row or, failing that, down the first column."""
    down = _first_header(words, rows[:HEADER_WITHIN])
    if down and down.known > 1:
        return down
    side = _first_header(words, [_with_name_corner(words, row) for row in _transposed(rows, 3)[:1]])
    if side and side.known > 1:
        return side._replace(across=True)
    return down or _names_alone(words, rows)


def _names_alone(words: Headings, rows: Sequence[Row]) -> Header | None:
    """Return a header with no known heading but `name`, which is all that a sheet of a campaign's own game needs."""
    named = (
        n for n, row in rows[:HEADER_WITHIN] if any(words.sheet_fields.get(key(cell)) == "name" for cell in row[:10])
    )
    return next((Header(1, number) for number in named), None) if words.has_own_games else None


def without_names(words: Headings, rows: Sequence[Row]) -> list[str]:
    """Return the row that would be a header if it had a column of names."""
    for _, row in rows[:HEADER_WITHIN]:
        known = sum(columns.is_known(words, cell) for cell in row[: columns.MOST_COLUMNS])
        if (known > 1 or (known and len(row) == 2)) and not any(columns.is_name(words, cell) for cell in row):
            return row
    return []


def _tables(words: Headings, rows: Iterable[Row], first: int, findings: Findings) -> list[deque[Row]]:
    """Split the rows into tables, each with its header first. One may follow a gap."""
    tables: list[deque[Row]] = []
    last = 0
    for count, (number, row) in enumerate(rows):
        if count > MOST_PARTS:
            raise FileTooFull()
        if number < first or (tables and row == tables[-1][0][1]):
            continue
        filled, gap = [cell for cell in row if cell], number > last + 1
        if not tables or (
            gap and _count_headings(words, row) > len(filled) / 2 and not any(cell.isdigit() for cell in row)
        ):
            tables.append(deque([(number, row)]))
        elif len(filled) == 1 and (filled[0].startswith("#") or (gap and row[0] and len(tables[-1][0][1]) > 1)):
            findings.ignore(filled[0])
            continue
        else:
            tables[-1].append((number, row))
        last = number
    return tables


def _below(rows: Sequence[Row], at: int) -> Iterator[str]:
    return (row[at] for _, row in rows if at < len(row))


def _cell(text: str, place: Place, point: str) -> Cell:
    plain, literal = cells.unguard(text)
    return Cell(plain, place, literal, point, isinstance(text, Figure))


class Spreadsheet:
    """Gathers drafts from one tab or several. Gear on a later tab finds its sheet by name."""

    def __init__(self, words: Headings, findings: Findings) -> None:
        self._words, self._findings = words, findings
        self.sheets: list[Draft] = []
        self._by_name: dict[str, Draft] = {}
        self._room = columns.MOST_COLUMNS

    def add(self, rows: Iterable[Row], header: Header, *, point: str | None = None, tab: str = "") -> None:
        """Read one tab. `point` is a text file's decimal mark, empty if unknown, and None for a workbook."""
        words, findings = self._words, self._findings
        if header.across:
            every = list(islice(rows, columns.MOST_COLUMNS + 1))
            if len(every) > columns.MOST_COLUMNS:
                raise FileTooWide(limit=columns.MOST_COLUMNS)
            if not (turned := _transposed(every, limits.SHEETS + 4)):  # cut short by bad quotes, which are reported
                return
            first, *rest = turned
            rows = [_with_name_corner(words, first), *rest]
        for table in _tables(words, rows, header.number, findings):
            top, headings = table.popleft()
            self._room -= len(headings)
            if self._room < 0:
                raise FileTooWide(limit=columns.MOST_COLUMNS)
            if not any(map(partial(columns.is_name, words), headings)):
                headings[max(next(at for at, text in enumerate(headings) if text) - 1, 0)] = "name"
            if not self._table(headings, table, Place(top, tab=tab, across=header.across), point):
                return

    def finished(self) -> list[Draft]:
        """Return the drafts, without those that have only a name, which are the titles of sections."""
        titles = [self._is_a_title(draft) for draft in self.sheets]
        if all(titles):
            return self.sheets
        for draft in compress(self.sheets, titles):
            self._findings.ignore(draft.cells["name"].text)
        return [draft for draft, title in zip(self.sheets, titles, strict=True) if not title]

    def _is_a_title(self, draft: Draft) -> bool:
        """Whether the row has only a name, in a game whose sheets have more."""
        games = (self._words.rulesets[system] for system in draft.games)
        return draft.cells.keys() == {"name"} and not (
            draft.gear or draft.extras or any(game.is_statless for game in games)
        )

    def _games(self, guesser: GameGuesser, rows: Sequence[Row]) -> Iterator[Games]:
        """Yield each row's game. One that goes on with a sheet, with its name or with none, is of the same."""
        known = {name: draft.games for name, draft in self._by_name.items() if name}
        for _, row in rows:
            name = fold(guesser.name(row))
            games = guesser.stated(row) or known.get(name) or guesser.guessed(row)
            known[name] = known[""] = games
            if games and len(known) > 2 * limits.SHEETS:
                raise TooManySheets(limit=limits.SHEETS)
            yield games

    def _layouts(
        self, headings: Sequence[str], rows: Sequence[Row], top: Place
    ) -> Iterator[tuple[Games, columns.Layout]]:
        """Return each row's game, and the columns as that game reads them."""
        words, findings = self._words, self._findings
        guesser = GameGuesser(words, headings, findings)
        every, layouts = [*self._games(guesser, rows)], {}
        systems = [games[0] if len(games) == 1 else "" for games in every]
        for system in dict.fromkeys(systems or [""]):
            own = [row for row, each in zip(rows, systems, strict=True) if each == system]
            claimed = guesser.claimed.get(system, {})
            others = guesser.authored - claimed.keys() if len(own) < len(rows) else set()
            seen = ["" if at in others and not any(_below(own, at)) else text for at, text in enumerate(headings)]

            def below(at: int, own: Sequence[Row] = own) -> Iterator[str]:
                return _below(rows if key(headings[at]) == KIND else own, at)

            layouts[system] = columns.Layout(columns.resolve(words, seen, below, claimed, top, findings), findings)
        return ((games, layouts[system]) for games, system in zip(every, systems, strict=True))

    def _table(self, headings: Sequence[str], rows: deque[Row], top: Place, point: str | None) -> bool:
        """Read one table, and return whether it is worth reading on."""
        findings = self._findings
        apart = {at: found for at, heading in enumerate(headings) if (found := extras.column(self._words, heading))}
        layouts = self._layouts(["" if at in apart else heading for at, heading in enumerate(headings)], rows, top)
        for games, layout in layouts:
            if findings.full:
                return False
            number, row = rows.popleft()  # so that a large file is not held twice
            place = Place(number, tab=top.tab, across=top.across)
            if len(row) > len(headings) and point is not None:  # in a text file, its cells may all have slipped
                findings.add(replace(place, column=str(len(row))), FileExtraCells(text=row[-1][:50]))
                continue
            for at, cell in enumerate(row):
                if cell and not (at < len(headings) and headings[at]):
                    findings.ignore(f"#{at + 1}")
            filled = {at: _cell(cell, place, point or "") for at, cell in enumerate(row) if cell}
            draft = layout.draft(filled.items(), place, games, headings)
            draft.extras = extras.in_row(apart, filled, place)
            sheet = _add_row(draft, self.sheets, self._by_name, findings)
            if sheet and max(len(sheet.gear), len(sheet.extras)) > limits.GEAR + MOST_GEAR:
                return False  # that sheet will be refused, and the file with it
            if len(self.sheets) > limits.SHEETS:
                raise TooManySheets(limit=limits.SHEETS)
        return True


def _add_row(draft: Draft, sheets: list[Draft], by_name: dict[str, Draft], findings: Findings) -> Draft | None:
    """Add a row as a new sheet or, if it has only gear, to the sheet that it names or the one above."""
    name = fold(draft.cells["name"].text[:100]) if "name" in draft.cells else ""
    earlier = by_name.get(name) if name else sheets[-1] if sheets else None
    repeats = earlier is not None and all(
        field in earlier.cells and earlier.cells[field].text == cell.text
        for field, cell in draft.cells.items()
        if field != "name"
    )
    if earlier and repeats and (draft.gear or draft.extras) and (name or not draft.cells):
        earlier.gear, earlier.extras = [*earlier.gear, *draft.gear], [*earlier.extras, *draft.extras]
        said = {(cell.place.column, cell.text) for cell in earlier.unread}
        earlier.unread = [*earlier.unread, *(c for c in draft.unread if (c.place.column, c.text) not in said)]
        return earlier
    armed = any("name" in piece.cells and not piece.cells["name"].stand_in for piece in draft.gear)
    if _SUMMARY.fullmatch(key(name)) and KIND not in draft.cells and not armed:
        findings.ignore(draft.cells["name"].text)
        return None
    if draft.cells or draft.gear or draft.extras:
        sheets.append(draft)
        by_name[name] = draft
    return draft
