"""Taking one person's id, name and portraits out of stored JSON. It goes by keys, so it serves every game alike."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any

from pydantic_core import from_json, to_json

from bot.features.privacy.authorship import Json
from bot.storage.records import NOBODY
from rules import limits
from rules.names import fold

_ANON = re.compile(r"anon \d+")
_LABELS = ("name", "maker", "portrait")
_NAMING = (*_LABELS, "weapon", "last_weapon", "dropped", "item", "armour", "unit", "gear", "condition", "only")
_KEYED_BY_GEAR = ("used_in", "declared")
_TO_THE_GMS = ("owner", "controller")
_NESTED = (dict, list)


def dumps(value: Any) -> str:
    return to_json(value).decode()


def _dicts(value: Any) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value or ():
        if isinstance(each, dict | list):
            yield from _dicts(each)


def _copies(record: Json) -> Iterator[tuple[int, Json]]:
    """A step keeps the sheets that it changed as JSON within its JSON."""
    for change in record["sheets"]:
        yield from ((change["number"], copy) for copy in (change["before"], change["after"]) if copy)


def _events(state: Json, record: Json) -> list[Json]:
    held = ((*request["evidence"], *(request.get("effect") or ())) for request in state["requests"])
    return [*record["events"], *(event for events in held for event in events)]


def _victim(fight: int, unit: int) -> tuple[int, int]:
    """A copy's id means something only in its own fight."""
    return fight if unit < 0 else 0, unit


def _relabelled(key: str, labels: Mapping[str, str]) -> str:
    """A key that is the name of a piece of gear, or has one word before it."""
    word, _, name = key.partition(" ")
    return labels.get(key) or (f"{word} {labels[name]}" if name in labels else key)


class Redaction:
    """One campaign is read twice: to learn which sheets were the person's, then to rewrite those, by their numbers.

    A sheet gets the same treatment wherever it is, so it still matches the copies that undo compares it with.
    """

    def __init__(self, user: int, names: Iterable[str]) -> None:
        self.user, self.digits = user, str(user)
        spelt = {re.escape(fold(name)) for name in names} - {""}
        self._person = re.compile(rf"(?<!\w)(?:{'|'.join([*spelt, self.digits])})(?!\w)")
        self._labels: defaultdict[int, dict[str, str]] = defaultdict(dict)  # by sheet: each text, and what it becomes
        self._sheet_names: set[tuple[int, str]] = set()
        self._clashes: dict[tuple[int, str], str] = {}
        self._blows: dict[tuple[tuple[int, int], str], int] = {}  # (victim, striker's name): the striker's sheet
        self._taken: set[str] = set()
        self._sources: dict[tuple[int, int], int] = {}  # the sheet behind each fight's units

    def avoid(self, text: str) -> None:
        """Stored text, which may hold the names given when someone else was forgotten."""
        self._taken.update(map(fold, _ANON.findall(text.lower())))

    def learn_sheet(self, number: int, sheet: Json) -> None:
        if sheet["owner"] == self.user:
            self._sheet_names.add((number, sheet["name"]))
            self._learn_labels(number, sheet)

    def learn_step(self, fight: int, state: Json, record: Json) -> None:
        for unit in state["units"]:
            self.learn_sheet(unit["source"], unit["sheet"])
        for number, copy in _copies(record):
            self.learn_sheet(number, from_json(copy["data"])[1])
        for request in state["requests"]:
            if request["asker"] == self.user:
                self._learn_labels(request["unit"]["id"], request["petition"].get("parts"))
        for event in record["events"]:
            if (unit := event["unit"]) and event["target"] and unit["id"] in self._labels:
                self._blows[_victim(fight, event["target"]["id"]), unit["name"]] = unit["id"]

    def _learn_labels(self, number: int, value: Any) -> None:
        for node in _dicts(value):
            for key in _LABELS:
                text = node.get(key)
                if text and isinstance(text, str) and (key == "portrait" or self._person.search(fold(text))):
                    self._labels[number][text] = "" if key == "portrait" else text

    @property
    def sheets(self) -> set[int]:
        """Those that have been the person's."""
        return {number for number, _ in self._sheet_names}

    @property
    def renames(self) -> bool:
        return bool(self._labels)

    def choose_names(self, npcs: Mapping[int, str], every: Iterable[str]) -> None:
        """Their sheets become NPCs, so each needs a name that no NPC has and that is not the person's own."""
        self._taken.update(map(fold, (*every, *(name for _, name in self._sheet_names))))
        for labels in self._labels.values():
            labels.update({text: self._free("Anon") for text, kept in labels.items() if kept})
        npc_named = {fold(name): number for number, name in npcs.items()}
        for number, name in sorted(self._sheet_names):
            if name not in self._labels.get(number, ()) and npc_named.get(fold(name), number) != number:
                self._clashes[number, name] = self._free(name[: limits.NAME - 5].strip())

    def _free(self, base: str) -> str:
        name = next(name for n in count(2) if fold(name := f"{base} {n}") not in self._taken)
        self._taken.add(fold(name))
        return name

    def sheet(self, number: int, text: str) -> str:
        stored = from_json(text)
        self._rewrite_sheet(number, (0, number), stored[1])
        self.unsign(stored)
        return dumps(stored)

    def _rewrite_sheet(self, number: int, victim: tuple[int, int], sheet: Json) -> None:
        if sheet["owner"] == self.user:
            sheet.update(unique=True, name=self._clashes.get((number, sheet["name"]), sheet["name"]))
        if (death := sheet["death"]) and (striker := self._blows.get((victim, death["struck_by"]))):
            death["struck_by"] = self._unit_name(striker, striker, death["struck_by"])
        self._relabel(number, sheet)

    def rewrite_step(self, fight: int, state: Json, record: Json) -> None:
        """In place. A fight's steps come in order."""
        self._sources |= {(fight, unit["id"]): unit["source"] for unit in state["units"]}

        def source(unit_id: int) -> int:
            return self._sources.get((fight, unit_id), unit_id)

        def rename(who: Json) -> None:
            who["name"] = self._unit_name(who["id"], source(who["id"]), who["name"])

        for unit in state["units"]:
            rename(unit)
            self._rewrite_sheet(unit["source"], _victim(fight, unit["id"]), unit["sheet"])
            self._relabel(unit["source"], unit)
        for number, copy in _copies(record):
            copy["data"] = self.sheet(number, copy["data"])
        for request in state["requests"]:
            rename(request["unit"])
            if petition := request["petition"]:
                self._relabel(source(petition["targets"][0]), petition)
                for asked in [event for event in _events(state, record) if event in request["evidence"]]:
                    named = zip(petition["targets"], asked["seen"].get("names", ()), strict=False)
                    asked["seen"]["names"] = [self._unit_name(each, source(each), name) for each, name in named]
        for event in _events(state, record):
            for other in [other for node in _dicts(event["seen"]) for other in node.get("others") or ()]:
                if isinstance(other, dict):
                    rename(other)
            for who, facts in ((event["unit"], [event["seen"], event["own"]]), (event["target"], event["theirs"])):
                if who:
                    rename(who)
                    self._relabel(source(who["id"]), facts)

    def _unit_name(self, unit_id: int, number: int, name: str) -> str:
        """A unit may have a number or a letter after its sheet's name. Only a copy still needs it."""
        labels = self._labels.get(number, {})
        base, _, suffix = name.rpartition(" ")
        if name not in labels and base in labels:
            return labels[base] if unit_id > 0 else f"{labels[base]} {suffix}"
        return labels.get(name) or name

    def _relabel(self, number: int, value: Any) -> None:
        if labels := self._labels.get(number):
            for node in _dicts(value):
                for key in _NAMING:
                    if isinstance(held := node.get(key), str):
                        node[key] = labels.get(held, held)
                    elif key in ("dropped", "gear") and held:
                        node[key] = [labels.get(name, name) for name in held]
                for key in _KEYED_BY_GEAR:
                    if isinstance(held := node.get(key), dict):
                        node[key] = {_relabelled(name, labels): each for name, each in held.items()}

    def unsign(self, value: Json | list[Any], key: str = "") -> None:
        """Takes the person's id out, in place. What was theirs to play goes to the GMs."""
        if isinstance(value, list):
            value[:] = [each for each in value if each != self.user]
            for each in value:
                if isinstance(each, _NESTED):
                    self.unsign(each, key)
            return
        if self.user in value.values():
            for theirs in [name for name, each in value.items() if each == self.user]:
                value[theirs] = None if theirs in _TO_THE_GMS else NOBODY
                if key == "crew":
                    del value[theirs]
        for name, each in value.items():
            if each and isinstance(each, _NESTED):
                self.unsign(each, name)
