"""Exact chances, found by playing the real attack once for every way its dice can fall."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TypeVar

from rules import actions
from rules.commands import Attack
from rules.dice import Formula, RandomDice, Roll, Term
from rules.encounter import Encounter, U
from rules.game import Game
from rules.play import Context, Play
from rules.views import Sight

PATHS = 12_000  # a dogfight has 10,000
SAMPLES = 4_000
SAMPLED_DICE = 400_000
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


class _TooManyError(Exception):
    pass


@lru_cache(maxsize=64)
def _totals(formula: Formula) -> tuple[tuple[int, Fraction], ...]:
    ways = Counter({0: 1})
    for term in formula.terms:
        for faces in _pieces(term):
            if len(ways) * len(faces) > 20 * PATHS or len(ways) > PATHS // 20:
                raise _TooManyError
            summed: Counter[int] = Counter()
            for (total, count), (face, more) in product(ways.items(), faces.items()):
                summed[total + term.sign * face] += count * more
            ways = summed
    outcomes = ways.total()
    return tuple((total, Fraction(count, outcomes)) for total, count in ways.items())


def _pieces(term: Term) -> list[Counter[int]]:
    """Independent parts of the term, each as the number of ways to reach each value."""
    if not term.sides:
        return [Counter({term.count: 1})]
    faces = range(1, term.sides + 1)
    if not term.keep:
        return [Counter(faces)] * term.count
    if term.sides**term.count > PATHS:
        raise _TooManyError
    rolls = product(faces, repeat=term.count)
    return [Counter(sum(sorted(roll, reverse=term.keep > 0)[: abs(term.keep)]) for roll in rolls)]


class _Path(Play[U]):
    """A play whose dice follow a given route, then take the first turning and note the others."""

    def __init__(self, game: Game[U], state: Encounter[U], context: Context, route: tuple[int, ...]) -> None:
        super().__init__(game, state, context)
        self.route, self.depth = route, 0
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
        return self._turn(_totals(Formula((Term(1, 1, sides),))))

    def throw(self, formula: Formula) -> Roll:
        return Roll(self._turn(_totals(formula)), "")

    def percentile(self, needed: int) -> tuple[int, bool]:
        return self._turn([((needed, True), Fraction(needed, 100)), ((100, False), Fraction(100 - needed, 100))])


def _every_way(
    game: Game[U], state: Encounter[U], attack: Attack, context: Context
) -> list[tuple[list[int], Fraction]]:
    routes: list[tuple[int, ...]] = [()]
    ways = []
    while routes:
        path = _Path(game, state, context, routes.pop())
        game.strike(path, attack)
        routes += path.others
        ways.append((_toll(path, attack), path.chance))
        if len(ways) + len(routes) > PATHS:
            raise _TooManyError
    return ways


def _sampled(game: Game[U], state: Encounter[U], attack: Attack, context: Context) -> Iterator[list[int]]:
    rolled = 0
    for _ in range(SAMPLES):
        play = Play(game, state, context)
        game.strike(play, attack)
        yield _toll(play, attack)
        rolled += len(play.faces)
        if rolled > SAMPLED_DICE:
            return


def _toll(play: Play[U], attack: Attack) -> list[int]:
    hit = down = harmed = False
    damage = 0
    losses: Counter[int] = Counter()
    for event in play.events:
        hit = hit or event.seen.get("hit", False)
        if event.kind == "health":
            harmed, down = True, event.seen["felled"]
        elif event.kind == "losses" and event.unit:
            losses[event.unit.id] += event.seen["lost"]
        else:
            damage += event.seen.get("damage", 0)
    return [hit, harmed or losses[attack.target] > 0, down, damage, losses[attack.target], losses[attack.unit]]


def odds(game: Game[U], state: Encounter[U], attack: Attack, settings: Mapping[str, str]) -> Odds:
    context, samples = Context(dice=RandomDice(0), settings=settings), 0
    # Out of the running phase, a hidden attacker is revealed without a roll for initiative.
    state = replace(state, phase="lobby", requests=())
    try:
        ways = _every_way(game, state, attack, context)
    except _TooManyError:
        tolls = list(_sampled(game, state, attack, context))
        samples = len(tolls)
        ways = [(toll, Fraction(1, samples)) for toll in tolls]
    hit, harm, down, damage, destroyed, lost = (
        sum((toll[column] * chance for toll, chance in ways if toll[column]), Fraction(0)) for column in range(6)
    )
    return Odds(hit, harm, down, damage, destroyed, lost, samples)


def odds_as_seen(
    game: Game[U], state: Encounter[U], attack: Attack, settings: Mapping[str, str], sight: Sight
) -> Odds | list[tuple[int | None, Odds]]:
    """The real odds or, where the target's numbers are secret, the odds against blank targets."""
    units = {unit.id: unit for unit in state.units}
    unit, target = units[attack.unit], units[attack.target]
    if sight.knows(target.side):
        return odds(game, state, attack, settings)
    actions.require_target(unit, target)
    return [
        (ac, odds(game, replace(state, units=(unit, blank)), blind, settings))
        for ac, blank, blind in game.stand_ins(target, attack)
    ]
