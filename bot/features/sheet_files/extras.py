"""A file's notes and added counters, which no game's rules know of: their headings, and their values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.features.sheet_files import cells
from bot.features.sheet_files.drafts import Cell, Draft, Findings, Place
from bot.features.sheet_files.field_reader import FieldReader
from bot.features.sheet_files.headings import NAME_WORDS, Headings, key
from bot.features.sheet_files.rulesets import PLAIN
from bot.text.post import lines
from bot.text.synonyms import SYNONYMS
from rules import counters, limits
from rules.forms import Blank
from rules.game.trials import refused
from rules.names import identifier
from rules.notes import Notes, named, with_note
from rules.refusal import Refusal
from rules.refusals import FieldRequired
from rules.sheet import Sheet

NOTE, COUNTER = "note", "counter"
FIELDS = {NOTE: ("name", "text", "secret"), COUNTER: ("name", "level")}
LEVEL = Blank("level", "whole", low=0, high=limits.COUNT)
_MEANINGS = dict.fromkeys(NAME_WORDS, "name") | {
    spelt: word
    for word in (NOTE, COUNTER, "text", "secret", "level")
    for spelt in SYNONYMS.words(f"heading_words.{word}")
}


@dataclass(frozen=True)
class Extras:
    """What a file adds to one sheet."""

    notes: Notes = ()
    levels: tuple[tuple[str, int], ...] = ()  # of counters, by name

    def __bool__(self) -> bool:
        return bool(self.notes or self.levels)

    def noted(self, sheet: Sheet) -> Sheet:
        for note in self.notes:
            sheet = sheet.with_note(note.name, note.text, note.secret or None)  # no file opens a secret
        return sheet

    def counted(self, sheet: Sheet) -> Sheet:
        for name, level in self.levels:
            sheet = counters.set_to(sheet, name, level)
        return sheet

    def new_levels(self, sheet: Sheet) -> list[tuple[str, int]]:
        held = {key: level.left for key, level in sheet.counters.items()}
        return [(name, level) for name, level in self.levels if held.get(identifier(name)) != level]


def meaning(word: str) -> str:
    return _MEANINGS.get(key(word), "")


def column(words: Headings, heading: str) -> tuple[str, str] | None:
    """Return the kind and the field of a heading such as `note text`."""
    meant = {_MEANINGS.get(word, "") for word in key(heading).split()}
    found = ((kind, field) for kind, fields in FIELDS.items() for field in fields if meant == {kind, field})
    return None if words.is_authored(heading) and not heading.startswith(PLAIN) else next(found, None)


def in_row(columns: Mapping[int, tuple[str, str]], row: Mapping[int, Cell], place: Place) -> list[Draft]:
    parts: dict[str, Draft] = {}
    for at, (kind, field) in columns.items():
        if at in row:
            part = parts.setdefault(
                kind, Draft(place, kind, headings={name: f"{kind}_{name}" for name in FIELDS[kind]})
            )
            part.cells[field] = replace(row[at], within=part.at(field))
    return [part for part in parts.values() if part.cells.keys() != {"secret"}]


def read(reader: FieldReader, sheet: Sheet) -> Extras:
    """Return the draft's notes and counters, after trying them on its sheet. Each problem is recorded."""
    found = Extras()
    for part in reader.draft.extras:
        try:
            if lacking := next((name for name in FIELDS[part.kind][:2] if name not in part.cells), None):
                reader.reject(part.at(lacking), FieldRequired(field=f"{part.kind}_{lacking}"))
            elif part.kind == NOTE:
                secret = "secret" in part.cells and cells.flag(reader.words, "secret", part.cells["secret"])
                found = replace(
                    found, notes=with_note(found.notes, part.cells["name"].text, part.cells["text"].text, secret)
                )
            else:
                level = cells.value(reader.words, LEVEL, part.cells["level"]) or 0
                assert isinstance(level, int)
                sheet = counters.set_to(sheet, part.cells["name"].text, level)
                found = replace(found, levels=(*found.levels, (part.cells["name"].text, level)))
        except Refusal as refusal:
            reader.reject(part.at("name"), refusal)
            break
    return found


def _level(words: Headings, cell: Cell) -> int | None:
    try:
        level = cells.value(words, LEVEL, cell) if cell.text[0].isdecimal() and "(" not in cell.text else None
    except Refusal:
        return None
    return level if isinstance(level, int) else None


def _left_out(draft: Draft, findings: Findings) -> Iterator[Cell]:
    every = (*draft.unread, *draft.cells.values())
    return (cell for cell in every if findings.ignores(cell.place.column) and not cells.is_empty(cell.text))


def from_columns_left_out(
    words: Headings, findings: Findings, sheets: Sequence[tuple[Sheet, Draft]]
) -> tuple[list[Extras], list[str]]:
    """Return what the columns that were left out could add to each sheet, and the headings of those that fit none.

    A column of whole numbers is a counter. Any other is a secret note, since nobody wrote it for the other players.
    """
    rows = [list(_left_out(draft, findings)) for _, draft in sheets]
    worded = {cell.place.column for row in rows for cell in row if _level(words, cell) is None}
    unfit: dict[str, None] = {}

    def of_sheet(sheet: Sheet, row: Iterable[Cell]) -> Extras:
        found = Extras()
        for cell in row:
            name, level = cell.place.column.strip(), None if cell.place.column in worded else _level(words, cell)
            try:
                if level is not None and not (sheet.death or refused(partial(counters.set_to, sheet, name, level))):
                    sheet = counters.set_to(sheet, name, level)
                    found = replace(found, levels=(*found.levels, (name, level)))
                else:
                    text = lines(*(note.text for note in [named(found.notes, name)] if note), cell.text)
                    found = replace(found, notes=with_note(found.notes, name, text, secret=True))
            except Refusal:
                unfit[name] = None
        return found

    return [of_sheet(sheet, row) for (sheet, _), row in zip(sheets, rows, strict=True)], [*unfit]
