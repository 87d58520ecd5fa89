"""Which sheet or gear field each column holds. A TOML table's keys are read as columns too."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import dropwhile

from bot.features.sheet_files import cells, notes
from bot.features.sheet_files.drafts import Cell, Draft, Findings, Place, Problem
from bot.features.sheet_files.header_guesser import LEFT_OUT, HeaderGuesser
from bot.features.sheet_files.headings import ATTACK_WORDS, GAME, KIND, Headings, is_filler, key, split_unit
from bot.features.sheet_files.refusals import FileColumnTwice, FileNearColumn, FileTooWide
from bot.text.synonyms import SYNONYMS, any_of
from rules import limits
from rules.gear import Weapon
from rules.gear.modifiers import Affliction
from rules.names import fold

MOST_COLUMNS = 500
MOST_GUESSES = 50  # at a misspelling, each of which is slow
_BONUS = re.compile(r"[-+−][0-9]+(?: .*)?|[0-9]+")
_OWN = "", 1  # the gear and slot of a sheet's own columns
# Words that tell one weapon's columns from another's, as a number does, with their slots.
_REACHES = {
    **dict.fromkeys(SYNONYMS.words("heading_words.melee"), 100),
    **dict.fromkeys(SYNONYMS.words("heading_words.ranged"), 200),
}
_RANKS = _REACHES | {word: int(slot) for word, slot in SYNONYMS.meanings("weapon_ranks").items()}
_RANK = re.compile(rf"\b{any_of(_RANKS)}\b")


@dataclass(frozen=True)
class Column:
    heading: str
    field: str
    gear: str = ""  # its kind, or nothing for the sheet itself
    slot: int = 1  # the second weapon of a row is in slot 2
    guessed: bool = False  # taken for the names of weapons by what it holds, as `Attack` is
    title: str = ""  # the name of a weapon that has none, where that is not the whole heading


def _split(words: Headings, heading: str) -> tuple[str, int]:
    """Return the heading's key and its slot, or 0 if it names none. `Weapon 2 damage` is the damage of slot 2."""
    bare, unit = split_unit(heading)
    text = words.key(bare if unit and len(key(bare).split()) == 1 else heading)
    if words.sheet_fields.get(text) in words.health and (word := re.search(r"\((\w+)", fold(heading[:80]))):
        in_full = f"{text} {word[1]}"  # as in `HP (max)`
        return in_full if in_full in words.sheet_fields else text, 0
    if number := re.search(r"\b[0-9]{1,2}\b", text):
        return " ".join(text.replace(number[0], "", 1).split()), int(number[0])
    if (rank := _RANK.search(text)) and text not in words.every:
        rest = " ".join(text.replace(rank[0], "", 1).split())
        if _about_a_weapon(words, rest):
            return rest, _RANKS[rank[0]]
    return text, _RANKS[text] if text in _REACHES else 0


def _about_a_weapon(words: Headings, text: str) -> bool:
    gear, _ = words.gear_headings.get(text) or words.qualified.get(text) or ("", "")
    return gear == Weapon.KIND or words.gear_field(text) == "damage" or text in ATTACK_WORDS or text in words.ranges


def heading_key(words: Headings, heading: str) -> str:
    """Return the heading's key, without a unit or a number."""
    return _split(words, heading)[0]


def is_known(words: Headings, heading: str) -> bool:
    return heading_key(words, heading) in words.every or words.is_authored(heading)


def is_name(words: Headings, heading: str) -> bool:
    text = words.key(heading)
    return words.sheet_fields.get(text) == "name" or text in words.subjects


def is_distinctive(words: Headings, heading: str, *, gear: bool = True) -> bool:
    """Whether the heading tells what kind of sheet a row is or, with `gear`, names a piece of gear."""
    text = heading_key(words, heading)
    field = words.sheet_fields.get(text)
    own = field in (KIND, GAME) or words.is_authored(heading)
    own = own or any(field in words.distinctive_fields(kind) for kind in words.games.sheets)
    return own or (gear and words.gear_headings.get(text, ("item",))[0] != "item")


def nearest(words: Headings, text: str, *, qualified: bool = False) -> str:
    among = [*words.every, *words.qualified] if qualified and text not in words.qualified else words.every
    return next(iter(get_close_matches(text, [*among, *words.authored.keys() - {text}], n=1, cutoff=0.82)), "")


def ignore_unknown(words: Headings, place: Place, findings: Findings, *, qualified: bool = False) -> None:
    """Note that an unknown column is left out, with the heading that it may be a misspelling of."""
    if findings.ignores(place.column):
        return
    if len(findings.ignored) >= MOST_COLUMNS:
        raise FileTooWide(limit=MOST_COLUMNS)
    text = heading_key(words, place.column)
    if len(findings.ignored) < MOST_GUESSES and (near := nearest(words, text, qualified=qualified)):
        own = "", words.sheet_fields.get(near) or words.gear_field(near)
        gear, field = words.gear_headings.get(near) or words.qualified.get(near) or own
        gear, field = ("", words.authored[near]) if near in words.authored else (gear, field)
        findings.misspelt.setdefault(field, Problem(place, FileNearColumn(field=field, gear=gear)))
    findings.ignore(place.column)


def _qualified(words: Headings, texts: Sequence[str]) -> dict[str, tuple[str, str]]:
    """Return the headings that need their gear's name beside them, where they have it."""
    found = {text: words.qualified[text] for text in texts if text in words.qualified}
    headed = {*found.values(), *(words.gear_headings[text] for text in texts if text in words.gear_headings)}
    detailed = {kind for kind, field in found.values() if field != "name"} | {Affliction.KIND}
    return {
        text: (kind, field) for text, (kind, field) in found.items() if (kind, "name") in headed and kind in detailed
    }


def resolve(
    words: Headings,
    headings: Sequence[str],
    below: Callable[[int], Iterable[str]],
    claimed: Mapping[int, str],
    place: Place,
    findings: Findings,
) -> dict[int, Column]:
    """Return the columns by position. A field that does not name its gear goes with the nearest gear to its left.

    `claimed` has the fields of the columns that the game's author has named.
    """
    split = [("", 0) if at in claimed else _split(words, heading) for at, heading in enumerate(headings)]
    present = [words.gear_headings[text][0] for text, _ in split if text in words.gear_headings]
    qualified = _qualified(words, [text for text, _ in split])
    guesser = HeaderGuesser(words, [text for text, _ in split], below)
    columns: dict[int, Column] = {}
    left: list[Column] = []  # those of gear
    firsts: dict[tuple[str, str, int], Column] = {}
    for at, (heading, (text, slot)) in enumerate(zip(headings, split, strict=True)):
        if not heading.strip():
            continue
        if (meant := claimed.get(at) or guesser.meaning(at)) == LEFT_OUT:
            findings.ignore(heading)
            continue
        if meant == "name" and guesser.passed_over is not None:
            findings.assume(notes.NamesFrom(field=heading, option=headings[guesser.passed_over]))
        text = meant if meant in words.gear_headings else text
        kinds = [kind for kind, fields in words.gear_fields.items() if text in fields]
        beside_weapon = text in words.ranges and bool(left) and left[-1].gear == Weapon.KIND
        if beside_weapon or qualified.get(text) == (Weapon.KIND, "range"):
            if text != "weapon range" and "zon" not in text and not _in_zones(heading, below(at)):
                findings.assume(notes.RangeLeftOut(field=heading))
                findings.ignore(heading)
                continue
            column = Column(heading, "range", Weapon.KIND, slot or _slot(left, Weapon.KIND, "range"))
        elif meant and meant not in words.gear_headings:
            column = Column(heading, meant)
        elif text in words.sheet_fields:
            column = Column(heading, words.sheet_fields[text])
        elif text in words.gear_headings or text in qualified:
            kind, field = words.gear_headings.get(text) or qualified[text]
            column = Column(heading, field, kind, slot or _slot(left, kind, field), guessed=bool(meant))
        elif text in words.derived_fields and not any(column.gear in kinds for column in left):
            column = Column(heading, words.derived_fields[text])
        elif kinds:
            kind = next(k for k in (*(column.gear for column in reversed(left)), *present, *kinds) if k in kinds)
            field = words.gear_fields[kind][text]
            column = Column(heading, field, kind, slot or _slot(left, kind, field))
        else:
            ignore_unknown(words, replace(place, column=heading), findings, qualified=bool(qualified))
            continue
        if column.field == "damage":
            column = replace(column, title=_title(words, heading))
        if (twin := firsts.setdefault((column.field, column.gear, column.slot), column)) is not column:
            findings.add(replace(place, column=heading), FileColumnTwice(field=twin.heading))
        columns[at] = column
        left += [column] if column.gear else []
    return _without_strays(columns, findings)


def _in_zones(heading: str, below: Iterable[str]) -> bool:
    """Whether a column of ranges counts zones. Other games give metres, feet or a word."""
    measured = re.search(r"\((?!zon|\d)", fold(heading))
    return not measured and all(re.fullmatch("[0-9](?:[.,]00?)?", text) or cells.is_empty(text) for text in below)


def _title(words: Headings, heading: str) -> str:
    """Return `Attack 1` for `Attack 1 damage`, and nothing where the rest of the heading would name no weapon."""
    rest = (word for word in re.split(r"[\s_]+", heading[:80]) if words.gear_field(key(word)) != "damage")
    title = " ".join(dropwhile(is_filler, rest))
    return title if _RANK.search(key(title)) or any(word in ATTACK_WORDS for word in key(title).split()) else ""


def _without_strays(columns: dict[int, Column], findings: Findings) -> dict[int, Column]:
    """Return the columns without those, like `Condition` or `Moves`, that have no gear to be about."""
    anchored = {
        (c.gear, c.slot) for c in columns.values() if c.field == "name" or (c.gear, c.field) == ("weapon", "damage")
    }
    kept = {at: c for at, c in columns.items() if not c.gear or (c.gear, c.slot) in anchored}
    for at, column in columns.items():
        if at in kept:
            findings.read[column.heading] = column.gear, column.field
        else:
            findings.ignore(column.heading)
    return kept


def _slot(left: Sequence[Column], kind: str, field: str) -> int:
    """Return the slot of the last such gear, or the next one where the columns start over."""
    own = [column for column in left if column.gear == kind]
    slot = own[-1].slot if own else 1
    return max(c.slot for c in own) + 1 if any((c.slot, c.field) == (slot, field) for c in own) else slot


class Layout:
    """Columns made ready for many rows, so that a row costs only what it holds."""

    def __init__(self, columns: dict[int, Column], findings: Findings) -> None:
        self._columns, self._findings = columns, findings
        self._headings: dict[tuple[str, int], dict[str, str]] = {_OWN: {}}
        for column in columns.values():
            unnamed = {"name": column.gear} if column.gear else {}
            self._headings.setdefault((column.gear, column.slot), unnamed)[column.field] = column.heading
        named = {(column.gear, column.slot) for column in columns.values() if column.field == "name"}
        self._nameless = {
            (column.gear, column.slot): column.title or column.heading
            for column in columns.values()
            if column.field == "damage" and (column.gear, column.slot) not in named
        }
        self._order = {part: at for at, part in enumerate(self._headings)}

    def draft(
        self, row: Iterable[tuple[int, Cell]], place: Place, games: tuple[str, ...], headings: Sequence[str]
    ) -> Draft:
        parts = {_OWN: Draft(place, headings=self._headings[_OWN], games=games)}
        unknown: dict[tuple[str, int, str], Cell] = {}
        unread = []
        for at, cell in row:
            if at not in self._columns and at < len(headings) and headings[at]:
                unread.append(replace(cell, within=place, column=headings[at]))
            if (column := self._columns.get(at)) and (cell.literal or not cells.is_empty(cell.text)):
                if (part := (column.gear, column.slot)) not in parts:
                    parts[part] = Draft(place, column.gear, headings=self._headings[part])
                placed = Cell(cell.text, place, cell.literal, cell.point, cell.exact, column=column.heading)
                parts[part].cells[column.field] = placed
                if column.guessed and _BONUS.fullmatch(cell.text):
                    self._findings.assume(notes.BonusLeftOut(field=column.heading, text=cell.text[:50]))
                    parts[part].cells["name"] = _stand_in(column.heading, placed.place)
            elif column and cell.text.strip():
                unknown[column.gear, column.slot, column.field] = replace(cell, within=place, column=column.heading)
        for (kind, slot, field), cell in unknown.items():
            if (kind, slot) in parts:
                parts[kind, slot].placeholders += ((field, cell),)
        for part in self._nameless.keys() & parts.keys():
            if damage := parts[part].cells.get("damage"):
                parts[part].cells["name"] = _stand_in(self._nameless[part], damage.place)
        sheet, *gear = (parts[part] for part in sorted(parts, key=self._order.__getitem__))
        sheet.gear = [
            piece for piece in gear if not all(cells.means_nothing(c) for c in piece.cells.values() if not c.stand_in)
        ]
        sheet.unread = unread
        return sheet


def _stand_in(heading: str, place: Place) -> Cell:
    """Return a cell that names a nameless weapon after its heading."""
    return Cell(heading[: limits.NAME - 4].replace(",", " "), place, stand_in=True)
