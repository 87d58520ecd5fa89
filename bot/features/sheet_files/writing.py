"""Sheets as files that read back the same. What is at its default is left out."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import tomli_w

from bot.features.sheet_files import cells
from bot.features.sheet_files.assembly import fit
from bot.features.sheet_files.entries import given
from bot.features.sheet_files.headings import ABILITY, BOOKKEEPING, KIND, NPC, OWNER, STANDARD, Headings
from bot.storage.records import NOBODY
from rules.forms import Value
from rules.gear import Item
from rules.refusal import Refusal
from rules.sheet import Sheet

Fields = dict[str, Value]


def _takes_standard_gear(words: Headings, sheet: Sheet) -> bool:
    """Whether an import that began with a new sheet's gear would end with this sheet's."""
    bare: dict[str, Any] = dict.fromkeys(sheet.RACKS.values(), ())
    rebuilt = words.games.of_kind[sheet.KIND].rules.equip(replace(sheet, **bare))
    if not (issued := rebuilt.gear):
        return True
    try:
        for piece in sheet.gear:
            rebuilt = fit(words, rebuilt, issued, given(piece, sheet.all_custom))
    except Refusal:
        return False
    return rebuilt == sheet


def _own_fields(words: Headings, sheet: Sheet) -> Fields:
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
    head: Fields = {"name": sheet.name, KIND: sheet.KIND, OWNER: owner}
    standard: Fields = {} if _takes_standard_gear(words, sheet) else {STANDARD: False}
    return (
        head | given(sheet, sheet.all_custom).values | standard | {name: value for name, value in past.items() if value}
    )


def _racks(sheet: Sheet) -> dict[str, list[Fields]]:
    racks = {form.KIND: getattr(sheet, rack) for form, rack in sheet.RACKS.items()}
    return {kind: [given(piece, sheet.all_custom).values for piece in held] for kind, held in racks.items() if held}


def as_table(words: Headings, sheet: Sheet) -> dict[str, Any]:
    return {**_own_fields(words, sheet), **_racks(sheet)}


def _of_an_ability(kind: str, name: str) -> bool:
    return kind == Item.KIND and not any(b.name == name and not b.qualified for b in Item.BLANKS)


def as_toml(words: Headings, sheets: Sequence[Sheet]) -> bytes:
    def table(header: str, fields: Fields) -> str:
        marked = {
            k: f"'{v}"
            if isinstance(v, str) and k not in ("damage", "hurts", "heals") and cells.reads_as_no_value(v)
            else v
            for k, v in fields.items()
        }
        return f"[[{header}]]\n{tomli_w.dumps(marked)}"

    tables = []
    for sheet in sheets:
        tables.append(table("sheet", _own_fields(words, sheet)))
        for kind, pieces in _racks(sheet).items():
            rack = ABILITY if any(_of_an_ability(kind, name) for piece in pieces for name in piece) else kind
            tables += (table(f"sheet.{rack}", piece) for piece in pieces)
    return "\n".join(tables).encode()


def gear_heading(kind: str, name: str) -> str:
    return kind if name == "name" else f"{ABILITY if _of_an_ability(kind, name) else kind}_{name}"


def _text(value: Value, point: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return cells.decimal(value, point)
    return cells.guard(value) if isinstance(value, str) else str(value)


def as_csv(words: Headings, sheets: Sequence[Sheet], language: str) -> bytes:
    """Return a CSV file that Excel opens in that language: with a byte-order mark, and its separator."""
    separator, point = (",", ".") if language == "en" else (";", ",")
    rows: list[Fields] = []
    for sheet in sheets:
        racks = [[{gear_heading(k, n): v for n, v in p.items()} for p in pieces] for k, pieces in _racks(sheet).items()]
        for parts in zip_longest([_own_fields(words, sheet)], *racks):
            rows.append({"name": sheet.name} | {name: value for part in parts if part for name, value in part.items()})
    order = [
        "name",
        KIND,
        OWNER,
        *(name for form in words.games.sheets.values() for name in words.names(form)),
    ]
    order += (gear_heading(kind, name) for kind, form in words.gear.items() for name in words.names(form))
    used = {name for row in rows for name in row}
    headings = [name for name in dict.fromkeys((*order, *BOOKKEEPING)) if name in used]
    out = io.StringIO()
    writer = csv.DictWriter(out, headings, delimiter=separator)
    writer.writeheader()
    writer.writerows({name: _text(value, point) for name, value in row.items()} for row in rows)
    return out.getvalue().encode("utf-8-sig")
