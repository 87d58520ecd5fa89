"""Damage, healing and repairs by a GM's word, in a fight or between two."""

from dataclasses import replace

from rules import health, limits
from rules.commands import Damage, Heal, Repair, SetShield
from rules.dice import Roll, parse_amount
from rules.encounter import U
from rules.event_types import Boosted, Care, Damaged, Healed, Repaired, Toughened
from rules.game import Play
from rules.names import tidy
from rules.refusals import EitherOption, FieldRequired, NothingToRepair, NotHurt, ShieldRange


def rolled_amount(play: Play[U], text: str) -> Roll:
    roll = play.throw(parse_amount(text))
    return replace(roll, total=max(roll.total, 0))


def damage(play: Play[U], command: Damage) -> None:
    reason = tidy(command.reason, limits.NOTE)
    for target in command.each:
        health.require_alive(play[target])
    roll = rolled_amount(play, command.amount)
    for target in command.each:
        # From here on, its player cannot simply edit the damage away.
        play.put(replace(play[target], sheet=replace(play[target].sheet, fought=True)))
        left, seen, own = play.game.guard(play, play[target], roll.total, command)
        unit = play[target]
        kind = tidy(command.type, limits.NAME)
        told = Damaged(
            damage=left, rolled=roll.total, dice=roll.text, reason=reason, type=kind, permanent=command.permanent
        )
        blow = play.tell(told, unit, seen=seen, own=own)
        if command.permanent and left:
            # The maximum falls and takes the HP with it; whatever it cannot take is an ordinary wound.
            lost = min(left, unit.sheet.max_hp - 1)
            unit = play.put(replace(unit, sheet=replace(unit.sheet, hp_change=unit.sheet.hp_change - lost)))
            if lost == left:
                unit = play.put(play.game.when_hurt(play, unit))
                play.tell(health.changed(unit, lost), unit)
                health.reassess(play, unit, blow)
            left -= lost
        if left:
            health.hurt(play, unit, left, blow)


def heal(play: Play[U], command: Heal) -> None:
    if command.temporary and command.permanent:
        raise EitherOption(first="temporary", second="permanent")
    if (command.temporary or command.permanent) and not command.amount:
        raise FieldRequired(field="amount")
    for target in command.each:
        unit = play[target]
        health.require_alive(unit)
        if command.care:
            unit.sheet.check_care(command.care)
        if not (command.temporary or command.permanent or unit.sheet.hp_lost):
            raise NotHurt(unit=unit.name)
    roll = rolled_amount(play, command.amount) if command.amount else None
    for target in command.each:
        unit = play[target]
        amount = roll.total if roll else unit.sheet.hp_lost
        kind = Toughened if command.permanent else Boosted if command.temporary else Healed
        gained = min(amount, unit.sheet.hp_lost) if kind is Healed else amount
        play.tell(kind(given=Care(care=command.care, amount=gained, dice=roll.text if roll else "")), unit)
        if command.permanent:
            unit, amount = replace(unit, sheet=replace(unit.sheet, hp_change=unit.sheet.hp_change + amount)), 0
        health.restore(play, unit, amount, temporary=command.temporary)


def repair(play: Play[U], command: Repair) -> None:
    if command.amount and not command.item:
        raise FieldRequired(field="item")
    roll = rolled_amount(play, command.amount) if command.amount else None
    for target in command.each:
        unit = play[target]
        health.require_alive(unit)
        sheet = unit.sheet
        for name in [command.item] if command.item else sheet.repairs():
            sheet = sheet.repaired(name, roll.total if roll else None)
        if sheet == unit.sheet:
            raise NothingToRepair(unit=unit.name)
        mended = sheet.hp != unit.sheet.hp
        unit = play.put(replace(unit, sheet=sheet))
        play.tell(Repaired(item=command.item, dice=roll.text if roll else ""), unit)
        if mended:
            health.restore(play, unit, 0, temporary=False)


def shield_level(unit: U, command: SetShield, maximum: int) -> int:
    """Where a shield command leaves the shield: a change stops at either end, a level must lie between them."""
    if command.to is not None and not 0 <= command.to <= maximum:
        raise ShieldRange(unit=unit.name, high=maximum)
    return min(max((unit.shield if command.to is None else command.to) + command.change, 0), maximum)
