"""A sheet as a file gives it, and the command that writes it into the campaign."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

from bot.features.sheet_files.drafts import Draft
from bot.features.sheet_files.extras import Extras
from bot.features.sheet_files.rulesets import field_of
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
    extras: Extras

    def refit(self, number: int, sheet: Sheet) -> Refit:
        """Return the command that turns the campaign's sheet into `sheet`."""
        if self.base:
            return Refit(targets=(number,), do="set", parts=_differences(self.base, sheet))
        # Without the defaults that the file did not state, so that the step records what it was silent about.
        stated = {fold(piece.cells["name"].text): piece.cells for piece in self.draft.gear if "name" in piece.cells}
        listed = (piece for piece in sheet.gear if piece not in gear_of_the_game(sheet))
        gear = (given(piece, sheet.all_custom, stated.get(fold(piece.name), ())) for piece in listed)
        own = {blank.name for blank in sheet.blanks(sheet.all_custom) if field_of(blank) in self.draft.cells}
        return Refit(targets=(number,), do="replace", parts=(given(sheet, sheet.all_custom, own), *gear))


def _differences(old: Sheet, new: Sheet) -> tuple[Part, ...]:
    """Return only what changes, so that a request which waits takes back nothing that happens meanwhile."""

    def changed(before: Form, after: Form) -> dict[str, Value]:
        was = before.part(new.all_custom).values
        return {name: value for name, value in after.part(new.all_custom).values.items() if value != was[name]}

    # A counter that only follows its maximum has not been written.
    own, levels = changed(old, new), new.part().values
    for name, key in counters(new).items():
        own.pop(name, None)
        own |= {name: levels[name]} if old.custom.get(key) != new.custom.get(key) else {}
    held, parts = {piece.name: piece for piece in old.gear}, [Part(new.KIND, own)]
    for piece in new.gear:
        if piece.name not in held:
            parts.append(given(piece, new.all_custom))
        elif piece != held[piece.name]:
            parts.append(Part(piece.KIND, {"name": piece.name} | changed(held[piece.name], piece)))
    return tuple(parts)


def given(form: Form, custom: CustomFields, stated: Container[str] = ()) -> Part:
    """Return the form's blanks that are stated, or not at their default."""
    usual, values = form.defaults(custom), form.part(custom).values
    usual |= {name: values[name] for name in untouched_counters(form)}
    return Part(form.KIND, {name: value for name, value in values.items() if name in stated or value != usual[name]})


def counters(form: Form) -> dict[str, str]:
    """Return the identifiers of a sheet's counters, by the names of their blanks."""
    file = form.game_file if isinstance(form, Sheet) else None
    return {counter.name: key for key, counter in file.counters.items()} if file else {}


def untouched_counters(form: Form) -> list[str]:
    """Return the names of a sheet's counters that stand where its game puts them."""
    return [name for name, key in counters(form).items() if key not in form.custom]


def gear_of_the_game(sheet: Sheet) -> list[Form]:
    """Return the gear that its game's file gives this sheet, with no wear."""
    return [piece for piece in sheet.game_file.gear if type(piece) in sheet.RACKS] if sheet.game_file else []


def standard_gear(game: Game[Any], sheet: Sheet) -> list[Form]:
    """Return the gear that the game would give this sheet if it were new, beside that of its file."""
    bare: dict[str, Any] = dict.fromkeys(sheet.RACKS.values(), ())
    return game.equip(replace(sheet, **bare)).gear
