"""Any action as a leg of orders: keeping it, fitting it into a turn, and finding what it comes to when it is due."""

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import partial, reduce
from typing import Any

from rules import actions, reach, targeting
from rules.actions import movement
from rules.commands import Action, Aim, Attack, Deed, EndTurn, Move, Orders, Pass, Use
from rules.encounter import U
from rules.encounter.zones import Zones, exact
from rules.event_types import Thwarted
from rules.game import Game, Play, trials
from rules.gear import Item
from rules.offers import NOBODY, Cost
from rules.refusal import Refusal
from rules.refusals import NotInGame, OutOfReach, TargetGone

_COSTS: dict[str, Cost] = {"attack": "standard", "move": "move", "pass": "turn"}


def leg_for(action: Action, aim: Aim = "weakest") -> Orders:
    """Without its prose. An action aimed at `NOBODY` finds its target when it is played."""
    named = tuple(each for each in action.aims if each != NOBODY)
    target = named[0] if named else None
    match action:
        case Attack(part="", using=""):
            figures: dict[str, Any] = {"intent": action.intent, "bonus": action.bonus, "mba": action.mba}
            return Orders(target=target, aim=aim, weapon=action.weapon, **figures)
        case Move():
            return Orders(do="move", to=action.to)
        case Pass() | EndTurn():
            return Orders(do="pass")
    bare = action.aimed(NOBODY) if action.aims else action
    given = {f.name: getattr(bare, f.name) for f in fields(bare) if getattr(bare, f.name) != f.default}
    values = {k: list(v) if isinstance(v, tuple) else v for k, v in given.items() if k not in ("unit", "say", "end")}
    deed = Deed(type(action).__name__, values)
    return Orders(do="deed", deed=deed, target=target, others=named[1:], aim=aim)


def unaimed(game: Game[U], deed: Deed, unit_id: int = NOBODY) -> Action:
    for kind in game.handlers:
        if issubclass(kind, Action) and kind.__name__ == deed.kind:
            values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in deed.values.items()}
            return kind(unit=unit_id, **values)
    raise NotInGame(system=game.id)


def cost(game: Game[U], unit: U, leg: Orders) -> Cost:
    if leg.deed is None:
        return _COSTS[leg.do]
    wanted = leg.deed.kind, leg.deed.values.get("item")
    offered = (
        o.cost for o in game.offers(unit) if (type(o.action).__name__, getattr(o.action, "item", None)) == wanted
    )
    return next(offered, "standard")


def joined(legs: list[Orders]) -> Orders:
    return reduce(lambda rest, leg: replace(leg, then=rest), reversed(legs))


def fitted(game: Game[U], unit: U, earlier: list[Orders], new: list[Orders], *, amending: bool) -> list[Orders]:
    """One turn, with the new legs in it. One that it cannot also pay for takes the place of one of the same cost."""

    def price(leg: Orders) -> Cost:
        return cost(game, unit, leg)

    if len(new) > 1:
        return [*(leg for leg in earlier if price(leg) == "free"), *new]
    (leg,), legs = new, list(earlier)
    repeated = [at for at, old in enumerate(legs) if _repeats(old, leg, amending or price(leg) == "free")]
    alike = [at for at, old in enumerate(legs) if price(old) == price(leg)]
    if repeated or (alike and not game.affords(unit, [*map(price, (*legs, leg))])):
        legs[repeated[0] if repeated else alike[-1]] = leg
        return legs
    while not game.affords(unit, [*map(price, (*legs, leg))]):
        del legs[max(at for at, old in enumerate(legs) if price(old) != "free")]
    return [*legs, leg]


def _repeats(old: Orders, new: Orders, loosely: bool) -> bool:
    if loosely:
        kinds = [(leg.do, leg.deed and (leg.deed.kind, leg.deed.values.get("item"))) for leg in (old, new)]
        return kinds[0] == kinds[1]
    return replace(old, say="") == replace(new, say="")


def too_far(field: Zones, unit: U, legs: Iterable[Orders]) -> Refusal | None:
    """Whether one of the moves could not be made from where those before it leave the unit."""
    for leg in legs:
        if leg.do == "move" and exact(field, leg.to):
            if why := trials.refused(partial(movement.destination, field, unit, leg.to)):
                return why
            unit = replace(unit, place=leg.to)
    return None


def _present(play: Play[U], unit: U, leg: Orders) -> list[int]:
    return [each for each in leg.targets if each == unit.id or targeting.still_meant(play, unit, leg, each)]


def _nearest_first(play: Play[U], unit: U, leg: Orders, item: Item | None) -> list[U]:
    """Those in range before the others, for a game that takes an action on either."""
    return sorted(targeting.foes(play, unit, leg), key=lambda foe: not reach.reaches(play.state.zones, unit, foe, item))


def due(play: Play[U], unit: U, leg: Orders) -> Action | Refusal:
    """A deed as it would be done now, on those of its targets that are left, or else on the best by its aim."""
    assert leg.deed
    action = replace(unaimed(play.game, leg.deed, unit.id), say=leg.say)
    if not action.aims:
        return trials.refusal(play, action) or action
    if targets := _present(play, unit, leg):
        return trials.refusal(play, action := action.aimed(*targets)) or action
    accepted: list[int] = []
    why: Refusal | None = None
    item = unit.sheet.item(action.item) if isinstance(action, Use) else None
    for foe in () if leg.aim in ("pass", "ask") else _nearest_first(play, unit, leg, item):
        if refusal := trials.refusal(play, action.aimed(foe.id)):
            why = why if isinstance(why, OutOfReach) else refusal
        else:
            accepted.append(foe.id)
        if len(accepted) == (len(leg.targets) or (item.most_targets if item else 1)):
            break
    return action.aimed(*accepted) if accepted else why or TargetGone()


def obstacle(play: Play[U], unit: U, leg: Orders) -> Refusal | None:
    """What keeps a leg from being played as it was written, whatever comes before it in the turn."""
    if len(_present(play, unit, leg)) < len(leg.targets):
        return TargetGone()
    return trials.refused(lambda: _require_means(unit, leg))


def _require_means(unit: U, leg: Orders) -> None:
    if leg.do == "attack":
        actions.require_free(unit, "attack")
        if leg.weapon:
            actions.ready_weapon(unit, leg.weapon)


def thwart(play: Play[U], unit: U, leg: Orders, why: Refusal, *, secret: bool = False) -> bool:
    """Tells of it, and returns whether the move goes back to the unit's player."""
    if unit.players or not (unit.standing and leg.deed == unit.standing.deed):  # or the GM would hear it every round
        told = Thwarted(waits=leg.aim == "ask", code=why.code, details=why.facts)
        play.tell(told, unit, audience="controller" if secret or not unit.players else "table")
    return leg.aim == "ask"
