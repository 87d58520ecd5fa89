"""A suit's attacks: shots, throws and blasts, and the damage that they deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import actions, conditions, health, reach, roster
from rules.commands import Damage, Use
from rules.cybersuit import manoeuvres, shield
from rules.cybersuit.commands import Manoeuvre, SuitAttack, Throw
from rules.cybersuit.events import Attacked, Blasted, DamageRoll, Dodge, Guarded, Impact
from rules.cybersuit.refusals import OneTargetOnly
from rules.cybersuit.sheet import MBA, SCENERY, Mecha
from rules.cybersuit.switches import AC_TIE, CRITICAL
from rules.dice import parse
from rules.events import Event, Facts
from rules.game import Play
from rules.gear import Item, Weapon, modifiers
from rules.gear.modifiers import NATURAL
from rules.refusals import FieldRequired
from rules.turns.initiative import lengths


@dataclass(frozen=True)
class Shot:
    weapon: Weapon
    bonus: int = 0
    mba: int = 0
    say: str = ""
    thrown: bool = False
    in_hand: bool = True  # it becomes the usual weapon


def hits(face: int, total: int, ac: int, tie: str) -> bool:
    if face in (1, 20):
        return face == 20
    return total > ac or (total == ac and tie == "hit")


def attack(play: Play[Mecha], command: SuitAttack) -> None:
    if command.intent == "disarm":
        disarm = Manoeuvre(unit=command.unit, manoeuvre="disarm", target=command.target, bonus=command.bonus)
        manoeuvres.manoeuvre(play, replace(disarm, say=command.say))
        actions.ignore(play, play[command.unit], weapon=command.weapon, mba=command.mba)
    else:
        actions.require_free(play[command.unit], "attack")
        strike(play, command)


def strike(play: Play[Mecha], command: SuitAttack) -> None:
    actions.require_target(play[command.unit], play[command.target])
    shot = Shot(actions.ready_weapon(play[command.unit], command.weapon), command.bonus, command.mba, command.say)
    reach.require_gear(play.state.zones, play[command.unit], [play[command.target]], shot.weapon)
    _shoot(play, play[command.unit], [command.target], shot)


def throw(play: Play[Mecha], command: Throw) -> None:
    unit, targets = play[command.unit], list(dict.fromkeys(command.targets))
    actions.require_free(unit, "attack")
    if not targets:
        raise FieldRequired(field="target")
    for target in targets:
        actions.require_target(unit, play[target])
    flung = unit.sheet.weapon(command.weapon)
    if flung is None or flung.made_to_throw or flung.name in unit.dropped:
        weapon, flung = actions.ready_weapon(unit, command.weapon) if command.weapon else SCENERY, None
    elif len(targets) > 1:
        raise OneTargetOnly(unit=unit.name, weapon=flung.name)
    else:
        weapon = replace(SCENERY, name=flung.name)
    for target in targets:
        reach.require(play.state.zones, unit, play[target], reach.THROW if weapon.range is None else weapon.range)
    _shoot(play, unit, targets, Shot(weapon, command.bonus, say=command.say, thrown=True, in_hand=False))
    if flung:
        actions.drop_weapon(play, play[unit.id], flung)


def ability_attack(play: Play[Mecha], use: Use, item: Item) -> None:
    shot = Shot(item.as_weapon, use.bonus, say=use.say, in_hand=False)
    if item.dodge:
        _blast(play, roster.reveal(play, play[use.unit]), use.target_ids, shot, item.dodge)
    else:
        _shoot(play, play[use.unit], use.target_ids, shot)


def _shoot(play: Play[Mecha], unit: Mecha, targets: Sequence[int], shot: Shot) -> None:
    """Make one attack roll and one damage roll, against each target's own AC and shield."""
    unit = actions.fire(play, unit, shot.weapon, keep_in_hand=shot.in_hand)
    targets = reach.caught(play.state.zones, play.units, unit.id, targets, area=shot.weapon.area)
    cover = {target: reach.cover(play.state.zones, unit, play[target]) for target in targets}
    met = {target: lengths.as_met_by(play, unit, play[target]) for target in targets}
    shares, keen = (
        modifiers.shares(unit.modifier_sources, "attack", shot.weapon),
        modifiers.best_critical(unit.modifier_sources, shot.weapon),
    )
    modifier = unit.sheet.level + unit.sheet.scanner + modifiers.summed(shares)
    lowest = keen.critical if keen and keen.critical else NATURAL

    def reached(face: int) -> list[int]:
        total, tie = face + modifier + shot.bonus, AC_TIE.of(play.settings)
        return [target for target in targets if hits(face, total, met[target].ac + cover[target], tie)]

    face = play.roll_for(20, lambda face: (face >= lowest, *reached(face)))
    unit = roster.reveal(play, unit)
    total, struck = face + modifier + shot.bonus, reached(face)
    critical = face >= lowest and CRITICAL.of(play.settings) != "none"
    harm = _damage(play, unit, shot, critical=critical) if struck and shot.weapon.damage else None
    for further, target_id in enumerate(targets):
        hit, aimed_at = target_id in struck, play.put(play[target_id].under_fire(play.state.round))
        target, impact = _impact(aimed_at, met[target_id], harm, shot.weapon.type) if harm and hit else (aimed_at, None)
        told = Attacked(
            weapon=shot.weapon.name,
            thrown=shot.thrown,
            say="" if further else shot.say,
            bonus=shot.bonus,
            extra_mba=shot.mba,
            d20=face,
            modifier=modifier,
            total=total,
            total_=None if face in (1, 20) else total,
            natural=face if face in (1, 20) else None,
            ac=met[target_id].ac + cover[target_id],
            cover=cover[target_id] or None,
            hit=hit,
            impact=impact,
            same_roll=True if further else None,
            shares=shares or None,
            ac_shares=modifiers.shares(reach.defences(play.state.zones, unit, met[target_id]), "ac") or None,
            keen={"name": keen.name} if keen and impact and critical and face < NATURAL else None,
        )
        blow = play.tell(told, unit, target)
        if hit:
            _land(play, unit, target, shot.weapon, impact, blow)


def _blast(play: Play[Mecha], unit: Mecha, targets: Sequence[int], shot: Shot, figure: int) -> None:
    """Attack with no roll to hit. A dodge halves the damage, or avoids a condition that comes with none."""
    targets = reach.caught(play.state.zones, play.units, unit.id, targets, area=shot.weapon.area)
    harm = _damage(play, unit, shot, critical=False) if shot.weapon.damage else None
    for further, target_id in enumerate(targets):
        target, impact = play.put(play[target_id].under_fire(play.state.round)), None
        met = lengths.as_met_by(play, unit, target)
        dodge = _dodge(play, met, figure)
        dodged = bool(dodge and dodge.dodged)
        if harm:
            target, impact = _impact(target, met, harm, shot.weapon.type, dodged=dodged)
        told = Blasted(
            weapon=shot.weapon.name,
            say="" if further else shot.say,
            hit=bool(harm) or not dodged,
            dodge=figure,
            dodged=dodged,
            their_total=dodge.total if dodge else None,
            their_d20=dodge.d20 if dodge else None,
            their_modifier=dodge.modifier if dodge else None,
            impact=impact,
        )
        blow = play.tell(told, unit, target)
        if told.hit:
            _land(play, unit, target, shot.weapon, impact, blow)


def _impact(target: Mecha, met: Mecha, harm: Impact, damage_type: str, *, dodged: bool = False) -> tuple[Mecha, Impact]:
    """Apply resistance, then a dodge, then the shield. `met` is the target as its attacker finds it."""
    scale, halved = modifiers.scale(met.modifier_sources, damage_type), False
    damage = harm.rolled * scale.percent // (200 if dodged else 100)
    if scale.percent:
        target, damage, halved = shield.absorb(target, damage, damage_type)
    return target, replace(harm, halved=halved, damage=damage, scaled=scale.of_target)


def _land(play: Play[Mecha], unit: Mecha, target: Mecha, weapon: Weapon, impact: Impact | None, blow: Event) -> None:
    play.cue("hit", target, unit)
    if impact:
        health.hurt(play, target, impact.damage, blow, by=unit)
    if impact is None or impact.damage:
        conditions.inflict(play, target.id, weapon)


def _dodge(play: Play[Mecha], unit: Mecha, figure: int) -> Dodge | None:
    if not unit.able or unit.stopped():
        return None
    face = play.roll_for(20, lambda face: face + unit.sheet.mobility >= figure)
    total = face + unit.sheet.mobility
    return Dodge(dodge=figure, total=total, dodged=total >= figure, d20=face, modifier=unit.sheet.mobility)


def _damage(play: Play[Mecha], unit: Mecha, shot: Shot, *, critical: bool) -> Impact:
    """Roll (dice + Power) × MBA: the damage before it meets a target."""
    style = CRITICAL.of(play.settings) if critical else "none"
    formula = parse(shot.weapon.damage)
    roll = play.throw(formula.doubled() if style == "dice" else formula)
    added = modifiers.shares(unit.modifier_sources, "damage", shot.weapon)
    raised = modifiers.shares(unit.modifier_sources, "mba", shot.weapon)
    extra, mba = modifiers.summed(added), max(MBA.of(shot.weapon) + modifiers.summed(raised) + shot.mba, 0)
    damage = max(roll.total + unit.sheet.power + extra, 0) * mba * (2 if style == "total" else 1)
    working = DamageRoll(
        dice=roll.text,
        power=unit.sheet.power,
        extra=extra,
        mba=mba,
        twice=style == "total",
        extra_shares=added or None,
        mba_shares=raised or None,
    )
    return Impact(critical=critical, rolled=damage, halved=False, damage=damage, working=working)


def guard(play: Play[Mecha], unit: Mecha, damage: int, command: Damage) -> tuple[int, Facts, Facts]:
    """Apply a dodge, then the shield, spending its charge. Return the damage left, and public and private facts."""
    dodge = None if command.dodge is None else _dodge(play, unit, command.dodge)
    damage //= 2 if dodge and dodge.dodged else 1
    unit, damage, halved = shield.absorb(unit, damage, command.type)
    play.put(unit)
    seen, own, _ = Guarded(halved=halved, attempt=dodge).by_visibility()
    return damage, seen, own
