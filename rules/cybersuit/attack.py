from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import actions, health, roster
from rules.commands import Attack, Damage
from rules.cybersuit import manoeuvres, shield, turns
from rules.cybersuit.commands import Manoeuvre, Throw
from rules.cybersuit.events import Attacked, DamageRoll, Dodge, Guarded, Impact
from rules.cybersuit.refusals import OneTargetOnly
from rules.cybersuit.sheet import SCENERY, Mecha
from rules.cybersuit.switches import AC_TIE, CRITICAL
from rules.dice import parse
from rules.events import Facts
from rules.game import Play
from rules.gear import Weapon
from rules.refusals import FieldRequired, OptionNotInGame


@dataclass(frozen=True)
class Shot:
    weapon: Weapon
    bonus: int = 0
    mba: int = 0
    say: str = ""
    thrown: bool = False


def hits(face: int, total: int, ac: int, tie: str) -> bool:
    if face in (1, 20):
        return face == 20
    return total > ac or (total == ac and tie == "hit")


def attack(play: Play[Mecha], command: Attack) -> None:
    if command.intent == "disarm":
        disarm = Manoeuvre(
            unit=command.unit, kind="disarm", target=command.target, bonus=command.bonus, say=command.say
        )
        manoeuvres.manoeuvre(play, disarm)
        unused = {name: getattr(command, name) for name in ("weapon", "mba", "part", "using")}
        actions.ignore(play, play[command.unit], **unused)
    else:
        _check(play, command)
        turns.spend(play, command.unit)
        strike(play, command)
    if command.end and command.unit in play.state.turn:
        turns.finish(play, command.unit)


def _check(play: Play[Mecha], command: Attack) -> Weapon:
    if command.part or command.using:
        raise OptionNotInGame(option="part" if command.part else "using")
    actions.require_target(play[command.unit], play[command.target])
    return actions.ready_weapon(play[command.unit], command.weapon)


def strike(play: Play[Mecha], command: Attack) -> None:
    shot = Shot(_check(play, command), command.bonus, command.mba, command.say)
    _shoot(play, play[command.unit], [command.target], shot)


def throw(play: Play[Mecha], command: Throw) -> None:
    unit, targets = turns.spend(play, command.unit), list(dict.fromkeys(command.targets))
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
    _shoot(play, unit, targets, Shot(weapon, command.bonus, say=command.say, thrown=True))
    if flung:
        actions.drop_weapon(play, play[unit.id], flung)


def _shoot(play: Play[Mecha], unit: Mecha, targets: Sequence[int], shot: Shot) -> None:
    """One attack roll and one damage roll, against each target's own AC and shield."""
    unit = actions.fire(play, unit, shot.weapon, keep_in_hand=not shot.thrown)
    bonus = unit.attack_bonus + shot.bonus

    def reached(face: int) -> list[int]:
        return [target for target in targets if hits(face, face + bonus, play[target].ac, AC_TIE.of(play.settings))]

    face = play.roll_for(20, lambda face: (face == 20, *reached(face)))
    unit = roster.reveal(play, unit)
    total, struck = face + bonus, reached(face)
    critical = face == 20 and CRITICAL.of(play.settings) != "none"
    rolled, working = _damage(play, unit, shot, critical=critical) if struck else (0, None)
    for further, target_id in enumerate(targets):
        target, impact = play[target_id], None
        if working and target_id in struck:
            target, damage, halved = shield.absorb(target, rolled, shot.weapon.type)
            impact = Impact(critical=critical, rolled=rolled, halved=halved, damage=damage, working=working)
        told = Attacked(
            weapon=shot.weapon.name,
            thrown=shot.thrown,
            say="" if further else shot.say,
            bonus=shot.bonus,
            extra_mba=shot.mba,
            d20=face,
            modifier=unit.attack_bonus,
            total=total,
            total_=None if face in (1, 20) else total,
            natural=face if face in (1, 20) else None,
            ac=target.ac,
            hit=impact is not None,
            impact=impact,
            same_roll=True if further else None,
        )
        blow = play.tell(told, unit, target)
        if impact:
            health.hurt(play, target, impact.damage, blow, by=unit)


def _damage(play: Play[Mecha], unit: Mecha, shot: Shot, *, critical: bool) -> tuple[int, DamageRoll]:
    """(dice + Power) × MBA."""
    style = CRITICAL.of(play.settings) if critical else "none"
    formula = parse(shot.weapon.damage)
    roll = play.throw(formula.doubled() if style == "dice" else formula)
    extra = unit.modifier("damage")
    mba = max(shot.weapon.mba + sum(mod.mba for mod in unit.sheet.mods) + unit.modifier("mba") + shot.mba, 0)
    damage = max(roll.total + unit.sheet.power + extra, 0) * mba * (2 if style == "total" else 1)
    return damage, DamageRoll(dice=roll.text, power=unit.sheet.power, extra=extra, mba=mba, twice=style == "total")


def guard(play: Play[Mecha], unit: Mecha, damage: int, command: Damage) -> tuple[int, Facts, Facts]:
    """A dodge halves a blast, and a charge halves what is left of an energy one."""
    dodge = None
    if command.dodge is not None and unit.able:
        face, mobility = play.roll(20), unit.sheet.mobility
        total = face + mobility
        dodge = Dodge(dodge=command.dodge, total=total, dodged=total >= command.dodge, d20=face, modifier=mobility)
        damage //= 2 if dodge.dodged else 1
    unit, damage, halved = shield.absorb(unit, damage, command.type)
    play.put(unit)
    seen, own, _ = Guarded(halved=halved, attempt=dodge).filed()
    return damage, seen, own
