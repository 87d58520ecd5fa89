"""What a sheet loses to a file: the wear that it lowers and, if it replaces the sheet, all that it leaves out."""

from dataclasses import dataclass
from typing import Any

from bot.features.sheet_files.entries import standard_gear, untouched_counters
from rules.commands import Refit
from rules.forms import Form, Value
from rules.game import Game
from rules.names import fold
from rules.sheet import Sheet

Key = tuple[str, str]  # a kind of gear and its folded name; the sheet itself has no name here


@dataclass(frozen=True)
class Loss:
    """One blank of the sheet or of a piece of its gear; or, with no blank, that whole piece."""

    form: Form  # as it was
    blank: str = ""
    was: Value = None


def _key(form: Form) -> Key:
    return form.KIND, "" if isinstance(form, Sheet) else fold(form.name)


def _forms(sheet: Sheet) -> dict[Key, Form]:
    return {_key(form): form for form in (sheet, *sheet.gear)}


def _without_wear(sheet: Sheet, form: Form) -> Form:
    """Return the sheet or gear as new. Wear is whatever a cure or a repair would change, in any game."""
    if form is not sheet:
        return sheet.repaired(form.name, None).piece(form.name)
    for name in set(sheet.repairs()) - {piece.name for piece in sheet.gear}:
        sheet = sheet.repaired(name, None)
    return sheet.healed(sheet.hp_lost)


def _less_worn(was: Value, written: Value, new: Value) -> bool:
    if isinstance(was, int | float) and isinstance(written, int | float) and isinstance(new, int | float):
        return abs(written - new) < abs(was - new)
    return False


def lost(game: Game[Any], was: Sheet, sheet: Sheet, command: Refit) -> list[Loss]:
    """Return what `was` loses when `command`, which has only the blanks that the file states, makes `sheet` of it."""
    issued, after, parts = standard_gear(game, sheet) if command.do == "replace" else [], _forms(sheet), command.parts
    stated = {(p.kind, fold(str(p.values["name"]))): p.values for p in parts[1:]} | {_key(sheet): parts[0].values}
    losses = []
    for key, form in _forms(was).items():
        if key not in after:
            losses.append(Loss(form))
        elif (written := after[key].part(was.all_custom).values) != (old := form.part(was.all_custom).values):
            # Every new sheet gets the standard gear, so its figures are not the file's word.
            said, mended = (
                () if after[key] in issued else stated.get(key, ()),
                _without_wear(was, form).part(was.all_custom).values,
            )
            losses += [
                Loss(form, name, old[name])
                for name in old
                if written[name] != old[name]
                and name not in untouched_counters(form)
                and (name not in said or _less_worn(old[name], written[name], mended[name]))
            ]
    return losses
