"""A fight with no referee: what it refuses, who lets a newcomer in, and how it ends by itself."""

from collections.abc import Iterator
from dataclasses import replace

from rules import commands as c
from rules import refusals, roster
from rules.encounter import Encounter, Request, U, unopposed
from rules.event_types import Relented
from rules.game import Play

IDLE_ROUNDS = 10  # in a row with nobody able to act, after which it is a draw


def _actions(action: c.Action) -> Iterator[c.Action]:
    return (step.action for step in action.orders.steps) if isinstance(action, c.SetOrders) else iter([action])


def check(play: Play[U], command: c.Command) -> None:
    """Refuse what would take a GM's word: a figure that a player adds to an attack, or any request but to join."""
    for action in _actions(command) if isinstance(command, c.Action) else ():
        if isinstance(action, c.Attack | c.Use) or "bonus" in action.details:
            for name in (name for name in action.TYPED if type(action.details.get(name)) is int):
                raise refusals.NotInADuel(option=name)
    if isinstance(command, c.Ask) and not isinstance(command.petition, c.Join):
        raise refusals.NobodyToAskInADuel()
    # Each of these pings someone, or frees their sheet, so only a GM takes it back.
    play.revealed |= isinstance(command, c.Ask | c.Decide | c.Relent | c.Begin | c.Surrender)


def deciders(play: Play[U], join: c.Join) -> tuple[int, ...]:
    """Return the players who can let a sheet in: those whom it would fight. Each player asks once."""
    assert play.state.duel
    if play.context.actor in (*play.state.duel.turned_away, *(request.asker for request in play.state.requests)):
        raise refusals.AskedOnce()
    standing = [unit for unit in play.units.values() if unit.fighting and unit.controller]
    foes = dict.fromkeys(unit.controller or 0 for unit in standing if unit.side != join.side)
    if not (foes and any(unit.side == join.side for unit in standing)) or play.context.actor in foes:
        raise refusals.NoSideToJoin()
    return tuple(foes)


def turn_away(play: Play[U], request: Request) -> None:
    if (duel := play.state.duel) and request.deciders and request.asker:
        play.state = replace(play.state, duel=replace(duel, turned_away=(*duel.turned_away, request.asker)))


def standing_offers(state: Encounter[U]) -> dict[int, int]:
    """Return, by unit, the round of each offer to stop that still stands."""
    return {unit: made for unit, made in state.duel.relenting.items() if made + 1 >= state.round} if state.duel else {}


def relent(play: Play[U], _: c.Relent) -> None:
    """Offer to stop, until the end of the next round. It ends once all who still fight have."""
    duel = play.state.duel
    assert duel
    standing, round_ = [unit for unit in play.units.values() if unit.fighting], play.state.round
    offers = standing_offers(play.state)
    if any(request.personal for request in play.state.requests):
        raise refusals.DuelAwaitsADeath()
    if not (own := [unit for unit in standing if unit.controller == play.context.actor]):
        raise refusals.NotADuellist()
    if all(unit.id in offers for unit in own):
        raise refusals.AlreadyRelented()
    agrees = bool(offers)
    offers |= {unit.id: round_ for unit in own}
    play.state = replace(play.state, duel=replace(duel, relenting=offers))
    rest = [unit.name for unit in standing if unit.id not in offers]
    play.tell(Relented(names=[] if agrees else rest), own[0])
    if not rest:
        roster.end(play, c.End())


def end_if_over(play: Play[U], *, stalled: bool) -> None:
    """End the duel if one side is left or nobody can act, unless a character's death waits for a GM."""
    over = stalled or unopposed(play.units.values())
    if over and not any(request.personal for request in play.state.requests):
        play.revealed = True
        roster.end(play, c.End())
