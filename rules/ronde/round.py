"""Resolving a round: moves and items, people's attacks, ships' attacks, launches, then those who flee."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules import actions, conditions
from rules.actions import abilities, effects, leaving, movement, triggers
from rules.commands import Attack, Flee, Move, NextRound, Pass, PickUp, Use
from rules.event_types import Bound, Passed
from rules.events import Event
from rules.game import Play
from rules.gear import Item
from rules.health import lingering
from rules.refusal import Refusal
from rules.refusals import StillMissing, Stopped, TargetGone
from rules.ronde import attack, declarations, fleet, positions
from rules.ronde.combatant import FREE, SELF, Combatant, Declarable, Deploy, Recall
from rules.ronde.events import FellShort, Overtaken, Resolving
from rules.ronde.orders import fly_on
from rules.ronde.sheet import WINGS, Ship


def undeclared(units: Mapping[int, Combatant]) -> list[Combatant]:
    """The round waits for no wing, no hidden unit and none that is stopped."""
    return [u for u in units.values() if SELF not in u.declared and u.able and not u.hidden and not u.stopped()]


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
    for unit in play.units.values():
        if unit.able and SELF not in unit.declared and (name := unit.stopped()):
            play.tell(Bound(condition=name, stops="all"), unit)
        elif unit.able and (own := unit.declared.get(SELF)) and own.sealed and own.action == Pass(unit=unit.id):
            play.tell(Passed(), unit)
    declared = _before_the_dice(play, _still_possible(play, _taken_up(play)))
    play.round_rolled = True
    strike(play, [a for a in declared if isinstance(a, Attack) or (isinstance(a, Use) and _item(play, a).attacks)])
    triggers.fire(play)
    for action in declared:
        if isinstance(action, Deploy | Recall):
            fleet.fly(play, action)
        elif isinstance(action, Flee) and play[action.unit].fighting:
            leaving.flee(play, action)
        elif isinstance(action, Flee):
            play.tell(Overtaken(say=action.say), play[action.unit])
    for unit in [unit for unit in play.units.values() if unit.sources]:
        lingering.take_effect(play, unit.id)
    triggers.fire(play)
    conditions.open_round(play)


def strike(play: Play[Combatant], attacks: Sequence[Attack | Use]) -> None:
    attack.resolve(play, [a for a in attacks if not isinstance(play[a.unit].sheet, Ship)])
    fleet.resolve(play, [a for a in attacks if isinstance(play[a.unit].sheet, Ship)])


def _item(play: Play[Combatant], use: Use) -> Item:
    item = play[use.unit].sheet.item(use.item)
    assert item
    return item


def _before_the_dice(play: Play[Combatant], declared: list[Declarable]) -> list[Declarable]:
    """Conditions that take no roll come first, all at once, since this round counts for them. Returns the rest."""
    first = [a for a in declared if isinstance(a, Use) and _item(play, a).condition and not _item(play, a).attacks]
    started, lost = {unit.id: unit.place for unit in play.units.values()}, list[Event]()
    spread = positions.after_moves(play, declared) if play.state.zones else None
    for use in first:
        _carry_out(play, use, spread, lost)
    if first:
        declared = _still_possible(play, [action for action in declared if action not in first])
        spread = spread and positions.after_moves(play, declared)
    rest = [done for action in declared if (done := _carry_out(play, action, spread, lost))]
    play.events += lost
    for unit in list(play.units.values()) if spread else ():
        play.put(replace(unit, came_from="" if unit.place == started[unit.id] else started[unit.id]))
    return rest


def _carry_out(
    play: Play[Combatant], action: Declarable, spread: Mapping[int, Combatant] | None, lost: list[Event]
) -> Declarable | None:
    """All of it that takes no attack roll, on the targets that are in range. Returns what is left to roll."""
    if spread and (far := positions.beyond(play.state.zones, spread, action)):
        near, unit = [aim for aim in action.aims if aim not in far], play[action.unit]
        for at, (target, distance) in enumerate(far.items()):
            told = FellShort(distance=distance, say=None if near or at else action.say or None)
            lost.append(told.about(unit.who, play[target].who))
        if not near:
            if isinstance(action, Use) and (item := _item(play, action)).moves:  # it still gets where it was going
                abilities.spend(play, unit, item)
                effects.Moving().run(play, effects.Using(action, item))
            return None
        action = action.aimed(*near)
    if isinstance(action, Move):
        movement.move(play, action, movement.LEAP)  # checked from where it began the round
    elif isinstance(action, Use):
        actions.work(play, action, _item(play, action), striking=False, spread=spread)
    elif isinstance(action, PickUp):
        actions.pick_up(play, action)
    elif action.kind == "pass" and action.say:
        play.tell(Passed(say=action.say), play[action.unit])
    return action


def _taken_up(play: Play[Combatant]) -> list[Declarable]:
    """Takes every declaration off the table."""
    declared = []
    for unit in [unit for unit in play.units.values() if unit.declared or unit.holding]:
        play.put(replace(unit, declared={}, holding=()))
        keys = (*(key for key in unit.declared if key.startswith(FREE)), SELF, *WINGS)
        declared += [unit.declared[key].action for key in keys if key in unit.declared]
    return declared


def _narrowed(play: Play[Combatant], action: Declarable) -> Declarable:
    """An ability goes on against those of its targets that are left."""
    if not (isinstance(action, Use) and action.others):
        return action
    units = (play.units.get(target) for target in action.aims)
    left = [u.id for u in units if u and u.status == "active" and (not u.hidden or u.id == action.unit)]
    return action.aimed(*left) if left else action


def _still_possible(play: Play[Combatant], declared: list[Declarable]) -> list[Declarable]:
    """A GM's word, or a condition, may have overtaken some since they were made."""
    possible = []
    for action in declared:
        unit = play[action.unit]
        try:
            possible.append(declarations.check(play, _narrowed(play, action)))
        except Stopped as stopped:
            stops = "all" if unit.stopped() else "move" if isinstance(action, Move | Flee) else "attack"
            play.tell(Bound(condition=stopped.condition, stops=stops, say=action.say or None), unit)
        except Refusal as refusal:
            if unit.able or declarations.post_of(action) != SELF or action.say:
                seen = all(declarations.in_sight(play, target) for target in action.aims)
                why = refusal if seen else TargetGone()  # or it might name one that is hidden
                play.tell(Overtaken(say=action.say, code=why.code, details=why.facts), unit)
    return possible
