"""Exact chances, found by playing the real attack once for every way its dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from rules import actions, reach
from rules.commands import Attack, Use
from rules.dice import Formula, RandomDice, Roll, chances
from rules.encounter import Encounter, U, zone_of
from rules.event_types import Blow, HealthChanged, PartsLost
from rules.game import Game, Play
from rules.refusal import Refusal
from rules.refusals import ItemEmpty, NotReady, Stopped
from rules.scratchpad import Context
from rules.views import Sight

TOTALS, KEPT_ROLLS, SAMPLES, SLICES = chances.TOTALS, chances.ROUTES, chances.SAMPLES, chances.SLICES  # as released
T = TypeVar("T")


@dataclass(frozen=True)
class Odds:
    hit: Fraction
    harm: Fraction  # that the target loses HP, craft or a cannon
    down: Fraction
    damage: Fraction  # expected
    destroyed: Fraction  # expected craft or cannons
    lost: Fraction  # expected craft of the attacker's own
    samples: int = 0  # 0 when exact


@lru_cache(maxsize=64)
def _faces(sides: int) -> tuple[tuple[int, Fraction], ...]:
    return tuple((face, Fraction(1, sides)) for face in range(1, sides + 1))


class _Path(Play[U]):
    """A play whose dice follow a given route, then take the first turning and note the others."""

    def __init__(self, game: Game[U], state: Encounter[U], context: Context, route: tuple[int, ...]) -> None:
        super().__init__(game, state, context)
        self.route, self.depth, self.samples = route, 0, 0
        self.chance = Fraction(1)
        self.others: list[tuple[int, ...]] = []

    def _turn(self, ways: Sequence[tuple[T, Fraction]]) -> T:
        if self.depth == len(self.route):
            self.others += [(*self.route, way) for way in range(1, len(ways))]
            self.route += (0,)
        value, chance = ways[self.route[self.depth]]
        self.depth += 1
        self.chance *= chance
        return value

    def roll(self, sides: int) -> int:
        return self._turn(_faces(sides))

    def roll_for(self, sides: int, meaning: Callable[[int], Hashable]) -> int:
        alike: dict[Hashable, list[int]] = {}
        for face in range(1, sides + 1):
            alike.setdefault(meaning(face), []).append(face)
        return self._turn([(faces[0], Fraction(len(faces), sides)) for faces in alike.values()])

    def throw(self, formula: Formula) -> Roll:
        totals, samples = chances.spread(formula)
        self.samples = max(self.samples, samples)
        return Roll(self._turn(totals), "")

    def percentile(self, needed: int) -> tuple[int, bool]:
        return self._turn([((needed, True), Fraction(needed, 100)), ((100, False), Fraction(100 - needed, 100))])


def _every_way(game: Game[U], state: Encounter[U], attack: Attack, context: Context) -> Iterator[_Path[U]]:
    routes: list[tuple[int, ...]] = [()]
    while routes:
        path = _Path(game, state, context, routes.pop())
        if (item := path[attack.unit].sheet.item(attack.weapon)) and item.attacks:
            use = Use(unit=attack.unit, item=item.name, target=attack.target, bonus=attack.bonus)
            actions.require_targets(path, use, item)
            game.check_reach(path[attack.unit], path[attack.target])
            reach.require_gear(state.zones, path[attack.unit], [path[attack.target]], item)
            game.assail(path, use, item)
        else:
            if weapon := reach.gear_of(path[attack.unit], attack):
                reach.require_gear(state.zones, path[attack.unit], [path[attack.target]], weapon)
            game.strike(path, attack)
        routes += path.others
        yield path


def _toll(play: Play[U], attack: Attack) -> list[int]:
    hit = down = harmed = False
    damage = 0
    losses: Counter[int] = Counter()
    for event in play.events:
        if event.kind == HealthChanged.KIND:
            change = HealthChanged.read(event.seen)  # a strike may also heal, or hurt someone else
            if change.damage and event.unit and event.unit.id == attack.target:
                harmed, down = True, down or bool(change.felled)
        elif event.kind == PartsLost.KIND and event.unit:
            losses[event.unit.id] += PartsLost.read(event.seen).lost
        else:
            blow = Blow.read(event.seen)
            hit, damage = hit or bool(blow.hit), damage + (blow.damage or 0)
    return [hit, harmed or losses[attack.target] > 0, down, damage, losses[attack.target], losses[attack.unit]]


def _duel(state: Encounter[U], attack: Attack) -> Encounter[U]:
    """With all the others off the field, since the odds of an area attack are those for its target."""
    if not state.zones:
        return state
    two = (attack.unit, attack.target)
    return replace(
        state, units=tuple(replace(u, place=zone_of(state.zones, u).name if u.id in two else "") for u in state.units)
    )


def odds(game: Game[U], state: Encounter[U], attack: Attack, settings: Mapping[str, str]) -> Odds:
    """The attack's `weapon` may also be an ability that attacks."""
    context, samples = Context(dice=RandomDice(0), settings=settings), 0
    # Out of the running phase, a hidden attacker is revealed without a roll for initiative.
    state = _duel(replace(state, phase="lobby", requests=()), attack)
    ways = []
    for path in _every_way(game, state, attack, context):
        ways.append((_toll(path, attack), path.chance))
        samples = max(samples, path.samples)
    hit, harm, down, damage, destroyed, lost = (
        sum((toll[column] * chance for toll, chance in ways if toll[column]), Fraction(0)) for column in range(6)
    )
    return Odds(hit, harm, down, damage, destroyed, lost, samples)


def hindrance(game: Game[U], state: Encounter[U], action: Attack | Use, settings: Mapping[str, str]) -> Refusal | None:
    """What keeps the unit from making the attack just now, though its odds can be told."""
    play = Play(game, state, Context(dice=RandomDice(0), settings=settings))
    try:
        if isinstance(action, Use):
            actions.ready_item(play, action)
        elif play[action.unit].able:
            actions.require_free(play[action.unit], "attack")
    except (Stopped, ItemEmpty, NotReady) as refusal:
        return refusal
    except Refusal:  # of its target or its place, which the odds themselves judge
        return None
    return None


def odds_as_seen(
    game: Game[U], state: Encounter[U], attack: Attack, settings: Mapping[str, str], sight: Sight
) -> Odds | list[tuple[int | None, Odds]]:
    """The real odds or, where the target's numbers are secret, the odds against blank targets."""
    units = {unit.id: unit for unit in state.units}
    unit, target = units[attack.unit], units[attack.target]
    if sight.knows_unit(target):
        return odds(game, state, attack, settings)
    actions.require_target(unit, target)
    return [
        (ac, odds(game, replace(state, units=(unit, replace(blank, place=target.place))), blind, settings))
        for ac, blank, blind in game.stand_ins(target, attack)
    ]
