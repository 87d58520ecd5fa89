"""Edits to a sheet, whether it is in a fight or not."""

import re
from dataclasses import asdict, replace
from decimal import Decimal
from functools import reduce

from rules import health, roster
from rules.commands import Refit
from rules.encounter import U
from rules.event_types import Deleted, Edited, Retouched
from rules.forms import Blank, Form, Part, Value
from rules.game import Play
from rules.names import Gone, fold, retired
from rules.refusals import IsDead, IsDying, NoHpLeft, SheetInFight, WrongKind
from rules.requests import changes
from rules.sheet import COUNTER, Sheet
from rules.switches import SHEETS

_SIGNED = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")
_CONSTANT = re.compile(r"(?:^|[+-]) ?[0-9]+$")


def is_relative(blank: Blank, value: Value) -> bool:
    """Return whether the value is relative, like +2. It stays text until the edit, to count from what stands then."""
    if not isinstance(value, str):
        return False
    if blank.type == "dice":
        return value.startswith(("+", "-"))
    return blank.type in ("whole", "decimal") and blank.takes_changes and bool(_SIGNED.fullmatch(value))


def _changed(old: Value, change: str) -> Value:
    if old is None:
        return change  # there is nothing to count from, and the blank will refuse it
    if not isinstance(old, str):
        total = Decimal(str(old)) + Decimal(change)
        return int(total) if total == int(total) else float(total)
    if change[1:].isdecimal() and (constant := _CONSTANT.search(old)):
        old, number = old[: constant.start()].strip(), int(constant[0].replace(" ", "")) + int(change)
        change = f"{number:+}" if number or not old else ""
    return (old + change).removeprefix("+")


def edited_form(sheet: Sheet, command: Refit) -> Form:
    """Return the sheet or the piece of gear that a `set` or an `amend` writes on."""
    return sheet.piece(str(command.parts[0].values["name"])) if command.do == "amend" else sheet


def with_absolute_values(sheet: Sheet, command: Refit) -> Refit:
    """Return the command with each relative value turned into the figure that it gives on this sheet."""
    if command.do not in ("set", "amend"):
        return command
    form, (first, *rest) = edited_form(sheet, command), command.parts
    held = form.part(sheet.all_custom).values
    values = {
        name: _changed(held[name], str(value)) if is_relative(form.blank(name, sheet.all_custom), value) else value
        for name, value in first.values.items()
    }
    return replace(command, parts=(Part(first.kind, values), *rest))


def _with_piece(sheet: Sheet, part: Part) -> Sheet:
    """Return the sheet with the piece of that name amended, or added if there is none."""
    form, name = sheet.gear_form(part.kind), fold(str(part.values["name"]))
    held = next((piece for piece in sheet.gear if type(piece) is form and fold(piece.name) == name), None)
    return sheet.with_gear(sheet.written(form, part.values, held))


def _with_new_piece(sheet: Sheet, part: Part) -> Sheet:
    return sheet.with_gear(sheet.written(sheet.gear_form(part.kind), part.values))


def refit(sheet: Sheet, command: Refit) -> Sheet:
    """Return the sheet as the command edits it. A dead one is refused, except for a change of owner."""
    if command.do == "owner":
        same = command.owner == sheet.owner
        return sheet if same else replace(sheet, owner=command.owner, unique=command.owner is None)
    if sheet.death:
        raise IsDead(unit=sheet.name)
    return _edited(sheet, command).after_an_edit()


def _edited(sheet: Sheet, command: Refit) -> Sheet:
    part, *gear = with_absolute_values(sheet, command).parts
    match command.do:
        case "set":
            return reduce(_with_piece, gear, sheet.amended(part.values))
        case "add":
            return _with_new_piece(sheet, part)
        case "amend":
            return sheet.with_gear(sheet.piece(str(part.values["name"])).amended(part.values, sheet.all_custom))
        case "drop" if part.kind == COUNTER:
            kept = {name: left for name, left in sheet.added_counters.items() if name != part.values["name"]}
            return replace(sheet, added_counters=kept)
        case "drop":
            return sheet.without(str(part.values["name"]))
    if part.kind != sheet.KIND:
        raise WrongKind(name=sheet.name, kind=sheet.KIND)
    bare = replace(sheet.renewed(part.values).with_its_own_gear(), added_counters=sheet.added_counters)
    return replace(
        reduce(_with_new_piece, gear, bare),
        owner=sheet.owner,
        notes=sheet.notes,
        crew=sheet.crew,
        fought=sheet.fought,
        approved=sheet.approved,
        was_hurt=sheet.was_hurt,
        last_weapon=sheet.last_weapon,
        wounded_at=sheet.wounded_at,
        treated=sheet.treated,
        resting_since=sheet.resting_since,
    )


def refit_units(play: Play[U], command: Refit) -> None:
    for target in command.targets:
        if command.do == "delete":
            _delete(play, play[target])
        else:
            refit_unit(play, play[target], command)


def refit_unit(play: Play[U], unit: U, *commands: Refit) -> None:
    """Make the edits in order, as one change. That of a template or of an owner comes alone."""
    if unit.status == "dying":
        raise IsDying(unit=unit.name)
    before, sheet, command, told = unit, unit.sheet, commands[-1], []
    for each in commands:
        sheet, written = refit(sheet, each), with_absolute_values(sheet, each).parts
        told.append(Edited(do=each.do, parts=[asdict(part) for part in written], owner=each.owner))
    if unit.npc and not sheet.vouched_for and SHEETS.of(play.settings) == "approved":  # a GM made it
        sheet = replace(sheet, approved=True)
    if play.state.phase != "camp" and sheet.lasting != unit.sheet.lasting:
        raise SheetInFight(name=unit.name)
    if sheet.status == "dying" and not sheet.lasting and play.state.phase == "camp":
        raise NoHpLeft(name=sheet.name)
    if sheet.hp < unit.sheet.hp and sheet.hp_lost and play.context.actor != sheet.owner:
        sheet = sheet.marked_as_hurt()
    gear = ([Gone.of(piece.name) for piece in each.gear] for each in (unit.sheet, sheet))
    sheet, was = replace(sheet, gone=retired(unit.sheet.gone, *gear)), unit.sheet.name
    if command.template and was != command.template:  # this copy has a name of its own
        sheet = replace(sheet, name=was)
    renamed = sheet.name != was
    unit = replace(unit, sheet=sheet, dropped=tuple(w.name for w in sheet.weapons if w.name in unit.dropped))
    if command.do == "owner" and unit.controller != sheet.owner:
        unit = roster.hand_over(unit, sheet.owner)
    unit = play.put(unit.within_sheet())
    if unit.hidden and not unit.npc:
        unit = play.put(replace(unit, hidden=False)) if play.state.phase == "camp" else roster.reveal(play, unit)
    if renamed:
        unit = roster.rename(play, unit, was, keep_number=bool(command.template))
    for edited in told:
        play.tell(edited, unit)
    own = play.state.phase == "lobby" and not unit.npc and play.context.actor == sheet.owner
    if own and command.do != "owner" and not changes.only_portrait_differs(before, sheet):
        play.tell(Retouched(changes=list(changes.differences(before, unit, unit))), unit)
    health.reassess(play, unit)


def _delete(play: Play[U], unit: U) -> None:
    if play.state.phase != "camp":
        raise SheetInFight(name=unit.name)
    play.tell(Deleted(), unit)
    roster.dismiss(play, unit)
    play.released[unit.id] = None
