"""Typed events. Each field is a fact, and its annotation says who may learn it; there is no default for that."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar, cast, dataclass_transform, get_args

from rules.events import BOTH, Audience, Event, Facts, Who

T = TypeVar("T")
# A reader who may not learn a fact finds None there.
Seen: TypeAlias = Annotated[T, "seen"]  # by the whole audience
Own: TypeAlias = Annotated[T | None, "own"]  # by those who may see the unit's numbers
Theirs: TypeAlias = Annotated[T | None, "theirs"]  # by those who may see the target's numbers
Both: TypeAlias = Annotated[T | None, "both"]  # by those who may see the numbers of both
Marked: TypeAlias = Annotated[T | None, "marked"]  # seen if the unit is a player's, and else its own


class _Fact(NamedTuple):
    field: str
    key: str
    group: "str | type[FactSet]"
    optional: bool


@dataclass_transform(kw_only_default=True, frozen_default=True)
class FactSet:
    """Facts that go together. One set can be a field of another; they are stored flat.

    A fact with a default is left out while it is None. `total_` is stored as `total`, to file one fact twice.
    """

    _FACTS: ClassVar[tuple[_Fact, ...]]
    _KEYS: ClassVar[frozenset[str]]

    def __init_subclass__(cls) -> None:
        declared: Any = dataclass(frozen=True, kw_only=True)(cls)
        cls._FACTS = tuple(
            _Fact(
                field.name,
                field.name.removesuffix("_"),
                _group_of(field.name, field.type),
                field.default is not MISSING,
            )
            for field in fields(declared)
        )
        cls._KEYS = frozenset(
            name for s in cls._FACTS for name in ({s.key} if isinstance(s.group, str) else s.group._KEYS)
        )

    def by_visibility(self, *, npc: bool = True) -> tuple[Facts, Facts, Facts]:
        """Return the facts as they are stored: seen, own and theirs."""
        seen: Facts = {}
        own: Facts = {}
        theirs: Facts = {}
        both: Facts = {}
        self._write_to({"seen": seen, "own": own, "theirs": theirs, "both": both, "marked": own if npc else seen})
        return seen, own | {BOTH: both} if both else own, theirs

    def _write_to(self, groups: Mapping[str, Facts]) -> None:
        for field, key, group, optional in self._FACTS:
            value = getattr(self, field)
            if isinstance(group, str):
                if value is not None or not optional:
                    groups[group][key] = value
            elif value is not None:
                value._write_to(groups)

    @classmethod
    def keys(cls) -> set[str]:
        """Return the names of all the facts, as they are stored."""
        return set(cls._KEYS)

    @classmethod
    def read(cls, facts: Facts) -> Self:
        values: dict[str, Any] = {}
        for field, key, group, optional in cls._FACTS:
            if isinstance(group, str):
                values[field] = facts.get(key)
            elif not optional or not group._KEYS.isdisjoint(facts):
                values[field] = group.read(facts)
        return cls(**values)


def _group_of(field: str, annotation: Any) -> "str | type[FactSet]":
    for mark in (*getattr(annotation, "__metadata__", ()), annotation, *get_args(annotation)):
        if mark in ("seen", "own", "theirs", "both", "marked") or (
            isinstance(mark, type) and issubclass(mark, FactSet)
        ):
            return cast("str | type[FactSet]", mark)
    raise TypeError(f"say who may learn {field}: Seen, Own, Theirs or Marked")


class TypedEvent(FactSet):
    """One kind of event. Its kind and the names of its facts are stored and exported, so they never change."""

    KIND: ClassVar[str]
    AUDIENCE: ClassVar[Audience]

    def __init_subclass__(cls, kind: str, audience: Audience = "table") -> None:
        super().__init_subclass__()
        cls.KIND, cls.AUDIENCE = kind, audience

    def about(
        self, unit: Who | None = None, target: Who | None = None, *, npc: bool = True, audience: Audience | None = None
    ) -> Event:
        return Event(self.KIND, unit, target, *self.by_visibility(npc=npc), audience or self.AUDIENCE)


F = TypeVar("F", bound=FactSet)
E = TypeVar("E", bound=TypedEvent)
