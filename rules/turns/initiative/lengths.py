"""How long a condition lasts where units take turns: its bearer gets N turns under it, and all others N against it.

Each unit has one turn a round. A condition notes in `awaits` who is past their turn as it is put on. N rounds later it
counts for those units alone, and ends once they have played. A side plays in any order, so in that last round a
condition can still stand while a unit acts for which it is already over.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from rules import conditions
from rules.encounter import GRAPPLED, PRONE, Encounter
from rules.game import Play
from rules.game.turn_structure import Ending, Span
from rules.gear.modifiers import Condition
from rules.names import fold
from rules.turns.initiative import lineup
from rules.turns.initiative.unit import T

_DEFENCES = ("ac", "resist", "weak", "immune")


def _counts(unit: T, round_: int) -> bool:
    """Return whether the unit still has this round's turn, with a standard action in it."""
    ahead = unit.finished_in < round_ and unit.first_round <= round_ and not unit.hidden
    return ahead and (unit.started_in < round_ or unit.standards > 0)


def span(play: Play[T], bearer: T, rounds: int) -> Span:
    """Return when a condition put on the bearer now starts and ends, so that it lasts `rounds` for every unit."""
    round_ = play.state.round
    units = [play[each] for each in dict.fromkeys((*lineup.of(play), bearer.id))]
    if not any(_counts(unit, round_) for unit in units if unit.able or unit.id == bearer.id):
        return Span(round_ + 1, round_ + rounds)
    awaits = tuple(unit.id for unit in units if not _counts(unit, round_))
    return Span(round_ + (bearer.id in awaits), round_ + rounds - (not awaits), awaits)


def over_for(play: Play[T], unit: T, bearer: T) -> tuple[Condition, ...]:
    """Return the bearer's conditions that the unit has had all its turns with, and that only stand for others."""
    return tuple(c for c in bearer.conditions if c.until == play.state.round and c.awaits and unit.id not in c.awaits)


def without(bearer: T, over: Sequence[Condition]) -> T:
    return replace(bearer, conditions=tuple(c for c in bearer.conditions if c not in over)) if over else bearer


def as_met_by(play: Play[T], unit: T, target: T) -> T:
    """Return the target as the unit finds it on its own turn. It is for reading figures, and must not be `put`."""
    return without(target, over_for(play, unit, target)) if target.conditions and unit.id in play.state.turn else target


def end_those_due(play: Play[T], to_play: Sequence[T]) -> None:
    for unit in [unit for unit in play.units.values() if unit.conditions and not unit.hidden]:
        for held in unit.conditions:
            if held.until == play.state.round and held.awaits and all(u.id not in held.awaits for u in to_play):
                unit = conditions.end(play, unit, held)


def _defences(held: Condition) -> Condition | None:
    """Return the part of a condition that others' attacks meet, if any. Prone and grappled bind by their name."""
    kept = {name: value for name, value in held.modifiers.items() if name in _DEFENCES}
    if not kept or fold(held.name) in (PRONE, GRAPPLED):
        return None
    return Condition(held.name, held.until, since=held.since, awaits=held.awaits, **kept)


def end_before_turn(play: Play[T], unit: T) -> T:
    """End what is over for a bearer whose turn opens early. Its defences stay for those who are yet to play."""
    for held in over_for(play, unit, unit):
        left = _defences(held)
        unit = conditions.impose(play, unit, left) if left else conditions.end(play, unit, held)
    return unit


def endings(state: Encounter[T], units: Mapping[int, T], settings: Mapping[str, str], bearer: T) -> dict[str, Ending]:
    """Return when each of the bearer's conditions that await someone will end, as the order of play now stands."""
    timed = [held for held in bearer.conditions if held.awaits]
    blocks = lineup.blocks(state.order, units, settings) if timed else []
    return {held.name: _ending(state, blocks, bearer, held) for held in timed}


def _ending(state: Encounter[T], blocks: list[list[T]], bearer: T, held: Condition) -> Ending:
    if bearer.hidden:  # its time stands still until it has turns again
        return Ending(after=[bearer.name], over_for=[])
    if held.until == state.round:
        blocks = [[unit for unit in block if unit.finished_in < state.round] for block in blocks]
    awaited = set(held.awaits)
    last = max((at for at, block in enumerate(blocks) if any(u.id in awaited for u in block)), default=None)
    if last is None:
        return Ending(after=[], over_for=[])
    early = [unit for unit in chain(*blocks[: last + 1]) if unit.id not in awaited]
    if any(unit.id == bearer.id for unit in early) and not _defences(held):
        return Ending(after=[], over_for=[bearer.name])
    return Ending(after=[u.name for u in blocks[last] if u.id in awaited], over_for=[u.name for u in early])


def wait_for_the_hidden(play: Play[T]) -> None:
    """Extend hidden units' conditions: they have no turn in the round that opens, even if revealed in it."""
    for unit in [unit for unit in play.units.values() if unit.hidden and unit.conditions]:
        kept = (replace(c, until=c.until + 1) if c.since and c.until else c for c in unit.conditions)
        play.put(replace(unit, conditions=tuple(kept)))
