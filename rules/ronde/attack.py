"""People's attacks: every d10 first, then the damage, lightest first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import actions, conditions, roster
from rules.commands import Attack, Use
from rules.dice import Roll, parse
from rules.encounter import PRONE
from rules.event_types import EmptyHanded
from rules.game import Play
from rules.gear import Weapon
from rules.gear.modifiers import Condition
from rules.requests import approvals
from rules.ronde import harm, table
from rules.ronde.combatant import Combatant
from rules.ronde.events import CONDITION, Fell, Fired, Outpaced
from rules.ronde.harm import Start
from rules.ronde.sheet import Person
from rules.ronde.switches import LIGHTER
from rules.ronde.table import Shot


def _weight(unit: Combatant) -> float:
    assert isinstance(unit.sheet, Person)
    return unit.sheet.weight


@dataclass
class _Volley:
    """One d10: a weapon's shot, or an ability's at each of its targets."""

    weapon: Weapon
    shots: list[Shot]
    in_hand: bool
    damage: Roll | None = None  # rolled once, if any lands
    cancelled: bool = False

    def aims_only_at(self, unit: int) -> bool:
        """Return whether this lands on that unit alone. An area never does, or it could tell of a hidden unit."""
        alone = [(shot.attack.target, shot.lands) for shot in self.shots] == [(unit, True)]
        return alone and not self.weapon.area


def _roll_to_hit(play: Play[Combatant], action: Attack | Use) -> _Volley:
    unit = play[action.unit]
    if isinstance(action, Attack):
        weapon = actions.ready_weapon(unit, action.weapon)
        actions.fire(play, roster.reveal(play, unit), weapon)
        if weapon.area and action.intent == "damage":
            blast = Use(unit=unit.id, item=weapon.name, target=action.target, bonus=action.bonus, say=action.say)
            return _Volley(weapon, table.volley(play, play.units, blast, weapon), in_hand=True)
        return _Volley(
            weapon, [table.read(play.units, action, play.roll(10), 0, weapon, play.state.zones)], in_hand=True
        )
    item = roster.reveal(play, unit).sheet.item(action.item)
    assert item
    return _Volley(item.as_weapon, table.volley(play, play.units, action, item.as_weapon), in_hand=False)


def resolve(play: Play[Combatant], attacks: Sequence[Attack | Use]) -> None:
    """Roll and resolve people's attacks, lightest attacker first. A lighter one may cancel its target's reply.

    Pass them in joining order, which settles equal weights, with their abilities already paid for.
    """
    volleys = [_roll_to_hit(play, action) for action in sorted(attacks, key=lambda action: _weight(play[action.unit]))]
    start, by_unit = dict(play.units), defaultdict[int, list[_Volley]](list)
    for volley in volleys:
        by_unit[volley.shots[0].attack.unit].append(volley)
    for volley in volleys:
        for shot in volley.shots:
            unit, target = play[shot.attack.unit], play[shot.attack.target]
            if volley.cancelled:
                play.tell(Outpaced(roll=table.d10(shot)), unit, target)
                continue
            replies = by_unit[target.id]
            stopped = _resolve_shot(play, start, volley, shot, next((r.weapon for r in replies if r.in_hand), None))
            lighter = volley.aims_only_at(target.id) and _weight(unit) < _weight(target)
            for reply in replies if lighter and (stopped or LIGHTER.of(play.settings) == "wins") else ():
                reply.cancelled |= reply.aims_only_at(unit.id)


def _weapon_to_disarm(target: Combatant, in_use: Weapon | None) -> Weapon | None:
    """Return what a disarm takes: the weapon that the target attacks with this round, else the one that it would."""
    if in_use is None or in_use.name in target.dropped:
        return actions.held_weapon(target)
    return None if in_use in target.sheet.INNATE else in_use


def _resolve_shot(
    play: Play[Combatant], start: Start, volley: _Volley, shot: Shot, their_weapon: Weapon | None
) -> bool:
    """Carry out one shot, and return whether the target was disarmed or brought down."""
    unit, target, weapon = play[shot.attack.unit], play[shot.attack.target], volley.weapon
    fired = Fired(roll=table.d10(shot), weapon=weapon.name, intent=shot.attack.intent if weapon.damage else CONDITION)
    if shot.lands:
        play.cue("hit", target, unit)
    if not shot.lands or fired.intent == "disarm":
        taken = _weapon_to_disarm(target, their_weapon) if shot.lands else None
        unarmed = shot.lands and not taken
        mishap = play.roll(6) if shot.result == "fumble" and not shot.same_roll else None
        play.tell(replace(fired, unarmed=unarmed, d6=mishap), unit, target)
        if mishap:
            _mishap(play, unit, weapon if volley.in_hand else None, mishap)
        elif unarmed:
            play.tell(EmptyHanded(), target)
        return taken is not None and actions.drop_weapon(play, target, taken)
    if weapon.damage:
        volley.damage = volley.damage or play.throw(parse(weapon.damage))
        fired = replace(fired, harm=harm.compute(play, start, shot, weapon, volley.damage))
    harm.land(play, shot, weapon, fired.harm, play.tell(fired, unit, target))
    return target.able and not play[target.id].able


def _mishap(play: Play[Combatant], unit: Combatant, weapon: Weapon | None, face: int) -> None:
    if face in (3, 4):
        play.tell(Fell(), conditions.impose(play, unit, Condition(PRONE)))
    elif face > 4 or weapon is None or not actions.drop_weapon(play, unit, weapon):
        approvals.file_mishap(play, unit)
