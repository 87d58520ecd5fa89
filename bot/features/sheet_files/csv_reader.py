"""A spreadsheet as drafts: one row for each sheet, and further rows for more gear."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from bot.core.refusals import TooManySheets
from bot.features.sheet_files import cells, columns
from bot.features.sheet_files.drafts import MOST_PARTS, Cell, Draft, Findings, Place
from bot.features.sheet_files.headings import KIND, Headings, key
from bot.features.sheet_files.refusals import FileBadQuotes, FileExtraCells, FileNoHeader, FileTooFull, FileTooWide
from rules import limits
from rules.names import fold

Row = tuple[int, list[str]]
POINTS = {",": ".", ";": ",", "\t": "", "|": ""}  # each separator, and the decimal mark that goes with it
HEADER_WITHIN = 30
MOST_LINES = 4 * MOST_PARTS  # empty ones included
_TOTALS = ("total", "totals", "totaux", "totais", "total general", "total geral", "grand total")


def _rows(text: str, separator: str, findings: Findings, *, strict: bool) -> Iterator[Row]:
    """Those that hold something."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            row = [cell.strip() for cell in row]
            while row and not row[-1]:
                row.pop()
            if row:
                yield number, row
    except csv.Error:
        findings.add(Place(number + 1), FileBadQuotes())


def _headings(words: Headings, row: Sequence[str]) -> int:
    """How many known headings the row has, if it can be the header."""
    row = row[: columns.MOST_COLUMNS]
    if len(row) < 2 or not any(map(partial(columns.is_name, words), row)):
        return 0
    count = sum(
        columns.known(words, cell) or columns.is_name(words, cell) or key(cell) in words.qualified for cell in row
    )
    return count if count > 1 else 0


def _header(words: Headings, text: str) -> tuple[str, int]:
    """The separator that gives the best header, and that header's row."""
    for separator in POINTS:
        candidates = islice(_rows(text, separator, Findings(), strict=False), HEADER_WITHIN)
        # A row of group titles may stand above the real headings, but figures never do.
        found: list[tuple[int, int]] = []
        for number, row in candidates:
            if count := _headings(words, row):
                found.append((count, -number))
            elif found:
                break
        if found:
            return separator, -max(found[:2])[1]
    raise FileNoHeader()


def _tables(words: Headings, rows: Iterator[Row], first: int, findings: Findings) -> list[list[Row]]:
    """Each with its header first. Another may follow a gap, as ships after characters."""
    tables: list[list[Row]] = []
    last = 0
    for count, (number, row) in enumerate(rows):
        if count > MOST_PARTS:
            raise FileTooFull()
        if number < first or (tables and row == tables[-1][0][1]):
            continue
        filled, gap = [cell for cell in row if cell], number > last + 1
        if not tables or (gap and _headings(words, row) > len(filled) / 2 and not any(cell.isdigit() for cell in row)):
            tables.append([(number, row)])
        elif len(filled) == 1 and (filled[0].startswith("#") or (gap and row[0])):
            findings.ignore(filled[0])
            continue
        else:
            tables[-1].append((number, row))
        last = number
    return tables


def _below(rows: Sequence[Row], at: int) -> Iterator[str]:
    return (row[at] for _, row in rows if at < len(row))


def _cell(text: str, place: Place, point: str) -> Cell:
    text, literal = cells.unguard(text)
    return Cell(text, place, literal, point)


def read(words: Headings, text: str, findings: Findings) -> list[Draft]:
    text = text.rstrip(" \r\n")
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise FileTooFull()
    separator, first = _header(words, text)
    sheets: list[Draft] = []
    by_name: dict[str, Draft] = {}
    room = columns.MOST_COLUMNS
    for (top, header), *rows in _tables(words, _rows(text, separator, findings, strict=True), first, findings):
        if (room := room - len(header)) < 0:
            raise FileTooWide(limit=columns.MOST_COLUMNS)
        layout = columns.Layout(columns.resolve(words, header, partial(_below, rows), Place(top), findings))
        for number, row in rows:
            if findings.full:
                return sheets
            place = Place(number)
            if len(row) > len(header):
                findings.add(Place(number, str(len(row))), FileExtraCells(text=row[-1][:50]))
                continue
            for at, cell in enumerate(row):
                if cell and not header[at]:
                    findings.ignore(f"#{at + 1}")
            filled = ((at, _cell(cell, place, POINTS[separator])) for at, cell in enumerate(row) if cell)
            sheet = _place(layout.draft(filled, place), sheets, by_name, findings)
            if sheet and len(sheet.gear) > 2 * limits.GEAR:
                return sheets  # that sheet will be refused, and the file with it
            if len(sheets) > limits.SHEETS:
                raise TooManySheets(limit=limits.SHEETS)
    return sheets


def _place(draft: Draft, sheets: list[Draft], by_name: dict[str, Draft], findings: Findings) -> Draft | None:
    """A row with gear and no figures of its own adds to the sheet that it names, or to the one above."""
    name = fold(draft.cells["name"].text[:100]) if "name" in draft.cells else ""
    earlier = by_name.get(name) if name else sheets[-1] if sheets else None
    repeats = earlier is not None and all(
        field in earlier.cells and earlier.cells[field].text == cell.text
        for field, cell in draft.cells.items()
        if field != "name"
    )
    if earlier and repeats and draft.gear and (name or not draft.cells):
        earlier.gear += draft.gear
        return earlier
    if name in _TOTALS and KIND not in draft.cells and not any("name" in g.cells for g in draft.gear):
        findings.ignore(draft.cells["name"].text)
        return None
    if draft.cells or draft.gear:
        sheets.append(draft)
        by_name[name] = draft
    return draft
