"""Cruisers, stations and their wings. Everything fires with the counts from the round's start."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules import actions, roster
from rules.attacks import Blow, scope
from rules.commands import Use
from rules.event_types import PartsLost, Spoke
from rules.game import Play
from rules.gear import BALLISTIC, ENERGY, EXPLOSIVE, Weapon
from rules.refusals import FormulaFailed, OutOfRange
from rules.requests import approvals
from rules.ronde.combatant import Combatant
from rules.ronde.commands import Deploy, Recall, RondeAttack
from rules.ronde.events import CONDITION, Craft, Deployed, Dogfight, Fired, Recalled
from rules.ronde.refusals import FightersAgainstHull, HangarEmpty, NoCannons, NoCraftOut, PeopleOnly, WingNotOut
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL, WINGS
from rules.ronde.switches import BOMBER_DAMAGE
from rules.ronde.volley import SCREENED, RondeVolley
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
        return ship.intact_cannons, ship.rate("cannon_damage")
    if using == FIGHTERS:
        return unit.flying(FIGHTERS), ship.rate("strafing_damage")
    return unit.flying(BOMBERS) if BOMBER_DAMAGE.of(play.settings) == "per-bomber" else 1, ship.rate("bomber_damage")


def _missed(play: Play[Combatant], volley: RondeVolley, blow: Blow[Combatant], fired: Fired) -> None:
    play.tell(replace(fired, screened=blow.result is SCREENED), play[volley.unit.id], play[blow.target.id])


def _afterwards(play: Play[Combatant], volley: RondeVolley, blow: Blow[Combatant]) -> None:
    if blow.result.mishap and not blow.further:
        approvals.file_mishap(play, play[volley.unit.id])
    volley.rebound(blow)


def _volley(play: Play[Combatant], start: Fleet, use: Use) -> None:
    """Roll a ship's ability, which strikes at hulls."""
    item = start[use.unit].sheet.item(use.item)
    assert item
    volley = RondeVolley(play, start, use, item.as_weapon)
    for blow in volley.blows:
        intent = "damage" if item.damage and (blow.result.damage or not blow.hit) else CONDITION
        fired = Fired(roll=volley.d10(blow), weapon=item.name, intent=intent, workings=volley.workings(blow))
        if blow.hit:
            play.cue("hit", blow.target, volley.unit)
            volley.tell_and_land(volley.with_harm(fired, blow), blow)
        else:
            _missed(play, volley, blow, fired)
        _afterwards(play, volley, blow)


def _fire(play: Play[Combatant], start: Fleet, attack: RondeAttack) -> None:
    unit, target = start[attack.unit], start[attack.target]
    count, each = _firepower(play, unit, attack.using)
    guns = Weapon(
        name=attack.using,
        damage=f"{count} × {each}" if count > 1 else str(each * count),
        type=DAMAGE_TYPES[attack.using],
    )
    volley = RondeVolley(play, start, attack, guns)
    (blow,) = volley.blows
    fired = Fired(
        roll=volley.d10(blow), part=attack.part, using=attack.using, screened=False, workings=volley.workings(blow)
    )
    if blow.hit and attack.part != FIGHTERS:
        play.cue("hit", target, unit)
    if not blow.hit:
        _missed(play, volley, blow, fired)
    elif attack.part == HULL:
        volley.tell_and_land(volley.with_harm(fired, blow), blow)
    else:
        play.tell(fired := volley.with_harm(fired, blow, guarded=False), unit, target)
        _strike_part(play, target.id, attack.part, fired.harm.damage if fired.harm else 0)
    _afterwards(play, volley, blow)


def _strike_part(play: Play[Combatant], target: int, part: str, damage: int) -> None:
    if part == CANNONS:
        _wreck_cannons(play, play[target], damage)
        return
    kills = damage // play[target].ship.rate("craft_hp")
    for wing in WINGS:
        kills -= _shoot_down(play, play[target], wing, kills)


def _wreck_cannons(play: Play[Combatant], unit: Combatant, damage: int) -> None:
    ship = unit.ship
    worn = replace(ship, cannon_hp_lost=min(ship.cannon_hp_lost + damage, ship.cannons * ship.rate("cannon_hp")))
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
    """Roll for each wing, with its number. The lower loses the difference."""
    unit, target = start[attack.unit], start[attack.target]
    wing = target.exposed_wing or FIGHTERS
    formula = unit.sheet.file.formula("dogfight.roll")
    try:
        roll = scope.roll(play, unit, formula, craft=unit.flying(attack.using))
        their_roll = scope.roll(play, target, formula, craft=target.flying(wing))
    except FormulaFailed as failure:
        if not play.round_rolled:
            raise
        approvals.file_failure(play, play[unit.id], failure)
        return
    their_bonus = counter.bonus if counter else 0
    total = roll.total + attack.bonus
    their_total = their_roll.total + their_bonus
    told = Dogfight(
        using=attack.using,
        wing=wing,
        say=attack.say,
        hit=total > their_total,
        total=total,
        their_total=their_total,
        d100=roll.natural,
        craft=roll.modifier,
        bonus=attack.bonus,
        their_d100=their_roll.natural,
        their_craft=their_roll.modifier,
        die=formula.dice_unless("d100"),
        their_bonus=their_bonus or None,
    )
    play.tell(told, unit, target)
    loser, losing_wing = (target, wing) if total > their_total else (unit, attack.using)
    _shoot_down(play, play[loser.id], losing_wing, abs(total - their_total))
