"""Giving and clearing orders, in any game. Each step is judged from the state that the steps before it leave."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules import actions, approach, limits, reach
from rules.actions import movement
from rules.commands import Action, Attack, ClearOrders, Move, Order, Orders, Pass, SetOrders
from rules.encounter import PRONE, U, zone_of, zones
from rules.event_types import FarOff, OrdersCleared, OrdersDropped
from rules.game import Game, Play, trials
from rules.names import fold, tidy
from rules.planner import automatic, obstacles
from rules.refusal import Refusal
from rules.refusals import NobodyToAsk, NoOrders, NotInGame, OutOfReach, RevealFirst, TargetGone
from rules.views import orders_event


def set_orders(play: Play[U], command: SetOrders) -> None:
    """Check and store a unit's orders. Standing ones replace the old; queued ones merge with those it has."""
    unit, standing = play[command.unit], command.standing
    new = [_tidied(play, order) for order in command.orders.steps]
    new[-1] = new[-1].changed(say=command.say)
    actions.require_able(unit)
    if unit.hidden and not standing:  # no turn ever comes to it
        raise RevealFirst(unit=unit.name)
    if standing and new[-1].aim == "ask":
        raise NobodyToAsk()
    actions.ignore(play, unit, **dict.fromkeys(command.ignored, True))
    if not play.game.turns.affords(unit, [play.game.cost(unit, order.action) for order in new]):
        actions.ignore(play, unit, to=True)
        del new[:-1]

    placed = trials.ahead(play, unit)[unit.id] if play.state.zones else unit  # after any move that it has declared
    held = unit.standing if standing else unit.queued
    earlier = held.steps if held else ()
    steps = new if standing else _merged_steps(play.game, unit, earlier, new, amending=command.amending)
    if not standing and _too_far(play, placed, steps):  # a second move that cannot follow the first takes its place
        steps = _merged_steps(play.game, unit, earlier, new, amending=True)
    for at, order in enumerate(steps):
        if any(order is each for each in new):
            steps[at] = _checked(play, unit, order, steps[:at], standing=standing)
    steps = [order for at, order in enumerate(steps) if not _undermined(play, unit, order, earlier, steps[:at])]
    if not standing and (far := _too_far(play, placed, steps)):
        raise far
    orders = Orders(tuple(steps))
    for order in earlier:
        if order.changed(say="") not in orders.without_prose().steps:
            play.events.append(orders_event(play.units, unit, Orders((order,)), standing, OrdersDropped))

    due = not standing and automatic.is_awaited(play, unit) and not play.game.turns.has_acted(play, unit)
    # It would be played at once, so a move that cannot be made is refused rather than costing the turn.
    lone_move = due and len(steps) == 1 and isinstance(steps[0].action, Move) and play.game.handler(steps[0].action)
    if lone_move and (why := trials.refusal(play, steps[0].action)):
        raise why
    play.planned[unit.id] = play.put(replace(unit, standing=orders) if standing else replace(unit, queued=orders))
    play.events.append(orders_event(play.units, unit, orders, standing))
    if play.state.zones and not (standing or due):
        _warn_of_range(play, placed, steps)


def clear_orders(play: Play[U], command: ClearOrders) -> None:
    unit = play[command.unit]
    standing = unit.standing if command.keep_standing else None
    if not (unit.queued or unit.standing != standing):
        raise NoOrders(unit=unit.name)
    if standing and unit.queued:
        play.events.append(orders_event(play.units, unit, unit.queued, False, OrdersDropped))
    else:
        play.tell(OrdersCleared(), unit)
    play.put(replace(unit, queued=None, standing=standing))


def steps_before(game: Game[U], unit: U, action: Action) -> tuple[Order, ...]:
    """Return the steps of the unit's plan that would come before the action, were it planned from a form."""
    steps = _merged_steps(game, unit, unit.queued.steps if unit.queued else (), [new := Order(action)], amending=True)
    return tuple(steps[: next(at for at, order in enumerate(steps) if order is new)])


def after_steps(play: Play[U], unit: U, steps: Sequence[Order]) -> Play[U]:
    """Return a copy in which the unit's next turn has come, and these steps are played as far as their first die."""
    later = trials.ahead(play, unit)
    for order in steps:
        if isinstance(action := obstacles.as_due(later, later[unit.id], order), Action):
            trials.refused(partial(trials.take, later, action))
    return later


def _tidied(play: Play[U], order: Order) -> Order:
    """Return the order with its place spelt as the zone is, noting whether its targets all stand."""
    if isinstance(order.action, Move):
        to = tidy(order.action.to, limits.NAME)
        order = order.changed(to=zones.find(play.state.zones, to).name if play.state.zones and to else to)
    elif getattr(order.action, "end", False):  # a plan ends the turn anyway, after its last step
        order = order.changed(end=False)
    fallen = any(target in play.units and not play[target].fighting for target in order.targets)
    return replace(order, skips_fallen=bool(order.targets) and not fallen)


def _checked(play: Play[U], unit: U, order: Order, before: Sequence[Order], *, standing: bool) -> Order:
    """Return the order, or refuse it. An attack or a move makes the best of whatever it finds, so less is refused."""
    action = order.action
    if isinstance(action, Attack | Move | Pass):
        play.game.turns.check_order(unit, action)
    if isinstance(action, Attack):
        for target in [play[each] for each in order.targets]:
            if not (target.fighting and target.exposed and target.id != unit.id):
                actions.require_target(unit, target)
            play.game.check_target(unit, target)
        if action.weapon:
            actions.ready_weapon(after_steps(play, unit, before)[unit.id] if before else unit, action.weapon)
    if isinstance(action, Attack | Move | Pass):
        return order
    if not play.game.turns.plans_any_action:
        raise NotInGame(system=play.game.name)
    upright = tuple(held for held in unit.conditions if fold(held.name) != PRONE)
    later = after_steps(play, replace(unit, used_in={}, conditions=upright) if standing else unit, before)
    why = trials.refusal(later, action) if order.targets else obstacles.as_due(later, later[unit.id], order)
    if isinstance(why, Refusal) and not isinstance(why, TargetGone | OutOfReach):
        raise why
    # Help that was meant for a friend never falls back on an enemy.
    friendly = not action.target_ids or any(play[target].side == unit.side for target in order.targets)
    return replace(order, aim="pass") if friendly and order.aim != "ask" else order


def _undermined(play: Play[U], unit: U, order: Order, earlier: Sequence[Order], before: Sequence[Order]) -> bool:
    """Return whether a step of the earlier plan relied on one that has been replaced, as an attack on a pick-up."""
    if not any(order is each for each in earlier) or (was := earlier[: earlier.index(order)]) == tuple(before):
        return False
    then, now = (trials.refused(partial(_checked, play, unit, order, each, standing=False)) for each in (was, before))
    return bool(now and not then)


def _merged_steps(game: Game[U], unit: U, earlier: Sequence[Order], new: list[Order], *, amending: bool) -> list[Order]:
    """Return one turn with the new steps in it. One that it cannot also pay for replaces one of the same cost."""
    if not earlier:
        return [*new]
    steps, costs = list(earlier), [game.cost(unit, order.action) for order in earlier]
    if len(new) > 1:
        return [*(order for order, cost in zip(steps, costs, strict=True) if cost == "free"), *new]
    (order,), cost = new, game.cost(unit, new[0].action)
    repeated = [at for at, old in enumerate(steps) if _repeats(old, order, loosely=amending or cost == "free")]
    alike = [at for at, each in enumerate(costs) if each == cost]
    if repeated or (alike and not game.turns.affords(unit, [*costs, cost])):
        steps[repeated[0] if repeated else alike[-1]] = order
        return steps
    while not game.turns.affords(unit, [*costs, cost]):
        last = max(at for at, each in enumerate(costs) if each != "free")
        del steps[last], costs[last]
    return [*steps, order]


def _repeats(old: Order, new: Order, *, loosely: bool) -> bool:
    """Return whether the two are the same but for their prose or, `loosely`, of the same kind and item."""
    if loosely:
        return len({(order.action.KIND, getattr(order.action, "item", None)) for order in (old, new)}) == 1
    return old.changed(say="").action == new.changed(say="").action and old.aim in (new.aim, "pass")


def _too_far(play: Play[U], unit: U, steps: Sequence[Order]) -> Refusal | None:
    """Return why one of the moves could not be made from where those before it leave the unit, if so."""
    for move in (order.action for order in steps if isinstance(order.action, Move)):
        if zones.exact(play.state.zones, move.to):
            if why := trials.refused(partial(movement.destination, play.state.zones, unit, move.to)):
                return why
            unit = replace(unit, place=move.to)
    return None


def _warn_of_range(play: Play[U], unit: U, steps: Sequence[Order]) -> None:
    spare = play.game.turns.moves_and_attacks and not any(isinstance(order.action, Move) for order in steps)
    for order in steps:
        to = order.action.to if isinstance(order.action, Move) else ""
        unit = replace(unit, place=to or zone_of(play.state.zones, unit).name)
        if order.target in play.units and len(approach.way_in(play, unit, Orders((order,)))) > spare:
            target = play[order.target]
            play.tell(FarOff(distance=reach.distance(play.state.zones, unit, target)), unit, target)
