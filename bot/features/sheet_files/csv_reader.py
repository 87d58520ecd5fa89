"""A CSV file as drafts."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from bot.features.sheet_files.drafts import MOST_PARTS, Draft, Findings, Place
from bot.features.sheet_files.headings import Headings
from bot.features.sheet_files.refusals import FileBadQuotes, FileNoHeader, FileNoNames, FileTooFull
from bot.features.sheet_files.tables import HEADER_WITHIN, Header, Row, Spreadsheet, find_header, trimmed, without_names

POINTS = {",": ".", ";": ",", "\t": "", "|": ""}  # each separator, and the decimal mark that goes with it
MOST_LINES = 4 * MOST_PARTS  # empty ones included


def _rows(text: str, separator: str, findings: Findings, *, strict: bool) -> Iterator[Row]:
    """Yield the rows that hold something, with their numbers."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if row := trimmed([cell.strip() for cell in row]):
                yield number, row
    except csv.Error:
        findings.add(Place(number + 1), FileBadQuotes())


def _split(row: list[str], separator: str) -> list[str]:
    """Return the cells that a row's only cell holds, or else the row as it is."""
    if len(row) == 1 and separator in row[0]:
        with suppress(csv.Error):
            return [cell.strip() for cell in next(csv.reader(row, delimiter=separator, skipinitialspace=True))]
    return row


def unpacked(rows: Iterable[Row], separator: str) -> Iterator[Row]:
    """Split rows that are each in one cell, as a spreadsheet leaves a CSV that it opened with the wrong separator."""
    return ((number, cells) for number, row in rows if (cells := trimmed(_split(row, separator))))


def packed_header(words: Headings, rows: Sequence[Row]) -> tuple[str, Header] | None:
    """Return the separator and the header of a table that has each row in one cell."""
    first = rows[: 2 * HEADER_WITHIN]
    if any(len(row) > 1 for _, row in first):
        return None
    return _best({separator: find_header(words, [*unpacked(first, separator)]) for separator in POINTS})


def _best(headers: Mapping[str, Header | None]) -> tuple[str, Header] | None:
    """Return the separator that finds most headings, with its header. A wrong one can find a heading by chance."""
    found = ((separator, header) for separator, header in headers.items() if header)
    return max(found, key=lambda each: each[1].known, default=None)


def _strays_unpacked(rows: Iterable[Row], separator: str, header: Header) -> Iterator[Row]:
    """Split the rows in one cell that are as wide as the header. Saving puts quotation marks around only some."""
    width = 0
    for number, row in rows:
        width = len(row) if number == header.number and not header.across else width
        cells = _split(row, separator)
        if cells := trimmed(cells) if len(cells) == width else row:
            yield number, cells


def read(words: Headings, text: str, findings: Findings) -> list[Draft]:
    text = text.rstrip(" \r\n")
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise FileTooFull()
    firsts = {each: [*islice(_rows(text, each, Findings(), strict=False), 2 * HEADER_WITHIN)] for each in POINTS}
    # Where each row is in one cell, the file's own separator is the one that leaves least of itself there.
    outers = sorted(firsts, key=lambda each: sum(len(row[0]) for _, row in firsts[each]))
    packed = ((outer, found) for outer in outers if (found := packed_header(words, firsts[outer])))
    if plain := _best({separator: find_header(words, first) for separator, first in firsts.items()}):
        separator, header = plain
        rows = _strays_unpacked(_rows(text, separator, findings, strict=True), separator, header)
    elif in_one_cell := next(packed, None):
        outer, (separator, header) = in_one_cell
        rows = unpacked(_rows(text, outer, findings, strict=True), separator)
    else:
        nameless = next(filter(None, (without_names(words, first) for first in firsts.values())), None)
        raise FileNoNames.among(nameless) if nameless else FileNoHeader()
    spreadsheet = Spreadsheet(words, findings)
    spreadsheet.add(rows, header, point=POINTS[separator])
    return spreadsheet.finished()
