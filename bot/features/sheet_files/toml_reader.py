"""TOML as drafts, forgiving the slips of someone who types it by hand."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from bot.core.refusals import TooManySheets
from bot.features.sheet_files import cells, columns, extras, refusals, toml_bounds
from bot.features.sheet_files.drafts import MOST_GEAR, Cell, Draft, Findings, Place
from bot.features.sheet_files.game_guesser import GameGuesser
from bot.features.sheet_files.headings import NPC, Headings, key
from bot.text.synonyms import SYNONYMS
from rules import limits
from rules.gear import Item

Table = dict[str, Any]
Guessers = Callable[[tuple[str, ...]], GameGuesser]  # by a table's keys, which most sheets share
LONGEST_LINE, MOST_MENDED = 1_000, 100_000  # characters: each try at mending a line parses it again
_SHEET_WORDS = SYNONYMS.words("heading_words.sheet")
_CURLY = re.compile(r"[“„”]([^“„”\"]*+)[”“\"]|\"([^“”\"]*)”|«\s?([^«»]*?)\s?»|‘([^‘]*)’")
_PAIR = re.compile(r"(\w[\w '’.()-]{0,80}?|\"[^\"]*\")\s*[=:]\s*(.*)")
_HEADER = re.compile(r"(\[\[?)([^\[\]\"=,{]+)(\]\]?)\s*(?:#.*)?")


def _valid(text: str) -> bool:
    try:
        toml_bounds.loads(text)
    except (ValueError, ArithmeticError):
        return False
    return True


def _quoted(text: str) -> str:
    return json.dumps(text.strip(), ensure_ascii=False)


def _with_straight_quotes(text: str) -> str:
    return _CURLY.sub(lambda found: _quoted(next(part for part in found.groups() if part is not None)), text)


def _corrected(line: str) -> str:
    """Return the line with its curly or missing quotes, decimal commas and accented keys corrected."""
    line = line.replace("\u00a0", " ").replace("\u202f", " ").strip()
    if len(line) > LONGEST_LINE or _valid(line):
        return line
    if header := _HEADER.fullmatch(line):
        return header[1] + ".".join(map(_quoted, header[2].split("."))) + header[3]
    if not (pair := _PAIR.fullmatch(line)):
        return line if _valid(f"a = [{line}\n]") else _with_straight_quotes(line)
    name, text = pair[1] if pair[1].startswith('"') else _quoted(pair[1]), pair[2]
    for attempt in (text, _with_straight_quotes(text), _with_straight_quotes(text).removesuffix(",").removesuffix(";")):
        if _valid(f"a = {attempt}"):
            return f"{name} = {attempt}"
    if text.startswith(("[", "{", '"', "'", "“", "«", "‘")):
        return f"{name} = {_with_straight_quotes(text)}"
    bare = re.split(r"(?:^|\s)#", text)[0]
    return line if "=" in bare and "://" not in bare else f"{name} = {_quoted(bare)}"


def _loads_with_corrections(text: str) -> Table:
    try:
        return toml_bounds.loads(text)
    except ValueError:
        lines = text.splitlines()
        distinct = set(lines)
        if sum(max(len(line), 20) for line in distinct) > MOST_MENDED:
            raise
    mended = {line: _corrected(line) for line in distinct}
    return toml_bounds.loads("\n".join(mended[line] for line in lines))


def _parse(text: str, findings: Findings) -> Table:
    try:
        return _loads_with_corrections(text)
    except (ValueError, ArithmeticError, RecursionError) as error:
        lines = text.splitlines()
        found = re.search(r"line (\d+)", str(error))
        number = min(int(found[1]), len(lines)) if found else len(lines)
        line, twice = lines[number - 1].strip()[:50], re.search("overwrite|twice", str(error))
        if isinstance(error, toml_bounds.TooDeepError):
            findings.add(Place(number), refusals.FileTooDeep(text=line))
        else:
            findings.add(Place(number), refusals.FileTomlTwice(text=line) if twice else refusals.FileBadToml(text=line))
        return {}


def _nested(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(each, dict) for each in value))


def _has_name(words: Headings, table: Table) -> bool:
    return any(words.sheet_fields.get(words.key(k)) == "name" and not _nested(v) for k, v in table.items())


def _tables(words: Headings, value: Any) -> Iterator[Table]:
    """Yield the tables in an array of tables or names, in one table, or in tables under their names."""
    if isinstance(value, list):
        yield from (each if isinstance(each, dict) else {"name": each} for each in value)
    elif value and all(isinstance(each, dict) for each in value.values()):
        yield from (table if _has_name(words, table) else {"name": name} | table for name, table in value.items())
    else:
        yield value


def _cell(value: Any, place: Place) -> Cell:
    if isinstance(value, int) and abs(value) >= 1 << 64:
        value = "∞∞"  # too long for Python to print, and no number that a sheet takes
    text = ", ".join(_cell(each, place).text for each in value) if isinstance(value, list) else str(value).strip()
    text, literal = cells.unguard(text) if text.startswith("'") and cells.reads_as_no_value(text[1:]) else (text, False)
    return Cell(text, place, literal, exact=isinstance(value, Decimal) and value.is_finite())


def _fields(words: Headings, heading: str, kind: str, table: Table) -> Mapping[str, str]:
    """Return the keys that this gear takes. An item's `cost` may be a price, so only a clear ability has one."""
    plain = words.gear_fields.get(kind, {})
    clearly = any(
        key(k) in words.all_fields[kind] and key(k) not in plain and columns.is_known(words, k) for k in table
    )
    return (
        plain if kind == Item.KIND and key(heading) not in words.qualifiers and not clearly else words.all_fields[kind]
    )


def _gear(
    words: Headings, kind: str, fields: Mapping[str, str], table: Table, place: Place, findings: Findings
) -> Draft:
    if len(table) > columns.MOST_COLUMNS:
        raise refusals.FileTooWide(limit=columns.MOST_COLUMNS)
    piece = Draft(place, kind, headings={name: f"{place.column}.{name}" for name in words.names(words.gear[kind])})
    for heading, value in table.items():
        cell = _cell(value, Place(column=f"{place.column}.{heading}", sheet=place.sheet))
        if (field := fields.get(words.key(heading))) is None or _nested(value):
            _report_stray_key(words, heading, cell.place, findings)
        elif field in piece.cells:
            findings.add(cell.place, refusals.FileColumnTwice(field=piece.cells[field].place.column))
        elif cell.literal or not cells.is_empty(cell.text):
            piece.cells[field] = cell
        elif cell.text:
            piece.placeholders += ((field, cell),)
    return piece


def _extras(words: Headings, heading: str, value: Any, place: Place, findings: Findings) -> Iterator[Draft]:
    """Yield a sheet's notes or counters: from a table each, or from one that has each under its name."""
    kind = extras.meaning(heading)
    fields = extras.FIELDS[kind]
    if isinstance(value, dict) and not (_has_name(words, value) or any(map(_nested, value.values()))):
        value = [{"name": name, fields[1]: each} for name, each in islice(value.items(), MOST_GEAR + 1)]
    for index, table in enumerate(_tables(words, value), 1):
        part = Draft(place, kind, headings={name: f"{heading}[{index}].{name}" for name in fields})
        for name, each in table.items():
            if (field := extras.meaning(name)) not in fields or _nested(each):
                findings.add(replace(place, column=f"{heading}[{index}].{name}"), refusals.FileUnknownColumn())
            elif (cell := _cell(each, part.at(field))).text:
                part.cells[field] = cell
        yield part


def _report_stray_key(words: Headings, heading: str, place: Place, findings: Findings) -> None:
    """Report a key that is out of place or unknown. In TOML, one typed below gear belongs to that gear."""
    if columns.is_known(words, heading):
        findings.add(place, refusals.FileMisplacedKey())
    else:
        columns.ignore_unknown(words, replace(place, column=heading), findings)


def _sheet(words: Headings, title: str, table: Table, number: int, guessers: Guessers, findings: Findings) -> Draft:
    name = next((v for k, v in table.items() if isinstance(v, str) and columns.is_name(words, k)), "")
    place = Place(sheet=" ".join(name.split())[:40] or f"#{number}")
    if len(table) > columns.MOST_COLUMNS:
        raise refusals.FileTooWide(limit=columns.MOST_COLUMNS)
    flat: list[tuple[str, Any]] = []
    gear: list[Draft] = []
    added: list[Draft] = []
    for heading, value in table.items():
        rack = words.gear_kinds.get(key(heading)) or (words.qualifiers.get(key(heading)) if _nested(value) else None)
        if rack and isinstance(value, list | dict):
            for index, piece in enumerate(islice(_tables(words, value), MOST_GEAR + 1 - len(gear)), 1):
                where = replace(place, column=f"{heading}[{index}]")
                gear.append(_gear(words, rack, _fields(words, heading, rack, piece), piece, where, findings))
        elif _nested(value) and extras.meaning(heading) in extras.FIELDS:
            added += islice(_extras(words, heading, value, place, findings), MOST_GEAR + 1 - len(added))
        elif _nested(value):
            findings.add(replace(place, column=heading), refusals.FileUnknownColumn())
        else:
            flat.append((heading, value))
    row = [_cell(value, place) for _, value in flat]
    headings, texts = [heading for heading, _ in flat], [cells.guard(c.text) if c.literal else c.text for c in row]
    guesser = guessers(tuple(headings))
    games = guesser.stated(texts, title) or guesser.guessed(texts, title)
    claimed = guesser.claimed[games[0]] if len(games) == 1 else {}
    layout = columns.resolve(words, headings, lambda at: [row[at].text], claimed, place, findings)
    draft = columns.Layout(layout, findings).draft(enumerate(row), place, games, headings)
    draft.kind, draft.gear = words.sheet_kinds.get(key(title), ""), [*draft.gear, *gear]
    draft.extras = added
    return draft


def _sheets(words: Headings, document: Table, findings: Findings) -> Iterator[tuple[str, Table]]:
    """Yield each sheet's table, with the heading that may name its kind or its game."""
    if _has_name(words, document):
        yield "", document
        return
    for heading, value in document.items():
        if findings.full:
            return
        word = key(heading)
        if not _nested(value):
            _report_stray_key(words, heading, Place(column=heading), findings)
        elif word in words.gear_kinds or word in words.qualifiers:
            findings.add(Place(column=heading), refusals.FileMisplacedGear())
        elif word in words.sheet_kinds or word in _SHEET_WORDS or isinstance(value, list):
            role = {NPC: True} if words.roles.get(word.removesuffix("s")) == NPC else {}
            yield from (("" if word in _SHEET_WORDS else heading, role | table) for table in _tables(words, value))
        else:
            yield "", value if _has_name(words, value) else {"name": heading} | value


def read(words: Headings, text: str, findings: Findings) -> list[Draft]:
    try:
        found = list(islice(_sheets(words, _parse(text, findings), findings), limits.SHEETS + 1))
        if len(found) > limits.SHEETS:
            raise TooManySheets(limit=limits.SHEETS)
        numbered = (each for each in enumerate(found, 1) if not findings.full)
        guessers = lru_cache(maxsize=32)(partial(GameGuesser, words, findings=findings))
        return [_sheet(words, title, table, number, guessers, findings) for number, (title, table) in numbered]
    except RecursionError:
        raise refusals.FileNotText() from None
