"""What units do the same way in every game. Each game says when, and at what cost."""

from collections.abc import Mapping
from dataclasses import replace

from rules import reach, refusals
from rules.actions import abilities, effects, movement
from rules.commands import PickUp, Speak, Use
from rules.encounter import U
from rules.event_types import Dropped, Ignored, PickedUp, Spoke, Triggered, Used
from rules.game import Play
from rules.game.effect import Using
from rules.gear import Item, Weapon
from rules.gear.modifiers import Stop


def only_parts_left(unit: U) -> bool:
    """Return whether the unit is down while a part of it fights on."""
    return unit.fighting and not unit.able


def require_able(unit: U) -> None:
    if only_parts_left(unit):
        raise refusals.OnlyPartsLeft(unit=unit.name)
    if not unit.able:
        raise refusals.OUT_OF_ACTION[unit.status](unit=unit.name)


def require_free(unit: U, doing: Stop = "all") -> None:
    """Refuse a unit that cannot fight, or that a condition stops from `doing`."""
    require_able(unit)
    if name := unit.stopped(doing):
        kind = refusals.CannotMove if doing == "move" else refusals.CannotAttack
        raise (refusals.CannotAct if unit.stopped() else kind)(unit=unit.name, condition=unit.stopped() or name)


def require_target(unit: U, target: U) -> None:
    """Refuse a target that is the unit itself, is hidden, or is dying, dead or out. Range is not checked."""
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
    """Return the code of the refusal that keeps the weapon from being used now, if any."""
    refusal = _flaw(unit, weapon)
    return refusal.CODE if refusal else None


def ready_weapon(unit: U, name: str) -> Weapon:
    """Return the named weapon, else the unit's default one, or refuse if it is missing or unusable."""
    weapon = unit.sheet.weapon(name) if name else unit.default_weapon
    if weapon is None:
        raise refusals.NoSuchGear(unit=unit.name, name=name) if name else refusals.Unarmed(unit=unit.name)
    if refusal := _flaw(unit, weapon):
        raise refusal(unit=unit.name, weapon=weapon.name)
    return weapon


def fire(play: Play[U], unit: U, weapon: Weapon, *, keep_in_hand: bool = True) -> U:
    """Spend a shot of any ammunition, and return the unit. `keep_in_hand` notes the weapon as its last used."""
    sheet = unit.sheet
    if weapon.ammo is not None:
        sheet = sheet.with_gear(replace(weapon, used=weapon.used + 1))
    if keep_in_hand and sheet.last_weapon != weapon.name:
        sheet = replace(sheet, last_weapon=weapon.name)
    return unit if sheet is unit.sheet else play.put(replace(unit, sheet=sheet))


def held_weapon(unit: U) -> Weapon | None:
    """Return the weapon that a disarm takes: one that works, the usual first. None if the usual one is innate."""
    sheet = unit.sheet
    if sheet.usual_weapon in sheet.innate:
        return None
    held = [
        w for w in (sheet.usual_weapon, *sheet.by_preference) if w and w in sheet.weapons and w.name not in unit.dropped
    ]
    return min(held, key=lambda weapon: (weapon.broken, weapon.left == 0), default=None)


def drop_weapon(play: Play[U], unit: U, weapon: Weapon | None = None) -> bool:
    """Have the unit drop the weapon, by default the one it holds. Return False if there is none to drop."""
    weapon = weapon or held_weapon(unit)
    if weapon is None or weapon in unit.sheet.innate or weapon.name in unit.dropped:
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


def ready_item(play: Play[U], command: Use) -> Item:
    """Return the command's item, or refuse if the unit cannot use it now on those targets. Nothing is spent."""
    unit = play[command.unit]
    item = unit.sheet.item(command.item)
    if item is None:
        raise refusals.NoSuchGear(unit=unit.name, name=command.item)
    if item.when:
        raise refusals.FiresByItself(unit=unit.name, item=item.name)
    if item.left == 0:
        raise refusals.ItemEmpty(unit=unit.name, item=item.name)
    if (again := abilities.ready_in(unit, item)) > play.state.round:
        raise refusals.NotReady(unit=unit.name, item=item.name, round=again)
    abilities.price(unit, item)
    if item.attacks:
        require_free(unit, "attack")
    if item.moves:
        require_free(unit, "move")
    require_targets(play, command, item)
    movement.destination(play.state.zones if item.moves else (), unit, command.to, movement.LEAP)
    return item


def user_after_move(play: Play[U], command: Use, item: Item) -> U:
    """Return the user as it stands after an item that moves it, since the item's range counts from there."""
    unit = play[command.unit]
    place = item.moves and movement.destination(play.state.zones, unit, command.to, movement.LEAP)
    return replace(unit, place=place) if place else unit


def require_targets(play: Play[U], command: Use, item: Item) -> None:
    if len(command.target_ids) > item.most_targets:
        raise refusals.TooManyTargets(item=item.name, limit=item.most_targets)
    if item.attacks and not command.target_ids:
        raise refusals.FieldRequired(field="target")
    for target in command.target_ids:
        if item.attacks or target != command.unit:
            require_target(play[command.unit], play[target])


def use_item(
    play: Play[U], command: Use, item: Item, *, striking: bool = True, spread: Mapping[int, U] | None = None
) -> None:
    """Use an item that is known to be ready. Without `striking`, its attack is left for the game to roll later.

    `spread` is where the units count as standing for its area, if that is not where they are.
    """
    spread = spread or play.units | {command.unit: user_after_move(play, command, item)}
    aims = command.target_ids or (command.unit,)
    targets = reach.caught(play.state.zones, spread, command.unit, aims, area=item.area)
    if item.area and command.unit in aims and not effects.hostile(item, play.context.conditions):
        targets = tuple(dict.fromkeys((command.unit, *targets)))  # help that it aims at itself does not pass it by
    unit = abilities.spend(play, play[command.unit], item)
    roll = abilities.healing(play, unit, item) if item.heal else None
    dice, rolled = (roll.text, roll.total) if roll else ("", None)
    if item.when:
        play.tell(Triggered(item=item.name, dice=dice, rolled=rolled), unit)
    elif not item.attacks:  # an attack tells itself
        target = play[aims[0]] if len(aims) == 1 and aims[0] != unit.id else None
        play.tell(Used(item=item.name, say=command.say, dice=dice, rolled=rolled), unit, target)
    for effect in effects.of(item, play.game.effects):
        if striking or effect is not effects.STRIKING:
            effect.run(play, Using(command, item, rolled or 0, targets))


def speak(play: Play[U], command: Speak) -> None:
    unit = play[command.unit]
    if unit.status == "dead" and not (unit.fighting or (unit.sheet.death and unit.sheet.death.survivor)):
        raise refusals.IsDead(unit=unit.name)
    if not command.say.strip():
        raise refusals.FieldRequired(field="say")
    play.tell(Spoke(say=command.say), unit)
