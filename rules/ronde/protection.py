"""The energy shield, then armour."""

from rules.adjustments import shield_level
from rules.commands import SetShield
from rules.events import Facts
from rules.frozen import replace
from rules.play import Play
from rules.ronde.combatant import Combatant
from rules.ronde.sheet import Armour

STOPS = {"poor": 30, "average": 40, "good": 60, "exceptional": 80}
WEAR = {"poor": 200, "average": 150, "good": 100}


def absorb(play: Play[Combatant], unit: Combatant, damage: int) -> tuple[int, Facts, Facts]:
    """The shield is a pool of points, spent first."""
    absorbed = min(damage, unit.shield)
    if not absorbed:
        return damage, {}, {}
    play.put(replace(unit, sheet=replace(unit.sheet, shield_lost=unit.sheet.shield_lost + absorbed)))
    return damage - absorbed, {"shielded": True}, {"absorbed": absorbed}


def protect(play: Play[Combatant], target_id: int, damage: int, damage_type: str) -> tuple[int, Facts, Facts]:
    """The damage that gets through, what the table sees of why, and the target's numbers behind it."""
    damage, seen, numbers = absorb(play, play[target_id], damage)
    target = play[target_id]
    covering = [piece for piece in target.sheet.armour if piece.guards_against(damage_type)]
    if not (damage and covering):
        return damage, seen, numbers
    armour = max(covering, key=lambda piece: STOPS[piece.quality])
    face, stopped = play.percentile(STOPS[armour.quality])
    if stopped or play.settings["armour-wear"] == "always":
        armour = _worn(play, armour, damage)
        play.put(replace(target, sheet=target.sheet.fitted(armour)))
    numbers |= {"armour": armour.name, "d100": face, "stops": STOPS[armour.quality], "condition": armour.condition}
    return 0 if stopped else damage, seen | {"stopped": stopped}, numbers


def _worn(play: Play[Combatant], armour: Armour, damage: int) -> Armour:
    rate = WEAR.get(armour.quality) or int(play.settings["exceptional-wear"])
    return replace(armour, condition=max(armour.condition - damage * rate / 100, 0.0))


def set_shield(play: Play[Combatant], command: SetShield) -> None:
    unit = play[command.targets[0]]
    lost = unit.sheet.shield - shield_level(unit, command, unit.sheet.shield)
    unit = play.put(replace(unit, sheet=replace(unit.sheet, shield_lost=lost)))
    play.tell("shield-set", unit, own={"shield": unit.shield, "max_shield": unit.sheet.shield})
