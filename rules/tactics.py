"""The abilities that an NPC uses unasked."""

from collections.abc import Callable, Iterator

from rules import reach, targeting
from rules.actions import abilities, effects
from rules.commands import Orders, Use
from rules.encounter import U
from rules.game import Play, trials
from rules.gear import Item
from rules.switches import NPC_AIM

DEFAULT, SPREAD = Orders(), Orders(aim="spread")


def default_orders(play: Play[U], unit: U) -> Orders:
    return SPREAD if not unit.players and NPC_AIM.of(play.settings) == "spread" else DEFAULT


def left_to_itself(unit: U, orders: Orders) -> bool:
    """Whether its orders leave it the choice of how to fight. A forecast gives `DEFAULT` to players' units too."""
    unnamed = orders.do == "attack" and orders.target is None and not orders.weapon and orders.intent == "damage"
    return any(item.auto for item in unit.sheet.items) and (orders is DEFAULT or (unnamed and not unit.players))


def _candidates(play: Play[U], unit: U, orders: Orders) -> Iterator[U]:
    yield from targeting.foes(play, unit, orders)
    friends = [u for u in play.units.values() if u.side == unit.side and u.exposed]
    yield from sorted(friends, key=lambda friend: (friend.sheet.band, friend.id != unit.id))


def _clear_shot(play: Play[U], unit: U, target: U, item: Item) -> bool:
    field = play.state.zones
    if (
        field
        and item.area
        and (
            target.id == unit.id
            or (target.side != unit.side and reach.harms_friends(field, play.units, unit, target, item))
        )
    ):
        return False
    return reach.reaches(field, unit, target, item)


def _aimed(play: Play[U], unit: U, orders: Orders, item: Item) -> Use | None:
    use, targets, its = Use(unit=unit.id, item=item.name), list[int](), effects.of(item)
    for other in _candidates(play, unit, orders):
        if any(effect.serves(play, item, unit, other) for effect in its) and _clear_shot(play, unit, other, item):
            targets += [] if trials.refusal(play, use.aimed(other.id)) else [other.id]
        if len(targets) == item.most_targets:
            break
    return use.aimed(*targets) if targets else None


def choose_ability(play: Play[U], unit: U, orders: Orders, affordable: Callable[[Item], bool]) -> Use | None:
    """The first that is ready and has a fit target."""
    ready = (i for i in unit.sheet.items if i.auto and affordable(i) and abilities.ready(unit, i, play.state.round))
    return next(filter(None, (_aimed(play, unit, orders, item) for item in ready)), None)
