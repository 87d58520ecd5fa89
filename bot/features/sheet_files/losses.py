"""What a sheet loses when a file replaces it: all that the file leaves out, and the wear that it lowers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.forms import Form, Part, Value
from rules.game import Game
from rules.names import fold
from rules.sheet import Sheet

Key = tuple[str, str]  # a kind of gear and its folded name; the sheet itself has no name here


@dataclass(frozen=True)
class Loss:
    """One blank of the sheet or of a piece of its gear; or, with no blank, that whole piece."""

    form: Form  # as it was
    blank: str = ""
    written: Value = None  # in its place

    @property
    def was(self) -> Value:
        return self.form.part().values[self.blank]


def _key(form: Form) -> Key:
    return form.KIND, "" if isinstance(form, Sheet) else fold(form.name)


def _forms(sheet: Sheet) -> dict[Key, Form]:
    return {_key(form): form for form in (sheet, *sheet.gear)}


def _mended(sheet: Sheet, form: Form) -> Form:
    """As new. Wear is whatever a cure or a repair would change, in any game."""
    if form is not sheet:
        return sheet.repaired(form.name, None).piece(form.name)
    for name in set(sheet.repairs()) - {piece.name for piece in sheet.gear}:
        sheet = sheet.repaired(name, None)
    return sheet.healed(sheet.hp_lost)


def _less_worn(was: Value, written: Value, new: Value) -> bool:
    if isinstance(was, int | float) and isinstance(written, int | float) and isinstance(new, int | float):
        return abs(written - new) < abs(was - new)
    return False


def lost(game: Game[Any], was: Sheet, parts: Sequence[Part]) -> list[Loss]:
    """`parts` are the file's, with only the blanks that it states."""
    sheet = type(was).assembled(parts)
    bare: dict[str, Any] = dict.fromkeys(sheet.RACKS.values(), ())
    issued, after = game.equip(replace(sheet, **bare)).gear, _forms(sheet)
    stated = {(p.kind, fold(str(p.values["name"]))): p.values for p in parts[1:]} | {_key(sheet): parts[0].values}
    losses = []
    for key, form in _forms(was).items():
        if key not in after:
            losses.append(Loss(form))
        elif (written := after[key].part().values) != (old := form.part().values):
            # Every new sheet gets the standard gear, so its figures are not the file's word.
            said, mended = () if after[key] in issued else stated[key], _mended(was, form).part().values
            losses += [
                Loss(form, name, written[name])
                for name in old
                if written[name] != old[name]
                and (name not in said or _less_worn(old[name], written[name], mended[name]))
            ]
    return losses


def restored(sheet: Sheet, was: Sheet, losses: Sequence[Loss]) -> tuple[Sheet, list[Loss]]:
    """With the losses put back, and those that cannot be because the sheet has changed there since."""
    late, carried = [], len(sheet.gear)
    for loss in losses:
        held = _forms(sheet).get(_key(loss.form))
        if not loss.blank:
            sheet = sheet if held else sheet.fitted(loss.form)
        elif held and held.part().values[loss.blank] == loss.written:
            change = {loss.blank: loss.was}
            sheet = sheet.amended(change) if held is sheet else sheet.fitted(held.amended(change))
        elif not held or held.part().values[loss.blank] != loss.was:
            late.append(loss)
    if len(sheet.gear) > carried:  # the order of weapons decides which one `/attack` uses
        rank = {key: at for at, key in enumerate(_forms(was))}
        racks: dict[str, Any] = {
            rack: tuple(sorted(getattr(sheet, rack), key=lambda piece: rank.get(_key(piece), len(rank))))
            for rack in sheet.RACKS.values()
        }
        sheet = replace(sheet, **racks)
    return sheet, late


def without(parts: Sequence[Part], losses: Sequence[Loss]) -> tuple[Part, ...]:
    """The file's parts, silent wherever they would cause a loss."""
    spared = {(_key(loss.form), loss.blank) for loss in losses if loss.blank != "name"}
    keys = [(parts[0].kind, ""), *((part.kind, fold(str(part.values["name"]))) for part in parts[1:])]
    return tuple(
        Part(part.kind, {name: value for name, value in part.values.items() if (key, name) not in spared})
        for key, part in zip(keys, parts, strict=True)
    )
