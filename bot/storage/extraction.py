"""Takes the ids, names and prose out of a step as it is stored, each with its author.

Words belong to whoever took the step that brought them in. They keep their row while they wait in a plan, a
declaration or a request, and when someone else's step plays them.
"""

import re
import zlib
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic_core import from_json, to_json

from bot.storage.recent import BoundedDict
from bot.storage.records import TEXTS_PER_STEP, Path, Text, TextIndex
from bot.storage.text_fields import IDS, Field, FieldFinder, Json, leaves
from bot.storage.texts import FORGOTTEN, REFERENCE, Texts, dumps, number_of, reference, references
from bot.storage.workers import yield_to_others
from rules.encounter import Unit
from rules.game_file import GameFile
from rules.names import fold

SPARE_NAMES = 300  # names that a fight remembers beyond those of its state, so that they need no second row
MAX_COMPARED = 500  # pieces of prose in one step that a later piece is compared with
REPLAYED_FIGHTS, REPLAYED_PLANS = 100, 2000  # that a replay remembers
_PROSE = ("post", "prose")
_NUMBERED = ("units", "requests", "questions", "challenges")  # the lists of a state whose members have ids
_KEYED_BY_GEAR = ("used_in", "declared")
_EVENT_LISTS = ("evidence", "effect")  # of a request
_OWN_WORDS = ("say", "reason")  # a step that repeats these while they still wait has typed them again


@dataclass(frozen=True)
class PackedStep:
    state: bytes
    record: bytes
    new: tuple[Text, ...]  # the rows to add
    index: TextIndex  # for the next step


def _parse(text: str) -> Any:
    """Parse JSON, in which nothing that a person typed may pass for a reference."""
    yield_to_others()
    return from_json(REFERENCE.sub('"\N{REPLACEMENT CHARACTER}\\1"', text) if "\\u0001" in text else text)


def _state_parts(state: Json) -> Iterator[tuple[Path, Json]]:
    """Yield the parts of a state, each with a path that stays the same while others come and go."""
    yield from ((("units", unit["id"]), unit) for unit in state["units"])
    yield from (((key, each["id"]), each) for key in _NUMBERED[1:] for each in state.get(key, ()))
    others = (key for key, value in state.items() if isinstance(value, list | dict) and key not in _NUMBERED)
    yield from (((key, 0), state[key]) for key in others)


def _words(text: object) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", fold(str(text))))


def index_of(stored: str, found: Texts, version: int) -> TextIndex:
    """Return the index of a stored state, given the rows that it refers to."""
    waiting = {}
    if any(text.kind in _PROSE for text in found.values()):
        for start, state_part in _state_parts(from_json(stored)[1]):
            for node, key, path in leaves(state_part, start):
                if (number := number_of(node[key])) and found[number].kind in _PROSE:
                    plain = (found[n].value if (n := number_of(part)) else part for part in (*path, key))
                    waiting[tuple(plain)] = found[number]
    return TextIndex(version, found, waiting)


def extract(
    state: str,
    record: str,
    before: TextIndex,
    revision: int,
    actor: int | None,
    unchanged: Mapping[int, Unit] = {},
    file: GameFile | None = None,
) -> PackedStep:
    """Return a step's JSON as it is stored, with the rows that it adds to those of the step before.

    `unchanged` has, by their place in the state, the units that `state` leaves out since `before` has them. What the
    game's `file` says stays in the step.
    """
    stored = _parse(state), _parse(record)
    extraction = _Extraction(before, revision, actor, unchanged.values())
    waiting = extraction.run(stored[0][1], stored[1][1], file)
    units = [(unit["id"], dumps(unit)) for unit in stored[0][1]["units"]]
    for place, unit in unchanged.items():
        units.insert(place, (unit.id, before.units[unit.id]))
    # Most units are as they were, so their JSON is put back as text.
    stored[0][1]["units"], rows = [], extraction.rows
    text = dumps(stored[0]).replace('"units":[]', f'"units":[{",".join(each for _, each in units)}]', 1)
    index = TextIndex(
        before.version,
        {number: rows[number] for number in (*extraction.recent_names, *references(text))},
        waiting,
        units=dict(units),
    )
    yield_to_others()
    return PackedStep(zlib.compress(text.encode()), zlib.compress(to_json(stored[1])), tuple(extraction.new), index)


class _Extraction:
    """Replaces the fields of one step by references, in place."""

    def __init__(self, before: TextIndex, revision: int, actor: int | None, unchanged: Collection[Unit]) -> None:
        self._unchanged = unchanged
        self._before, self._first, self._actor = before, revision * TEXTS_PER_STEP, actor
        self._names = {(t.kind, t.sheet, t.value): t for t in before.texts.values() if t.kind not in _PROSE}
        self._played: list[tuple[Path, Text]] = []  # prose that has left its place in the state
        self._event_prose = deque[tuple[Path, Text]](maxlen=MAX_COMPARED)  # prose in this step's events, but for dice
        self.new: list[Text] = []

    @property
    def rows(self) -> Texts:
        """Every row that the step may refer to."""
        return {**self._before.texts, **{row.number: row for row in (*self._before.waiting.values(), *self.new)}}

    @property
    def recent_names(self) -> list[int]:
        return [row.number for row in self._names.values()][-SPARE_NAMES:]

    @cached_property
    def _sheet_dice(self) -> list[Text]:
        """The labelled dice on players' sheets."""
        return [row for row in self._names.values() if row.author and row.kind == "name" and row.residue]

    def run(self, state: Json, record: Json, file: GameFile | None) -> dict[Path, Text]:
        """Replace the fields, and return the prose that now waits in the state."""
        finder, earlier = FieldFinder(state, self._unchanged, file), self._before.waiting
        state_fields, record_fields = [*_in_state(finder, state)], [*_in_record(finder, record)]
        for field in (field for field in (*state_fields, *record_fields) if field.kind not in _PROSE):
            field.node[field.key] = reference(self._name(field))
        self._replace_keys(state)
        for note in (note for change in record.get("notes", ()) for note in change["removed"]):
            author = note["author"] if note["author"] and note["author"] in IDS else None
            for key in filter(note.get, ("name", "text")):
                note[key] = reference(self._add(Field(note, key, (), "prose", ""), author))
            if author:
                note["author"] = reference(self._name(Field(note, "author", (), "person", FORGOTTEN, author=author)))

        unchanged = {("units", unit.id) for unit in self._unchanged}
        prose = [field for field in state_fields if field.kind in _PROSE]
        waiting = {path: row for path, row in earlier.items() if path[:2] in unchanged}
        waiting |= {f.path: row for f in prose if (row := earlier.get(f.path)) and row.value == f.value}
        self._played = [(path, row) for path, row in earlier.items() if path not in waiting]
        for field in (field for field in record_fields if field.kind in _PROSE):
            field.node[field.key] = reference(row := self._prose(field))
            if not row.residue:
                self._event_prose.append((field.path, row))
        for field in prose:
            waiting[field.path] = waiting.get(field.path) or self._prose(field)
            field.node[field.key] = reference(waiting[field.path])
        return waiting

    def _add(self, field: Field, author: int | None) -> Text:
        self.new.append(Text(self._first + len(self.new), field.kind, field.value, field.residue, author, field.sheet))
        return self.new[-1]

    def _name(self, field: Field) -> Text:
        """Return the row of a name or an id. A sheet that changes hands gets new ones."""
        key = field.kind, field.sheet, field.value
        row = self._names.get(key)
        if row is None or field.author not in (None, row.author):
            row = self._names[key] = self._add(field, field.author)
        return row

    def _replace_keys(self, state: Json) -> None:
        """Replace the keys that are the name of a piece of gear, or have one word before it."""
        for unit in state["units"]:
            for table in filter(unit.get, _KEYED_BY_GEAR):
                keys = [*unit[table]]
                for place, key in enumerate(keys):
                    if any(("name", unit["source"], name) in self._names for name in (key, key.partition(" ")[2])):
                        keys[place] = reference(self._name(Field(keys, place, (), "name", sheet=unit["source"])))
                unit[table] = dict(zip(keys, unit[table].values(), strict=True))

    def _prose(self, field: Field) -> Text:
        """Return the row of words that were not at this place before: the one that they come from, or a new one."""
        sources = [*self._played, *self._event_prose]
        if field.path[-1] not in _OWN_WORDS:
            sources += self._before.waiting.items()
        sources = [(path, row) for path, row in sources if _may_move(path, field.path)]
        for source in sources:
            if (row := source[1]).kind == field.kind and row.value == field.value:
                self._played = [each for each in self._played if each is not source]
                return row
        origins = (row.author for row in (*(row for _, row in sources), *self._sheet_dice) if _derives_from(field, row))
        return self._add(field, field.author or next(origins, self._actor))


def _may_move(one: Path, other: Path) -> bool:
    """Return whether words can go from one place to the other: anywhere but from one unit to another."""
    return one[:2] == other[:2] or not one[0] == other[0] == "units"


def _derives_from(field: Field, source: Text) -> bool:
    """Return whether the field is the source tidied, or dice whose labels are among the source's words."""
    if field.residue:
        return _words(field.value) - _words(field.residue) <= _words(source.value)
    return fold(field.value) == fold(str(source.value))


def _in_state(finder: FieldFinder, state: Json) -> Iterator[Field]:
    for path, state_part in _state_parts(state):
        if path[0] == "units":
            yield from finder.find(state_part, path, state_part["source"], state_part["sheet"]["owner"] or None)
        elif path[0] == "requests":
            yield from _in_request(finder, state_part, path)
        else:
            yield from finder.find(state_part, path, None)


def _in_request(finder: FieldFinder, request: Json, path: Path) -> Iterator[Field]:
    """Return a request's fields. Its prose is by its asker, even when another person's step brings it in."""
    asker, events = request["asker"] or None, {key: request.pop(key) for key in _EVENT_LISTS if request.get(key)}
    fields = [*finder.find(request, path, finder.sheet_of(request["unit"]), asker)]
    request |= events
    for key, listed in events.items():
        for place, event in enumerate(listed):
            fields += finder.in_event(event, (*path, key, place), asker)
    return (field._replace(author=asker) if field.kind in _PROSE else field for field in fields)


def _in_record(finder: FieldFinder, record: Json) -> Iterator[Field]:
    for change in record["sheets"]:
        for copy in filter(None, (change["before"], change["after"])):
            copy["data"] = _parse(copy["data"])
            yield from finder.in_sheet(change["number"], copy["data"][1])
    for event in record["events"]:
        yield_to_others()
        yield from finder.in_event(event, ("units", event["unit"] and event["unit"]["id"]))


class Replay:
    """Extracts from steps that were stored whole, by a release or in an archive. Each fight's come in order."""

    def __init__(self) -> None:
        self._latest = BoundedDict[int, TextIndex](REPLAYED_FIGHTS)
        self._waiting = BoundedDict[tuple[int, int], Mapping[Path, Text]](REPLAYED_PLANS)  # by fight and revision

    def extract(
        self,
        fight: int,
        revision: int,
        shows: int,
        actor: int | None,
        plain: Iterable[str],
        file: GameFile | None = None,
    ) -> PackedStep:
        """Return the step as it is now stored. `plain` is the JSON of its state and of its record."""
        state, record = plain
        before = self._latest.get(fight) or TextIndex(waiting=self._waiting.get((fight, revision - 1), {}))
        before = before.with_waiting(self._waiting.get((fight, shows), {}))
        packed = extract(state, record, before, revision, actor, file=file)
        self._latest[fight] = packed.index.bare()
        if packed.index.waiting:
            self._waiting[fight, revision] = packed.index.waiting
        return packed
