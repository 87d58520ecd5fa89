"""Building the `Refit` that each `/sheet` command asks for. `service.edit` supplies the targets."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from bot.core import definitions
from bot.core.matching import pick_word
from bot.core.refusals import NoChange
from bot.features.sheets.messages import NoFigure, NotAMember
from bot.storage.records import Campaign
from bot.text import terms, values
from bot.text.post import Post
from bot.text.refusals import Refused, explain
from bot.text.translator import N_, Translator
from rules.commands import Refit
from rules.forms import CustomFields, Form, Part, Value
from rules.gear import Item, Weapon
from rules.names import fold, same
from rules.refusal import Refusal
from rules.refusals import NoSuchField
from rules.roster.refits import is_relative
from rules.sheet import COUNTER, Sheet

OWNER = "owner"


class NotForAll(Refused):
    """The refusal of a list, raised from that of one of its sheets."""

    WORDS = N_("Nothing was done, because of {name}.")
    name: str

    def with_details(self, t: Translator, post: Post) -> Post:
        assert isinstance(self.__cause__, Refusal)
        return replace(post, text=f"{post.text} {explain(t, self.__cause__)}")


def add(t: Translator, sheet: Sheet, kind: str, typed: Mapping[str, Value]) -> Refit:
    return Refit(
        targets=(), do="add", parts=(Part(kind, values.read(t, sheet.gear_form(kind), typed, sheet.all_custom)),)
    )


def with_known_condition(t: Translator, campaign: Campaign, command: Refit) -> Refit:
    part = command.parts[0] if command.parts else None
    if not (part and part.kind in (Weapon.KIND, Item.KIND) and (typed := part.values.get("condition"))):
        return command
    condition = definitions.for_gear(t, campaign, str(typed))
    return replace(command, parts=(Part(part.kind, part.values | {"condition": condition}),))


def _piece(t: Translator, sheet: Sheet, typed: str) -> Form:
    return sheet.piece(pick_word(t, typed, (piece.name for piece in sheet.gear), t.words.gear, sheet.gone))


def editable(t: Translator, sheet: Sheet, gear: str | None) -> tuple[Form, list[str]]:
    """Return the piece of gear named, else the sheet itself, with the names of its fields."""
    form = _piece(t, sheet, gear) if gear else sheet
    return form, [blank.name for blank in form.blanks(sheet.all_custom)] + ([] if gear else [OWNER])


def drop(t: Translator, sheet: Sheet, typed: str) -> Refit:
    if (counters := same(typed, sheet.added_counters)) and not same(typed, (piece.name for piece in sheet.gear)):
        return Refit(targets=(), do="drop", parts=(Part(COUNTER, {"name": counters[0]}),))
    piece = _piece(t, sheet, typed)
    return Refit(targets=(), do="drop", parts=(Part(piece.KIND, {"name": piece.name}),))


def change(t: Translator, sheet: Sheet, gear: str | None, field: str, typed: str) -> Refit:
    """Return the command, with no targets yet, that sets a field of the sheet or of its `gear` to `typed`."""
    form, names = editable(t, sheet, gear)
    try:
        name = pick_word(t, field, names, terms.fields_of(t, form.KIND))
    except Refusal:
        raise NoSuchField(field=field, choices=names) from None
    if name == OWNER:
        if (owner := _owner(typed)) == sheet.owner:
            raise NoChange()
        return Refit(targets=(), do="owner", owner=owner)
    value = _value(t, form, name, typed, sheet.all_custom)
    if not gear:
        return Refit(targets=(), do="set", parts=(Part(form.KIND, {name: value}),))
    if name == "name":
        raise NoSuchField(field=name, choices=names[1:])
    given = (
        {name: value} if is_relative(form.blank(name, sheet.all_custom), value) else values.with_type(t, {name: value})
    )
    return Refit(targets=(), do="amend", parts=(Part(form.KIND, {"name": form.name} | given),))


def _value(t: Translator, form: Form, name: str, typed: str, custom: CustomFields) -> Value:
    """Return the typed value. A change keeps its sign, for the rules to apply to the figure that they find."""
    blank, signed = form.blank(name, custom), re.fullmatch(r"([-+−–])\s*(\S.*)", typed.strip())
    if not signed or blank.type not in ("whole", "decimal", "dice"):
        return values.value(t, blank, typed.removeprefix("=") if blank.type == "whole" else typed)  # `=-1` sets it
    text = ("+" if signed[1] == "+" else "-") + signed[2]
    value = values.value(t, blank, text)
    change = value if isinstance(value, str) else f"{Decimal(str(value)):+f}"
    if not is_relative(blank, change):
        return value
    if form.part(custom).values[name] is None:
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
