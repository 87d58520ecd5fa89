"""People's attacks: every d10 first, then the damage, lightest first."""

from collections.abc import Sequence

from rules import actions, approvals, conditions, health, roster
from rules.commands import Attack
from rules.dice import parse
from rules.encounter import PRONE, Condition
from rules.event_types import EmptyHanded
from rules.game import Play
from rules.gear import Weapon
from rules.ronde import protection, table
from rules.ronde.combatant import Combatant
from rules.ronde.events import Fell, Fired, Harm, Outpaced
from rules.ronde.refusals import ShipsOnly
from rules.ronde.sheet import Person
from rules.ronde.switches import LIGHTER
from rules.ronde.table import Shot


def check(play: Play[Combatant], attack: Attack) -> Weapon:
    if attack.part or attack.using:
        raise ShipsOnly(unit=play[attack.unit].name)
    actions.require_target(play[attack.unit], play[attack.target])
    return actions.ready_weapon(play[attack.unit], attack.weapon)


def _weight(unit: Combatant) -> float:
    assert isinstance(unit.sheet, Person)
    return unit.sheet.weight


def resolve(play: Play[Combatant], attacks: Sequence[Attack]) -> None:
    """`attacks` come in joining order, which settles equal weights."""
    shots: dict[int, tuple[Shot, Weapon]] = {}
    for attack in sorted(attacks, key=lambda attack: _weight(play[attack.unit])):
        weapon = actions.ready_weapon(play[attack.unit], attack.weapon)
        actions.fire(play, roster.reveal(play, play[attack.unit]), weapon)
        shots[attack.unit] = table.roll(play, attack), weapon
    cancelled: set[int] = set()
    for shot, weapon in shots.values():
        unit, target = play[shot.attack.unit], play[shot.attack.target]
        if unit.id in cancelled:
            play.tell(Outpaced(roll=table.d10(shot)), unit, target)
            continue
        stopped = _land(play, shot, weapon, shots[target.id][1] if target.id in shots else None)
        reply = shots[target.id][0] if target.id in shots else None
        duel = shot.lands and reply and reply.lands and reply.attack.target == unit.id
        if duel and _weight(unit) < _weight(target) and (stopped or LIGHTER.of(play.settings) == "wins"):
            cancelled.add(target.id)


def _at_stake(target: Combatant, in_use: Weapon | None) -> Weapon | None:
    """What a disarm takes: the weapon that the target attacks with this round, else the one that it would."""
    if in_use is None or in_use.name in target.dropped:
        return actions.held_weapon(target)
    return None if in_use in target.sheet.INNATE else in_use


def _land(play: Play[Combatant], shot: Shot, weapon: Weapon, their_weapon: Weapon | None) -> bool:
    """Returns whether the target was disarmed or brought down."""
    unit, target = play[shot.attack.unit], play[shot.attack.target]
    d10, intent = table.d10(shot), shot.attack.intent
    if not shot.lands or intent == "disarm":
        taken = _at_stake(target, their_weapon) if shot.lands else None
        unarmed = shot.lands and not taken
        mishap = play.roll(6) if shot.result == "fumble" else None
        play.tell(Fired(roll=d10, weapon=weapon.name, intent=intent, unarmed=unarmed, d6=mishap), unit, target)
        if mishap:
            _mishap(play, unit, weapon, mishap)
        elif unarmed:
            play.tell(EmptyHanded(), target)
        return taken is not None and actions.drop_weapon(play, target, taken)
    roll, extra, percent = play.throw(parse(weapon.damage)), unit.modifier("damage"), table.percent(play, shot)
    rolled = max(roll.total + extra, 0) * percent // 100
    damage, guarded = protection.withstand(play, target.id, rolled, weapon.type)
    harm = Harm(damage=damage, dice=roll.text, extra=extra, percent=percent, rolled=rolled, protection=guarded)
    blow = play.tell(Fired(roll=d10, weapon=weapon.name, intent=intent, harm=harm), unit, target)
    return not health.hurt(play, play[target.id], damage, blow, by=unit).able and target.able


def _mishap(play: Play[Combatant], unit: Combatant, weapon: Weapon, face: int) -> None:
    if face in (3, 4):
        play.tell(Fell(), conditions.impose(play, unit, Condition(PRONE)))
    elif face > 4 or not actions.drop_weapon(play, unit, weapon):
        approvals.file_mishap(play, unit)
