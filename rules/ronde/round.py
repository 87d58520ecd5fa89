"""Resolving a round: moves and items, people's attacks, ships' attacks, then launches and recalls."""

from collections.abc import Mapping
from dataclasses import replace

from rules import actions, conditions
from rules.commands import Attack, Move, NextRound, PickUp, Use
from rules.event_types import Passed
from rules.game import Play
from rules.refusal import Refusal
from rules.refusals import StillMissing
from rules.ronde import attack, declarations, fleet
from rules.ronde.combatant import SELF, Combatant, Declarable, Deploy, Recall
from rules.ronde.events import Overtaken, Resolving
from rules.ronde.orders import fly_on
from rules.ronde.sheet import WINGS, Ship


def undeclared(units: Mapping[int, Combatant]) -> list[Combatant]:
    """The round waits for no wing and no hidden unit."""
    return [unit for unit in units.values() if SELF not in unit.declared and unit.able and not unit.hidden]


def next_round(play: Play[Combatant], command: NextRound) -> None:
    play.require_running()
    missing = undeclared(play.units)
    if missing and not command.force:
        raise StillMissing(names=[unit.name for unit in missing])
    play.revealed = True
    fly_on(play)
    play.tell(Resolving(round=play.state.round))
    for unit in missing:
        play.tell(Passed(), unit)
    declared = _still_possible(play)
    for action in declared:
        if isinstance(action, Move):
            actions.move(play, action)
        elif isinstance(action, Use):
            actions.use(play, action)
        elif isinstance(action, PickUp):
            actions.pick_up(play, action)
        elif action.kind == "pass" and action.say:
            play.tell(Passed(say=action.say), play[action.unit])
    attacks = [action for action in declared if isinstance(action, Attack)]
    attack.resolve(play, [a for a in attacks if not isinstance(play[a.unit].sheet, Ship)])
    fleet.resolve(play, [a for a in attacks if isinstance(play[a.unit].sheet, Ship)])
    for action in declared:
        if isinstance(action, Deploy | Recall):
            fleet.fly(play, action)
    conditions.open_round(play)


def _still_possible(play: Play[Combatant]) -> list[Declarable]:
    """Takes every declaration off the table. A GM's word may have overtaken some since they were made."""
    possible = []
    for unit in list(play.units.values()):
        if not (unit.declared or unit.holding):
            continue
        play.put(replace(unit, declared={}, holding=()))
        for post in (SELF, *WINGS):
            if post in unit.declared:
                action = unit.declared[post].action
                try:
                    possible.append(declarations.check(play, action))
                except Refusal:
                    if unit.able or post != SELF or action.say:
                        play.tell(Overtaken(say=action.say), unit)
    return possible
