"""People's attacks: every d10 first, then the damage, lightest first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rules import actions, conditions, roster
from rules.attacks import Blow
from rules.commands import Attack, Use
from rules.encounter import PRONE
from rules.event_types import EmptyHanded
from rules.game import Play
from rules.gear import Weapon
from rules.gear.modifiers import Condition
from rules.requests import approvals
from rules.ronde.combatant import Combatant
from rules.ronde.events import CONDITION, Fell, Fired, Outpaced
from rules.ronde.sheet import Person
from rules.ronde.switches import LIGHTER
from rules.ronde.volley import RondeVolley


def _weight(unit: Combatant) -> float:
    assert isinstance(unit.sheet, Person)
    return unit.sheet.weight


def _aims_only_at(volley: RondeVolley, unit: int) -> bool:
    """Return whether it lands on that unit alone. An area never does, or it could tell of a hidden unit."""
    return [(blow.target.id, blow.hit) for blow in volley.blows] == [(unit, True)] and not volley.weapon.area


def _roll_to_hit(play: Play[Combatant], action: Attack | Use) -> RondeVolley:
    unit = play[action.unit]
    if isinstance(action, Attack):
        weapon = actions.ready_weapon(unit, action.weapon)
        actions.fire(play, roster.reveal(play, unit), weapon)
    else:
        item = roster.reveal(play, unit).sheet.item(action.item)
        assert item
        weapon = item.as_weapon
    return RondeVolley(play, play.units, action, weapon)


def resolve(play: Play[Combatant], attacks: Sequence[Attack | Use]) -> None:
    """Roll and resolve people's attacks, lightest attacker first. A lighter one may cancel its target's reply.

    Pass them in joining order, which settles equal weights, with their abilities already paid for.
    """
    volleys = [_roll_to_hit(play, action) for action in sorted(attacks, key=lambda action: _weight(play[action.unit]))]
    by_unit = defaultdict[int, list[RondeVolley]](list)
    for volley in volleys:
        by_unit[volley.unit.id].append(volley)
    for volley in volleys:
        for blow in volley.blows:
            unit, target = play[volley.unit.id], play[blow.target.id]
            if volley.cancelled:
                play.tell(Outpaced(roll=volley.d10(blow), workings=volley.workings(blow)), unit, target)
                continue
            replies = by_unit[target.id]
            in_hand = next((reply.weapon for reply in replies if isinstance(reply.action, Attack)), None)
            stopped = _resolve_shot(play, volley, blow, in_hand)
            lighter = _aims_only_at(volley, target.id) and _weight(unit) < _weight(target)
            for reply in replies if lighter and (stopped or LIGHTER.of(play.settings) == "wins") else ():
                reply.cancelled |= _aims_only_at(reply, unit.id)
            volley.rebound(blow)


def _weapon_to_disarm(target: Combatant, in_use: Weapon | None) -> Weapon | None:
    """Return what a disarm takes: the weapon that the target attacks with this round, else the one that it would."""
    if in_use is None or in_use.name in target.dropped:
        return actions.held_weapon(target)
    return None if in_use in target.sheet.innate else in_use


def _resolve_shot(
    play: Play[Combatant], volley: RondeVolley, blow: Blow[Combatant], their_weapon: Weapon | None
) -> bool:
    """Carry out one shot, and return whether the target was disarmed or brought down."""
    unit, target, weapon = play[volley.unit.id], play[blow.target.id], volley.weapon
    intent = (
        "disarm"
        if volley.disarms
        else "damage"
        if weapon.damage and (blow.result.damage or not blow.hit)
        else CONDITION
    )
    fired = Fired(roll=volley.d10(blow), weapon=weapon.name, intent=intent, workings=volley.workings(blow))
    sides, taken = volley.file.number("mishap.die"), None
    if mishap := play.roll(sides) if blow.result.mishap and not blow.further else None:
        fired = replace(fired, d6=mishap, mishap_die=None if sides == 6 else sides)
    if blow.hit:
        play.cue("hit", target, unit)
    if blow.hit and not volley.disarms:
        volley.tell_and_land(volley.with_harm(fired, blow), blow)
    else:
        taken = _weapon_to_disarm(target, their_weapon) if blow.hit else None
        play.tell(replace(fired, unarmed=blow.hit and not taken), unit, target)
        if blow.hit and not taken:
            play.tell(EmptyHanded(), target)
    if mishap:
        _mishap(play, play[unit.id], weapon if isinstance(volley.action, Attack) else None, mishap)
    return actions.drop_weapon(play, target, taken) if taken else target.able and not play[target.id].able


def _mishap(play: Play[Combatant], unit: Combatant, weapon: Weapon | None, face: int) -> None:
    drops, falls = (unit.sheet.file.number(f"mishap.{trouble}") for trouble in ("drops", "falls"))
    if drops < face <= falls:
        play.tell(Fell(), conditions.impose(play, unit, Condition(PRONE)))
    elif face > drops or weapon is None or not actions.drop_weapon(play, unit, weapon):
        approvals.file_mishap(play, unit)
