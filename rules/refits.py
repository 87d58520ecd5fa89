"""Edits to a sheet, whether it is in a fight or not."""

from dataclasses import asdict, replace

from rules import health, roster
from rules.commands import Refit
from rules.encounter import U
from rules.event_types import Deleted, Edited
from rules.game import Play
from rules.refusals import IsDead, IsDying, NoHpLeft, SheetInFight, WrongKind
from rules.sheet import Sheet


def refit(sheet: Sheet, command: Refit) -> Sheet:
    if command.do == "owner":
        return replace(sheet, owner=command.owner, unique=command.owner is None)
    if sheet.death:
        raise IsDead(unit=sheet.name)
    part = command.parts[0]
    match command.do:
        case "set":
            return sheet.amended(part.values)
        case "add":
            return sheet.fitted(sheet.gear_form(part.kind).filled(part.values))
        case "amend":
            return sheet.fitted(sheet.piece(str(part.values["name"])).amended(part.values))
        case "drop":
            return sheet.without(str(part.values["name"]))
    if part.kind != sheet.KIND:
        raise WrongKind(name=sheet.name, kind=sheet.KIND)
    return replace(
        type(sheet).assembled(command.parts),
        owner=sheet.owner,
        fought=sheet.fought,
        last_weapon=sheet.last_weapon,
        wounded_at=sheet.wounded_at,
        resting_since=sheet.resting_since,
    )


def refit_units(play: Play[U], command: Refit) -> None:
    for target in command.targets:
        unit = play[target]
        if command.do == "delete":
            _delete(play, unit)
            continue
        if unit.status == "dying":
            raise IsDying(unit=unit.name)
        sheet = refit(unit.sheet, command)
        if play.state.phase != "camp" and sheet.lasting != unit.sheet.lasting:
            raise SheetInFight(name=unit.name)
        if sheet.status == "dying" and not sheet.lasting and play.state.phase == "camp":
            raise NoHpLeft(name=sheet.name)
        was = unit.sheet.name
        if command.template and was != command.template:  # this copy has a name of its own
            sheet = replace(sheet, name=was)
        renamed = sheet.name != was
        unit = replace(unit, sheet=sheet, dropped=tuple(w.name for w in sheet.weapons if w.name in unit.dropped))
        if command.do == "owner":
            unit = replace(unit, controller=sheet.owner)
        unit = play.put(play.game.when_edited(unit))
        if unit.hidden and not unit.npc:
            unit = play.put(replace(unit, hidden=False)) if play.state.phase == "camp" else roster.reveal(play, unit)
        if renamed:
            unit = roster.rename(play, unit, was, keep_number=bool(command.template))
        play.tell(Edited(do=command.do, parts=[asdict(part) for part in command.parts], owner=command.owner), unit)
        health.reassess(play, unit)


def _delete(play: Play[U], unit: U) -> None:
    if play.state.phase != "camp":
        raise SheetInFight(name=unit.name)
    play.tell(Deleted(), unit)
    roster.dismiss(play, unit)
    play.released[unit.id] = None
