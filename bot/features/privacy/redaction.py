"""Taking one person out of stored JSON. It goes by keys, so it serves every game, revision and format alike."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from rules import limits
from rules.names import fold

NOBODY = 1  # stands in the log for whoever was forgotten; Discord shows it as an unknown user
_WRITTEN = ("say", "reason")
_NAMING = ("name", "names", "struck_by")
_TO_THE_GMS = ("owner", "controller")


def _is_sheet(node: dict[str, Any]) -> bool:
    return "owner" in node and "hp_lost" in node


def _is_copy(node: dict[str, Any]) -> bool:
    """A step keeps the sheets that it changed as JSON within its JSON."""
    return "held" in node and isinstance(node.get("data"), str)


def _dicts(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = [json.loads(value["data"])] if _is_copy(value) else value.values()
    elif not isinstance(value, list):
        return
    for each in value:
        if isinstance(each, dict | list):
            yield from _dicts(each)


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Redaction:
    """One campaign is read twice: to `learn` what is the person's, then to `apply` that everywhere.

    The same text always gets the same treatment, so a sheet still matches the copies that undo compares it with.
    """

    def __init__(self, user: int, names: Iterable[str]) -> None:
        self.user, self.digits = user, str(user)
        # A name of one or two letters would match ordinary words.
        spelt = sorted({re.escape(name) for name in names if len(name) > 2}, key=len, reverse=True)
        self._name = re.compile(rf"(?<!\w)(?:{'|'.join([*spelt, self.digits])})(?!\w)", re.IGNORECASE)
        self._writings: set[str] = set()
        self._portraits: set[str] = set()
        self._sheet_names: set[str] = set()
        self._namesakes: dict[str, str] = {}
        self._clashes: dict[str, str] = {}

    def learn(self, value: Any, *, own_step: bool = False) -> None:
        for node in _dicts(value):
            if _is_sheet(node) and node["owner"] == self.user:
                self._sheet_names.add(node["name"])
                self._portraits.add(node["portrait"])
            elif node.get("asker") == self.user:
                self._keep_writings(node)
            elif "seen" in node and own_step:
                # A step may go on to carry out other players' orders, whose words stay theirs.
                players = (node.get("unit") or {}).get("players")
                if not players or self.user in players:
                    self._keep_writings(node)
                elif isinstance(reason := node["seen"].get("reason"), str):
                    self._writings.add(reason)
            elif _players(node) == [self.user]:
                self._keep_writings(node)

    def _keep_writings(self, node: dict[str, Any]) -> None:
        self._writings.update(d[key] for d in _dicts(node) for key in _WRITTEN if isinstance(d.get(key), str))

    def choose_names(self, npcs: Iterable[str], every: Iterable[str]) -> None:
        """Their sheets become NPCs, so each needs a name that no NPC has and that is not the person's own."""
        npc_names, taken = set(map(fold, npcs)), {fold(name) for name in (*every, *self._sheet_names)}

        def free(base: str) -> str:
            name = next(name for n in count(2) if fold(name := f"{base} {n}") not in taken)
            taken.add(fold(name))
            return name

        for name in sorted(self._sheet_names):
            if self._name.search(name):
                self._namesakes[name] = free("Anon")
            elif fold(name) in npc_names:
                self._clashes[name] = free(name[: limits.NAME - 5].strip())

    def apply(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return self._table(value, key)
        if isinstance(value, list):
            return [self.apply(each, key) for each in value if each != self.user]
        if isinstance(value, str):
            return self._text(value, key)
        return value if value != self.user else None if key in _TO_THE_GMS else NOBODY

    def _table(self, node: dict[str, Any], key: str) -> dict[str, Any]:
        if _is_copy(node):
            return node | {"data": dumps(self.apply(json.loads(node["data"])))}
        if _is_sheet(node) and node["owner"] == self.user:
            node = node | {"unique": True, "name": self._clashes.get(node["name"], node["name"])}
        return {
            name: self.apply(value, name)
            for name, value in node.items()
            if name != self.digits and not (key == "crew" and value == self.user)
        }

    def _text(self, text: str, key: str) -> str:
        if key in _WRITTEN:
            return "" if text in self._writings else self._name.sub("…", text)
        if key == "portrait" and text in self._portraits:
            return ""
        if key in _NAMING:
            text = self._namesakes.get(text, text)
        return text.replace(self.digits, str(NOBODY))

    def rewritten(self, text: str) -> str:
        return dumps(self.apply(json.loads(text)))


def _players(node: dict[str, Any]) -> list[int]:
    """Those of a unit, or of the unit that an event is about."""
    if "crew" in node:
        return [node["controller"], *node["crew"].values()]
    unit = node.get("unit")
    return unit.get("players", []) if "seen" in node and isinstance(unit, dict) else []
