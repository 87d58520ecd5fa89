"""Asking the rules whether they would accept an action, at the cost of no die."""

from collections.abc import Callable
from dataclasses import replace

from rules.commands import Action
from rules.dice.sources import NoDice, NoDieError
from rules.encounter import U
from rules.game import Play
from rules.refusal import Refusal
from rules.refusals import NotInGame


def copy_of(play: Play[U]) -> Play[U]:
    return Play(play.game, play.result(), replace(play.context, dice=NoDice()))


def refused(attempt: Callable[[], object]) -> Refusal | None:
    """Call `attempt`, and return the refusal that it raises, or None. Its changes are not undone."""
    try:
        attempt()
    except Refusal as refusal:
        return refusal.with_traceback(None)  # or each would keep its copy of the fight alive
    except NoDieError:
        pass
    return None


def refusal(play: Play[U], action: Action) -> Refusal | None:
    """Return why the game's handler would refuse the action, if it would."""
    return refused(lambda: take(copy_of(play), action))


def take(play: Play[U], action: Action) -> None:
    """Run the game's handler for the action."""
    if (handler := play.game.handler(action)) is None:
        raise NotInGame(system=play.game.name)
    handler(play, action)


def ahead(play: Play[U], unit: U) -> Play[U]:
    """Return a copy of the play in which the unit's next move is due, and what stops it for a time is over."""
    later = copy_of(play)
    later.state = replace(later.state, phase="running", round=max(later.state.round, 1))
    freed = tuple(replace(held, stops="") if held.until else held for held in unit.conditions)
    play.game.turns.bring_turn_forward(later, later.put(replace(unit, conditions=freed)))
    return later
