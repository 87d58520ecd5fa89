"""What units do the same way in every game. Each game says when, and at what cost."""

from dataclasses import replace

from rules import conditions, health, limits, refusals
from rules.adjustments import rolled_amount
from rules.commands import Move, PickUp, Speak, Use
from rules.encounter import PRONE, U
from rules.event_types import Dropped, Hindered, Ignored, Moved, PickedUp, Spoke, StoodUp, Used
from rules.game import Play
from rules.gear import Item, Weapon
from rules.names import tidy


def require_able(unit: U) -> None:
    if not unit.able:
        raise refusals.OUT_OF_ACTION[unit.status](unit=unit.name)


def require_target(unit: U, target: U) -> None:
    if target.id == unit.id:
        raise refusals.OwnTarget(unit=unit.name)
    if target.hidden:
        raise refusals.RevealFirst(unit=target.name)
    if target.status not in ("active", "disabled"):
        raise refusals.OUT_OF_ACTION[target.status](unit=target.name)


def _flaw(unit: U, weapon: Weapon) -> type[refusals.AboutWeapon] | None:
    if weapon.name in unit.dropped:
        return refusals.WeaponDropped
    return refusals.WeaponBroken if weapon.broken else refusals.WeaponEmpty if weapon.left == 0 else None


def flaw(unit: U, weapon: Weapon) -> str | None:
    """Why the weapon cannot be used now."""
    refusal = _flaw(unit, weapon)
    return refusal.CODE if refusal else None


def ready_weapon(unit: U, name: str) -> Weapon:
    weapon = unit.sheet.weapon(name) if name else unit.sheet.usual_weapon
    if weapon is None:
        raise refusals.NoSuchGear(unit=unit.name, name=name) if name else refusals.Unarmed(unit=unit.name)
    if refusal := _flaw(unit, weapon):
        raise refusal(unit=unit.name, weapon=weapon.name)
    return weapon


def fire(play: Play[U], unit: U, weapon: Weapon, *, keep_in_hand: bool = True) -> U:
    sheet = unit.sheet
    if weapon.ammo is not None:
        sheet = sheet.fitted(replace(weapon, used=weapon.used + 1))
    if keep_in_hand and sheet.last_weapon != weapon.name:
        sheet = replace(sheet, last_weapon=weapon.name)
    return unit if sheet is unit.sheet else play.put(replace(unit, sheet=sheet))


def held_weapon(unit: U) -> Weapon | None:
    """What a disarm can take from the unit: the weapon that it would use, else any that it still has."""
    sheet = unit.sheet
    if sheet.usual_weapon in sheet.INNATE:
        return None
    held = [
        w for w in (sheet.usual_weapon, *sheet.by_preference) if w and w in sheet.weapons and w.name not in unit.dropped
    ]
    return min(held, key=lambda weapon: (weapon.broken, weapon.left == 0), default=None)


def drop_weapon(play: Play[U], unit: U, weapon: Weapon | None = None) -> bool:
    weapon = weapon or held_weapon(unit)
    if weapon is None or weapon in unit.sheet.INNATE or weapon.name in unit.dropped:
        return False
    play.tell(Dropped(weapon=weapon.name), play.put(replace(unit, dropped=(*unit.dropped, weapon.name))))
    return True


def ignore(play: Play[U], unit: U, **given: object) -> None:
    """Tell the player of each option that was given and does nothing here."""
    for option, value in given.items():
        if value:
            play.tell(Ignored(option=option), unit)


def dropped_weapon(unit: U, name: str) -> str:
    if not unit.dropped or (name and name not in unit.dropped):
        raise refusals.NothingDropped(unit=unit.name)
    return name or unit.dropped[-1]


def pick_up(play: Play[U], command: PickUp) -> None:
    unit = play[command.unit]
    weapon = dropped_weapon(unit, command.weapon)
    unit = play.put(replace(unit, dropped=tuple(name for name in unit.dropped if name != weapon)))
    play.tell(PickedUp(weapon=weapon, say=command.say), unit)


def move(play: Play[U], command: Move) -> None:
    unit, place = play[command.unit], tidy(command.to, limits.NAME)
    if unit.has(PRONE):
        play.tell(StoodUp(say=command.say), conditions.lift(play, unit, PRONE))
        if place:
            play.tell(Hindered(why="prone", to=place), unit)
    else:
        play.tell(Moved(to=place, say=command.say), play.put(replace(unit, place=place or unit.place)))


def ready_item(play: Play[U], command: Use) -> Item:
    unit = play[command.unit]
    item = next((item for item in unit.sheet.items if item.name == command.item), None)
    if item is None:
        raise refusals.NoSuchGear(unit=unit.name, name=command.item)
    if item.left == 0:
        raise refusals.ItemEmpty(unit=unit.name, item=item.name)
    if command.target not in (None, unit.id):
        require_target(unit, play[command.target])
    tidy(command.to, limits.NAME)
    return item


def use(play: Play[U], command: Use) -> None:
    unit, item = play[command.unit], ready_item(play, command)
    if item.uses is not None:
        unit = play.put(replace(unit, sheet=unit.sheet.fitted(replace(item, used=item.used + 1))))
    target = unit if command.target is None else play[command.target]
    roll = rolled_amount(play, item.heal) if item.heal else None
    play.tell(
        Used(item=item.name, say=command.say, dice=roll.text if roll else ""),
        unit,
        None if target.id == unit.id else target,
    )
    if roll:
        health.restore(play, target, roll.total, temporary=item.temporary)
    if item.moves:
        conditions.lift(play, play[unit.id], PRONE)
        move(play, Move(unit=unit.id, to=command.to))


def speak(play: Play[U], command: Speak) -> None:
    unit = play[command.unit]
    if unit.status == "dead" and not (unit.sheet.death and unit.sheet.death.survivor):
        raise refusals.IsDead(unit=unit.name)
    if not command.say.strip():
        raise refusals.FieldRequired(field="say")
    play.tell(Spoke(say=command.say), unit)
