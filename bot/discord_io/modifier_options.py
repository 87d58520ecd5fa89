"""The options that a modification and a condition share."""

from collections.abc import Mapping
from typing import TypedDict

from bot.core import suggestions
from bot.discord_io.cog import FROM_GAMES, Option, numbers
from rules.forms import Value


class ModifierOptions(TypedDict, total=False):
    attack: int | None
    ac: int | None
    damage: int | None
    critical: int | None
    actions: int | None
    only: str | None
    resist: str | None
    weak: str | None
    immune: str | None
    stops: str | None
    hurts: str | None
    type: str | None
    heals: str | None


MODIFIERS = {
    "attack": numbers("Added to its attack rolls"),
    "ac": numbers("Added to its AC"),
    "damage": numbers("Added to its damage, before multipliers"),
    "critical": FROM_GAMES,
    "actions": FROM_GAMES,
    "only": numbers(Option("Only with this weapon or type of damage", suggestions.types)),
    "resist": numbers(Option("Types of damage that it halves", suggestions.types, several=True)),
    "weak": numbers(Option("Types of damage that it doubles", suggestions.types, several=True)),
    "immune": numbers(Option("Types of damage that it ignores", suggestions.types, several=True)),
    "stops": numbers(Option("What it prevents", choices={"move": "move", "attack": "attack", "all": "everything"})),
    "hurts": numbers("Damage at the end of each turn"),
    "type": numbers(Option("The type of that damage", suggestions.types)),
    "heals": numbers("HP regained at the end of each turn"),
}


def given_fields(options: Mapping[str, object]) -> dict[str, Value]:
    """Return the options that were given, by the names of their fields."""
    return {name.replace("_", "-"): value for name, value in options.items() if isinstance(value, int | str)}
