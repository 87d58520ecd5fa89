"""Resolving a round: moves and items, then attacks, then what the game does last, and those who flee."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rules import actions, conditions
from rules.actions import abilities, effects, leaving, movement, triggers
from rules.commands import Action, Attack, Flee, Move, Pass, PickUp, Use
from rules.event_types import Bound, Passed
from rules.events import Event
from rules.game import Play
from rules.game.effect import Using
from rules.game.trials import refused
from rules.gear import Item
from rules.health import lingering
from rules.refusal import Refusal
from rules.refusals import Stopped, TargetGone
from rules.requests import approvals
from rules.turns.declared import declarations, positions
from rules.turns.declared.events import FellShort, Overtaken, Resolving
from rules.turns.declared.unit import FREE, SELF, D

if TYPE_CHECKING:
    from rules.turns.declared import DeclaredRounds


def resolve(rounds: "DeclaredRounds[D]", play: Play[D]) -> None:
    """Carry out all that is declared, and open the next round. Whoever has not declared passes."""
    play.revealed = True
    play.tell(Resolving(round=play.state.round))
    for unit in declarations.undeclared(play.units):
        play.tell(Passed(), unit)
    for unit in play.units.values():
        if unit.able and SELF not in unit.declared and (name := unit.stopped()):
            play.tell(Bound(condition=name, stops="all"), unit)
        elif unit.able and (own := unit.declared.get(SELF)) and own.sealed and own.action == Pass(unit=unit.id):
            play.tell(Passed(), unit)

    declared = _before_the_dice(rounds, play, _still_possible(rounds, play, _pop_declarations(play)))
    play.round_rolled = True
    attacks = [a for a in declared if isinstance(a, Attack | Use) and declarations.is_attack(play[a.unit], a)]
    rounds.strike(play, attacks)
    triggers.fire(play)
    for action in declared:
        if isinstance(action, rounds.after_attacks):
            play.game.handlers[type(action)](play, action)
        elif isinstance(action, Flee) and play[action.unit].fighting:
            leaving.flee(play, action)
        elif isinstance(action, Flee):
            play.tell(Overtaken(say=action.say), play[action.unit])
    for unit in [unit for unit in play.units.values() if unit.modifier_sources]:
        lingering.take_effect(play, unit.id)
    triggers.fire(play)
    open_round(play)


def open_round(play: Play[D]) -> None:
    """Start the next round, which is every unit's turn for what refills."""
    conditions.open_round(play)
    for unit in [unit for unit in play.units.values() if unit.able]:
        play.put(unit.refilled())


def _item(play: Play[D], use: Use) -> Item:
    item = play[use.unit].sheet.item(use.item)
    assert item
    return item


def _before_the_dice(rounds: "DeclaredRounds[D]", play: Play[D], declared: list[Action]) -> list[Action]:
    """Carry out all but the attacks, and return the rest. Conditions come first, since this round counts for them."""
    first = [a for a in declared if isinstance(a, Use) and _item(play, a).condition and not _item(play, a).attacks]
    started, lost = {unit.id: unit.place for unit in play.units.values()}, list[Event]()
    spread = positions.after_moves(play, declared) if play.state.zones else None
    for use in first:
        _carry_out(rounds, play, use, spread, lost)
    if first:
        declared = _still_possible(rounds, play, [action for action in declared if action not in first])
        spread = spread and positions.after_moves(play, declared)
    rest = [done for action in declared if (done := _carry_out(rounds, play, action, spread, lost))]
    play.events += lost
    for unit in list(play.units.values()) if spread else ():
        play.put(replace(unit, came_from="" if unit.place == started[unit.id] else started[unit.id]))
    return rest


def _carry_out(
    rounds: "DeclaredRounds[D]", play: Play[D], action: Action, spread: Mapping[int, D] | None, lost: list[Event]
) -> Action | None:
    """Carry out what takes no attack roll, on the targets that are in range. Return what is left to roll."""
    if isinstance(action, Use) and (why := refused(partial(abilities.price, play[action.unit], _item(play, action)))):
        play.tell(Overtaken(say="", code=why.code, details=why.facts), play[action.unit])  # another has spent it
        return None
    if spread and (far := positions.out_of_range(play.state.zones, spread, action)):
        near, unit = [aim for aim in action.target_ids if aim not in far], play[action.unit]
        for at, (target, distance) in enumerate(far.items()):
            told = FellShort(distance=distance, say=None if near or at else action.say or None)
            lost.append(told.about(unit.who, play[target].who))
        if not near:
            if isinstance(action, Use) and (item := _item(play, action)).moves:  # it still gets where it was going
                with approvals.at_its_own_cost(play, unit.id):
                    abilities.spend(play, unit, item)
                    effects.Moving().run(play, Using(action, item))
            return None
        action = action.aimed_at(*near)
    if isinstance(action, Move):
        movement.move(play, action, movement.LEAP)  # checked from where it began the round
    elif isinstance(action, Use):
        with approvals.at_its_own_cost(play, action.unit):
            actions.use_item(play, action, _item(play, action), striking=False, spread=spread)
    elif isinstance(action, PickUp):
        actions.pick_up(play, action)
    elif isinstance(action, Pass) and action.say:
        play.tell(Passed(say=action.say), play[action.unit])
    elif not isinstance(action, (Attack, Pass, Flee, *rounds.after_attacks)):
        play.game.handlers[type(action)](play, action)
    return action


def _pop_declarations(play: Play[D]) -> list[Action]:
    """Clear every declaration, and return their actions."""
    declared = []
    for unit in [unit for unit in play.units.values() if unit.declared or unit.crew_slots]:
        play.put(unit.without_declarations())
        keys = (*(key for key in unit.declared if key.startswith(FREE)), SELF, *unit.crew_slots)
        declared += [unit.declared[key].action for key in keys if key in unit.declared]
    return declared


def _narrowed(play: Play[D], action: Action) -> Action:
    """Return the action, with an ability aimed at only those of its targets that are left."""
    if not (isinstance(action, Use) and action.others):
        return action
    units = (play.units.get(target) for target in action.target_ids)
    left = [u.id for u in units if u and u.status == "active" and (not u.hidden or u.id == action.unit)]
    return action.aimed_at(*left) if left else action


def _still_possible(rounds: "DeclaredRounds[D]", play: Play[D], declared: list[Action]) -> list[Action]:
    """Return the actions that no GM's command or condition has ruled out since, and tell why not the others."""
    possible = []
    for action in declared:
        unit = play[action.unit]
        try:
            possible.append(rounds.check(play, _narrowed(play, action)))
        except Stopped as stopped:
            stops = "all" if unit.stopped() else "move" if isinstance(action, Move | Flee) else "attack"
            play.tell(Bound(condition=stopped.condition, stops=stops), unit)
        except Refusal as refusal:
            if unit.able or action.slot or action.say:
                seen = all(declarations.in_sight(play, target) for target in action.target_ids)
                why = refusal if seen else TargetGone()  # or it might name one that is hidden
                play.tell(Overtaken(say="", code=why.code, details=why.facts), unit)
    return possible
