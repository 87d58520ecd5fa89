"""Actions as JSON. A field typed `Action` holds any of one game's kinds, which pydantic cannot know by itself."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import core_schema

from rules.commands import Action


def _adapter(kind: Any) -> TypeAdapter[tuple[Action]]:
    """Return an adapter for one action in a tuple, since pydantic takes no config for a bare dataclass."""
    return TypeAdapter(tuple[kind], config=ConfigDict(extra="forbid"))


def with_actions(schema: Any, kinds: Mapping[str, type[Action]]) -> Any:
    """Return a copy of the core schema that stores each `Action` as its `kind` and the fields that it sets."""
    adapters = {kind: _adapter(cls) for kind, cls in kinds.items()}

    def read(stored: Any) -> Action:
        if not isinstance(stored, dict) or not isinstance(kind := stored.get("kind"), str) or kind not in adapters:
            raise ValueError("not an action of this game")
        return adapters[kind].validate_python([{name: value for name, value in stored.items() if name != "kind"}])[0]

    def write(action: Action) -> Any:
        return {"kind": action.KIND} | adapters[action.KIND].dump_python((action,), exclude_defaults=True)[0]

    def copy(node: Any) -> Any:
        if isinstance(node, list):
            return [copy(each) for each in node]
        if not isinstance(node, dict):
            return node
        if node.get("type") == "dataclass" and node["cls"] is Action:
            writer = core_schema.plain_serializer_function_ser_schema(write)
            return core_schema.no_info_plain_validator_function(read, ref=node.get("ref"), serialization=writer)
        return {key: copy(value) for key, value in node.items()}

    return copy(schema)
