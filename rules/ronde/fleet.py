"""Cruisers, stations and their wings. Everything fires with the counts from the round's start."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules import actions, roster
from rules.commands import Use
from rules.dice import Roll, parse
from rules.event_types import PartsLost, Spoke
from rules.game import Play
from rules.gear import BALLISTIC, ENERGY, EXPLOSIVE, Weapon
from rules.refusals import OutOfRange
from rules.requests import approvals
from rules.ronde import harm, table
from rules.ronde.combatant import Combatant
from rules.ronde.commands import Deploy, Recall, RondeAttack
from rules.ronde.events import CONDITION, Craft, Deployed, Dogfight, Fired, Recalled
from rules.ronde.refusals import FightersAgainstHull, HangarEmpty, NoCannons, NoCraftOut, PeopleOnly, WingNotOut
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL, WINGS
from rules.ronde.switches import BOMBER_DAMAGE
from rules.ronde.table import Shot
from rules.turns.declared.events import Overtaken

DAMAGE_TYPES = {CANNONS: ENERGY, FIGHTERS: BALLISTIC, BOMBERS: EXPLOSIVE}
Fleet = Mapping[int, Combatant]


def check(play: Play[Combatant], attack: RondeAttack) -> RondeAttack:
    """Return a ship's attack with its defaults filled in, or refuse it."""
    unit, target = play[attack.unit], play[attack.target]
    attack = replace(attack, part=attack.part or HULL, using=attack.using or CANNONS)
    if attack.weapon or attack.intent != "damage":
        raise PeopleOnly(unit=unit.name)
    if attack.using == CANNONS and not unit.ship.intact_cannons:
        raise NoCannons(unit=unit.name)
    if attack.using != CANNONS and not unit.flying(attack.using):
        raise WingNotOut(unit=unit.name, wing=attack.using)
    if attack.using == FIGHTERS and attack.part == HULL:
        raise FightersAgainstHull()
    if attack.part != FIGHTERS or target.id == unit.id or target.hidden:
        actions.require_target(unit, target)
    if attack.part == FIGHTERS and not target.exposed_wing:
        raise NoCraftOut(unit=target.name)
    if attack.part == CANNONS and not target.ship.intact_cannons:
        raise NoCannons(unit=target.name)
    return attack


def craft_moved(unit: Combatant, order: Deploy | Recall) -> dict[str, int]:
    """Return how many of each wing the order launches or calls back, within what there is."""
    there = {wing: unit.hangar(wing) if isinstance(order, Deploy) else unit.flying(wing) for wing in WINGS}
    if order.fighters is None and order.bombers is None:
        return there
    return {FIGHTERS: min(order.fighters or 0, there[FIGHTERS]), BOMBERS: min(order.bombers or 0, there[BOMBERS])}


def check_flight(unit: Combatant, order: Deploy | Recall) -> None:
    moved = craft_moved(unit, order)
    for wing, wanted in ((FIGHTERS, order.fighters), (BOMBERS, order.bombers)):
        if wanted is not None and not 0 <= wanted <= moved[wing]:
            most = craft_moved(unit, replace(order, fighters=None, bombers=None))[wing]
            raise OutOfRange(field=wing, low=0, high=most)
    if not any(moved.values()):
        raise HangarEmpty(unit=unit.name) if isinstance(order, Deploy) else NoCraftOut(unit=unit.name)


def fly(play: Play[Combatant], order: Deploy | Recall) -> None:
    """Launch or recall craft. It comes last, so that they neither fight as they launch nor escape as they land."""
    unit = play[order.unit]
    if not unit.able:  # it fell in this very round
        play.tell(Overtaken(say=order.say), unit)
        return
    moved, sign = craft_moved(unit, order), 1 if isinstance(order, Deploy) else -1
    unit = play.put(replace(unit, deployed={wing: unit.deployed.get(wing, 0) + sign * moved[wing] for wing in WINGS}))
    craft = Craft(fighters=moved[FIGHTERS], bombers=moved[BOMBERS])
    play.tell((Deployed if sign > 0 else Recalled)(craft=craft, say=order.say), unit)


def grazes_lost(start: Fleet, side: str, against: str) -> int:
    """Return the graze results that the side loses: one with fewer fighters out, and two against twice as many."""
    ours, theirs = (
        sum(u.flying(FIGHTERS) for u in start.values() if u.side == s and not u.hidden) for s in (side, against)
    )
    return 0 if theirs <= ours else 2 if theirs >= 2 * ours else 1


def resolve(play: Play[Combatant], attacks: Sequence[RondeAttack | Use]) -> None:
    for attack in attacks:
        roster.reveal(play, play[attack.unit])
    start = dict(play.units)
    fought: set[frozenset[tuple[int, str | None]]] = set()
    orders = [attack for attack in attacks if isinstance(attack, RondeAttack)]
    for attack in attacks:
        if isinstance(attack, Use):
            _volley(play, start, attack)
            continue
        if attack.using == CANNONS or attack.part != FIGHTERS:
            _fire(play, start, attack)
            continue
        pair = frozenset({(attack.unit, attack.using), (attack.target, start[attack.target].exposed_wing)})
        if pair not in fought:
            _dogfight(play, start, attack, _counterattack(start, orders, attack))
        elif attack.say:
            play.tell(Spoke(say=attack.say), play[attack.unit])
        fought.add(pair)


def _firepower(play: Play[Combatant], unit: Combatant, using: str) -> tuple[int, int]:
    """Return how many cannons or craft fire, and the damage of each."""
    ship = unit.ship
    if using == CANNONS:
        return ship.intact_cannons, ship.cannon_damage
    if using == FIGHTERS:
        return unit.flying(FIGHTERS), ship.strafing_damage
    return unit.flying(BOMBERS) if BOMBER_DAMAGE.of(play.settings) == "per-bomber" else 1, ship.bomber_damage


def _missed(play: Play[Combatant], shot: Shot, fired: Fired) -> None:
    unit = play[shot.attack.unit]
    play.tell(replace(fired, screened=shot.total >= table.LOWEST_GRAZE), unit, play[shot.attack.target])
    if shot.result == "fumble" and not shot.same_roll:
        approvals.file_mishap(play, unit)


def _volley(play: Play[Combatant], start: Fleet, use: Use) -> None:
    """Roll a ship's ability, which strikes at hulls."""
    unit = start[use.unit]
    item, roll = unit.sheet.item(use.item), None
    assert item
    weapon = item.as_weapon
    shots = table.volley(play, start, use, weapon, lambda target: grazes_lost(start, unit.side, start[target].side))
    for shot in shots:
        fired = Fired(roll=table.d10(shot), weapon=weapon.name, intent="damage" if weapon.damage else CONDITION)
        if not shot.lands:
            _missed(play, shot, fired)
            continue
        if weapon.damage:
            roll = roll or play.throw(parse(weapon.damage))
            fired = replace(fired, harm=harm.compute(play, start, shot, weapon, roll))
        play.cue("hit", start[shot.attack.target], unit)
        harm.land(play, shot, weapon, fired.harm, play.tell(fired, unit, start[shot.attack.target]))


def _fire(play: Play[Combatant], start: Fleet, attack: RondeAttack) -> None:
    unit, target = start[attack.unit], start[attack.target]
    weapon = Weapon(name=attack.using, damage="", type=DAMAGE_TYPES[attack.using])
    face = play.roll(10)
    shot = table.read(start, attack, face, grazes_lost(start, unit.side, target.side), weapon, play.state.zones)
    fired = Fired(roll=table.d10(shot), part=attack.part, using=attack.using, screened=False)
    if not shot.lands:
        _missed(play, shot, fired)
        return
    count, each = _firepower(play, unit, attack.using)
    roll = Roll(count * each, f"{count} × {each}" if count > 1 else str(each))
    dealt = harm.compute(play, start, shot, weapon, roll, guarded=attack.part == HULL)
    blow = play.tell(replace(fired, harm=dealt), unit, target)
    if attack.part != FIGHTERS:
        play.cue("hit", target, unit)
    if attack.part == HULL:
        harm.land(play, shot, weapon, dealt, blow)
    elif attack.part == CANNONS:
        _wreck_cannons(play, play[target.id], dealt.damage)
    else:
        kills = dealt.damage // target.ship.craft_hp
        for wing in WINGS:
            kills -= _shoot_down(play, play[target.id], wing, kills)


def _wreck_cannons(play: Play[Combatant], unit: Combatant, damage: int) -> None:
    ship = unit.ship
    worn = replace(ship, cannon_hp_lost=min(ship.cannon_hp_lost + damage, ship.cannons * ship.cannon_hp))
    play.put(replace(unit, sheet=worn))
    if lost := ship.intact_cannons - worn.intact_cannons:
        play.tell(PartsLost(part=CANNONS, lost=lost, left=worn.intact_cannons), unit)


def _shoot_down(play: Play[Combatant], unit: Combatant, wing: str, craft: int) -> int:
    lost = min(craft, unit.flying(wing))
    if lost:
        left = unit.flying(wing) - lost
        play.put(replace(unit, sheet=unit.ship.losing(wing, lost), deployed=unit.deployed | {wing: left}))
        play.tell(PartsLost(part=wing, lost=lost, left=left), unit)
    return lost


def _counterattack(start: Fleet, attacks: Sequence[RondeAttack], attack: RondeAttack) -> RondeAttack | None:
    """Return the order, if any, that sends the attacked wing against its attacker."""
    if start[attack.unit].exposed_wing != attack.using:
        return None
    wanted = (attack.target, start[attack.target].exposed_wing, attack.unit, FIGHTERS)
    return next((other for other in attacks if (other.unit, other.using, other.target, other.part) == wanted), None)


def _dogfight(play: Play[Combatant], start: Fleet, attack: RondeAttack, counter: RondeAttack | None) -> None:
    """Roll d100 + its number for each wing. The lower loses the difference."""
    unit, target = start[attack.unit], start[attack.target]
    wing = target.exposed_wing or FIGHTERS
    face, their_face = play.roll(100), play.roll(100)
    their_bonus = counter.bonus if counter else 0
    total = face + unit.flying(attack.using) + attack.bonus
    their_total = their_face + target.flying(wing) + their_bonus
    told = Dogfight(
        using=attack.using,
        wing=wing,
        say=attack.say,
        hit=total > their_total,
        total=total,
        their_total=their_total,
        d100=face,
        craft=unit.flying(attack.using),
        bonus=attack.bonus,
        their_d100=their_face,
        their_craft=target.flying(wing),
        their_bonus=their_bonus or None,
    )
    play.tell(told, unit, target)
    loser, losing_wing = (target, wing) if total > their_total else (unit, attack.using)
    _shoot_down(play, play[loser.id], losing_wing, abs(total - their_total))
