"""What a unit can do now. The game names each action that it has; the handler that `apply` would run says yes or no."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from rules import trials
from rules.commands import Action, Move
from rules.encounter import PRONE, Encounter, U
from rules.engine import perform
from rules.game import Game, Play
from rules.offers import NOBODY, Offer
from rules.refusal import Refusal
from rules.refusals import FightOver, NotInGame
from rules.scratchpad import Context


@dataclass(frozen=True)
class Repertoire:
    offers: tuple[Offer, ...]
    barred: tuple[tuple[Action, Refusal], ...]  # why not, for each action and target that was left out


def refusal_of(game: Game[U], state: Encounter[U], action: Action, settings: Mapping[str, str]) -> Refusal | None:
    """What `apply` would answer, at the cost of no die."""
    if state.phase == "ended":
        return FightOver()
    return trials.refused(lambda: perform(Play(game, state, Context(dice=trials.NoDice(), settings=settings)), action))


def repertoire(
    game: Game[U],
    state: Encounter[U],
    unit_id: int,
    settings: Mapping[str, str],
    *,
    ahead: bool = False,
    only: Callable[[Action], bool] = lambda _: True,
    brief: bool = False,
) -> Repertoire:
    """Hidden units are neither offered nor barred. `ahead` asks what it could do if its move came now, for a plan.

    `brief` stops at the first target that each action accepts.
    """
    play = Play(game, state, Context(dice=trials.NoDice(), settings=settings))
    unit = play[unit_id]
    order = {other: place for place, other in enumerate(state.order)}
    if ahead and state.phase in ("lobby", "running"):
        state = trials.ahead(play, unit).result()
    # Enemies that can still fight come first, and the unit itself last.
    others = sorted(
        (u for u in state.units if not u.hidden and u.id != unit_id),
        key=lambda u: (u.side == unit.side, not u.able, order.get(u.id, len(order))),
    )
    offers, barred = [], []
    for offer in (offer for offer in game.offers(unit) if only(offer.action)):
        accepted: list[int] = []
        for target in [*(other.id for other in others), unit_id] if offer.most_targets else [NOBODY]:
            action = offer.action.aimed(target) if offer.most_targets else offer.action
            if (why := refusal_of(game, state, action, settings)) is None:
                accepted.append(target)
                if brief:
                    break
            elif not isinstance(why, NotInGame):
                barred.append((action, why))
        if accepted and offer.most_targets:
            offers.append(replace(offer, action=offer.action.aimed(accepted[0]), targets=tuple(accepted)))
        elif accepted:
            offers.append(offer)
    return Repertoire(tuple(offers), tuple(barred))


def moves_first(game: Game[U], state: Encounter[U], unit_id: int, settings: Mapping[str, str], *, ahead: bool) -> bool:
    """Whether it could go somewhere, and still have a standard action."""
    play = Play(game, state, Context(dice=trials.NoDice(), settings=settings))
    if not game.moves_and_attacks or play[unit_id].has(PRONE):
        return False
    play = trials.ahead(play, play[unit_id]) if ahead else play
    return not trials.refused(lambda: perform(play, Move(unit=unit_id))) and not game.has_acted(play, play[unit_id])
