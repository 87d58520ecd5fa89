"""A command as a person types it, turned into what Discord sends."""

import re
from collections.abc import Callable

from tests.loopback.world import Json

ROLE = 8  # given by its id
READERS: dict[int, Callable[[str], object]] = {4: int, 5: lambda text: text == "true", 10: float}


def command_data(commands: list[Json], line: str, *, completing: bool = False) -> Json:
    """`/attack target:Drone 1 bonus:2`. When completing, the last option is the one being typed."""
    head, *pairs = re.split(r" ([a-z_]+):", line.removeprefix("/"))
    path: list[Json] = [{"options": commands}]
    for word in head.split():
        path.append(_child(path[-1], word))
    options: list[Json] = []
    for name, text in zip(pairs[::2], pairs[1::2], strict=True):
        kind = _child(path[-1], name)["type"]
        options.append({"name": name, "type": kind, "value": READERS.get(kind, str)(text)})
    roles = {o["value"]: {"id": o["value"], "name": "role"} for o in options if o["type"] == ROLE}
    if completing:
        options[-1]["focused"] = True
    for step in reversed(path[2:]):
        options = [{"name": step["name"], "type": step["type"], "options": options}]
    return {"id": path[1]["id"], "name": path[1]["name"], "type": 1, "options": options, "resolved": {"roles": roles}}


def _child(node: Json, name: str) -> Json:
    children: list[Json] = node.get("options") or []
    for child in children:
        if child["name"] == name:
            return child
    raise LookupError(f"no command or option named {name}")
