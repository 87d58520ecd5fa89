"""Opposed rolls: manoeuvres and hacks."""

from dataclasses import replace

from rules import actions, conditions, reach, roster
from rules.attacks import scope
from rules.cybersuit import holds
from rules.cybersuit.commands import Hack, Manoeuvre
from rules.cybersuit.events import Contested, Sundered
from rules.cybersuit.refusals import NotGrappled, NotHolder
from rules.cybersuit.sheet import Mecha
from rules.encounter import GRAPPLED, PRONE
from rules.event_types import EmptyHanded, Hindered
from rules.game import Play
from rules.gear.modifiers import Condition, shares
from rules.refusals import FieldRequired
from rules.requests import approvals
from rules.turns.initiative import lengths


def _oppose(play: Play[Mecha], unit: Mecha, target: Mecha, added: tuple[int, int], command: Manoeuvre | Hack) -> bool:
    """Make an opposed roll, and return whether the attacker won. It rolls first, and ties go to the defender."""
    formula = unit.sheet.file.formula("hack.roll" if isinstance(command, Hack) else "manoeuvre.roll")
    roll, their_roll = (scope.roll(play, each, formula, attack_bonus=each.attack_bonus) for each in (unit, target))
    total, their_total = roll.total + added[0], their_roll.total + added[1]
    contest = Contested(
        manoeuvre="hack" if isinstance(command, Hack) else command.manoeuvre,
        say=command.say,
        won=total > their_total,
        total=total,
        their_total=their_total,
        d20=roll.natural,
        modifier=total - roll.natural,
        their_d20=their_roll.natural,
        their_modifier=their_total - their_roll.natural,
        die=formula.dice_unless("d20"),
    )
    if isinstance(command, Hack):
        contest = replace(contest, remote=command.remote, their_shield=added[1] or None)
    else:
        counted = any(name.dotted == "attack_bonus" for name in formula.names)
        ours, theirs = (shares(each.modifier_sources if counted else (), "attack") or None for each in (unit, target))
        contest = replace(contest, bonus=0 if unit.npc else command.bonus, shares=ours, their_shares=theirs)
    unit = roster.reveal(play, unit)
    told = play.tell(contest, unit, target)
    if contest.won and isinstance(command, Hack):
        approvals.file_note(play, unit, "hack", told)
    return contest.won


def _opponent(play: Play[Mecha], unit: Mecha, command: Manoeuvre) -> Mecha:
    target = command.target
    if command.manoeuvre == "escape":
        holders = [held.holder for held in holds.on(unit)]
        if not holders:
            raise NotGrappled(unit=unit.name)
        target = next(filter(None, holders), None) if target is None else target
        if target not in holders and None not in holders:
            raise NotHolder(unit=unit.name, names=[play[holder].name for holder in holders if holder])
    if target is None:
        raise FieldRequired(field="target")
    actions.require_target(unit, play[target])
    return play[target]


def _break_free(play: Play[Mecha], unit: Mecha, holder: int) -> None:
    broken = min(holds.on(unit), key=lambda held: (held.holder != holder, held.holder is not None))
    unit = play.put(replace(unit, conditions=tuple(held for held in unit.conditions if held != broken)))
    if unit.has(GRAPPLED):
        play.tell(Hindered(why="held"), unit)


def manoeuvre(play: Play[Mecha], command: Manoeuvre) -> None:
    unit = play[command.unit]
    actions.require_free(unit, "all" if command.manoeuvre == "escape" else "attack")
    target = _opponent(play, unit, command)
    reach.require(play.state.zones, unit, target, reach.TOUCH)
    met = lengths.as_met_by(play, unit, target)
    if not _oppose(play, unit, met, (command.bonus, 0), command):
        return
    weapon = actions.held_weapon(target)
    match command.manoeuvre:
        case "trip":
            conditions.impose(play, target, Condition(PRONE))
        case "grapple":
            conditions.impose(play, target, Condition(GRAPPLED, holder=unit.id))
        case "escape":
            _break_free(play, play[unit.id], target.id)
        case _ if weapon is None or (weapon.broken and command.manoeuvre == "sunder"):
            play.tell(EmptyHanded(), target)
        case "disarm":
            actions.drop_weapon(play, target)
        case "sunder":
            play.put(replace(target, sheet=target.sheet.with_gear(replace(weapon, broken=True))))
            play.tell(Sundered(weapon=weapon.name), target)


def hack(play: Play[Mecha], command: Hack) -> None:
    """Roll scanner against scanner. A remote hack has any range, but the target's shield resists it."""
    unit, target = play[command.unit], play[command.target]
    actions.require_target(unit, target)
    reach.require(play.state.zones, unit, target, None if command.remote else reach.TOUCH)
    resistance = unit.sheet.file.number("hack.shield") if command.remote and target.shield else 0
    _oppose(play, unit, target, (0, resistance), command)
