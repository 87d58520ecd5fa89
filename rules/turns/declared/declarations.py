"""Declarations while they wait: how one is told, and what becomes of it when its target leaves."""

from collections.abc import Mapping
from dataclasses import replace

from rules.commands import Action, Attack, ClearOrders, Move, PickUp, Use
from rules.event_types import Obeyed, OrdersCleared, TargetGone
from rules.game import Play
from rules.planner import planning
from rules.refusals import AlreadyDeclared
from rules.turns.declared import positions
from rules.turns.declared.events import Declared, Overtaken, TooFarYet
from rules.turns.declared.unit import FREE, SELF, D
from rules.views import named


def undeclared(units: Mapping[int, D]) -> list[D]:
    """Return the units that the round waits for. It waits for none that is hidden, stopped or a bystander."""
    ready = (u for u in units.values() if SELF not in u.declared and u.able and not u.hidden and not u.stopped())
    return [unit for unit in ready if not unit.is_bystander(units.values())]


def require_the_right_to_replace(play: Play[D], action: Action) -> None:
    """Refuse a deputy's order where the unit's own player has declared something else for it."""
    unit = play[action.unit]
    stands = unit.declared.get(SELF)
    if stands and not action.slot and play.context.actor in unit.deputies and stands.action.station != action.station:
        raise AlreadyDeclared(unit=unit.name)


def is_attack(unit: D, action: Action) -> bool:
    item = unit.sheet.item(action.item) if isinstance(action, Use) else None
    return isinstance(action, Attack) or bool(item and item.attacks)


def in_sight(play: Play[D], unit_id: int) -> bool:
    return unit_id in play.units and not (play[unit_id].hidden or play[unit_id].left)


def event_for(units: Mapping[int, D], key: str, action: Action) -> Declared:
    told = Declared(do=action.KIND, say=action.say, free=key.startswith(FREE) or None)
    match action:
        case Attack():
            return replace(told, weapon=action.weapon, intent=action.intent, bonus=action.bonus)
        case Move():
            return replace(told, to=action.to)
        case Use():
            others = named(units, action.target_ids[1:]) or None
            return replace(told, item=action.item, others=others, bonus=action.bonus or None)
        case PickUp():
            return replace(told, weapon=action.weapon)
    return told


def timed_out(play: Play[D], unit: D) -> bool:
    """Return whether the unit is declaring because its deadline has passed."""
    obeyed = [event for event in play.events if event.kind == Obeyed.KIND and event.unit and event.unit.id == unit.id]
    return bool(obeyed) and Obeyed.read(obeyed[-1].seen).why == "late"


def warn_of_range(play: Play[D], unit: D, action: Action) -> None:
    expected = positions.after_moves(positions.foreseen(play, unit), (each.action for each in unit.declared.values()))
    for target, distance in positions.out_of_range(play.state.zones, expected, action).items():
        play.tell(TooFarYet(distance=distance), unit, play[target])


def redeclare_lost_targets(play: Play[D]) -> None:
    """Have each unit whose target has left the fight declare anew. A sealed declaration stays sealed."""
    for unit in list(play.units.values()):
        own = unit.declared.get(SELF)
        attacks = own and not own.sealed and is_attack(unit, own.action)
        if own and attacks and not any(in_sight(play, target) for target in own.action.target_ids):
            kept = {key: other for key, other in unit.declared.items() if key != SELF}
            play.tell(Overtaken(), play.put(replace(unit, declared=kept)))
        _warn_of_departures(play, unit.id)


def _warn_of_departures(play: Play[D], unit_id: int) -> None:
    """Warn in private, and once: to wait for the unit again would tell the table whom it was aiming at."""
    for key, declared in play[unit_id].declared.items():
        unit, targets = play[unit_id], declared.action.target_ids
        there = [play[target] for target in targets if target == unit_id or in_sight(play, target)]
        if is_attack(unit, declared.action):
            there = [target for target in there if target.fighting or target.status == "disabled"]
        aimless = bool(targets) and not there
        if aimless != declared.aimless:
            play.put(replace(unit, declared=unit.declared | {key: replace(declared, aimless=aimless)}))
            if aimless and unit.fighting:
                play.events.append(TargetGone().about(unit.who_for(declared.action.slot)))


def clear_orders(play: Play[D], command: ClearOrders) -> None:
    """Clear the unit's orders, and its free actions too, since no other declaration replaces those."""
    unit = play[command.unit]
    kept = {key: declaration for key, declaration in unit.declared.items() if not key.startswith(FREE)}
    play.put(replace(unit, declared=kept))
    if unit.queued or (unit.standing and not command.keep_standing) or kept == unit.declared:
        planning.clear_orders(play, command)
    else:
        play.tell(OrdersCleared(), unit)
