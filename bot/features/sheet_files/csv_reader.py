"""A CSV file as drafts."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from bot.features.sheet_files.drafts import MOST_PARTS, Draft, Findings, Place
from bot.features.sheet_files.headings import Headings
from bot.features.sheet_files.refusals import FileBadQuotes, FileNoHeader, FileNoNames, FileTooFull
from bot.features.sheet_files.tables import HEADER_WITHIN, Header, Row, Spreadsheet, find_header, trimmed, without_names

POINTS = {",": ".", ";": ",", "\t": "", "|": ""}  # each separator, and the decimal mark that goes with it
MOST_LINES = 4 * MOST_PARTS  # empty ones included


def _rows(text: str, separator: str, findings: Findings, *, strict: bool) -> Iterator[Row]:
    """Those that hold something."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if row := trimmed([cell.strip() for cell in row]):
                yield number, row
    except csv.Error:
        findings.add(Place(number + 1), FileBadQuotes())


def read(words: Headings, text: str, findings: Findings) -> list[Draft]:
    text = text.rstrip(" \r\n")
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise FileTooFull()
    nameless: list[str] = []
    headers: dict[str, Header] = {}
    for separator in POINTS:
        first = list(islice(_rows(text, separator, Findings(), strict=False), 2 * HEADER_WITHIN))
        if header := find_header(words, first):
            headers[separator] = header
        else:
            nameless = nameless or without_names(words, first)
    if headers:
        separator = max(headers, key=lambda each: headers[each].known)  # a wrong one can find a heading by chance
        spreadsheet = Spreadsheet(words, findings)
        spreadsheet.add(_rows(text, separator, findings, strict=True), headers[separator], point=POINTS[separator])
        return spreadsheet.finished()
    raise FileNoNames.among(nameless) if nameless else FileNoHeader()
