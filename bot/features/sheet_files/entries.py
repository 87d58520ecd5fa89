"""A sheet as a file gives it, and the command that writes it into the campaign."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

from bot.features.sheet_files.drafts import Draft
from rules.commands import Refit
from rules.forms import CustomFields, Form, Part, Value
from rules.game import Game
from rules.names import fold
from rules.sheet import Sheet


@dataclass(frozen=True)
class Identity:
    """Which sheet a draft is about."""

    name: str
    owner: int | None
    owned: bool  # the file says whose it is


@dataclass(frozen=True)
class Entry:
    sheet: Sheet
    draft: Draft
    base: Sheet | None  # the campaign's sheet that the file was written over; None if it gives a whole one

    def refit(self, number: int, sheet: Sheet) -> Refit:
        """Return the command that turns the campaign's sheet into `sheet`."""
        if self.base:
            return Refit(targets=(number,), do="set", parts=_differences(self.base, sheet))
        # Without the defaults that the file did not state, so that the step records what it was silent about.
        stated = {fold(piece.cells["name"].text): piece.cells for piece in self.draft.gear if "name" in piece.cells}
        gear = (given(piece, sheet.all_custom, stated.get(fold(piece.name), ())) for piece in sheet.gear)
        return Refit(targets=(number,), do="replace", parts=(given(sheet, sheet.all_custom, self.draft.cells), *gear))


def _differences(old: Sheet, new: Sheet) -> tuple[Part, ...]:
    """Return only what changes, so that a request which waits takes back nothing that happens meanwhile."""

    def changed(before: Form, after: Form) -> dict[str, Value]:
        was = before.part(new.all_custom).values
        return {name: value for name, value in after.part(new.all_custom).values.items() if value != was[name]}

    held, parts = {piece.name: piece for piece in old.gear}, [Part(new.KIND, changed(old, new))]
    for piece in new.gear:
        if piece.name not in held:
            parts.append(given(piece, new.all_custom))
        elif piece != held[piece.name]:
            parts.append(Part(piece.KIND, {"name": piece.name} | changed(held[piece.name], piece)))
    return tuple(parts)


def given(form: Form, custom: CustomFields, stated: Container[str] = ()) -> Part:
    """Return the form's blanks that are stated, or not at their default."""
    usual = form.defaults(custom)
    return Part(form.KIND, {n: v for n, v in form.part(custom).values.items() if n in stated or v != usual[n]})


def standard_gear(game: Game[Any], sheet: Sheet) -> list[Form]:
    """Return the gear that the game would give this sheet if it were new."""
    bare: dict[str, Any] = dict.fromkeys(sheet.RACKS.values(), ())
    return game.equip(replace(sheet, **bare)).gear
