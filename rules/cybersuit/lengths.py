"""How long a condition lasts where units take turns: its bearer gets N turns under it, and all others N against it.

Each unit has one turn a round. So a condition notes who is past their turn as it is put on, and ends N rounds later
once those units have played: that is the same place in the order, whoever has left it since.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rules import conditions
from rules.cybersuit import lineup
from rules.cybersuit.sheet import Mecha
from rules.cybersuit.switches import TURNS
from rules.game import Play, Span


def _counts(unit: Mecha, round_: int) -> bool:
    """Whether it still has this round's turn, with a standard action in it."""
    ahead = unit.finished_in < round_ and unit.first_round <= round_ and not unit.hidden
    return ahead and (unit.started_in < round_ or unit.standards > 0)


def _block(play: Play[Mecha], unit: Mecha) -> list[int]:
    """The units whose turns count as one with its own."""
    if TURNS.of(play.settings) == "strict":
        return [unit.id]
    lined_up = (play[each] for each in lineup.of(play) if play[each].able or each == unit.id)
    blocks = ([each.id for each in run] for _, run in groupby(lined_up, lambda each: each.side))
    return next(block for block in blocks if unit.id in block)


def span(play: Play[Mecha], bearer: Mecha, rounds: int, by: int | None) -> Span:
    round_, order = play.state.round, lineup.of(play)
    acting = [play[each] for each in play.state.turn if each in order and play[each].started_in == round_]
    over = not any(play[each].able and play[each].finished_in < round_ for each in order)
    if not round_ or (over and not acting):
        return Span(round_ + 1, round_ + rounds)
    past = {each for each in order if play[each].finished_in == round_}
    if acting:
        block, doers = _block(play, acting[0]), [unit for unit in acting if unit.id == by] or acting
        past = (past | {*order[: order.index(block[0])]}) - {*block}
        past |= set() if any(_counts(unit, round_) for unit in doers) else {*block}
    counts = _counts(bearer, round_)
    past = past - {bearer.id} if counts else past | {bearer.id}
    awaits = tuple(each for each in dict.fromkeys((*order, bearer.id)) if each in past)
    return Span(round_ + (not counts), round_ + rounds - (not awaits), awaits)


def end_those_due(play: Play[Mecha], to_play: Sequence[Mecha]) -> None:
    for unit in [unit for unit in play.units.values() if unit.conditions and not unit.hidden]:
        for held in unit.conditions:
            if held.until == play.state.round and held.awaits and all(u.id not in held.awaits for u in to_play):
                unit = conditions.end(play, unit, held)


def end_before_turn(play: Play[Mecha], unit: Mecha) -> Mecha:
    """Its turn may come before those that a condition awaits, in a block or in an order that has changed."""
    for held in unit.conditions:
        if held.until == play.state.round and held.awaits and unit.id not in held.awaits:
            unit = conditions.end(play, unit, held)
    return unit


def wait_for_the_hidden(play: Play[Mecha]) -> None:
    """A hidden suit has no turn in the round that opens, even if it is revealed then."""
    for unit in [unit for unit in play.units.values() if unit.hidden and unit.conditions]:
        kept = (replace(c, until=c.until + 1) if c.since and c.until else c for c in unit.conditions)
        play.put(replace(unit, conditions=tuple(kept)))
