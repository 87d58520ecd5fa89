"""What `/sheet` commands ask of a sheet. `sheets.edit` supplies the targets."""

import re
from collections.abc import Mapping
from decimal import Decimal

from bot.core.matching import pick_word
from bot.core.refusals import NoChange
from bot.features.sheets.messages import NoFigure, NotAMember
from bot.text import values
from bot.text.translator import Translator
from rules.commands import Refit
from rules.forms import Form, Part, Value
from rules.names import fold
from rules.refits import is_change
from rules.refusal import Refusal
from rules.refusals import NoSuchField
from rules.sheet import Sheet

OWNER = "owner"


def add(t: Translator, sheet: Sheet, kind: str, typed: Mapping[str, Value]) -> Refit:
    form = sheet.gear_form(kind)
    given = {name: value for name, value in typed.items() if value not in (None, "")}
    parsed = {name: values.value(t, form.blank(name), v) if isinstance(v, str) else v for name, v in given.items()}
    return Refit(targets=(), do="add", parts=(Part(kind, parsed),))


def drop(t: Translator, sheet: Sheet, typed: str) -> Refit:
    piece = sheet.piece(pick_word(t, typed, (piece.name for piece in sheet.gear), t.words.gear, sheet.gone))
    return Refit(targets=(), do="drop", parts=(Part(piece.KIND, {"name": piece.name}),))


def change(t: Translator, sheet: Sheet, gear: str | None, field: str, typed: str) -> Refit:
    form = (
        sheet.piece(pick_word(t, gear, (piece.name for piece in sheet.gear), t.words.gear, sheet.gone))
        if gear
        else sheet
    )
    names = [blank.name for blank in form.BLANKS] + ([] if gear else [OWNER])
    try:
        name = pick_word(t, field, names, t.words.fields)
    except Refusal:
        raise NoSuchField(field=field, choices=names) from None
    if name == OWNER:
        if (owner := _owner(typed)) == sheet.owner:
            raise NoChange()
        return Refit(targets=(), do="owner", owner=owner)
    value = _value(t, form, name, typed)
    if not gear:
        return Refit(targets=(), do="set", parts=(Part(form.KIND, {name: value}),))
    if name == "name":
        raise NoSuchField(field=name, choices=names[1:])
    return Refit(targets=(), do="amend", parts=(Part(form.KIND, {"name": form.name, name: value}),))


def _value(t: Translator, form: Form, name: str, typed: str) -> Value:
    """A change keeps its sign, for the rules to apply to the figure that they find."""
    blank, signed = form.blank(name), re.fullmatch(r"([-+−–])\s*(\S.*)", typed.strip())
    if not signed or blank.type not in ("whole", "decimal", "dice"):
        return values.value(t, blank, typed)
    text = ("+" if signed[1] == "+" else "-") + signed[2]
    value = values.value(t, blank, text)
    change = value if isinstance(value, str) else f"{Decimal(str(value)):+f}"
    if not is_change(blank, change):
        return value
    if form.part().values[name] is None:
        raise NoFigure(field=name)
    return change


def _owner(typed: str) -> int | None:
    if fold(typed) in ("npc", "pnj", "pdm", "gm", "mj", "mestre"):
        return None
    match = re.fullmatch(r"<@!?([1-9][0-9]{14,18})>|([1-9][0-9]{14,18})", typed.strip())
    if match and (user := int(match[1] or match[2])) < 1 << 63:
        return user
    raise NotAMember()


def delete(_: Sheet) -> Refit:
    return Refit(targets=(), do="delete")
