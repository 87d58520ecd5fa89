"""Workbooks as spreadsheet programs write them, from rows."""

import zipfile
from io import BytesIO

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def xlsx(tabs, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    if change:
        change(book)
    book.save(out := BytesIO())
    return out.getvalue()


def ods(tabs):
    book = OpenDocumentSpreadsheet()
    for name, rows in tabs.items():
        book.spreadsheet.addElement(tab := Table(name=name))
        for row in rows:
            tab.addElement(line := TableRow())
            for value in row or [None]:
                typed = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
                line.addElement(cell := TableCell() if value is None else TableCell(**typed))
                cell.addElement(P(text="" if value is None else str(value)))
    book.save(out := BytesIO())
    return out.getvalue()


def edited(book, old, new):
    """With a change to its XML, for what the writers will not do."""
    with (
        zipfile.ZipFile(BytesIO(book)) as packed,
        zipfile.ZipFile(out := BytesIO(), "w", zipfile.ZIP_DEFLATED) as again,
    ):
        parts = {name: packed.read(name) for name in packed.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            again.writestr(name, part.replace(old, new))
    return out.getvalue()
