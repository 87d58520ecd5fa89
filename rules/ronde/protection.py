"""The energy shield, then armour."""

from dataclasses import replace

from rules.events import Facts
from rules.game import Play
from rules.names import identifier
from rules.ronde.combatant import Combatant
from rules.ronde.events import Protection
from rules.ronde.sheet import Armour
from rules.ronde.switches import ARMOUR_WEAR, EXCEPTIONAL_WEAR


def _shield(play: Play[Combatant], unit: Combatant, damage: int) -> tuple[int, Protection]:
    """Spend the shield's points on the damage, and return what is left of the damage and why."""
    absorbed = min(damage, unit.shield)
    if not absorbed:
        return damage, Protection()
    play.put(replace(unit, sheet=replace(unit.sheet, shield_lost=unit.sheet.shield_lost + absorbed)))
    return damage - absorbed, Protection(shielded=True, absorbed=absorbed)


def withstand(play: Play[Combatant], target_id: int, damage: int, damage_type: str) -> tuple[int, Protection]:
    """Return the damage that gets through the shield and the armour, and why. Both may wear down."""
    damage, shield = _shield(play, play[target_id], damage)
    target = play[target_id]
    covering = [piece for piece in target.sheet.armour if piece.guards_against(damage_type)]
    if not (damage and covering):
        return damage, shield
    armour = max(covering, key=lambda piece: piece.figure(target.sheet.file, "stops"))
    stops = armour.figure(target.sheet.file, "stops")
    face, stopped = play.percentile(stops)
    if stopped or ARMOUR_WEAR.of(play.settings) == "always":
        armour = _worn(play, target, armour, damage)
        play.put(replace(target, sheet=target.sheet.with_gear(armour)))
    both = replace(shield, stopped=stopped, armour=armour.name, d100=face, stops=stops, condition=armour.condition)
    return 0 if stopped else damage, both


def absorb(play: Play[Combatant], unit: Combatant, damage: int) -> tuple[int, Facts, Facts]:
    """Return what gets through the shield alone, what the table sees of why, and the numbers behind it."""
    damage, protection = _shield(play, unit, damage)
    seen, _, numbers = protection.by_visibility()
    return damage, seen, numbers


def _worn(play: Play[Combatant], unit: Combatant, armour: Armour, damage: int) -> Armour:
    best = identifier(armour.quality) == "exceptional"  # a setting holds the campaign's value
    rate = int(EXCEPTIONAL_WEAR.of(play.settings)) if best else armour.figure(unit.sheet.file, "wear")
    return replace(armour, condition=max(armour.condition - damage * rate / 100, 0.0))
