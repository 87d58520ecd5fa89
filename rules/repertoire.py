"""What a unit can do now. The game names each action that it has; the handler that `apply` would run says yes or no."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from rules import reach
from rules.commands import NOBODY, Action, Batch, Command, Move, Use
from rules.dice.sources import NoDice
from rules.encounter import PRONE, Encounter, U, Unit, zone_of
from rules.encounter.zones import way
from rules.engine import perform
from rules.game import Game, Play, trials
from rules.game.play import Context
from rules.gear import Item
from rules.offers import Offer
from rules.planner import planning
from rules.refusal import Refusal
from rules.refusals import FightOver, NotInGame, OutOfReach

# Past both, each piece of gear is tried on one of each group of like targets, which stands for the rest.
CROWD, ARSENAL = 20, 10


@dataclass(frozen=True)
class Repertoire:
    offers: tuple[Offer, ...]
    barred: tuple[tuple[Action, Refusal], ...]  # why not, for each action and target that was left out


def refusal_of(game: Game[U], state: Encounter[U], action: Command, settings: Mapping[str, str]) -> Refusal | None:
    """Return the refusal that `apply` would raise, if any, without rolling a die."""
    if state.phase == "ended":
        return FightOver()
    return trials.refused(lambda: perform(Play(game, state, Context(dice=NoDice(), settings=settings)), action))


def has_destination(unit: Unit, action: Action) -> bool:
    """Return whether the action has a destination: it is a move, or uses an item that moves."""
    item = reach.gear_of(unit, action)
    return isinstance(action, Move) or (isinstance(item, Item) and item.moves)


def places(game: Game[U], state: Encounter[U], action: Action, settings: Mapping[str, str]) -> tuple[str, ...]:
    """Return the other zones that a move, or an item that moves, can go to."""
    unit = next(unit for unit in state.units if unit.id == action.unit)
    if not (isinstance(action, Move | Use) and has_destination(unit, action)):
        return ()
    others = (zone.name for zone in state.zones if zone is not zone_of(state.zones, unit))
    return tuple(name for name in others if not refusal_of(game, state, replace(action, to=name), settings))


def _closing(
    game: Game[U], state: Encounter[U], action: Action, settings: Mapping[str, str], why: Refusal | None
) -> str:
    if not (isinstance(why, OutOfReach) and game.turns.moves_and_attacks):
        return ""
    unit = next(unit for unit in state.units if unit.id == action.unit)
    ahead = way(state.zones, zone_of(state.zones, unit).name, why.zone)[: why.distance - why.range]
    return "" if not ahead or refusal_of(game, state, after_moving(unit, action, ahead[-1]), settings) else ahead[-1]


def zone_in_range(game: Game[U], state: Encounter[U], action: Action, settings: Mapping[str, str]) -> str:
    """Return the zone from which this turn could still take an action that is out of range, if there is one."""
    return _closing(game, state, action, settings, refusal_of(game, state, action, settings)) if state.zones else ""


def after_moving(unit: Unit, action: Action, to: str) -> Command:
    """Return the command to move there and then act. An item that moves takes its user there itself."""
    if isinstance(action, Use) and has_destination(unit, action):
        return replace(action, to=to)
    return Batch(commands=(Move(unit=action.unit, to=to), action))


def _target_group(unit: Unit, target: Unit) -> Hashable:
    """Return all that decides whether a weapon or an item can be used on the target."""
    state = (target.status, target.able, target.fighting, target.exposed)
    return target.id == unit.id, target.side == unit.side, target.place, target.sheet.KIND, state


def _verdict(
    game: Game[U], state: Encounter[U], action: Action, unit: U, target: U | None, settings: Mapping[str, str]
) -> Literal["near", "far"] | Refusal:
    """Return whether the action can be taken from where its unit is, or after a move; else why it cannot."""
    if why := refusal_of(game, state, action, settings):
        return "far" if _closing(game, state, action, settings, why) else why
    if target is None or game.turns.moves_and_attacks:
        return "near"
    return "near" if reach.reaches(state.zones, unit, target, reach.gear_of(unit, action)) else "far"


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
    """Return what the unit can do or, with `ahead`, add to its plan. Hidden targets are neither offered nor barred.

    `brief` stops at the first target that each action accepts.
    """
    play = Play(game, state, Context(dice=NoDice(), settings=settings))
    unit = play[unit_id]
    order = {other: place for place, other in enumerate(state.order)}
    ahead = ahead and state.phase in ("lobby", "running")
    state_after = cache(lambda steps: planning.after_steps(play, unit, steps).result())
    # Enemies that can still fight come first, and the unit itself last.
    others = sorted(
        (u for u in state.units if not u.hidden and u.id != unit_id),
        key=lambda u: (u.side == unit.side, not u.able, order.get(u.id, len(order))),
    )
    offers, barred, every = [], [], list(game.offers(unit))
    variants, aims = Counter(type(offer.action) for offer in every), [*(other.id for other in others), unit_id]
    group_of = {each: _target_group(unit, play[each]) for each in aims} if len(others) > CROWD else {}
    for offer in (offer for offer in every if only(offer.action)):
        state = state_after(planning.steps_before(game, unit, offer.action)) if ahead else state
        accepted: list[int] = []
        far: list[int] = []
        groups = group_of if variants[type(offer.action)] > ARSENAL else {}
        verdicts: dict[Hashable, str | Refusal] = {}
        for target in aims if offer.most_targets else [NOBODY]:
            if (verdict := verdicts.get(group := groups.get(target, target))) is None:
                action = offer.action.aimed_at(target) if offer.most_targets else offer.action
                verdict = verdicts[group] = _verdict(game, state, action, unit, play.units.get(target), settings)
                if isinstance(verdict, Refusal) and not isinstance(verdict, NotInGame):
                    barred.append((action, verdict))
            if not isinstance(verdict, Refusal):
                (accepted if verdict == "near" else far).append(target)
                if brief and (verdict == "near" or not game.turns.moves_and_attacks):
                    break
        if not (targets := sorted((*accepted, *far), key=lambda each: each != NOBODY and play[each].side == unit.side)):
            continue
        if offer.most_targets:
            offer = replace(offer, action=offer.action.aimed_at(targets[0]), targets=tuple(targets), far=tuple(far))
        offers.append(replace(offer, places=places(game, state, offer.action, settings)) if state.zones else offer)
    return Repertoire(tuple(offers), tuple(barred))


def repertoire_of(
    game: Game[U],
    state: Encounter[U],
    unit_id: int,
    settings: Mapping[str, str],
    wanted: list[Action],
    ahead: bool,
    between: Callable[[], object],
) -> Repertoire:
    """Return the unit's repertoire, limited to the `wanted` actions. `between` is called before each is tried."""

    def only(action: Action) -> bool:
        between()
        return action in wanted

    return repertoire(game, state, unit_id, settings, ahead=ahead, only=only)


def moves_first(game: Game[U], state: Encounter[U], unit_id: int, settings: Mapping[str, str], *, ahead: bool) -> bool:
    """Return whether the unit could go somewhere, and still have a standard action."""
    play = Play(game, state, Context(dice=NoDice(), settings=settings))
    if not game.turns.moves_and_attacks or play[unit_id].has(PRONE):
        return False
    if ahead:
        steps = planning.steps_before(game, play[unit_id], game.attack(unit=unit_id, target=NOBODY))
        play = planning.after_steps(play, play[unit_id], steps)
    refused = trials.refused(lambda: perform(play, Move(unit=unit_id)))
    return not refused and not game.turns.has_acted(play, play[unit_id])


def refusal_ahead(game: Game[U], state: Encounter[U], action: Action, settings: Mapping[str, str]) -> Refusal | None:
    """Return why the action would be refused in its place in the unit's plan, if the turn came now."""
    play = Play(game, state, Context(dice=NoDice(), settings=settings))
    steps = planning.steps_before(game, play[action.unit], action)
    return trials.refusal(planning.after_steps(play, play[action.unit], steps), action)
