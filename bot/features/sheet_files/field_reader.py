"""A draft's cells as the values of a sheet's or a piece of gear's blanks."""

from collections.abc import Callable
from dataclasses import MISSING, replace
from functools import partial
from typing import TypeVar

from bot.features.sheet_files import cells, notes
from bot.features.sheet_files.drafts import Cell, Draft, Findings, Place
from bot.features.sheet_files.headings import CURRENT, Headings, key, split_unit
from bot.features.sheet_files.refusals import FileNoColumn, FileNoSheetColumn
from bot.features.sheet_files.rulesets import field_of
from bot.text import units
from bot.text import values as typed
from rules.forms import Blank, CustomFields, FileField, Form, Value
from rules.refusal import Refusal
from rules.refusals import FieldRequired

T = TypeVar("T")


class FieldReader:
    """Reads the cells of one draft and of its gear, and notes each problem."""

    def __init__(self, words: Headings, draft: Draft, findings: Findings, now: int) -> None:
        self.words, self.draft, self.findings, self.now = words, draft, findings, now
        self.valid = True
        self.custom: CustomFields = words.custom  # every game's, then those of its own game's file

    def reject(self, place: Place, refusal: Refusal) -> None:
        self.valid = False
        self.findings.add(place, refusal)

    def reject_missing(self, name: str, place: Place, refusal: Refusal, *, once: bool = False) -> None:
        """Record that a field is missing or, if a heading looks like a misspelling of it, that instead."""
        self.valid, near = False, self.findings.misspelt.get(name)
        if not near:
            (self.findings.add_once if once else self.findings.add)(place, refusal)
        elif near not in self.findings.problems:
            self.findings.add(near.place, near.refusal)

    def get(self, name: str, read: Callable[[Cell], T], part: Draft | None = None) -> T | None:
        """Return the field as `read` parses it, or None if it is absent or bad. A bad one is recorded."""
        cell = (part or self.draft).cells.get(name)
        try:
            return read(cell) if cell else None
        except Refusal as refusal:
            self.reject((part or self.draft).at(name), refusal)
            return None

    def flag(self, name: str) -> bool | None:
        return self.get(name, partial(cells.flag, self.words, name))

    def value(self, blank: Blank, cell: Cell) -> Value:
        """Return `cells.value`, after converting weights and percentages and dropping a name's commas."""
        text, heading = cell.text, cell.place.column
        if blank.type == "name" and "," in text and not cell.literal:
            name = cells.value(self.words, blank, replace(cell, text=text.replace(",", " ")))
            self.findings.assume(notes.CommaDropped(text=text[:50], name=str(name)))
            return name
        if blank.in_kilograms:
            number, unit = units.split(text)
            if (factor := units.UNITS.get(unit or split_unit(heading)[1], 1)) != 1:
                given = cells.value(self.words, replace(blank, low=0, high=float("inf")), replace(cell, text=number))
                if isinstance(given, float):
                    kilograms = round(given * factor, 2)
                    self.findings.assume(notes.Converted(field=heading, text=text[:50], number=kilograms))
                    return blank.check(kilograms)
            cell = replace(cell, text=number)
        found = cells.value(self.words, blank, cell)
        # A workbook stores 80 % as 0.8, and does not say that it is shown otherwise.
        if (
            blank.high == 100
            and blank.type == "decimal"
            and isinstance(found, float)
            and cell.exact
            and cell.place.row
            and 0 < found <= 1
        ):
            self.findings.assume(notes.AsPercent(field=heading, text=text, number=(found := round(100 * found, 6))))
        return found

    def cut_remarks(self, form: type[Form], part: Draft) -> None:
        """Cut the words that follow a figure, and tell of them."""
        numeric = (field_of(blank) for blank in form.blanks(self.custom) if blank.type in ("whole", "decimal"))
        figures = {"hp", CURRENT, *numeric}
        for name, cell in part.cells.items():
            figure, rest = cells.split_remark(cell.text) if name in figures else ("", "")
            if rest and not (name in self.words.weights and rest.strip("()").casefold() in units.UNITS):
                self.findings.assume(notes.RestLeftOut(field=cell.place.column, figure=figure[:50], text=rest[:50]))
                part.cells[name] = replace(cell, text=figure)

    def values(self, form: type[Form], part: Draft, *, new: bool) -> dict[str, Value]:
        """Return the blanks that the file states. None is one that it empties, as `ammo: unlimited` does."""
        found: dict[str, Value] = {}
        usual, unread = form.defaults(self.custom), dict(part.placeholders)
        blanks = {field_of(blank): blank for blank in form.blanks(self.custom)}
        for field, blank in ((field, blank) for field, blank in blanks.items() if field in part.cells):
            name, cell = blank.name, part.cells[field]
            if (value := self.get(field, partial(self.value, blank), part)) is not None:
                found[name] = value
            elif usual[name] is MISSING or not self.valid:
                continue
            elif not usual[name] and not cells.is_missing(cell) and not isinstance(blank, FileField):
                found[name] = None
            elif blank.type == "whole" and blank.low <= 0 and cells.says_none(cell):
                found[name] = 0
            else:
                unread[field] = cell
        for field, cell in ((field, cell) for field, cell in unread.items() if field in blanks):
            if new and "name" in found and isinstance(number := usual[blanks[field].name], int | float) and number:
                note = notes.DefaultTaken(
                    field=cell.place.column, text=cell.text, name=str(found["name"]), number=number
                )
                self.findings.assume(note)
        try:
            return typed.with_type(self.words.t, found) if part.kind in self.words.gear else found
        except Refusal as refusal:
            self.reject(part.at("hurts" if "hurts" in found else "damage"), refusal)
            return found

    def complete(self, form: type[Form], part: Draft, values: dict[str, Value]) -> bool:
        """Return whether `values` has every required field, and record a problem for each that it lacks."""
        defaults = form.defaults(self.custom)
        lacking = [name for name, default in defaults.items() if default is MISSING and name not in values]
        for name in lacking:
            if not self.valid and name in part.cells:  # its own problem has been told
                continue
            if not part.place.row or name in part.headings:
                self.reject_missing(name, part.at(name), FieldRequired(field=name))
            elif part is self.draft and "name" in values:
                refusal = FileNoSheetColumn(field=name, name=str(values["name"]))
                self.reject_missing(name, Place(tab=part.place.tab), refusal, once=True)
            else:
                taken = part is not self.draft and key(name) in self.words.authored  # alone, it may head a stat
                heading = f"{part.kind}_{name}" if taken else name
                self.reject_missing(name, part.at("name"), FileNoColumn(field=heading), once=True)
        return not lacking
