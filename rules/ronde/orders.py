"""What a person, a ship and its wings declare from orders."""

import operator
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules import approach, plans, reach, tactics
from rules.commands import Action, Attack, Move, Orders, Pass, Use
from rules.encounter import PRONE
from rules.event_types import Bound, Hindered, WordsReturned
from rules.game import Play, trials
from rules.gear.modifiers import Stop
from rules.names import fold
from rules.orders import account_for, choose_action, choose_target
from rules.refusal import Refusal
from rules.ronde import declarations, positions, wings
from rules.ronde.combatant import SELF, Combatant, Declarable, Deploy
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL, WINGS, Person, Ship
from rules.ronde.wings import idle_wings
from rules.switches import NPC_TURNS
from rules.tactics import DEFAULT, SPREAD, default_orders


def _same_scale(unit: Combatant) -> Callable[[Combatant], bool]:
    return lambda foe: foe.sheet.KIND == unit.sheet.KIND


def _target(play: Play[Combatant], unit: Combatant, orders: Orders) -> Combatant | None:
    return choose_target(play, unit, orders, _same_scale(unit))


def obey(play: Play[Combatant], unit: Combatant, orders: Orders) -> None:
    """Free abilities first, and the round's one thing last."""
    legs = (
        [(plans.cost(play.game, unit, leg) == "free", leg) for leg in orders.legs] if orders.then or orders.deed else []
    )
    main = next((leg for free, leg in legs if not free), None) if legs else orders
    deeds = [(free, leg, plans.due(play, unit, leg)) for free, leg in legs if leg.deed]
    for _, leg, action in deeds:
        if isinstance(action, Refusal) and plans.thwart(play, unit, leg, action, secret=_sealed(play)):
            return
    if main and main.aim == "ask" and (why := _beyond_reach(play, unit, main)):
        plans.thwart(play, unit, main, why, secret=_sealed(play))
        return
    for free, _, action in sorted(deeds, key=lambda deed: not deed[0]):
        if isinstance(action, Declarable):
            declarations.declare(play, action if free else _or_closer(play, unit, action))
    if SELF not in play[unit.id].declared:
        usual = Orders(do="pass") if unit.players else default_orders(play, unit)
        _fight(play, play[unit.id], main if main and not main.deed else usual)
    wings.stand_down_own(play, play[unit.id])


def _sealed(play: Play[Combatant]) -> bool:
    return play.game.keeps_plans_secret(play)


def _ability(play: Play[Combatant], expected: Play[Combatant], unit: Combatant, orders: Orders) -> Use | None:
    """Declares the free ones that it would use, and returns one for the round's one thing."""
    if not tactics.left_to_itself(unit, orders):
        return None
    for item in (item for item in unit.sheet.items if item.cost == "free"):
        if use := tactics.choose_ability(expected, unit, orders, partial(operator.is_, item)):
            declarations.declare(play, use)
    use = tactics.choose_ability(expected, unit, orders, lambda item: item.cost != "free")
    return use and replace(use, say=orders.say)


def _gets_up(play: Play[Combatant], unit: Combatant, orders: Orders) -> bool:
    """It costs the round, so only an NPC that no GM is watching over does it unasked."""
    unwatched = (
        NPC_TURNS.of(play.settings) == "auto" and not unit.players and orders.do == "attack" and orders.target is None
    )
    return (
        unwatched
        and any(fold(held.name) == PRONE for held in unit.conditions)
        and not unit.stopped("move")
        and isinstance(unit.sheet, Person)
    )


def _can_go(unit: Combatant) -> bool:
    return not (unit.stopped("move") or (isinstance(unit.sheet, Ship) and unit.sheet.station))


def _on_the_field(expected: Play[Combatant], unit: Combatant, orders: Orders, action: Action) -> Action | None:
    """With nobody in range, a move towards its target. None for a move to a zone that is gone."""
    if isinstance(action, Move):
        to = approach.next_stop(expected, unit, action.to)
        return None if to is None else replace(action, to=to)
    if not (isinstance(action, Attack) and action.weapon):
        return action
    if attack := approach.within_range(expected, unit, orders, action, _same_scale(unit)):
        return attack
    ahead = approach.way_in(expected, unit, orders, _same_scale(unit))
    return Move(unit=unit.id, to=ahead[0], say=action.say) if ahead and _can_go(unit) else action


def _or_closer(play: Play[Combatant], unit: Combatant, action: Declarable) -> Declarable:
    """An ability that would reach none of its targets gives way to a move towards the first."""
    expected, field = positions.foreseen(play, unit), play.state.zones
    spread = positions.after_moves(expected, [action])
    if not (action.aims and len(positions.beyond(field, spread, action)) == len(action.aims) and _can_go(unit)):
        return action
    return Move(unit=unit.id, to=approach.next_stop(play, unit, spread[action.aims[0]].place) or "", say=action.say)


def _beyond_reach(play: Play[Combatant], unit: Combatant, leg: Orders) -> Refusal | None:
    action = plans.due(play, unit, leg) if leg.deed else choose_action(unit, leg, _target(play, unit, leg))
    if not (play.state.zones and isinstance(action, Declarable) and (gear := reach.gear_of(unit, action))):
        return None
    spread = positions.after_moves(positions.foreseen(play, unit), [action])
    targets = [spread[aim] for aim in action.aims]
    return trials.refused(lambda: reach.require_gear(play.state.zones, spread[unit.id], targets, gear))


def _fight(play: Play[Combatant], unit: Combatant, orders: Orders) -> None:
    target = _target(play, unit, orders)
    action = _ship_action(unit, orders, target) if isinstance(unit.sheet, Ship) else choose_action(unit, orders, target)
    chosen, expected = action, positions.foreseen(play, unit)
    action = _on_the_field(expected, unit, orders, action) or Pass(unit=unit.id, say=orders.say)
    assert isinstance(action, Declarable)
    doing: Stop = "move" if isinstance(action, Move) else "attack" if isinstance(action, Attack) else "all"
    if use := _ability(play, expected, unit, orders):
        action = use
    elif _gets_up(play, unit, orders):
        action = Move(unit=unit.id, say=orders.say)
    elif name := unit.stopped(doing):
        play.tell(Bound(condition=name, stops=doing), unit, audience="controller" if _sealed(play) else "table")
        action = Pass(unit=unit.id, say=orders.say)
    else:
        account_for(play, unit, orders, chosen, target, secret=_sealed(play))
        if isinstance(chosen, Move) and isinstance(action, Pass):
            play.tell(Hindered(why="zone-gone", to=orders.to), unit, audience="controller")
    if isinstance(action, Pass) and action.say and orders.do == "attack" and orders.aim != "pass":
        play.events.append(WordsReturned(say=action.say).about(unit.who_for()))  # its blow is never struck
        action = replace(action, say="")
    # Wings first, since the ship's own action may be the last that the round waits for.
    if orders.do == "attack" and target and unit.exposed_wing:
        _order_wings(play, play[unit.id], target)
    declarations.declare(play, action)


def fly_on(play: Play[Combatant]) -> None:
    """The wings of an NPC that is down need no order."""
    for unit in list(play.units.values()):
        orphaned = not unit.able and unit.fighting and unit.controller is None and not unit.hidden
        if orphaned and (target := _target(play, unit, default_orders(play, unit))):
            _order_wings(play, unit, target)


def _order_wings(play: Play[Combatant], unit: Combatant, target: Combatant) -> None:
    prey = FIGHTERS if target.exposed_wing else CANNONS if target.ship.intact_cannons else None
    for wing, part in ((FIGHTERS, prey), (BOMBERS, HULL if target.able else prey)):
        if part and not unit.stopped("attack") and wing in idle_wings(unit) and wing not in unit.crew:
            declarations.declare(play, Attack(unit=unit.id, target=target.id, using=wing, part=part))


def _ship_action(unit: Combatant, orders: Orders, target: Combatant | None) -> Declarable:
    if orders.do == "move" and not unit.ship.station:
        return Move(unit=unit.id, to=orders.to, say=orders.say)
    if orders.do != "attack" or target is None:
        return Pass(unit=unit.id, say=orders.say)
    # A ship that was told to attack does so while it has a cannon.
    free = (
        orders is DEFAULT
        or (replace(orders, say="") in (DEFAULT, SPREAD) and not unit.players)
        or not unit.ship.intact_cannons
    )
    if free and not unit.exposed_wing and any(unit.hangar(wing) for wing in WINGS):
        return Deploy(unit=unit.id, say=orders.say)
    if not unit.ship.intact_cannons:
        return Pass(unit=unit.id, say=orders.say)
    return Attack(
        unit=unit.id, target=target.id, part="" if target.able else FIGHTERS, bonus=orders.bonus, say=orders.say
    )
