"""Finds the ids, names and prose in a step's JSON. It goes by keys and by patterns, so it serves every game alike.

A string under a key that is not listed here is prose, unless it is one lower-case word, as the rules' own terms are.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from bot.storage.records import Path, TextKind
from bot.storage.texts import FORGOTTEN
from rules.dice.game_notation import with_names
from rules.dice.notation import parse
from rules.encounter import Unit
from rules.game_file import GameFile
from rules.refusal import Refusal

Json = dict[str, Any]

IDS = range(1 << 53, 1 << 63)  # Discord's. Every counter of the bot's own stays below
ANY_SHEET = 0  # for a unit's name, where its sheet cannot be told
_POSTS = {"say", "posted"}
_PLACES = {"to", "place", "came_from"}
_PROSE = {"what", "reason"}
_LABELS = {"name", "maker", "portrait", "gear"}  # the names that a sheet gives
_NAMES = {*_LABELS, "weapon", "last_weapon", "dropped", "item", "armour", "unit", "condition", "only"}
_UNIT_NAMES = {"struck_by", "names", "template"}
_TERMS = {
    "side",
    "surprised",
    "type",
    "kind",
    "value",
    "care",
    "image",
    "next_to",
    "system",
    "outcome",
    "term",
    "counter",
    "die",
    "dodge_die",
    "rule",
    "issued",
    "quality",
}
# Inside these, a string is a name or one of a sheet's values, and never prose.
_FORMS = {"sheet", "parts", "changes", "modifiers"}
_DEFINITIONS = {"conditions", "ground", "zones", "settings"}  # the campaign's, whoever typed them
_ROLLED_OR_PAID = {"dice", "spends"}  # only their labels are prose
_WORD = re.compile(r"[a-z_-]+")
_TOKEN = re.compile(r"[a-z0-9_-]+")
_DICE_LABEL = re.compile(r" ?\[[^\[\]]*\]")


class Field(NamedTuple):
    """A value that is stored as a row: `node[key]`, at `path`."""

    node: Any
    key: str | int
    path: Path
    kind: TextKind
    residue: str | int | None = None
    sheet: int | None = None
    author: int | None = None  # where the step itself says who that is

    @property
    def value(self) -> Any:
        return self.node[self.key]


def leaves(node: Any, path: Path = ()) -> list[tuple[Any, Any, Path]]:
    """Return each string and each person's id in a JSON value, as (its container, its key, the container's path)."""
    found = []
    for key, value in node.items() if type(node) is dict else enumerate(node):
        if value:
            kind = type(value)
            if kind is str or (kind is int and value in IDS):
                found.append((node, key, path))
            elif kind is dict or kind is list:
                found += leaves(value, (*path, key))
    return found


def without_labels(dice: str, kept: Collection[str] = ()) -> str:
    return _DICE_LABEL.sub(lambda label: label[0] if label[0].strip() in kept else "", dice)


@lru_cache(maxsize=256)
def _words_of(file: GameFile) -> frozenset[str]:
    """Return the names, amounts and labels in dice that a game's file gives. They are nobody's own words."""
    forms = (value for form in (*file.gear, *file.conditions) for value in form.part().values.values())
    words = {word for word in (*file.keys.values(), *file.labels.values(), *forms) if isinstance(word, str)}
    return frozenset(words | {label.strip() for word in words for label in _DICE_LABEL.findall(word)})


@lru_cache(maxsize=1024)
def _bare_formula(text: str) -> str | None:
    """Return a dice formula without its labels and its reason, or None if the text is no formula."""
    try:
        formula = parse(text)
    except Refusal:
        return without_labels(text) if "[" in text and with_names(text) else None
    written = str(formula).replace("×", "*")
    return _DICE_LABEL.sub("", written) if formula.reason or "[" in written else text


class FieldFinder:
    """Finds the fields of one step."""

    def __init__(self, state: Json, others: Iterable[Unit] = (), file: GameFile | None = None) -> None:
        """Index the state's units and zones. `others` are the units that its JSON leaves out, and `file` its game's."""
        self._of_the_game = _words_of(file) if file and file.digest else frozenset()
        units = [(unit["id"], unit["name"], unit["source"]) for unit in state.get("units", ())]
        units += [(unit.id, unit.name, unit.source) for unit in others]
        self._zones: Collection[str] = {zone["name"] for zone in state.get("zones", ())}
        self._sources: Mapping[int, int] = {unit: source for unit, _, source in units}
        self._named: Mapping[str, int] = {name: source for _, name, source in units}

    def sheet_of(self, who: Json | None) -> int | None:
        """Return the number of a unit's sheet."""
        if who is None:
            return None
        return self._sources.get(who["id"], who["id"] if 0 < who["id"] < IDS.start else ANY_SHEET)

    def in_sheet(self, number: int, sheet: Json) -> Iterator[Field]:
        return self.find(sheet, ("sheet",), number, sheet["owner"] or None)

    def in_event(self, event: Json, path: Path, asker: int | None = None) -> Iterator[Field]:
        if event["seen"].get("say") == "" and "image" in event["seen"]:  # the row will say if it is deleted
            yield Field(event["seen"], "say", (*path, "seen", "say"), "post", "")
        unit, target = self.sheet_of(event["unit"]), self.sheet_of(event["target"])
        for part, sheet in (("unit", unit), ("target", target), ("seen", unit), ("own", unit), ("theirs", target)):
            yield from self.find(event[part] or {}, (*path, part), sheet, asker)

    def find(self, value: Any, path: Path, sheet: int | None, owner: int | None = None) -> Iterator[Field]:
        """Yield the fields of a value that is about one sheet, or none. `owner` is the author of its labels."""
        for node, key, above in leaves(value, path):
            text, name = node[key], key if type(key) is str else above[-1]
            if type(text) is int:
                yield Field(node, key, above, "person", FORGOTTEN, author=text)
            elif name not in _TERMS and (found := self._classify(node, name, text, above, sheet)):
                kind, residue, about = found
                is_label = owner and not _FORMS.isdisjoint(above) and (name in _LABELS or residue is not None)
                if is_label and name == "name" and above[-1] == "sheet":
                    kind = "sheet"
                yield Field(node, key, (*above, key), kind, residue, about, owner if is_label else None)

    def _classify(
        self, node: Any, key: str | int, text: str, above: Path, sheet: int | None
    ) -> tuple[TextKind, str | None, int | None] | None:
        """Return a string's kind, its residue and its sheet; or None if it stays in the step."""
        if key in _POSTS:
            return "post", "", None
        if key in _PROSE or key in _PLACES:
            return None if key in _PLACES and text in self._zones else ("prose", "", None)
        if key not in _NAMES and key not in _UNIT_NAMES and _WORD.fullmatch(text):
            return None
        if not _DEFINITIONS.isdisjoint(above):
            return None
        if key == "name" and type(node) is dict and type(node.get("id")) is int:
            return "name", None, self.sheet_of(node)
        names_a_unit = key in _UNIT_NAMES or key == "unit" or (key == "name" and above[-1:] == ("sheet",))
        if text in self._of_the_game and not names_a_unit and text not in self._named:
            return None
        if key in _NAMES or key in _UNIT_NAMES:
            about = sheet if key in _NAMES else ANY_SHEET
            return None if sheet is None else ("name", "" if key == "portrait" else None, about)
        bare = without_labels(text, self._of_the_game) if key in _ROLLED_OR_PAID else _bare_formula(text)
        if bare == text:
            return None
        if not _FORMS.isdisjoint(above):
            return None if bare is None or sheet is None else ("name", bare, sheet)
        if text in self._named:
            return "name", None, self._named[text]
        return None if bare is None and (_TOKEN.fullmatch(text) or text in self._zones) else ("prose", bare or "", None)
