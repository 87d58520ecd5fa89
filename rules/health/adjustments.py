"""Damage, healing and repairs by a GM's word, in a fight or between two."""

from collections.abc import Callable
from dataclasses import replace

from rules import health, limits, refusals
from rules.commands import Adjustment, Damage, Heal, Repair
from rules.dice import Roll, parse_amount
from rules.dice.notation import as_label
from rules.encounter import U
from rules.event_types import Boosted, Care, Damaged, Healed, LeftOut, Repaired, Toughened
from rules.game import Play
from rules.gear import modifiers
from rules.names import tidy
from rules.refusal import Refusal
from rules.sheet import Sheet


def rolled_amount(play: Play[U], text: str) -> Roll:
    """Roll an amount, which is never below 0. Any words after the dice stay in the working."""
    roll, words = play.throw(formula := parse_amount(text)), as_label(formula.reason)
    return Roll(max(roll.total, 0), f"{roll.text} [{words}]" if words else roll.text)


def _eligible(play: Play[U], command: Adjustment, check: Callable[[U], object]) -> list[int]:
    """Return the living targets that pass the check, and tell of the others. Refuse the command if none does."""
    refused: dict[int, Refusal] = {}
    for unit in [play[target] for target in command.unique_targets]:
        try:
            health.require_alive(unit)
            check(unit)
        except Refusal as refusal:
            refused[unit.id] = refusal
    if refused and len(refused) == len(command.unique_targets):
        for alone, together in (
            (refusals.NothingToRepair, refusals.NoneToRepair),
            (refusals.NotHurt, refusals.NoneHurt),
        ):
            if len(refused) > 1 and all(isinstance(why, alone) for why in refused.values()):
                raise together(names=[play[target].name for target in refused])
        raise next(iter(refused.values()))
    for target, why in refused.items():
        play.tell(LeftOut(code=why.code, details=why.facts), play[target])
    return [target for target in command.unique_targets if target not in refused]


def damage(play: Play[U], command: Damage) -> None:
    command = replace(command, reason=tidy(command.reason, limits.NOTE), type=tidy(command.type, limits.NAME))
    targets = _eligible(play, command, health.require_alive)
    roll = rolled_amount(play, command.amount)
    for target in targets:
        deal(play, play[target], roll, command)


def deal(play: Play[U], unit: U, roll: Roll, command: Damage, condition: str | None = None) -> None:
    """Deal rolled damage to the unit, after its resistances and the game's defences. `condition` names the cause."""
    unit = play.put(replace(unit, sheet=unit.sheet.marked_as_hurt()))
    scale = modifiers.scale(unit.modifier_sources, command.type) if command.type else modifiers.Scale()
    scaled = roll.total * scale.percent // 100
    left, seen, own = play.game.guard(play, unit, scaled, command) if scale.percent else (0, {}, {})
    unit = play[unit.id]
    told = Damaged(
        damage=left,
        rolled=roll.total,
        dice=roll.text,
        reason=command.reason,
        type=command.type,
        permanent=command.permanent,
        scale=scale.told,
        scaled_by=scale.shares,
        condition=condition,
    )
    blow = play.tell(told, unit, seen=seen, own=own)
    if command.permanent and left:
        # The maximum falls and takes the HP with it; whatever it cannot take is an ordinary wound.
        lost = min(left, unit.sheet.max_hp - 1)
        unit = play.put(replace(unit, sheet=replace(unit.sheet, hp_change=unit.sheet.hp_change - lost)))
        if lost == left:
            unit = play.put(unit.noting_harm(play.state.round))
            health.report(play, unit, damage=lost)
            health.reassess(play, unit, blow)
        left -= lost
    if left:
        health.hurt(play, unit, left, blow)


def heal(play: Play[U], command: Heal) -> None:
    if command.temporary and command.permanent:
        raise refusals.EitherOption(first="temporary", second="permanent")
    if (command.temporary or command.permanent) and not command.amount:
        raise refusals.FieldRequired(field="amount")

    def check(unit: U) -> None:
        if command.care:
            unit.sheet.check_care(command.care)
        if command.treats and not unit.sheet.hp_lost:
            raise refusals.NotHurt(unit=unit.name)

    targets = _eligible(play, command, check)
    roll = rolled_amount(play, command.amount) if command.amount else None
    for target in targets:
        unit = play[target]
        amount = roll.total if roll else unit.sheet.hp_lost
        kind = Toughened if command.permanent else Boosted if command.temporary else Healed
        gained = min(amount, unit.sheet.hp_lost) if kind is Healed else amount
        implied = unit.sheet.care_needed if command.treats and not command.care else ""
        given = Care(care=command.care, amount=gained, dice=roll.text if roll else "", implied=implied or None)
        play.tell(kind(given=given), unit)
        if command.permanent:
            unit, amount = replace(unit, sheet=replace(unit.sheet, hp_change=unit.sheet.hp_change + amount)), 0
        if command.treats and unit.sheet.wound:
            unit = replace(unit, sheet=replace(unit.sheet, treated=True))
        health.restore(play, unit, amount, temporary=command.temporary)


def _part_for_an_amount(unit: U) -> str:
    """Return the part to repair: the one that holds the unit's HP if it is damaged, else the only one that is."""
    sheet = unit.sheet
    damaged = [name for name in sheet.repairs() if sheet.repaired(name, None) != sheet]
    found = [name for name in damaged if sheet.repaired(name, None).hp != sheet.hp] or damaged
    if len(found) != 1:
        raise refusals.RepairWhat(unit=unit.name) if found else refusals.NothingToRepair(unit=unit.name)
    return found[0]


def repair(play: Play[U], command: Repair) -> None:
    def part(unit: U) -> str:
        return command.item or (_part_for_an_amount(unit) if command.amount else "")

    def mended(unit: U, amount: int | None = None) -> Sheet:
        sheet = unit.sheet
        for name in [named] if (named := part(unit)) else sheet.repairs():
            sheet = sheet.repaired(name, amount)
        if amount is None and sheet == unit.sheet:
            raise refusals.NothingToRepair(unit=unit.name)
        return sheet

    targets = _eligible(play, command, mended)
    roll = rolled_amount(play, command.amount) if command.amount else None
    for unit in [play[target] for target in targets]:
        whole = play.put(replace(unit, sheet=mended(unit, roll.total if roll else None)))
        name = part(unit)
        was, now = (each.sheet.gauge(name) for each in (unit, whole))
        worn = unit.sheet.gauge_in_percent(name)
        play.tell(Repaired(item=name, dice=roll.text if roll else "", was=was, now=now, percent=worn or None), whole)
        if whole.sheet.hp != unit.sheet.hp:
            health.restore(play, whole, 0, temporary=False)
