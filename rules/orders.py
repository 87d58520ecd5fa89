"""Moves made for a unit: posted ahead, left for when its player is late, or run for an NPC."""

from dataclasses import replace

from rules import absence, actions, approach, limits, plans, reach
from rules.commands import Action, Attack, ClearOrders, Deadline, Move, Orders, Pass, PickUp, RunNpcs, SetOrders
from rules.encounter import PRONE, U, unopposed, won, zone_of, zones
from rules.event_types import Asked, FarOff, Hindered, Hindrance, Obeyed, OrdersCleared, OrdersDropped, OrdersSet
from rules.game import Play, trials
from rules.names import fold, tidy
from rules.refusal import Refusal
from rules.refusals import (
    NobodyToAsk,
    NoNpcDue,
    NoOrders,
    NotInGame,
    OutOfReach,
    RevealFirst,
    TargetGone,
)
from rules.switches import NPC_TURNS
from rules.tactics import DEFAULT, SPREAD, default_orders
from rules.targeting import choose_target as choose_target
from rules.targeting import still_meant
from rules.views import PUBLIC, Sight, orders_event

UNATTENDED_ROUNDS = 2
PLAN_WAIT_ROUNDS = 3  # further rounds that NPCs play while a condition keeps a player's plan from being played
PASS = Orders(do="pass")


def set_orders(play: Play[U], command: SetOrders) -> None:
    unit, field, to = play[command.unit], play.state.zones, tidy(command.orders.to, limits.NAME)
    orders = replace(command.orders, say=command.say, to=zones.find(field, to).name if field and to else to)
    actions.require_able(unit)
    if unit.hidden and not command.standing:  # no turn ever comes to it
        raise RevealFirst(unit=unit.name)
    if command.standing and orders.aim == "ask":
        raise NobodyToAsk()
    play.game.check_orders(orders)
    play.game.check_plan(unit, orders)
    orders = _checked_deed(play, unit, orders, command.standing) if orders.deed else _checked(play, unit, orders)
    orders = _noting_the_fallen(play, orders)
    held = unit.standing if command.standing else unit.queued
    earlier = held.legs if held else []
    if earlier and not command.standing:
        legs = plans.fitted(play.game, unit, earlier, orders.legs, amending=command.amending)
        if plans.too_far(field, unit, legs):  # a second move that cannot follow the first takes its place
            legs = plans.fitted(play.game, unit, earlier, orders.legs, amending=True)
        orders = orders if legs == orders.legs else plans.joined(legs)
    if not command.standing and (far := plans.too_far(field, unit, orders.legs)):
        raise far
    for leg in earlier:
        if replace(leg, say="") not in (replace(new, say="") for new in orders.legs):
            play.events.append(orders_event(play.units, unit, leg, command.standing, OrdersDropped))
    due = _awaited(play, unit) and not play.game.has_acted(play, unit)
    if due and not command.standing and orders.do == "move" and not orders.then and Move in play.game.handlers:
        # It would be played at once, so a move that cannot be made is refused rather than costing the turn.
        play.game.handlers[Move](Play(play.game, play.result(), play.context), Move(unit=unit.id, to=orders.to))
    play.planned[unit.id] = play.put(
        replace(unit, standing=orders) if command.standing else replace(unit, queued=orders)
    )
    play.events.append(orders_event(play.units, unit, orders, command.standing))
    if field and not (command.standing or due):
        _warn_of_range(play, unit, orders.legs)


def _noting_the_fallen(play: Play[U], orders: Orders) -> Orders:
    fallen = any(target in play.units and not play[target].fighting for target in orders.targets)
    return replace(
        orders, spares=bool(orders.targets) and not fallen, then=orders.then and _noting_the_fallen(play, orders.then)
    )


def _warn_of_range(play: Play[U], unit: U, legs: list[Orders]) -> None:
    field, spare = play.state.zones, play.game.moves_and_attacks and all(leg.do != "move" for leg in legs)
    for leg in legs:
        unit = replace(unit, place=leg.to) if leg.to else replace(unit, place=zone_of(field, unit).name)
        if leg.target in play.units and len(approach.way_in(play, unit, leg)) > spare:
            target = play[leg.target]
            play.tell(FarOff(distance=reach.distance(field, unit, target)), unit, target)


def _checked(play: Play[U], unit: U, orders: Orders) -> Orders:
    orders = _pared(play, unit, orders)
    if target := None if orders.target is None else play[orders.target]:
        if not (target.fighting and target.exposed and target.id != unit.id):
            actions.require_target(unit, target)
        play.game.check_reach(unit, target)
    if orders.weapon:
        actions.ready_weapon(unit, orders.weapon)
    return orders


def _checked_deed(play: Play[U], unit: U, orders: Orders, standing: bool) -> Orders:
    """By the action's own handler. Help that was meant for a friend never falls back on an enemy."""
    if not (orders.deed and play.game.obeys_deeds):
        raise NotInGame(system=play.game.id)
    upright = tuple(held for held in unit.conditions if fold(held.name) != PRONE)
    later = trials.ahead(play, replace(unit, used_in={}, conditions=upright) if standing else unit)
    action = plans.unaimed(play.game, orders.deed, unit.id)
    why = trials.refusal(later, action.aimed(*orders.targets)) if orders.targets else plans.due(later, unit, orders)
    if isinstance(why, Refusal) and not isinstance(why, TargetGone | OutOfReach):
        raise why
    if orders.to and not play.game.affords(unit, [plans.cost(play.game, unit, leg) for leg in orders.legs]):
        actions.ignore(play, unit, to=True)
        orders = replace(orders, to="")
    friendly = not action.aims or any(play[target].side == unit.side for target in orders.targets)
    return replace(orders, aim="pass") if friendly and orders.aim != "ask" else orders


def _pared(play: Play[U], unit: U, orders: Orders) -> Orders:
    """Without what will not be played."""
    if orders.do == "attack":
        kept = orders if play.game.moves_and_attacks else replace(orders, to="")
    else:
        kept = Orders(do=orders.do, aim=orders.aim, to=orders.to if orders.do == "move" else "", say=orders.say)
    actions.ignore(play, unit, **{f: getattr(orders, f) != getattr(kept, f) for f in ("target", "weapon", "to")})
    return kept


def lapse(play: Play[U]) -> None:
    """A move is posted for the unit's next turn, not for whenever it is back on its feet."""
    for unit in [unit for unit in play.units.values() if unit.queued and not unit.able]:
        play.events.append(orders_event(play.units, unit, unit.queued or PASS, False, OrdersDropped))
        play.put(replace(unit, queued=None))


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


def unattended(round_: int, human_round: int) -> bool:
    return round_ >= human_round + UNATTENDED_ROUNDS


def _halted(play: Play[U]) -> bool:
    """Whether automatic play stops for want of people. A plan that waits out a stun keeps it going, for a while."""
    round_, human_round, units = play.state.round, play.state.human_round, play.units.values()
    if not unattended(round_, human_round):
        return False
    planned = any(unit.queued and unit.controller is not None for unit in units) and not won(units)
    return not planned or unattended(round_ - PLAN_WAIT_ROUNDS, human_round)


def waiting(play: Play[U]) -> list[U]:
    return play.game.waiting(play.state, play.units) if play.state.phase == "running" else []


def _awaited(play: Play[U], unit: U) -> bool:
    return any(other.id == unit.id for other in waiting(play))


def automatic(play: Play[U]) -> bool:
    return NPC_TURNS.of(play.settings) == "auto" and not play.state.npcs_held


def _posts_due(play: Play[U]) -> bool:
    return any(play.game.posts_due(unit, play.settings) for unit in play.units.values())


def npcs_due(play: Play[U]) -> list[U]:
    npcs = [unit for unit in waiting(play) if unit.controller is None]
    return [] if play.game.npcs_move_last and (len(npcs) < len(waiting(play)) or _posts_due(play)) else npcs


def next_automatic(play: Play[U]) -> U | None:
    """With no player on their feet and nobody to fight, the rounds would run on for nothing."""
    if play.full or not automatic(play) or _halted(play):
        return None
    over = unopposed(play.units.values()) and not any(u.able and u.controller is not None for u in play.units.values())
    return None if over else next(iter(npcs_due(play)), None)


def play_automatic(play: Play[U]) -> None:
    """The NPCs that are due, one after another, and then whatever follows from that."""
    while npc := next_automatic(play):
        round_ = play.state.round
        if _has_move_queued(play, npc):
            _obey_queued(play, npc)
        else:
            _obey(play, npc, npc.standing or default_orders(play, npc), "")
        if play.state.round == round_ and _awaited(play, npc):  # its plan asks for the GM
            play.state = replace(play.state, npcs_held=True)
        play.game.advance(play)
    carry_on(play)


def _has_move_queued(play: Play[U], unit: U) -> bool:
    """Orders posted after acting are for the next turn, not for what is left of this one."""
    return unit.queued is not None and not play.game.has_acted(play, unit)


def _moot(play: Play[U], unit: U) -> bool:
    """A plan that was made for a fight since won waits, rather than finish off the fallen or run from nobody."""
    just_made = any(event.kind == OrdersSet.KIND and event.unit and event.unit.id == unit.id for event in play.events)
    return not just_made and won(play.units.values())


def attend(play: Play[U]) -> None:
    """A person has played. What only a GM can see does not count, or the timers would give it away."""
    if play.events and all(event.kind == Asked.KIND for event in play.events):  # a request is not yet a move
        return
    seen = Sight(PUBLIC, None)
    secret = [e for e in play.events if not (seen.report(e) or (e.unit and e.unit.players))]
    if not secret or len(secret) < len(play.events) or any(_has_move_queued(play, unit) for unit in waiting(play)):
        play.state = replace(play.state, human_round=play.state.round)


def carry_on(play: Play[U]) -> None:
    """Advance, playing every unit that need not be waited for."""
    while play.state.phase == "running":
        play.game.advance(play)
        lapse(play)
        if play.state.npcs_held and not npcs_due(play):
            play.state = replace(play.state, npcs_held=False)
        halted = _halted(play)
        # Automatic NPCs are played in a stage of their own, which can be taken back alone.
        due = [unit for unit in waiting(play) if unit.controller is not None or not (halted or automatic(play))]
        if unit := next((unit for unit in due if _has_move_queued(play, unit) and not _moot(play, unit)), None):
            _obey_queued(play, unit)
        elif not halted and (unit := next((unit for unit in due if _played_while_away(play, unit)), None)):
            _obey(play, unit, PASS if won(play.units.values()) else unit.standing or PASS, "away")
        else:
            return


def _played_while_away(play: Play[U], unit: U) -> bool:
    away = unit.controller in play.context.away
    return away and bool(unit.controller or unit.standing) and not _has_move_queued(play, unit)


def _obey(play: Play[U], unit: U, orders: Orders, why: str) -> None:
    if why:
        play.tell(Obeyed(why=why), unit)
    play.revealed = play.revealed or unit.controller != play.context.actor
    if orders.say and orders is unit.standing:  # prose is said once
        unit = play.put(replace(unit, standing=replace(orders, say="")))
    for leg in orders.legs:  # before any of it is played, since the rest may have been meant for its sake
        if leg.aim == "ask" and (obstacle := plans.obstacle(play, unit, leg)):
            plans.thwart(play, unit, leg, obstacle, secret=play.game.keeps_plans_secret(play))
            return
    play.game.obey(play, unit, _without_stale_prose(play, unit, orders))


def _obey_queued(play: Play[U], unit: U) -> None:
    """Play the move that was posted ahead. A player's counts as that player acting in this round."""
    if unit.controller is not None:
        play.state = replace(play.state, human_round=play.state.round)
    _obey(play, play.put(replace(unit, queued=None)), unit.queued or PASS, "queued")


def _without_stale_prose(play: Play[U], unit: U, orders: Orders) -> Orders:
    """A post about one target is not put under an attack on another. It goes back to its writer."""
    gone = orders.target is not None and not still_meant(play, unit, orders, orders.target)
    then = orders.then and _without_stale_prose(play, unit, orders.then)
    return replace(orders, say="" if gone else orders.say, then=then) if gone or then else orders


def deadline(play: Play[U], command: Deadline) -> None:
    # The GM's own time starts only once no player is awaited.
    players = [unit for unit in waiting(play) if unit.controller is not None]
    for late in players if players or _posts_due(play) else waiting(play):
        unit = play[late.id]
        if not _awaited(play, unit):
            continue
        if _has_move_queued(play, unit):  # held back while nobody was watching
            _obey_queued(play, unit)
        else:
            orders = unit.standing or (default_orders(play, unit) if unit.controller is None else PASS)
            absence.note_miss(play, unit)
            _obey(play, play[unit.id], orders if command.follow_orders else PASS, "late")
    play.game.time_out_posts(play)


def run_npcs(play: Play[U], _: RunNpcs) -> None:
    """Play the NPCs until a player is due. With no player left to wait for, that is one round."""
    play.require_running()
    play.state = replace(play.state, human_round=play.state.round)
    played = any(unit.able and unit.controller not in (None, *play.context.away) for unit in play.units.values())
    first, told = play.state.round, len(play.events)
    while play.state.round <= first + (played and play.game.npcs_run_across_rounds):
        npc = next((unit for unit in waiting(play) if unit.controller is None), None)
        if npc is None or play.full:
            break
        _obey(play, npc, npc.standing or default_orders(play, npc), "")
        carry_on(play)
    if play.state.round == first:
        play.game.after_npcs(play)
    if len(play.events) == told:
        raise NoNpcDue(names=[unit.name for unit in waiting(play)])


def choose_action(unit: U, orders: Orders, target: U | None) -> Action:
    """The nearest thing to its orders that the unit can do."""
    if orders.do == "move":
        return Move(unit=unit.id, to=orders.to, say=orders.say)
    if orders.do == "attack" and target:
        wanted = unit.sheet.weapon(orders.weapon) if orders.weapon else unit.sheet.usual_weapon
        weapon = wanted if wanted and not actions.flaw(unit, wanted) else None
        if unit.dropped and (weapon is None or (weapon in unit.sheet.INNATE and not orders.weapon)):
            return PickUp(unit=unit.id, say=orders.say)
        if weapon := weapon or next((w for w in unit.sheet.by_preference if not actions.flaw(unit, w)), None):
            return Attack(
                unit=unit.id,
                target=target.id,
                weapon=weapon.name,
                intent=orders.intent,
                bonus=orders.bonus,
                mba=orders.mba,
                say=orders.say,
            )
    return Pass(unit=unit.id, say=orders.say)


def account_for(
    play: Play[U], unit: U, orders: Orders, action: Action, target: U | None, *, secret: bool = False
) -> None:
    """Say why an attack is not made as it was ordered. An NPC's are the GM's secret."""
    routine = replace(orders, say="") in (DEFAULT, SPREAD, unit.standing and replace(unit.standing, say=""))
    if orders.do != "attack" or (routine and not unit.players):  # or the GM would hear it again each round
        return
    reasons: list[Hindrance] = []
    if orders.target is not None and (target is None or target.id != orders.target):
        reasons.append("target-gone")
    elif target is None and orders.aim != "pass":
        reasons.append("no-target")
    if target and (not isinstance(action, Attack) or orders.weapon not in ("", action.weapon)):
        reasons.append("weapon")
    for why in reasons:
        play.tell(Hindered(why=why), unit, audience="controller" if secret or not unit.players else "table")
