"""What happened, as it is stored: facts filed under who may learn them. `rules.facts` gives them types."""

from dataclasses import dataclass, field
from typing import Any, Literal

Facts = dict[str, Any]  # JSON values
BOTH = "both"  # among a unit's own facts, those that also take its target's numbers to read
Audience = Literal["table", "side", "controller", "gm"]


@dataclass(frozen=True)
class Who:
    """A unit as it stood when the event happened, so that a later reveal does not open its past."""

    id: int
    name: str
    side: str
    hidden: bool = False
    players: tuple[int, ...] = ()


@dataclass(frozen=True)
class Event:
    kind: str
    unit: Who | None = None
    target: Who | None = None
    seen: Facts = field(default_factory=dict)  # by the whole audience
    own: Facts = field(default_factory=dict)  # by those who may see the unit's numbers
    theirs: Facts = field(default_factory=dict)  # by those who may see the target's numbers
    audience: Audience = "table"
