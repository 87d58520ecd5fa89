"""Abilities that fire by themselves."""

from dataclasses import replace

from rules import actions, conditions, limits, reach
from rules.actions import abilities
from rules.commands import Use
from rules.encounter import U
from rules.game import Play
from rules.game.play import Cue
from rules.gear import Item
from rules.requests import approvals


def fire(play: Play[U]) -> None:
    """Fire the abilities that wait for the play's cues. Cues that they raise are dropped, so no chain can loop."""
    for cue in list(play.cues):
        for held in play[cue.unit].sheet.items if cue.unit in play.units else ():
            if held.when == cue.when and (item := play[cue.unit].sheet.item(held.name)) and _due(play, cue, item):
                use = Use(unit=cue.unit, item=item.name, target=cue.by if item.attacks else None)
                with play.triggering(), approvals.at_its_own_cost(play, cue.unit):
                    actions.use_item(play, use, item)
    play.cues.clear()


def react(play: Play[U], attacker: U, target: U) -> U:
    """Fire the target's reactions before the dice, and return it as this attack then meets it."""
    for item in [item for item in play[target.id].sheet.items if item.when == "attacked"]:
        before = play[target.id]
        if _due(play, Cue("attacked", target.id, attacker.id), item) and not before.stopped():
            with play.triggering(), approvals.at_its_own_cost(play, target.id):
                actions.use_item(play, Use(unit=target.id, item=item.name), item)
                if item.condition and not target.has(item.condition):
                    guard = conditions.meaning(play, item.condition).as_condition
                    target = replace(target, conditions=(*target.conditions, guard))
    return target


def _due(play: Play[U], cue: Cue, item: Item) -> bool:
    if play.triggered >= limits.TRIGGERED:
        return False
    unit, attacker = play[cue.unit], play.units.get(cue.by or 0)
    if item.attacks and not (attacker and attacker.able and not attacker.hidden):
        return False
    if item.attacks and attacker and not reach.reaches(play.state.zones, unit, attacker, item):
        return False
    return unit.able and not abilities.spent(unit, item) and abilities.ready(unit, item, play.state.round)
