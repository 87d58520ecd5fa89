"""A suit's attacks: shots, throws and blasts, and the damage that they deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import actions, reach, roster
from rules.actions import triggers
from rules.attacks import Blow, Harm, Volley
from rules.attacks.scope import UnitScope
from rules.attacks.workings import Workings, workings
from rules.commands import Damage, Use
from rules.cybersuit import manoeuvres, shield
from rules.cybersuit.book import CRITICAL_HIT, MBA
from rules.cybersuit.commands import Manoeuvre, SuitAttack, Throw
from rules.cybersuit.events import Attacked, Blasted, DamageRoll, Dodge, Guarded, Impact
from rules.cybersuit.refusals import OneTargetOnly
from rules.cybersuit.sheet import Mecha, piece_of_scenery
from rules.cybersuit.switches import AC_TIE, CRITICAL
from rules.dice.game_notation import parse_game_formula
from rules.dice.pools import Number
from rules.events import Event, Facts
from rules.game import Play
from rules.game_file import Result
from rules.gear import Item, Weapon, modifiers
from rules.gear.modifiers import NATURAL
from rules.refusals import FieldRequired
from rules.turns.initiative import lengths

BLAST = Result(name="", damage=parse_game_formula("weapon"))  # in a game whose every hit is marked


@dataclass(frozen=True)
class Shot:
    weapon: Weapon
    bonus: int = 0
    mba: int = 0
    say: str = ""
    thrown: bool = False
    in_hand: bool = True  # it becomes the usual weapon


class SuitVolley(Volley[Mecha]):
    """What the book adds to an attack: the MBA, critical hits, and a campaign's reading of a tie."""

    MODIFIES_WEAPON = True

    def __init__(self, play: Play[Mecha], unit: Mecha, shot: Shot) -> None:
        super().__init__(play, unit, shot.weapon, shot.bonus)
        self.keen = modifiers.best_critical(unit.modifier_sources, shot.weapon)
        self.raised = modifiers.shares(unit.modifier_sources, MBA.name, shot.weapon)
        self.mba = max(MBA.of(shot.weapon) + modifiers.summed(self.raised) + shot.mba, 0)

    def names(self) -> dict[str, Number]:
        return {MBA.name: self.mba}

    def ac_margin(self) -> int:
        return AC_TIE.of(self.play.settings) == "miss"

    def adjusted(self, blow: Blow[Mecha]) -> Blow[Mecha]:
        """Return the blow as a critical hit, if it hits on a face that a modifier makes one."""
        if not (blow.hit and self.keen and blow.natural >= (self.keen.critical or NATURAL)):
            return blow
        critical = (result for result in self.rules.results if CRITICAL_HIT in result.marks)
        return blow if CRITICAL_HIT in blow.result.marks else replace(blow, result=next(critical, blow.result))

    def style(self, result: Result) -> str:
        """Return what the result does as a critical hit."""
        return CRITICAL.of(self.play.settings) if CRITICAL_HIT in result.marks else "none"

    def doubles_dice(self, result: Result) -> bool:
        return self.style(result) == "dice"

    def harm(self, blow: Blow[Mecha], *, resisted: bool = True) -> Harm | None:
        harm, times = super().harm(blow, resisted=resisted), self.times(blow.result)
        if times == 1:
            return harm
        return harm and harm._replace(
            amount=harm.amount * times, before=int(harm.amount * times), text=f"({harm.text}) × {times}"
        )

    def times(self, result: Result) -> int:
        return self.file.number("critical.multiplier") if self.style(result) == "total" else 1

    def without_a_roll(self, target: Mecha) -> Blow[Mecha]:
        """Return the game's ordinary hit. Its rolls are made only if its damage reads them."""
        hit = next((result for result in self.rules.results if result.damage and not result.marks), BLAST)
        read = {name.dotted for name in hit.damage.names} if hit.damage else set()
        plain = Result(name="", damage=hit.damage)
        if read.isdisjoint((*self.rules.rolls, "natural")):
            return Blow(target=target, result=plain, rolls={}, totals={})
        return replace(self.cast(target), result=plain)

    def workings(self, blow: Blow[Mecha], harm: Harm | None) -> Workings | None:
        return None if self.file.attacks_by_the_book else workings(self, blow, harm)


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
    flung, scenery = unit.sheet.weapon(command.weapon), piece_of_scenery(unit.sheet.file)
    if flung is None or flung.made_to_throw or flung.name in unit.dropped:
        weapon, flung = actions.ready_weapon(unit, command.weapon) if command.weapon else scenery, None
    elif len(targets) > 1:
        raise OneTargetOnly(unit=unit.name, weapon=flung.name)
    else:
        weapon = replace(scenery, name=flung.name)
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


def _met(play: Play[Mecha], unit: Mecha, target: Mecha) -> Mecha:
    return triggers.react(play, unit, lengths.as_met_by(play, unit, target))


def _shoot(play: Play[Mecha], unit: Mecha, targets: Sequence[int], shot: Shot) -> None:
    """Make one attack roll and one damage roll, against each target's own AC and shield."""
    unit = actions.fire(play, unit, shot.weapon, keep_in_hand=shot.in_hand)
    targets = reach.caught(play.state.zones, play.units, unit.id, targets, area=shot.weapon.area)
    volley = SuitVolley(play, unit, shot)
    blows = [volley.cast(_met(play, unit, play[target])) for target in targets]
    unit = roster.reveal(play, unit)
    for blow in blows:
        harm, target = volley.harm(blow), play.put(play[blow.target.id].under_fire(play.state.round))
        impact = _impact(volley, blow, harm) if harm else None
        total, keen = blow.totals.get(volley.rules.attack, 0), volley.keen
        told = Attacked(
            weapon=shot.weapon.name,
            thrown=shot.thrown,
            say="" if blow.further else shot.say,
            bonus=shot.bonus,
            extra_mba=shot.mba,
            d20=None if volley.rolls_on_secrets else blow.natural,
            modifier=None if volley.rolls_on_secrets else total - blow.natural - shot.bonus,
            total=None if volley.rolls_on_secrets else total,
            total_=None if blow.by_natural or not volley.rules.rolls[volley.rules.attack].dice else total,
            natural=blow.natural if blow.by_natural else None,
            ac=volley.ac_of(blow),
            cover=blow.cover or None,
            hit=blow.hit,
            impact=impact,
            same_roll=blow.further or None,
            shares=volley.shares or None,
            ac_shares=[*blow.ac_shares] or None,
            keen={"name": keen.name} if keen and impact and impact.critical and not blow.by_natural else None,
            workings=volley.workings(blow, harm),
        )
        event = play.tell(told, unit, target)
        if blow.hit:
            _land(volley, blow, impact, event)
    for blow in blows:
        volley.rebound(blow)


def _blast(play: Play[Mecha], unit: Mecha, targets: Sequence[int], shot: Shot, figure: int) -> None:
    """Attack with no roll to hit. A dodge lessens the damage, or avoids a condition that comes with none."""
    volley, stops = SuitVolley(play, unit, shot), unit.sheet.file.number("dodge.stops")
    for further, target in enumerate(
        reach.caught(play.state.zones, play.units, unit.id, targets, area=shot.weapon.area)
    ):
        blow = volley.without_a_roll(_met(play, unit, play.put(play[target].under_fire(play.state.round))))
        harm, dodge = volley.harm(blow), _dodge(play, blow.target, figure)
        dodged = bool(dodge and dodge.dodged)
        told = Blasted(
            weapon=shot.weapon.name,
            say="" if further else shot.say,
            hit=bool(harm) or not dodged,
            dodge=figure,
            dodged=dodged,
            their_total=dodge.total if dodge else None,
            their_d20=dodge.d20 if dodge else None,
            their_modifier=dodge.modifier if dodge else None,
            impact=_impact(volley, blow, harm, dodge_stops=stops * dodged) if harm else None,
            dodge_die=dodge.die if dodge else None,
            dodge_stops=_unless_half(stops) if dodged else None,
            workings=volley.workings(blow, harm),
        )
        event = play.tell(told, unit, play[target])
        if told.hit:
            _land(volley, blow, told.impact, event)


def _unless_half(percent: int) -> int | None:
    return None if 2 * percent == 100 else percent


def _impact(volley: SuitVolley, blow: Blow[Mecha], harm: Harm, *, dodge_stops: int = 0) -> Impact:
    """Apply resistance, then a dodge, then the shield, whose charge is spent."""
    play, damage, halved = volley.play, int(harm.amount * harm.scale.percent * (100 - dodge_stops) // 10_000), False
    if harm.scale.percent:
        target, damage, halved = shield.absorb(play[blow.target.id], damage, volley.weapon.type)
        play.put(target)
    times = volley.times(blow.result)
    working = DamageRoll(
        dice=volley.weapon_dice(blow),
        power=volley.unit.sheet.power,
        extra=modifiers.summed(volley.damage_shares),
        mba=volley.mba,
        twice=times > 1,
        times=times if times > 2 else None,
        extra_shares=volley.damage_shares or None,
        mba_shares=volley.raised or None,
    )
    return Impact(
        critical=volley.style(blow.result) != "none",
        rolled=int(harm.amount),
        halved=halved,
        damage=damage,
        working=working,
        shield_stops=_unless_half(volley.file.number("charges.stops")) if halved else None,
        scaled=harm.scale.of_target,
    )


def _land(volley: SuitVolley, blow: Blow[Mecha], impact: Impact | None, told: Event) -> None:
    volley.play.cue("hit", blow.target, volley.unit)
    volley.land(blow, impact.damage if impact else None, told)


def _dodge(play: Play[Mecha], unit: Mecha, figure: int) -> Dodge | None:
    if not unit.able or unit.stopped():
        return None
    formula = unit.sheet.file.formula("dodge.roll")
    roll = play.roll_all(lambda dice: UnitScope(play, dice, unit).roll(formula), lambda roll: roll.total >= figure)
    return Dodge(
        dodge=figure,
        total=roll.total,
        dodged=roll.total >= figure,
        d20=roll.natural,
        modifier=roll.modifier,
        die=formula.dice_unless("d20"),
    )


def guard(play: Play[Mecha], unit: Mecha, damage: int, command: Damage) -> tuple[int, Facts, Facts]:
    """Apply a dodge, then the shield, spending its charge. Return the damage left, and public and private facts."""
    dodge = None if command.dodge is None else _dodge(play, unit, command.dodge)
    file = unit.sheet.file
    damage = damage * (100 - file.number("dodge.stops")) // 100 if dodge and dodge.dodged else damage
    unit, damage, halved = shield.absorb(unit, damage, command.type)
    play.put(unit)
    stops = _unless_half(file.number("charges.stops")) if halved else None
    seen, own, _ = Guarded(halved=halved, attempt=dodge, shield_stops=stops).by_visibility()
    return damage, seen, own
