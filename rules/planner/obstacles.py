"""What an order comes to when it is due, what can stand in its way, and how its player is told."""

from functools import partial

from rules import actions, approach, reach
from rules.commands import Action, Attack, Move, Order, Orders, Pass, Use
from rules.encounter import U
from rules.event_types import Thwarted
from rules.facts import TypedEvent
from rules.game import Play, trials
from rules.orders import candidates, named_targets
from rules.refusal import Refusal
from rules.refusals import OutOfReach, TargetGone


def as_due(play: Play[U], unit: U, order: Order) -> Action | Refusal:
    """Return the order's action, aimed at its remaining targets or else the best by its aim, or its refusal."""
    action = order.action
    if not action.target_ids:
        return trials.refusal(play, action) or action
    if targets := named_targets(play, unit, order):
        return trials.refusal(play, action := action.aimed_at(*(target.id for target in targets))) or action
    accepted: list[int] = []
    why: Refusal | None = None
    item = unit.sheet.item(action.item) if isinstance(action, Use) else None
    # Those in range first, since a declaration is accepted on either.
    for foe in sorted(candidates(play, unit, order), key=lambda f: not reach.reaches(play.state.zones, unit, f, item)):
        if refusal := trials.refusal(play, action.aimed_at(foe.id)):
            why = why if isinstance(why, OutOfReach) else refusal
        else:
            accepted.append(foe.id)
        if len(accepted) == (len(order.targets) or (item.most_targets if item else 1)):
            break
    return action.aimed_at(*accepted) if accepted else why or TargetGone()


def out_of_range(play: Play[U], action: Action) -> list[Refusal]:
    """Return a refusal for each target that an ability would not reach, once the round's moves are made."""
    unit = play[action.unit]
    if not (play.state.zones and isinstance(action, Use) and (item := unit.sheet.item(action.item))):
        return []
    expected = play.game.turns.foresee(play, unit)
    user, zones = actions.user_after_move(expected, action, item), play.state.zones
    found = (
        trials.refused(partial(reach.require_gear, zones, user, [expected[each]], item)) for each in action.target_ids
    )
    return list(filter(None, found))


def missing_requirement(play: Play[U], unit: U, order: Order) -> Refusal | None:
    """Return what the order lacks whatever comes before it in the turn: a target or, for an attack, its means."""
    if len(named_targets(play, unit, order)) < len(order.targets):
        return TargetGone()
    if not isinstance(attack := order.action, Attack):
        return None
    stopped = trials.refused(lambda: actions.require_free(unit, "attack"))
    return stopped or (trials.refused(lambda: actions.ready_weapon(unit, attack.weapon)) if attack.weapon else None)


def obstacle(play: Play[U], unit: U, order: Order, *, can_step: bool) -> Refusal | None:
    """Return what keeps the order from being played now as it was written. `can_step` allows one move before it."""
    if (why := missing_requirement(play, unit, order)) or isinstance(order.action, Move | Pass):
        return why
    if not isinstance(order.action, Attack):
        action = as_due(play, unit, order)
        why = action if isinstance(action, Refusal) else next(iter(out_of_range(play, action)), None)
        return None if isinstance(why, OutOfReach) and why.distance <= why.range + can_step else why
    expected = play.game.turns.foresee(play, unit)
    if order.target is None or (short := len(approach.way_in(expected, unit, Orders((order,))))) <= can_step:
        return None
    zones, target = play.state.zones, expected[order.target]
    return trials.refused(lambda: reach.require(zones, unit, target, reach.distance(zones, unit, target) - short))


def tell_outcome(play: Play[U], unit: U, told: TypedEvent) -> None:
    """Tell what became of an order. An NPC's orders are the GM's secret, and sealed ones their player's."""
    secret = not unit.players or play.game.turns.keeps_plans_secret(play)
    play.tell(told, unit, audience="controller" if secret else "table")


def is_routine(unit: U, order: Order) -> bool:
    """Return whether it is an NPC's default or standing order, of which the GM would hear again each round."""
    standing = unit.standing.without_prose().steps if unit.standing else ()
    return not unit.players and (order.by_default or order.changed(say="") in standing)


def thwart(play: Play[U], unit: U, order: Order, why: Refusal) -> None:
    """Tell why the order is not played."""
    if order.aim == "ask" or not is_routine(unit, order):
        tell_outcome(play, unit, Thwarted(waits=order.aim == "ask", code=why.code, details=why.facts))
