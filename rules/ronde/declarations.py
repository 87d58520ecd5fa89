"""A command only declares; nothing is rolled until the round is resolved."""

from collections.abc import Mapping
from dataclasses import replace

from rules import actions, orders
from rules.actions import leaving, movement
from rules.commands import Attack, ClearOrders, EndTurn, Flee, Move, Pass, PickUp, SkipTurn, Use
from rules.event_types import Obeyed, OrdersCleared, Spoke, TargetGone, WordsReturned
from rules.events import Event
from rules.game import Play
from rules.refusals import CannotAttack, OptionNotInGame
from rules.ronde import attack, fleet, positions, wings
from rules.ronde.combatant import FREE, SELF, Combatant, Declarable, Declaration, Deploy, Hold, Recall
from rules.ronde.events import Craft, Declared, Holds, Overtaken, Sealed, TooFarYet
from rules.ronde.refusals import AlreadyDeclared, OutOfScale, ShipsOnly, StationCannotMove
from rules.ronde.sheet import BOMBERS, FIGHTERS, WINGS, Ship
from rules.ronde.switches import DECLARATIONS
from rules.views import named


def check_reach(unit: Combatant, target: Combatant) -> None:
    if unit.sheet.KIND != target.sheet.KIND:
        raise OutOfScale(unit=unit.name, target=target.name)


def post_of(action: Declarable) -> str:
    return action.post if action.post in WINGS else SELF


def key_of(unit: Combatant, action: Declarable) -> str:
    """What it takes the place of."""
    item = unit.sheet.item(action.item) if isinstance(action, Use) else None
    return FREE + item.name if item and item.cost == "free" else post_of(action)


def check(play: Play[Combatant], action: Declarable) -> Declarable:
    """The action with its defaults filled in, if the unit can do it as things stand."""
    unit = play[action.unit]
    ship = unit.sheet if isinstance(unit.sheet, Ship) else None
    if isinstance(action, Flee) and actions.only_parts_left(unit):
        return action
    if post_of(action) == SELF or not ship:
        actions.require_free(unit)
    match action:
        case Attack():
            if name := unit.stopped("attack"):  # its wings too, as with any modifier
                raise CannotAttack(unit=unit.name, condition=name)
            if action.mba:
                raise OptionNotInGame(option="mba")
            check_reach(unit, play[action.target])
            if ship:
                return fleet.check(play, action)
            weapon = attack.check(play, action)
            return action if action.weapon else replace(action, weapon=weapon.name)
        case Move() | Flee() if ship and ship.station:
            raise StationCannotMove(unit=unit.name)
        case Flee():
            leaving.require_flight(unit)
        case Move():
            actions.require_free(unit, "move")
            return replace(action, to=movement.destination(play.state.zones, unit, action.to))
        case Use():
            if (item := actions.ready_item(play, action)).moves and ship and ship.station:
                raise StationCannotMove(unit=unit.name)
            for target in action.aims:
                check_reach(unit, play[target])
            if item.moves:
                return replace(action, to=movement.destination(play.state.zones, unit, action.to, movement.LEAP))
        case PickUp():
            return replace(action, weapon=actions.dropped_weapon(unit, action.weapon))
        case Deploy() | Recall():
            if not ship:
                raise ShipsOnly(unit=unit.name)
            fleet.check_flight(unit, action)
    return action


def declare(play: Play[Combatant], action: Declarable) -> None:
    play.require_running()
    action = check(play, action)
    unit = play[action.unit]
    sealed = DECLARATIONS.of(play.settings) == "sealed"
    play.events.append(plan(play.units, unit, Declaration(action, sealed)))
    key = key_of(unit, action)
    if sealed and key == SELF:  # a line for a wing would tell that it attacks
        play.tell(Sealed(late=_timed_out(play, unit) or None), unit)
    if isinstance(action, Use):
        item = actions.ready_item(play, action)
        actions.ignore(play, unit, to=not item.moves and action.to, bonus=not item.attacks and action.bonus)
    # Prose is posted once: now if the declaration is open, else with the action.
    kept = replace(action, say="") if action.say and not (sealed or unit.hidden) else action
    declaration = Declaration(kept, sealed, posted="" if kept is action else action.say)
    unit = play.put(replace(wings.ordered(unit, key), declared=_kept_beside(unit, key) | {key: declaration}))
    if key == SELF and not unit.able:  # a wreck's flight, which is all that its craft do this round
        wings.stand_down(play, unit, set(wings.idle_wings(unit)) - unit.crew.keys())
    if play.state.zones and action.aims:
        _warn_of_range(play, unit, action)


def _kept_beside(unit: Combatant, key: str) -> dict[str, Declaration]:
    """The declarations that a new one leaves standing: a wreck's flight and its wings' orders replace each other."""
    if unit.able or key in unit.crew:
        return unit.declared
    replaced = set(WINGS) - unit.crew.keys() if key == SELF else {SELF}
    flight = key == SELF or (SELF in unit.declared and isinstance(unit.declared[SELF].action, Flee))
    return {post: each for post, each in unit.declared.items() if not (flight and post in replaced)}


def _timed_out(play: Play[Combatant], unit: Combatant) -> bool:
    obeyed = [event for event in play.events if event.kind == Obeyed.KIND and event.unit and event.unit.id == unit.id]
    return bool(obeyed) and Obeyed.read(obeyed[-1].seen).why == "late"


def _warn_of_range(play: Play[Combatant], unit: Combatant, action: Declarable) -> None:
    expected = positions.after_moves(positions.foreseen(play, unit), (each.action for each in unit.declared.values()))
    for target, distance in positions.beyond(play.state.zones, expected, action).items():
        play.tell(TooFarYet(distance=distance), unit, play[target])


def plan(units: Mapping[int, Combatant], unit: Combatant, declaration: Declaration) -> Event:
    action, target = declaration.action, None
    told = Declared(do=action.kind, say=action.say)
    match action:
        case Attack(weapon=weapon, intent=intent, part=part, using=using):
            target = units.get(action.target)
            told = replace(told, weapon=weapon, intent=intent, part=part, using=using, bonus=action.bonus)
        case Move():
            told = replace(told, to=action.to)
        case Use():
            target = None if action.aims in ((), (unit.id,)) else units.get(action.aims[0])
            told = replace(told, item=action.item, others=named(units, action.aims[1:]) or None)
            told = replace(told, bonus=action.bonus or None, free=key_of(unit, action) != SELF or None)
        case PickUp():
            told = replace(told, weapon=action.weapon)
        case Deploy() | Recall():
            moved = fleet.craft_moved(unit, action)
            told = replace(told, craft=Craft(fighters=moved[FIGHTERS], bombers=moved[BOMBERS]))
    whom = target.who if target and not target.hidden else None
    if declaration.sealed:
        return told.about(unit.who_for(action.post), whom, npc=unit.npc, audience="controller")
    return told.about(unit.who, whom, npc=unit.npc)


def _attacks(unit: Combatant, action: Declarable) -> bool:
    item = unit.sheet.item(action.item) if isinstance(action, Use) else None
    return isinstance(action, Attack) or bool(item and item.attacks)


def aimed_at(play: Play[Combatant], chooser: Combatant, foe: Combatant) -> int:
    """How many attacks on the foe are declared, as far as the chooser knows."""
    return sum(
        foe.id in declared.action.aims and _attacks(unit, declared.action)
        for unit in play.units.values()
        if not unit.hidden and (declared := unit.declared.get(SELF))
        if positions.knows(chooser, unit, declared)
    )


def in_sight(play: Play[Combatant], unit_id: int) -> bool:
    return unit_id in play.units and not (play[unit_id].hidden or play[unit_id].left)


def ask_again(play: Play[Combatant]) -> None:
    """Whoever's target has left the fight declares anew, and keeps the round. A sealed one stays sealed."""
    for unit in list(play.units.values()):
        own = unit.declared.get(SELF)
        attacks = own and not own.sealed and _attacks(unit, own.action)
        if own and attacks and not any(in_sight(play, target) for target in own.action.aims):
            kept = {post: other for post, other in unit.declared.items() if post != SELF}
            play.tell(Overtaken(), play.put(replace(unit, declared=kept)))
        _warn_of_departures(play, unit.id)


def _warn_of_departures(play: Play[Combatant], unit_id: int) -> None:
    """Privately, and once: to wait for the unit again would tell the table whom it was aiming at."""
    for key, declared in play[unit_id].declared.items():
        unit, aims = play[unit_id], declared.action.aims
        there = [play[target] for target in aims if target == unit_id or in_sight(play, target)]
        if _attacks(unit, declared.action):
            there = [target for target in there if target.fighting or target.status == "disabled"]
        aimless = bool(aims) and not there
        if aimless != declared.aimless:
            play.put(replace(unit, declared=unit.declared | {key: replace(declared, aimless=aimless)}))
            if aimless and unit.fighting:
                play.events.append(TargetGone().about(unit.who_for(declared.action.post)))


def hold(play: Play[Combatant], command: Hold) -> None:
    unit, sealed = play[command.unit], DECLARATIONS.of(play.settings) == "sealed"
    others = {post: each for post, each in _kept_beside(unit, command.wing).items() if post != command.wing}
    play.put(replace(unit, declared=others, holding=tuple(w for w in WINGS if w in (*unit.holding, command.wing))))
    who = unit.who_for(command.wing) if sealed else unit.who
    if others != unit.declared:
        play.events.append(Holds(wing=command.wing).about(who, audience="controller" if sealed else "table"))
    if command.say:  # posted in a sealed round, it would tell that the wing does not attack
        play.events.append((WordsReturned if sealed else Spoke)(say=command.say).about(who))


def sit_out(play: Play[Combatant], command: EndTurn | SkipTurn) -> None:
    unit = play[command.unit]
    say, due = command.say if isinstance(command, EndTurn) else "", wings.due(unit, play.settings)
    if due and (SELF in unit.declared or not unit.able):
        held = [wing for wing in due if isinstance(command, SkipTurn) or due[wing] == play.context.actor]
        for wing in held:
            hold(play, Hold(unit=unit.id, wing=wing, say=say if wing == held[0] else ""))
        if held:
            return
    if SELF in unit.declared:
        raise AlreadyDeclared(unit=unit.name)
    declare(play, Pass(unit=unit.id, say=say))
    wings.stand_down_own(play, play[unit.id])


def clear_orders(play: Play[Combatant], command: ClearOrders) -> None:
    """Free abilities go too, since no other declaration replaces them."""
    unit = play[command.unit]
    kept = {key: declaration for key, declaration in unit.declared.items() if not key.startswith(FREE)}
    play.put(replace(unit, declared=kept))
    if unit.queued or (unit.standing and not command.keep_standing) or kept == unit.declared:
        orders.clear_orders(play, command)
    else:
        play.tell(OrdersCleared(), unit)
