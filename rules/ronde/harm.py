"""What an attack that has landed deals, for people and ships alike."""

from collections.abc import Mapping

from rules import conditions, health
from rules.dice import Roll
from rules.events import Event
from rules.game import Play
from rules.gear import Weapon, modifiers
from rules.requests import approvals
from rules.ronde import protection, table
from rules.ronde.combatant import Combatant
from rules.ronde.events import Harm, Protection
from rules.ronde.table import Shot

# The units as the dice were cast: a condition that one attack puts on does nothing to the others of its round.
Start = Mapping[int, Combatant]


def compute(
    play: Play[Combatant], start: Start, shot: Shot, weapon: Weapon, roll: Roll, *, guarded: bool = True
) -> Harm:
    """Work out a shot's damage. `guarded` is false for a ship's cannons and craft, which nothing protects."""
    shares, percent = (
        modifiers.shares(start[shot.attack.unit].modifier_sources, "damage", weapon),
        table.percent(play, shot),
    )
    scale = modifiers.scale(start[shot.attack.target].modifier_sources if guarded else (), weapon.type)
    whole = max(roll.total + modifiers.summed(shares), 0) * percent
    damage, guard = whole * scale.percent // 10_000, Protection()
    if guarded:
        damage, guard = protection.withstand(play, shot.attack.target, damage, weapon.type)
    return Harm(
        damage=damage,
        dice=roll.text,
        extra=modifiers.summed(shares),
        percent=percent,
        rolled=whole // 100,
        protection=guard,
        extra_shares=shares or None,
        scaled=scale.of_target,
    )


def land(play: Play[Combatant], shot: Shot, weapon: Weapon, harm: Harm | None, blow: Event) -> None:
    """Apply a hit's damage and its weapon's condition. An exceptional hit with no extra damage goes to the GM."""
    unit, target = play[shot.attack.unit], play[shot.attack.target]
    if shot.result == "exceptional" and table.percent(play, shot) == 100 and not shot.same_roll:
        approvals.file_note(play, unit, "feat", blow)  # it deals no more, so the GM tells how it does better
    if harm:
        health.hurt(play, target, harm.damage, blow, by=unit)
    if harm is None or harm.damage:
        conditions.inflict(play, target.id, weapon)
