"""An `.xlsx` or `.ods` workbook as drafts, tab by tab."""

import json
import os
import re
import subprocess
import sys
import zipfile
import zlib
from io import BytesIO
from pathlib import Path
from typing import Any

from bot.features.sheet_files import csv_reader, notes, refusals
from bot.features.sheet_files.drafts import Draft, Findings
from bot.features.sheet_files.headings import Headings
from bot.features.sheet_files.tables import Figure, Row, Spreadsheet, trimmed
from bot.features.sheet_files.tabs import chosen

UNPACKED, SECONDS = 24 << 20, 5
UNREADABLE = 3  # the script's exit status
# The library gives these as empty cells: an error, or a formula that no spreadsheet has worked out yet.
_VALUELESS = re.compile(
    rb'<c r="([A-Z]+[0-9]+)"(?:[^<>]* t="e"|(?![^<>]* t="str")[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>)'
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def _check_archive(content: bytes, findings: Findings) -> None:
    try:
        with zipfile.ZipFile(BytesIO(content)) as packed:
            if sum(part.file_size for part in packed.infolist()) > UNPACKED:
                raise refusals.WorkbookTooLarge()
            for part in (part for part in packed.infolist() if part.filename.startswith("xl/worksheets/")):
                if found := _VALUELESS.search(packed.read(part)):
                    findings.assume(notes.NoStoredValue(text=found[1].decode()))
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, ValueError):
        raise refusals.WorkbookUnreadable() from None


def _text(cell: Any) -> str:
    if isinstance(cell, str | bool):
        return str(cell).strip()
    return Figure(f"{cell:.15g}")  # the digits that a spreadsheet itself shows


def _tabs(content: bytes, limit: int) -> dict[str, list[Row]]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), str(limit)]
    try:
        done = subprocess.run(
            command,
            input=content,
            capture_output=True,
            timeout=SECONDS,
            check=False,
            env=os.environ | {"RUST_BACKTRACE": "0"},
        )
    except subprocess.TimeoutExpired:
        raise refusals.WorkbookTooLarge() from None
    if done.returncode:
        raise refusals.WorkbookUnreadable() if done.returncode == UNREADABLE else refusals.WorkbookTooLarge()
    return {
        name: [(number, texts) for number, row in rows if (texts := trimmed([*map(_text, row)]))]
        for name, rows in json.loads(done.stdout).items()
    }


def read(words: Headings, content: bytes, limit: int, findings: Findings) -> list[Draft]:
    if content.startswith(b"PK"):
        _check_archive(content, findings)
    tabs, spreadsheet = _tabs(content, limit), Spreadsheet(words, findings)
    points = {}
    for name, rows in tabs.items():
        if packed := csv_reader.packed_header(words, rows):
            separator, _ = packed
            tabs[name], points[name] = [*csv_reader.unpacked(rows, separator)], csv_reader.POINTS[separator]
    for name, header in chosen(words, tabs, findings):
        spreadsheet.add(tabs[name], header, point=points.get(name), tab=name[:40] if len(tabs) > 1 else "")
    return spreadsheet.finished()
