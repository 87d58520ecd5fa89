"""The chances of an attack, found by playing it once for every way its dice can fall, or else many times at random."""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar, cast

from rules import actions, approach, reach
from rules.commands import Attack, Orders, Use
from rules.dice import Formula, RandomDice, Roll, chances
from rules.encounter import Encounter, U, zone_of
from rules.event_types import Blow, HealthChanged, PartsLost
from rules.game import Game, Play, trials
from rules.game.play import Context, Thrower
from rules.refusal import Refusal
from rules.refusals import CannotPay, ItemEmpty, NotReady, Stopped
from rules.views import Sight

COUNTING = 0.85  # of the time allowed; the rest is kept for trials
ROUTES = 200_000  # with forks for more than these, counting is not even begun
TRIALS = 2_000
Clock = Callable[[], float]  # the share of the time allowed that has passed
T = TypeVar("T")


class _OutOfTimeError(Exception):
    pass


def _no_deadline() -> float:
    return 0


@dataclass(frozen=True)
class Odds:
    hit: Fraction
    harm: Fraction  # that the target loses HP or a part
    down: Fraction
    damage: Fraction  # expected
    destroyed: Fraction  # expected parts of the target
    lost: Fraction  # expected parts of the attacker's own
    samples: int = 0  # 0 when exact


@lru_cache(maxsize=64)
def _faces(sides: int) -> tuple[tuple[int, Fraction], ...]:
    return tuple((face, Fraction(1, sides)) for face in range(1, sides + 1))


class _Route:
    """Dice that follow the given turnings, and then take the first at each fork."""

    def __init__(self, turnings: list[int], check: chances.Check) -> None:
        self.turnings, self.samples, self.check = turnings, 0, check
        self.forks: list[int] = []  # how many ways each had
        self.chance, self._routes = Fraction(1), 1

    def branch(self, ways: Sequence[tuple[T, Fraction]]) -> T:
        if (depth := len(self.forks)) == len(self.turnings):
            self.turnings.append(0)
        self.forks.append(len(ways))
        value, chance = ways[self.turnings[depth]]
        if len(ways) > 1:
            self.chance, self._routes = self.chance * chance if self._routes > 1 else chance, self._routes * len(ways)
        if self._routes > ROUTES:
            raise _OutOfTimeError
        return value

    def throw(self, formula: Formula) -> Roll:
        totals, samples = chances.spread(formula, self.check)
        self.samples = max(self.samples, samples)
        return Roll(self.branch(totals), "")


def _every_route(follow: Callable[[_Route], T], check: chances.Check) -> Iterator[tuple[T, _Route]]:
    turnings: list[int] = []
    while True:
        check()
        yield follow(route := _Route(turnings, check)), route
        while turnings and turnings[-1] == route.forks[len(turnings) - 1] - 1:
            turnings.pop()
        if not turnings:
            return
        turnings[-1] += 1


class _Path(Play[U]):
    """A play whose dice follow a route. `merged` keeps what `roll_all` has found, for the routes that begin alike."""

    route: _Route
    merged: dict[tuple[int, ...], list[tuple[Any, Fraction]]]

    def roll(self, sides: int) -> int:
        return self.route.branch(_faces(sides))

    def roll_all(self, rolling: Callable[[Thrower], T], meaning: Callable[[T], Hashable]) -> T:
        if (so_far := tuple(self.route.turnings[: len(self.route.forks)])) not in self.merged:
            alike: dict[Hashable, tuple[T, Fraction]] = {}
            for found, route in _every_route(rolling, self.route.check):
                first, chance = alike.get(key := meaning(found)) or (found, 0)
                alike[key] = first, chance + route.chance
                self.route.samples = max(self.route.samples, route.samples)
            self.merged[so_far] = list(alike.values())
        return cast(T, self.route.branch(self.merged[so_far]))

    def throw(self, formula: Formula) -> Roll:
        return self.route.throw(formula)

    def percentile(self, needed: int) -> tuple[int, bool]:
        ways = [((needed, True), Fraction(needed, 100)), ((100, False), Fraction(100 - needed, 100))]
        return self.route.branch(ways)


def _strike(play: Play[U], attack: Attack) -> None:
    game, zones, unit, target = play.game, play.state.zones, play[attack.unit], play[attack.target]
    if (item := unit.sheet.item(attack.weapon)) and item.attacks:
        use = Use(unit=attack.unit, item=item.name, target=attack.target, bonus=attack.bonus)
        actions.require_targets(play, use, item)
        game.check_target(unit, target)
        reach.require_gear(zones, unit, [target], item)
        game.ability_attack(play, use, item)
    else:
        if weapon := reach.gear_of(unit, attack):
            reach.require_gear(zones, unit, [target], weapon)
        game.strike(play, attack)


def _tally(play: Play[U], attack: Attack) -> list[int]:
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
    """Return the fight with all others out of its zones, since the odds of an area attack are for its target."""
    # Out of the running phase, a hidden attacker is revealed without a roll for initiative.
    state = replace(state, phase="lobby", requests=())
    if not state.zones:
        return state
    two = (attack.unit, attack.target)
    return replace(
        state, units=tuple(replace(u, place=zone_of(state.zones, u).name if u.id in two else "") for u in state.units)
    )


def _exact_odds(game: Game[U], state: Encounter[U], attack: Attack, context: Context, check: chances.Check) -> Odds:
    merged: dict[tuple[int, ...], list[tuple[Any, Fraction]]] = {}

    def follow(route: _Route) -> list[int]:
        path = _Path(game, state, context)
        path.route, path.merged = route, merged
        _strike(path, attack)
        return _tally(path, attack)

    sums, samples = [Fraction(0)] * 6, 0
    for tally, route in _every_route(follow, check):
        samples = max(samples, route.samples)
        for column, figure in enumerate(tally):
            if figure:
                sums[column] += figure * route.chance
    hit, harm, down, damage, destroyed, lost = sums
    return Odds(hit, harm, down, damage, destroyed, lost, samples)


class _Trial(Play[U]):
    """A play that shares its rolls of damage with the same trial against other targets."""

    rolls: dict[tuple[Formula, int], Roll]
    thrown: Counter[Formula]

    def throw(self, formula: Formula) -> Roll:
        self.thrown[formula] += 1
        if (key := (formula, self.thrown[formula])) not in self.rolls:
            self.rolls[key] = super().throw(formula)
        return self.rolls[key]


def _trial(game: Game[U], duels: Sequence[tuple[Encounter[U], Attack]], context: Context) -> list[list[int]]:
    rolls, tallies = dict[tuple[Formula, int], Roll](), []
    for state, attack in duels:
        play = _Trial(game, state, context)
        play.rolls, play.thrown = rolls, Counter()
        _strike(play, attack)
        tallies.append(_tally(play, attack))
    return tallies


def _mean(tallies: Sequence[list[int]]) -> Odds:
    hit, harm, down, damage, destroyed, lost = (
        Fraction(sum(each), len(tallies)) for each in zip(*tallies, strict=True)
    )
    return Odds(hit, harm, down, damage, destroyed, lost, len(tallies))


def _odds_of(
    game: Game[U], cases: Sequence[tuple[Encounter[U], Attack]], settings: Mapping[str, str], used: Clock
) -> list[Odds]:
    """Count the odds of each case exactly if there is time, and else estimate them by playing the attacks."""

    def check() -> None:
        if used() > COUNTING:
            raise _OutOfTimeError

    context = Context(dice=RandomDice(0), settings=settings)
    duels = [(_duel(state, attack), attack) for state, attack in cases]
    with suppress(_OutOfTimeError):
        return [_exact_odds(game, state, attack, context, check) for state, attack in duels]
    rounds: list[list[list[int]]] = []
    while not rounds or (len(rounds) < TRIALS and used() < 1):
        rounds.append(_trial(game, duels, context))
    return [_mean(tallies) for tallies in zip(*rounds, strict=True)]


def odds(game: Game[U], state: Encounter[U], attack: Attack, settings: Mapping[str, str]) -> Odds:
    """Return the odds of the attack, whose `weapon` may also be an ability that attacks."""
    return _odds_of(game, [(state, attack)], settings, _no_deadline)[0]


def with_weapon_in_range(game: Game[U], state: Encounter[U], attack: Attack, settings: Mapping[str, str]) -> Attack:
    """Return the attack with the weapon that an NPC would turn to, if none is named and its usual one falls short."""
    play = Play(game, state, Context(dice=RandomDice(0), settings=settings))
    unit, usual = play[attack.unit], play[attack.unit].default_weapon
    if attack.weapon or not usual or unit.players or reach.reaches(state.zones, unit, play[attack.target], usual):
        return attack
    chosen = approach.within_range(play, unit, Orders.of(attack, aim="pass"), replace(attack, weapon=usual.name))
    return chosen or attack


def hindrance(game: Game[U], state: Encounter[U], action: Attack | Use, settings: Mapping[str, str]) -> Refusal | None:
    """Return what keeps the unit from making the attack just now, though its odds can be told."""
    play = Play(game, state, Context(dice=RandomDice(0), settings=settings))
    if isinstance(action, Use):
        why = trials.refused(lambda: actions.ready_item(play, action))
    else:
        why = trials.refused(lambda: actions.require_free(play[action.unit], "attack"))
    return (
        why if isinstance(why, Stopped | ItemEmpty | NotReady | CannotPay) else None
    )  # the odds themselves judge the rest


def odds_as_seen(
    game: Game[U],
    state: Encounter[U],
    attack: Attack,
    settings: Mapping[str, str],
    sight: Sight,
    used: Clock = _no_deadline,
    acs: Container[int] | None = None,
) -> Odds | list[tuple[int | None, Odds]]:
    """Return the real odds or, if the target's numbers are secret, those against blank targets of any AC or `acs`."""
    units = {unit.id: unit for unit in state.units}
    unit, target = units[attack.unit], units[attack.target]
    game.check_odds(unit, attack)
    if sight.knows_unit(target):
        return _odds_of(game, [(state, attack)], settings, used)[0]
    actions.require_target(unit, target)
    state = replace(state, order=tuple(each for each in state.order if each in (unit.id, target.id)))
    cases = [
        (ac, (replace(state, units=(unit, replace(blank, place=target.place))), blind))
        for ac, blank, blind in game.stand_ins(target, attack)
        if ac is None or acs is None or ac in acs
    ]
    found = _odds_of(game, [case for _, case in cases], settings, used)
    return [(ac, each) for (ac, _), each in zip(cases, found, strict=True)]
