"""Erasing what one person wrote in a fight, and nothing that anyone else did.

Stored words are not signed, but steps are. Words belong to whoever took the step that brought them in, and stay theirs
while they wait in a plan, a declaration or a request, until someone else's step plays them.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.event_types import Damaged
from rules.names import tidy

Json = dict[str, Any]
Path = tuple[str | int, ...]
# Each key that holds free text, and the fact that an event tells it as.
_TOLD_AS = {"say": "say", "posted": "say", "what": "what", "reason": "reason", "to": "to", "place": "to"}


class _Words(NamedTuple):
    unit: int | None
    fact: str
    text: str


class _Held(NamedTuple):
    words: _Words
    theirs: bool


def _writings(value: Any, path: Path = ()) -> Iterator[tuple[Path, Json, str]]:
    """Each piece of free text: the way to it, the table that holds it, and its key."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if key in _TOLD_AS and isinstance(each, str):
            if each:
                yield (*path, key), value, key
        elif each and isinstance(each, dict | list) and key != "sheet":
            yield from _writings(each, (*path, key))


def _words(unit: int | None, node: Json, key: str) -> _Words:
    return _Words(unit, _TOLD_AS[key], tidy(node[key], 3 * len(node[key])))  # as the rules tidy some on the way


class Authorship:
    """Takes one fight's steps in order."""

    def __init__(self, user: int) -> None:
        self._user = user
        self._held: dict[int, dict[Path, _Held]] = {}  # by revision
        self._zones: set[str] = set()

    def _blank(self, node: Json, key: str) -> None:
        """A zone's name is the campaign's, and whoever is there must stay there."""
        if _TOLD_AS[key] != "to" or node[key] not in self._zones:
            node[key] = ""

    def erase(self, state: Json, record: Json, *, revision: int, shows: int, actor: int | None) -> None:
        self._zones.update(zone["name"] for zone in state.get("zones", ()))
        last = self._held.get(revision - 1, {})
        before = last | self._held.get(shows, {})  # an undo brings back what an older revision held
        spots = list(self._spots(state))
        played = _played(before, {path: words for path, words, _, _ in spots})
        own, told = actor == self._user, {}

        for event in record["events"]:
            for _, node, key in list(_writings(event)):
                words = _words(event["unit"] and event["unit"]["id"], node, key)
                # A GM's reason for a decision is their own. Only the damage repeats the request's.
                authors = played.get(words) if key != "reason" or event["kind"] == Damaged.KIND else None
                told[words] = (authors.pop(0) if len(authors) > 1 else authors[0]) if authors else own
                if told[words]:
                    self._blank(node, key)

        askers: dict[Path, int | None] = {("request", r["id"]): r["asker"] for r in state["requests"]}
        held = {}
        for path, words, node, key in spots:
            if asker := askers.get(path[:2]):
                theirs = asker == self._user
            elif path in before and before[path].words == words and not (key == "place" and words in told):
                theirs = before[path].theirs
            else:
                theirs = told.get(words, played[words][0] if words in played else own)
            held[path] = _Held(words, theirs)
            if theirs:
                self._blank(node, key)
        self._held[revision] = last if held == last else held

    def _spots(self, state: Json) -> Iterator[tuple[Path, _Words, Json, str]]:
        for unit in state["units"]:
            for path, node, key in _writings(unit, ("unit", unit["id"])):
                yield path, _words(unit["id"], node, key), node, key
        for request in state["requests"]:
            for path, node, key in _writings(request, ("request", request["id"])):
                for unit_id in request["petition"]["targets"] if path[2] == "petition" else [request["unit"]["id"]]:
                    yield (*path, unit_id), _words(unit_id, node, key), node, key


def _played(before: dict[Path, _Held], after: dict[Path, _Words]) -> dict[_Words, list[bool]]:
    """The waiting words that this step may have played, each with whether it is the person's."""
    played = defaultdict(list)
    for path, (words, theirs) in before.items():
        again = path[2] == "standing" and words.fact == "to"  # standing orders keep their place for next time
        if path[2] not in ("place", "evidence") and (again or after.get(path) != words):
            played[words].append(theirs)
    return dict(played)
