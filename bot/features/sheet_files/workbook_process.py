"""Run as a script: a workbook on standard input, and its cells as JSON on standard output.

A few bytes can name a cell so far away, or repeat one so often, that the library asks for gigabytes. So it runs in a
process of its own, which is capped, and imports nothing of the bot.
"""

import json
import sys
from io import BytesIO
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY, CELLS = 96 << 20, 2_000_000
UNREADABLE = 3  # an exit status. Any other but 0 means that it was too large


def _rows(tab: CalamineSheet) -> list[tuple[int, list[Any]]]:
    """Return the rows that hold something. A cell that is merged downwards counts in each of its rows."""
    if (tab.total_height + 1) * (tab.total_width + 1) > CELLS:
        raise MemoryError
    rows = tab.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in tab.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1] if any(cell != "" for cell in row) else [""]
    for row in rows:
        while row and row[-1] == "":
            row.pop()
    return [(number, row) for number, row in enumerate(rows, 1) if row]


def main(most_characters: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
        tabs = {
            tab.name: _rows(book.get_sheet_by_name(tab.name)) if tab.visible == SheetVisibleEnum.Visible else []
            for tab in book.sheets_metadata
            if tab.typ == SheetTypeEnum.WorkSheet
        }
    except CalamineError as error:
        if "limit exceeded" in str(error):  # its own, which has no class
            raise
        sys.exit(UNREADABLE)
    if sum(len(str(cell)) + 1 for rows in tabs.values() for _, row in rows for cell in row) > most_characters:
        raise MemoryError
    json.dump(tabs, sys.stdout, default=str)


if __name__ == "__main__":
    main(int(sys.argv[1]))
