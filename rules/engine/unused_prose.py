"""Prose that waits for a move is never lost: when the move will not be made, it goes back to whoever wrote it."""

from collections.abc import Mapping

from rules.encounter import Encounter, U
from rules.event_types import Prose, WordsReturned
from rules.events import Who
from rules.game import Play


def _waiting(play: Play[U], units: Mapping[int, U], unit: U) -> dict[str, Who | None]:
    """Return the prose in the unit's orders and declarations, each with those who may read it."""
    steps = (step for orders in (unit.queued, unit.standing) if orders for step in orders.steps)
    ordered = {step.action.say: unit.who_for() for step in steps}
    declared = {Prose.read(each.seen).say: each.unit for each in play.game.turns.declarations(units, unit)}
    return {say: who for say, who in (*ordered.items(), *declared.items()) if say}


def hand_back(play: Play[U], before: Encounter[U]) -> None:
    """Give back the prose of moves that will not be made. This runs once a step, so no rule has to remember it."""
    units, over = {unit.id: unit for unit in before.units}, play.state.phase == "ended"
    for unit in (*before.units, *play.planned.values()):
        now = None if over else play.units.get(unit.id)
        if now is unit or not (words := _waiting(play, units, unit)):
            continue
        kept = _waiting(play, play.units, now) if now else {}
        said = [Prose.read(event.seen).say for event in play.events if event.unit and event.unit.id == unit.id]
        for say, who in words.items():
            if say not in kept and say not in said:
                play.events.append(WordsReturned(say=say).about(who))
