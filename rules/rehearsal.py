"""Playing a fight out to its end on orders alone, for a forecast."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules import orders, roster
from rules.commands import Begin, NextRound
from rules.dice import Dice
from rules.encounter import Encounter, U
from rules.events import Event
from rules.frozen import replace
from rules.game import Game
from rules.play import Context, Play

ROUNDS = 200
QUIET_ROUNDS = 20  # with no attack rolled, nobody can reach anybody


@dataclass(frozen=True)
class Ending:
    winner: str | None  # None when nobody is left standing, or nobody wins
    finished: bool
    rounds: int
    fallen: frozenset[int]  # brought to where a GM would be asked to approve a death
    down: frozenset[int]


class _Unwatched(Play[U]):
    watched = False
    _untold = Event(kind="")

    def tell(self, kind: object, *_: object, **__: object) -> Event:
        return self._untold


def standing_sides(play: Play[U]) -> set[str]:
    return {unit.side for unit in play.units.values() if unit.able}


def rehearse(game: Game[U], state: Encounter[U], settings: Mapping[str, str], dice: Dice) -> Ending:
    """Hidden units come out at once, and every unit follows the default orders."""
    play = _Unwatched(game, replace(state, requests=()), Context(dice=dice, settings=settings))
    for unit in list(play.units.values()):
        roster.reveal(play, play.put(replace(play[unit.id], queued=None, standing=None)))
    if play.state.phase == "lobby":
        roster.begin(play, Begin())
    first = last = loud = play.state.round
    while len(standing_sides(play)) > 1 and play.state.round - first < ROUNDS and last - loud < QUIET_ROUNDS:
        last = play.state.round
        due = game.waiting(play.state, play.units)
        if not due:
            game.advance(play)
            if play.state.round == last and not game.waiting(play.state, play.units):
                game.handlers[NextRound](play, NextRound())
        for unit in due:
            if play[unit.id].able:
                game.obey(play, play[unit.id], orders.DEFAULT)
        if play.faces:
            loud = last
        play.faces.clear()
        play.events.clear()
    sides = standing_sides(play)
    return Ending(
        winner=next(iter(sides)) if len(sides) == 1 else None,
        finished=len(sides) <= 1,
        rounds=last - first + 1,
        fallen=frozenset(unit.id for unit in play.units.values() if unit.status in ("dying", "dead")),
        down=frozenset(unit.id for unit in play.units.values() if not unit.able),
    )
