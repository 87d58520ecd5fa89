"""The gear that a game gives every sheet. It follows the game's file, and only its wear is the sheet's own."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from rules.forms import Form
from rules.gear import Item, Weapon
from rules.names import fold


def _worn_like(piece: Weapon | Item, held: Form | None) -> Weapon | Item:
    if isinstance(piece, Weapon) and isinstance(held, Weapon):
        return replace(piece, used=held.used, broken=held.broken)
    return replace(piece, used=held.used) if isinstance(held, Item) else piece


def unchanged(given: Sequence[Weapon | Item], gear: Sequence[Form]) -> tuple[str, ...]:
    """Return the names of the game's pieces that are among the gear, but for their wear."""
    held = {piece.name: piece for piece in gear}
    return tuple(piece.name for piece in given if _worn_like(piece, held.get(piece.name)) == held.get(piece.name))


def racks(given: Sequence[Weapon | Item], gear: Sequence[Form], issued: Collection[str]) -> dict[str, Any]:
    """Return a sheet's `weapons`, `items` and `issued` with the game's pieces. Its own of the same name wins."""
    own = [piece for piece in gear if piece.name not in issued]
    worn, taken = {piece.name: piece for piece in gear if piece.name in issued}, {fold(piece.name) for piece in own}
    fresh = [_worn_like(piece, worn.get(piece.name)) for piece in given if fold(piece.name) not in taken]
    return {
        # The last weapon is the usual one, and the game's first is meant to be.
        "weapons": tuple(piece for piece in (*reversed(fresh), *own) if isinstance(piece, Weapon)),
        "items": tuple(piece for piece in (*fresh, *own) if isinstance(piece, Item)),
        "issued": tuple(piece.name for piece in fresh),
    }
