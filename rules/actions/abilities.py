"""When an item or an ability is ready, and what using it spends."""

from dataclasses import replace

from rules import counters
from rules.attacks import scope
from rules.dice import Roll
from rules.dice.game_notation import parse_game_formula, split_price
from rules.encounter import U, Unit
from rules.game import Play
from rules.game.trials import refused
from rules.gear import Item
from rules.health.adjustments import rolled_amount
from rules.refusals import CannotPay, FormulaLacksName


def ready_in(unit: Unit, item: Item) -> int:
    """Return the first round in which the item can be used again."""
    return unit.used_in[item.name] + item.cooldown + 1 if item.name in unit.used_in and _rests(item) else 0


def _rests(item: Item) -> bool:
    return bool(item.cooldown) or item.once_a_round


def spent(unit: Unit, item: Item) -> bool:
    """Return whether the item fires at half HP and has done so, which it does once in a fight."""
    return item.when == "half" and item.name in unit.used_in


def price(unit: Unit, item: Item) -> tuple[str, int] | None:
    """Return the counter that the item spends and how much of it, or refuse if the unit cannot pay."""
    if not item.spends:
        return None
    (typed, counter), sheet = split_price(item.spends), unit.sheet
    if not (level := sheet.counters.get(counter)):
        raise FormulaLacksName(rule=item.name, text=counter)
    if (amount := max(sheet.figures.amount(parse_game_formula(typed, item.name)), 0)) > level.left:
        raise CannotPay(unit=unit.name, item=item.name, amount=amount, term=level.name, left=level.left)
    return counter, amount


def ready(unit: Unit, item: Item, round_: int) -> bool:
    return item.left != 0 and ready_in(unit, item) <= round_ and not refused(lambda: price(unit, item))


def spend(play: Play[U], unit: U, item: Item) -> U:
    if item.uses is not None:
        unit = replace(unit, sheet=unit.sheet.with_gear(replace(item, used=item.used + 1)))
    if paid := price(unit, item):
        unit = counters.add(play, unit, paid[0], -paid[1])
    rests = _rests(item) and play.state.phase == "running"
    return play.put(replace(unit, used_in=unit.used_in | {item.name: play.state.round}) if rests else unit)


def healing(play: Play[U], unit: U, item: Item) -> Roll:
    """Roll what the item heals, which is never below 0."""
    if not (named := scope.named_amount(unit, item.heal, item.name)):
        return rolled_amount(play, item.heal)
    rolled = scope.roll(play, unit, named)
    return Roll(max(rolled.total, 0), rolled.text)
