"""What makes a fight a duel, and the challenge that waits in a camp before it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.commands import Orders
from rules.events import Who
from rules.switches import DECLARED_ROUNDS, INITIATIVE_ROUNDS

TIME_ALLOWED = 3 * 86400  # seconds, for a challenge, and for a move where the campaign has no deadline


@dataclass(frozen=True)
class Duel:
    hurt: dict[int, int] = field(default_factory=dict)  # by unit, the HP that it already lacked when it came
    relenting: dict[int, int] = field(default_factory=dict)  # by unit, the round in which it offered to stop
    turned_away: tuple[int, ...] = ()  # players who asked to join


@dataclass(frozen=True, kw_only=True)
class Challenge:
    id: int
    by: Who
    to: Who
    orders: Orders  # the challenger's first move
    sheets: int  # a checksum of both, as they were shown


@dataclass(frozen=True)
class Truce:
    """A time in which one player cannot challenge another again or, if they `may_ask`, cannot attack unasked."""

    by: int
    to: int
    until: int
    may_ask: bool = False


def settings_for(settings: Mapping[str, str]) -> dict[str, str]:
    """Return the settings with those that would wait for a GM replaced."""
    automatic = dict.fromkeys((DECLARED_ROUNDS.name, INITIATIVE_ROUNDS.name), "auto")
    return {name: value for name, value in settings.items() if value != "ask-gm"} | automatic
