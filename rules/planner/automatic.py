"""When orders are played: as a planned turn comes, at a deadline, for someone away, and for automatic NPCs."""

from dataclasses import replace

from rules import duels, limits
from rules.actions import leaving
from rules.commands import Deadline, NextRound, Orders, Pass, RunNpcs, Surrender
from rules.encounter import U, unopposed, won
from rules.event_types import Asked, Forfeited, Obeyed, OrdersDropped, OrdersSet
from rules.game import Play
from rules.orders import absence, tactics, without_stale_prose
from rules.planner import obstacles
from rules.refusals import FormulaFailed, NoNpcDue
from rules.requests import approvals
from rules.switches import NPC_TURNS
from rules.views import PUBLIC, Sight, orders_event

UNATTENDED_ROUNDS = 2
PLAN_WAIT_ROUNDS = 3  # further rounds that NPCs play while a condition keeps a player's plan from being played


def passing(unit: U) -> Orders:
    return Orders.of(Pass(unit=unit.id))


def npc_orders(play: Play[U], unit: U) -> Orders:
    """Return the unit's standing orders, or else the default ones."""
    return unit.standing or Orders((tactics.default_order(play, unit),))


def lapse(play: Play[U]) -> None:
    """Drop the queued orders of units that are down: they were for the next turn, not for whenever it gets up."""
    for unit in list(play.units.values()):
        if unit.queued and not unit.able:
            play.events.append(orders_event(play.units, unit, unit.queued, False, OrdersDropped))
            play.put(replace(unit, queued=None))


def unattended(round_: int, human_round: int) -> bool:
    return round_ >= human_round + UNATTENDED_ROUNDS


def _halted(play: Play[U]) -> bool:
    """Return whether automatic play stops for want of people. A plan that waits out a stun delays that."""
    round_, human_round, units = play.state.round, play.state.human_round, play.units.values()
    if not unattended(round_, human_round):
        return False
    planned = any(unit.queued and unit.controller is not None for unit in units) and not won(units)
    return not planned or unattended(round_ - PLAN_WAIT_ROUNDS, human_round)


def waiting(play: Play[U]) -> list[U]:
    return play.game.waiting(play.state, play.units) if play.state.phase == "running" else []


def is_awaited(play: Play[U], unit: U) -> bool:
    return any(other.id == unit.id for other in waiting(play))


def automatic(play: Play[U]) -> bool:
    return NPC_TURNS.of(play.settings) == "auto" and not play.state.npcs_held


def _slots_due(play: Play[U]) -> bool:
    return any(play.game.turns.slots_due(unit, play.settings) for unit in play.units.values())


def npcs_due(play: Play[U]) -> list[U]:
    npcs = [unit for unit in waiting(play) if unit.controller is None]
    return [] if play.game.turns.npcs_move_last and (len(npcs) < len(waiting(play)) or _slots_due(play)) else npcs


def next_automatic(play: Play[U]) -> U | None:
    """Return the next NPC to play by itself. There is none once no player stands and nobody is left to fight."""
    if play.full or not automatic(play) or _halted(play):
        return None
    over = unopposed(play.units.values()) and not any(u.able and u.controller is not None for u in play.units.values())
    return None if over else next(iter(npcs_due(play)), None)


def play_automatic(play: Play[U]) -> None:
    """Play the NPCs that are due, one after another, and then whatever follows from that."""
    while npc := next_automatic(play):
        round_ = play.state.round
        if _has_move_queued(play, npc):
            _obey_queued(play, npc)
        else:
            obey(play, npc, npc_orders(play, npc), "")
        if play.state.round == round_ and is_awaited(play, npc):  # its plan asks for the GM
            play.state = replace(play.state, npcs_held=True)
        play.game.advance(play)
    advance(play)


def _has_move_queued(play: Play[U], unit: U) -> bool:
    """Return whether the unit has orders for this turn. Those posted after acting are for the next one."""
    return unit.queued is not None and not play.game.turns.has_acted(play, unit)


def _moot(play: Play[U], unit: U) -> bool:
    """Return whether the unit's plan is for a fight since won. It waits, rather than finish off the fallen."""
    just_made = any(event.kind == OrdersSet.KIND and event.unit and event.unit.id == unit.id for event in play.events)
    return not just_made and won(play.units.values())


def note_activity(play: Play[U]) -> None:
    """Note that a person has played. What only a GM can see does not count, or the timers would give it away."""
    if play.state.human_round == play.state.round:
        return
    if play.events and all(event.kind == Asked.KIND for event in play.events):  # a request is not yet a move
        return
    seen = Sight(PUBLIC, None)
    secret = [e for e in play.events if not (seen.report(e) or (e.unit and e.unit.players))]
    if not secret or len(secret) < len(play.events) or any(_has_move_queued(play, unit) for unit in waiting(play)):
        play.state = replace(play.state, human_round=play.state.round)


def advance(play: Play[U]) -> None:
    """Advance the fight, playing queued orders and absent players' units, until someone must be waited for.

    A duel also opens the rounds in which nobody can act, and ends by itself.
    """
    _play_until_awaited(play)
    for left in range(duels.IDLE_ROUNDS, -1, -1) if play.state.duel else ():
        idle = play.state.phase == "running" and not (waiting(play) or _slots_due(play) or won(play.units.values()))
        if not (idle and left and (open_round := play.game.handler(NextRound()))):
            if play.state.phase == "running":
                duels.end_if_over(play, stalled=idle)
            return
        open_round(play, NextRound(force=True))
        _play_until_awaited(play)


def _play_until_awaited(play: Play[U]) -> None:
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
            obey(play, unit, passing(unit) if won(play.units.values()) else unit.standing or passing(unit), "away")
        else:
            return


def _played_while_away(play: Play[U], unit: U) -> bool:
    away = unit.controller in play.context.away
    return away and bool(unit.controller or unit.standing) and not _has_move_queued(play, unit)


def obey(play: Play[U], unit: U, orders: Orders, why: str) -> None:
    """Play the orders, and tell `why` if it is given. A formula that fails costs the unit its move."""
    if why:
        play.tell(Obeyed(why=why), unit)
    play.revealed = play.revealed or unit.controller != play.context.actor
    if orders is unit.standing and orders != (mute := orders.without_prose()):  # prose is said once
        unit = play.put(replace(unit, standing=mute))
    for order in orders.steps:  # before any of it is played, since the rest may have been meant for its sake
        if order.aim == "ask" and (why_not := obstacles.missing_requirement(play, unit, order)):
            obstacles.thwart(play, unit, order, why_not)
            return
    try:
        with play.all_or_nothing():
            play.game.obey(play, unit, Orders(tuple(without_stale_prose(play, unit, each) for each in orders.steps)))
    except FormulaFailed as failure:  # it is not the fault of whoever's move set this one off
        approvals.file_failure(play, play[unit.id], failure)
        if why != "queued" or unit.controller is None:
            play.game.turns.finish(play, unit.id)


def _obey_queued(play: Play[U], unit: U) -> None:
    """Play the move that was posted ahead. A player's counts as that player acting in this round."""
    if unit.controller is not None:
        play.state = replace(play.state, human_round=play.state.round)
    obey(play, play.put(replace(unit, queued=None)), unit.queued or passing(unit), "queued")


def deadline(play: Play[U], command: Deadline) -> None:
    """Play for the units that are late: by their orders, or with a pass. Late players go before any NPC."""
    # The GM's own time starts only once no player is awaited.
    players = [unit for unit in waiting(play) if unit.controller is not None]
    for late in players if players or _slots_due(play) else waiting(play):
        unit = play[late.id]
        if not is_awaited(play, unit):
            continue
        if _has_move_queued(play, unit):  # held back while nobody was watching
            _obey_queued(play, unit)
        else:
            orders = npc_orders(play, unit) if unit.controller is None else unit.standing or passing(unit)
            absence.note_miss(play, unit)
            if play.state.duel and play[unit.id].missed >= limits.MISSED_MOVES:
                play.tell(Forfeited(), unit)
                leaving.surrender(play, Surrender(unit=unit.id))
                continue
            obey(play, play[unit.id], orders if command.follow_orders else passing(unit), "late")
    play.game.turns.time_out_slots(play)


def run_npcs(play: Play[U], _: RunNpcs) -> None:
    """Play the NPCs until a player is due. With no player left to wait for, that is one round."""
    play.require_running()
    play.state = replace(play.state, human_round=play.state.round)
    played = any(unit.able and unit.controller not in (None, *play.context.away) for unit in play.units.values())
    first, told = play.state.round, len(play.events)
    while play.state.round <= first + (played and play.game.turns.moves_and_attacks):
        npc = next((unit for unit in waiting(play) if unit.controller is None), None)
        if npc is None or play.full:
            break
        obey(play, npc, npc_orders(play, npc), "")
        advance(play)
    if play.state.round == first:
        play.game.turns.after_npcs(play)
    if len(play.events) == told:
        raise NoNpcDue(names=[unit.name for unit in waiting(play)])
