"""Trying a game on one default sheet against another, for its odds and for what its author may have overlooked."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import combinations, islice
from typing import Any, NamedTuple

from bot.core.messages.presenter import GamePresenter
from bot.text.markup import bold, code
from bot.text.translator import Translator
from rules import limits
from rules.encounter import ENEMY, Encounter
from rules.forms import Value
from rules.game_file import GameFile
from rules.game_file.results import natural_bounds
from rules.gear import Weapon
from rules.names import fold
from rules.odds import Clock, Odds, odds_as_seen
from rules.refusal import Refusal
from rules.roster import new_unit
from rules.sheet import Sheet
from rules.views import Sight, Viewer


class Trial(NamedTuple):
    sheet: Sheet | None
    odds: Odds | Refusal


def default_sheet(t: Translator, game: GamePresenter) -> Sheet:
    """Return the sheet that Join makes if its form is sent as it comes."""
    starter = game.starter(t)
    values: dict[str, Value] = {name: int(starter[name]) for name in game.newcomer}
    sheet = game.rules.equip(game.rules.new_sheet(game.rules.sheets[0], {"name": "?", **values}))
    if "weapon" in starter and game.asks_for_a_weapon(sheet):
        return sheet.with_gear(Weapon(name=starter["weapon"], damage=starter["damage"].split()[0]))
    return sheet


def duel(t: Translator, game: GamePresenter, settings: Mapping[str, str], used: Clock) -> Trial:
    """Return the odds of one default sheet's attack on another, or why there are none."""
    rules, sheet = game.rules, None
    try:
        sheet = default_sheet(t, game)
        units = (new_unit(rules, 1, sheet), replace(new_unit(rules, 2, sheet), side=ENEMY))
        state: Encounter[Any] = Encounter(system=rules.id, units=units)
        odds = odds_as_seen(rules, state, rules.attack(unit=1, target=2), settings, Sight(Viewer(gm=True), None), used)
    except Refusal as refusal:
        return Trial(sheet, refusal)
    assert isinstance(odds, Odds)
    return Trial(sheet, odds)


def _overlap(pair: tuple[tuple[str, int, int], ...]) -> bool:
    """Return whether two ranges share a total. Open ones are often stacked on purpose, as `10+` above `7+`."""
    (_, low, high), (_, start, end) = pair
    return end != limits.LARGEST and max(low, start) <= min(high, end)


def doubts(t: Translator, file: GameFile, conditions: Collection[str]) -> Iterator[str]:
    """Yield what can be played, but may not be meant. `conditions` are those that mean something outside the file."""
    known = {*map(fold, conditions), *(fold(each.name) for each in file.conditions)}
    results = [result for rules in (file.attack, *file.special_attacks) for result in rules.results]
    named = (*(name for r in results for name in (r.condition, r.own_condition)), *(p.condition for p in file.gear))
    for name in dict.fromkeys(name for name in named if name and fold(name) not in known):
        yield t(
            "{name} is only a label, and does nothing. A `[[condition]]` of that name gives it an effect.",
            name=bold(name),
        )
    for rules in (file.attack, *(each for each in file.special_attacks if each.results is not file.attack.results)):
        ranged = [(result.name, *result.on) for result in rules.results if result.on]
        for (first, low, _), (second, start, _) in islice(filter(_overlap, combinations(ranged, 2)), 3):
            yield t(
                "{name} takes {number} before {other} is tried. Change its range if you meant otherwise.",
                name=bold(first),
                number=max(low, start),
                other=bold(second),
            )
        roll = rules.rolls.get(rules.attack)
        if not (roll and len(roll.tree.terms) == 1 and (bounds := natural_bounds(roll))):
            continue
        for result in (r for r in rules.results if r.on and (r.on[0] > bounds[1] or r.on[1] < bounds[0])):
            yield t("{roll} reaches {name} only with a modifier.", roll=code(roll.text), name=bold(result.name))
