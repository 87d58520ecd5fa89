"""What a unit does when its orders leave it the choice: its default attack, and the abilities that it uses unasked."""

from collections.abc import Iterable, Iterator

from rules import reach
from rules.actions import abilities, effects
from rules.commands import NOBODY, Attack, Order, Use
from rules.encounter import U
from rules.game import Play, trials
from rules.gear import Item
from rules.orders import foes
from rules.switches import NPC_AIM


def default_order(play: Play[U], unit: U) -> Order:
    spreads = not unit.players and NPC_AIM.of(play.settings) == "spread"
    return Order(play.game.attack(unit=unit.id, target=NOBODY), "spread" if spreads else "attacker", by_default=True)


def left_to_itself(unit: U, order: Order) -> bool:
    """Return whether the order lets the unit choose how to fight: it is a default, or an NPC's that names nothing."""
    action = order.action
    unnamed = isinstance(action, Attack) and not (order.targets or action.weapon) and action.intent == "damage"
    return order.by_default or (unnamed and not unit.players)


def ready_abilities(play: Play[U], unit: U, order: Order) -> list[Item]:
    """Return the abilities that the unit may use unasked on this order."""
    ready = [item for item in unit.sheet.items if item.auto and abilities.ready(unit, item, play.state.round)]
    return ready if ready and left_to_itself(unit, order) else []


def _candidates(play: Play[U], unit: U, order: Order) -> Iterator[U]:
    yield from foes(play, unit, order)
    friends = [u for u in play.units.values() if u.side == unit.side and u.exposed]
    yield from sorted(friends, key=lambda friend: (friend.sheet.band, friend.id != unit.id))


def _clear_shot(play: Play[U], unit: U, target: U, item: Item) -> bool:
    """Return whether the target is in range, and an area is aimed at neither the user nor a foe among friends."""
    zones = play.state.zones
    risky = target.side != unit.side and item.area and reach.harms_friends(zones, play.units, unit, target, item)
    if zones and item.area and (target.id == unit.id or risky):
        return False
    return reach.reaches(zones, unit, target, item)


def _aimed(play: Play[U], unit: U, order: Order, item: Item) -> Use | None:
    use, targets, its = Use(unit=unit.id, item=item.name), list[int](), effects.of(item, play.game.effects)
    for other in _candidates(play, unit, order):
        if any(effect.serves(play, item, unit, other) for effect in its) and _clear_shot(play, unit, other, item):
            targets += [] if trials.refusal(play, use.aimed_at(other.id)) else [other.id]
        if len(targets) == item.most_targets:
            break
    return use.aimed_at(*targets) if targets else None


def choose_ability(play: Play[U], unit: U, order: Order, items: Iterable[Item]) -> Use | None:
    """Return the use of the first of these abilities that has a fit target."""
    return next(filter(None, (_aimed(play, unit, order, item) for item in items)), None)
