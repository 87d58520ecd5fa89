"""Commands as JSON. A field typed `Action` or `Adjustment` holds any of one game's kinds, unknown to pydantic."""

from collections.abc import Collection
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import core_schema

from rules.commands import Action, Adjustment


def _adapter(kind: Any) -> TypeAdapter[tuple[Any]]:
    """Return an adapter for one command in a tuple, since pydantic takes no config for a bare dataclass."""
    return TypeAdapter(tuple[kind], config=ConfigDict(extra="forbid"))


def _kind(command: Any) -> Any:
    return command.KIND if hasattr(command, "KIND") else command.kind


def with_actions(schema: Any, kinds: Collection[type]) -> Any:
    """Return a copy of the core schema that stores each action or adjustment as its `kind` and its fields."""

    def any_of(base: type, ref: str | None) -> Any:
        adapters = {_kind(cls): _adapter(cls) for cls in kinds if issubclass(cls, base)}

        def read(stored: Any) -> Any:
            if not isinstance(stored, dict) or not isinstance(kind := stored.get("kind"), str) or kind not in adapters:
                raise ValueError("not a command of this game")
            return adapters[kind].validate_python([{key: value for key, value in stored.items() if key != "kind"}])[0]

        def write(command: Any) -> Any:
            (fields,) = adapters[_kind(command)].dump_python((command,), exclude_defaults=base is Action)
            return {"kind": _kind(command)} | fields

        writer = core_schema.plain_serializer_function_ser_schema(write)
        return core_schema.no_info_plain_validator_function(read, ref=ref, serialization=writer)

    def copy(node: Any) -> Any:
        if isinstance(node, list):
            return [copy(each) for each in node]
        if not isinstance(node, dict):
            return node
        if node.get("type") == "dataclass" and node["cls"] in (Action, Adjustment):
            return any_of(node["cls"], node.get("ref"))
        return {key: copy(value) for key, value in node.items()}

    return copy(schema)
