"""The words that a game brings. Each table maps the rules' own word to a message, translated where it is shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

Terms = Mapping[str, str]


class Explained(Protocol):
    """The part of a setting that puts its values into words. `t` is a translator."""

    @property
    def is_routine(self) -> bool: ...

    def shown(self, t: Any, stored: str) -> str: ...

    def meaning(self, t: Any, stored: str) -> str: ...


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    games: Terms = field(default_factory=dict)
    kinds: Terms = field(default_factory=dict)  # of sheet and of gear
    machines: Terms = field(default_factory=dict)  # kinds that are damaged rather than hurt, and what a dead one is
    survivors: Terms = field(default_factory=dict)  # by kind, what is said of whoever got out of a dead one
    fields: Terms = field(default_factory=dict)  # their blanks
    choices: Terms = field(default_factory=dict)  # what a blank of type `choice` can hold
    gear: Terms = field(default_factory=dict)  # that the rules name themselves
    parts: Terms = field(default_factory=dict)  # that can be aimed at, crewed or repaired
    conditions: Terms = field(default_factory=dict)
    wounds: Terms = field(default_factory=dict)
    care: Terms = field(default_factory=dict)
    requests: Terms = field(default_factory=dict)  # kinds of request and of note
    counters: Terms = field(default_factory=dict)  # the icon of each that is shown beside HP
    abilities: Terms = field(default_factory=dict)  # what a custom field makes an item do, with its `{amount}`
    multipliers: Terms = field(default_factory=dict)  # the sign before each custom field that scales damage
    facts: Mapping[str, Terms] = field(default_factory=dict)  # for a fact of that name, the words of its values
    settings: Mapping[str, Explained] = field(default_factory=dict)
    refusals: Terms = field(default_factory=dict)  # by code

    def __or__(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(**{name: {**table, **getattr(other, name)} for name, table in vars(self).items()})
