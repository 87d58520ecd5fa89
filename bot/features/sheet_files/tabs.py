"""Which of a workbook's tabs hold sheets."""

import re
from collections.abc import Mapping, Sequence

from bot.features.sheet_files import columns, notes, refusals
from bot.features.sheet_files.drafts import Findings
from bot.features.sheet_files.headings import CURRENT, KIND, Headings, key
from bot.features.sheet_files.tables import Header, Row, find_header, without_names
from bot.text.synonyms import SYNONYMS

_EQUIPMENT = re.compile(rf"\b{SYNONYMS.pattern('cells.equipment')}s?\b")
_PRICE = re.compile(rf"{SYNONYMS.pattern('heading_words.price')}\b")


def _is_equipment(words: Headings, title: str, headings: Sequence[str]) -> bool:
    """Whether a tab lists things: they have a weight and perhaps a price, but no other figure of a sheet."""
    texts = [columns.heading_key(words, heading) for heading in headings]
    figures = {
        field
        for heading, text in zip(headings, texts, strict=True)
        if (field := words.sheet_fields.get(text)) in ("hp", CURRENT)
        or columns.is_distinctive(words, heading, gear=False)
    }
    figures -= {KIND, *words.hp_sources}  # such headings may be those of a piece of gear
    if not figures or figures - words.weights or any(text in words.subjects for text in texts):
        return False
    carries = any(words.gear_headings.get(text, ("", ""))[1] == "name" for text in texts)
    return not carries and bool(_EQUIPMENT.search(key(title)) or any(map(_PRICE.match, texts)))


def chosen(words: Headings, tabs: Mapping[str, list[Row]], findings: Findings) -> list[tuple[str, Header]]:
    """Return the tabs to read, in order, with their headers. The others are noted in `findings`."""
    headers = {name: header for name, rows in tabs.items() if (header := find_header(words, rows))}
    nameless = {name: row for name, rows in tabs.items() if name not in headers and (row := without_names(words, rows))}
    if not headers and nameless:
        raise refusals.FileNoNames.among(next(iter(nameless.values())))
    if not headers:
        raise refusals.FileNoHeader() if any(tabs.values()) else refusals.FileEmpty()
    headings = {name: [] if header.across else dict(tabs[name])[header.number] for name, header in headers.items()}
    telling = [
        name
        for name in headers
        if headers[name].across or any(columns.is_distinctive(words, text) for text in headings[name])
    ]
    things = [name for name in telling if _is_equipment(words, name, headings[name])]
    read = [name for name in telling if name not in things] or telling or [*headers]
    things = [name for name in things if name not in read]
    others = [name for name in tabs if name not in (*read, *things, *nameless)]
    for note, names in (
        (notes.TabsOfEquipment, things),
        (notes.TabsWithoutNames, [*nameless]),
        (notes.TabsLeftOut, others),
    ):
        if names:
            findings.assume(note(names=[name[:40] for name in names]))

    def has_figures(name: str) -> bool:
        return headers[name].across or any(columns.is_distinctive(words, text, gear=False) for text in headings[name])

    # Gear that is on a tab of its own may come before its sheets.
    return [(name, headers[name]) for name in sorted(read, key=lambda name: not has_figures(name))]
