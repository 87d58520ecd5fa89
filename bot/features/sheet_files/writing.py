"""Sheets as files that read back the same. What is at its default is left out."""

import csv
import io
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

import tomlkit

from bot.features.sheet_files import cells, extras
from bot.features.sheet_files.assembly import fit
from bot.features.sheet_files.entries import gear_of_the_game, given
from bot.features.sheet_files.headings import ABILITY, BOOKKEEPING, GAME, KIND, NPC, OWNER, STANDARD, Headings
from bot.features.sheet_files.rulesets import PLAIN
from bot.features.sheet_files.wording import Wording, as_key
from bot.storage.records import NOBODY
from bot.text import terms
from bot.text.translator import Translator
from rules.forms import FileField, Form, Value
from rules.gear import Item
from rules.names import fold, identifier
from rules.refusal import Refusal
from rules.sheet import Sheet

Fields = dict[str, Value]  # None empties what the game gives
NONE = "none"


def _newly_equipped(words: Headings, sheet: Sheet) -> Sheet:
    bare: dict[str, Any] = dict.fromkeys(sheet.RACKS.values(), ())
    return words.games.of_kind[sheet.KIND].rules.equip(replace(sheet, **bare))


def _takes_standard_gear(words: Headings, sheet: Sheet) -> bool:
    """Whether an import that began with a new sheet's gear would end with this sheet's."""
    sheet = sheet.with_its_own_gear()
    rebuilt = _newly_equipped(words, sheet)
    if not (issued := rebuilt.gear):
        return True
    try:
        for piece in sheet.gear:
            rebuilt = fit(words, rebuilt, issued, given(piece, sheet.all_custom))
    except Refusal:
        return False
    return rebuilt == sheet


def _own_fields(words: Headings, sheet: Sheet, taken: Container[str]) -> Fields:
    def stamp(at: int | None) -> str | None:
        return None if at is None else cells.stamp(at)

    # A bare id would be rounded by a spreadsheet.
    owner = NPC if sheet.owner is None else f"<@{sheet.owner}>"
    past: Fields = {"fought": sheet.fought, "last_weapon": sheet.last_weapon, "treated": sheet.treated}
    past |= {
        "was_hurt": sheet.was_hurt,
        "wounded_at": stamp(sheet.wounded_at),
        "resting_since": stamp(sheet.resting_since),
    }
    if death := sheet.death:
        past |= {"dead": True, "died_at": stamp(death.at), "struck_by": death.struck_by, "survivor": death.survivor}
        past["approved_by"] = None if death.approved_by in (None, NOBODY) else f"<@{death.approved_by}>"
    head: Fields = {"name": sheet.name, KIND: sheet.KIND}
    head |= {GAME: sheet.file.name} if sheet.KIND in words.own_kinds else {}
    standard: Fields = {} if _takes_standard_gear(words, sheet) else {STANDARD: False}
    rest = standard | {name: value for name, value in past.items() if value}
    return _apart(head | {OWNER: owner}, taken) | _blanks(sheet) | _apart(rest, taken)


def _blanks(sheet: Sheet) -> Fields:
    """Return the sheet's blanks. A default that its campaign chose is written too, since it may change."""
    stats, book, values = sheet.file.stats if sheet.game_file else {}, sheet.defaults(), sheet.part().values
    stated = {
        blank.name
        for blank in sheet.blanks(sheet.all_custom)
        if (blank.slot in stats if isinstance(blank, FileField) else values[blank.name] != book[blank.name])
    }
    if values.get("hp") and sheet.game_file and sheet.file.differs("figures.hp"):
        stated.add("hp")
    return given(sheet, sheet.all_custom, stated).values


def _authored(sheets: Iterable[Sheet]) -> set[str]:
    """Return the names that these sheets' games have taken."""
    files = {sheet.file for sheet in sheets if sheet.game_file}
    return {key for file in files for key in (*file.stats, *file.counters, *file.figures)}


def _plain(heading: str, taken: Container[str]) -> str:
    """Return one of our own headings, marked if an author has given its name to something else."""
    return PLAIN + heading if identifier(heading) in taken else heading


def _apart(fields: Fields, taken: Container[str]) -> Fields:
    return {_plain(name, taken): value for name, value in fields.items()}


def _piece(sheet: Sheet, piece: Form) -> Fields:
    """Return the fields of a piece of gear. Of one that the game gives, only what differs, so that it still follows."""
    custom = sheet.all_custom
    for model in gear_of_the_game(sheet):
        if (type(model), fold(model.name)) == (type(piece), fold(piece.name)):
            usual, values = model.part(custom).values, piece.part(custom).values
            changes = {name: None if value == "" else value for name, value in values.items() if value != usual[name]}
            stated = {} if piece.name in sheet.issued else given(piece, custom).values
            return {"name": piece.name} | stated | changes if stated or changes else {}
    return given(piece, custom).values


def _racks(words: Headings, sheet: Sheet, t: Translator | None = None) -> dict[str, list[Fields]]:
    """Return the sheet's gear, counters and notes. With `t`, what its game gives is named in that language."""
    racks = {form.KIND: [_piece(sheet, piece) for piece in getattr(sheet, rack)] for form, rack in sheet.RACKS.items()}
    if t and t.language != "en" and _takes_standard_gear(words, sheet):
        standard = {piece.name for piece in _newly_equipped(words, sheet).gear}
        for piece in (piece for pieces in racks.values() for piece in pieces if piece.get("name") in standard):
            piece["name"] = terms.plain(t, t.words.gear, str(piece["name"]))
    racks[extras.COUNTER] = [{"name": name, "level": level} for name, level in sheet.added_counters.items()]
    racks[extras.NOTE] = [
        {"name": n.name, "text": n.text} | ({"secret": True} if n.secret else {}) for n in sheet.notes
    ]
    return {kind: [*filter(None, pieces)] for kind, pieces in racks.items() if any(pieces)}


def as_table(words: Headings, sheet: Sheet) -> dict[str, Any]:
    taken = _authored([sheet])
    return _own_fields(words, sheet, taken) | {
        _plain(kind, taken): pieces for kind, pieces in _racks(words, sheet).items()
    }


def _of_an_ability(kind: str, name: str) -> bool:
    return kind == Item.KIND and not any(b.name == name and not b.qualified for b in Item.BLANKS)


def _toml_line(wording: Wording, heading: str, name: str, value: Value) -> str:
    """Return one key and its value. Whole tables take tomlkit twice as long."""
    if isinstance(value, str) and name not in ("damage", "hurts", "heals") and cells.reads_as_no_value(value):
        value = f"'{value}"
    value = (
        wording.word("cells", NONE)
        if value is None
        else wording.value(name, value)
        if isinstance(value, str)
        else value
    )
    return (
        f"{tomlkit.key(name if heading == name else as_key(heading)).as_string()} = {tomlkit.item(value).as_string()}\n"
    )


def as_toml(words: Headings, sheets: Sequence[Sheet], t: Translator) -> bytes:
    wording = Wording(t, words)

    def table(header: str, fields: Fields, heading: Callable[[str], str]) -> str:
        lines = (_toml_line(wording, heading(name), name, value) for name, value in fields.items())
        return f"[[{header}]]\n" + "".join(lines)

    tables, top = [], wording.word("heading_words", "sheet")
    for sheet in sheets:
        taken = _authored([sheet])
        tables.append(table(top, _own_fields(words, sheet, taken), wording.field))
        for kind, pieces in _racks(words, sheet, t).items():
            rack = ABILITY if any(_of_an_ability(kind, name) for piece in pieces for name in piece) else kind
            header = f"{top}.{as_key(wording.rack(rack)) if _plain(rack, taken) == rack else _plain(rack, taken)}"
            tables += (table(header, piece, partial(wording.gear_field, kind)) for piece in pieces)
    return "\n".join(tables).encode()


def gear_heading(kind: str, name: str) -> str:
    return (
        kind
        if name == "name" and kind not in extras.FIELDS
        else f"{ABILITY if _of_an_ability(kind, name) else kind}_{name}"
    )


def _text(wording: Wording, name: str, value: Value, point: str) -> str:
    if value is None:
        return wording.word("cells", NONE)
    if isinstance(value, bool):
        return wording.word("answers", "yes" if value else "no")
    if isinstance(value, float):
        return cells.decimal(value, point)
    return cells.guard(wording.value(name, value)) if isinstance(value, str) else str(value)


def as_csv(words: Headings, sheets: Sequence[Sheet], t: Translator) -> bytes:
    """Return a CSV file that Excel opens in that language: with a byte-order mark, and its separator."""
    separator, point = (",", ".") if t.language == "en" else (";", ",")
    taken, rows = _authored(sheets), list[Fields]()
    for sheet in sheets:
        racks = [
            [_apart({gear_heading(kind, name): value for name, value in piece.items()}, taken) for piece in pieces]
            for kind, pieces in _racks(words, sheet, t).items()
        ]
        for parts in zip_longest([_own_fields(words, sheet, taken)], *racks):
            rows.append({"name": sheet.name} | {name: value for part in parts if part for name, value in part.items()})
    forms = dict.fromkeys((type(sheet), sheet.game_file) for sheet in sheets)
    order = [_plain(name, taken) for name in ("name", KIND, GAME, OWNER)]
    order += (b.name for form, file in forms for b in form.blanks(form.custom_under(file)) if isinstance(b, FileField))
    order += (name for form in words.games.sheets.values() for name in words.names(form))
    order += (_plain(gear_heading(k, name), taken) for k, form in words.gear.items() for name in words.names(form))
    order += (_plain(gear_heading(kind, name), taken) for kind, names in extras.FIELDS.items() for name in names)
    order += (_plain(name, taken) for name in BOOKKEEPING)
    # Two games may spell one name differently, and share its column.
    used, spelling = {name for row in rows for name in row}, dict[str, str]()
    column = {name: spelling.setdefault(identifier(name), name) for name in order if name in used}
    wording, fields = (
        Wording(t, words),
        {kind: words.names(form) for kind, form in words.gear.items()} | {**extras.FIELDS},
    )
    of_gear = {
        _plain(gear_heading(kind, name), taken): (kind, name) for kind, names in fields.items() for name in names
    }

    def heading(ours: str) -> str:
        if ours not in of_gear:
            return wording.field(ours)
        kind, name = of_gear[ours]
        return wording.column(ours, ABILITY if _of_an_ability(kind, name) else kind, kind, name)

    out = io.StringIO()
    writer = csv.DictWriter(out, [*spelling.values()], delimiter=separator)
    writer.writerow({ours: heading(ours) for ours in spelling.values()})
    writer.writerows(
        {column[name]: _text(wording, of_gear.get(name, ("", name))[1], value, point) for name, value in row.items()}
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")
