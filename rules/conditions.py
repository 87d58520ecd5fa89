"""Named conditions, and the passing of rounds that ends them."""

from dataclasses import replace

from rules import limits
from rules.commands import AddCondition, RemoveCondition
from rules.encounter import Condition, U
from rules.event_types import ConditionAdded, ConditionEnded, Ignored, RoundOpened
from rules.game import Play
from rules.names import fold, valid_name
from rules.refusals import NoSuchCondition, OutOfRange, TooManyConditions


def impose(play: Play[U], unit: U, condition: Condition) -> U:
    """In place of one of the same name, unless another unit keeps that one on it."""
    others = (c for c in unit.conditions if (fold(c.name), c.holder) != (fold(condition.name), condition.holder))
    return play.put(replace(unit, conditions=(*others, condition)))


def end(play: Play[U], unit: U, condition: Condition) -> U:
    unit = play.put(replace(unit, conditions=tuple(held for held in unit.conditions if held != condition)))
    if not unit.has(condition.name):
        play.tell(ConditionEnded(condition=condition.name), unit)
    return unit


def lift(play: Play[U], unit: U, name: str) -> U:
    return play.put(replace(unit, conditions=tuple(c for c in unit.conditions if fold(c.name) != fold(name))))


def add(play: Play[U], command: AddCondition) -> None:
    unit, until = play[command.unit], None
    if command.rounds is not None:
        if command.rounds < 1:
            raise OutOfRange(field="rounds", low=1, high=limits.QUANTITY)
        # It covers that many of the unit's own moves, so a round it has already played does not count.
        until = max(play.state.round, 1) + command.rounds - (0 if play.game.has_acted(play, unit) else 1)
    condition = Condition(valid_name(command.name), until, command.attack, command.ac, command.damage, command.mba)
    if len(impose(play, unit, condition).conditions) > limits.CONDITIONS:
        raise TooManyConditions(limit=limits.CONDITIONS)
    modifiers = {"attack": command.attack, "ac": command.ac, "damage": command.damage, "mba": command.mba}
    play.tell(ConditionAdded(condition=condition.name, until=until, modifiers=modifiers), unit)
    for option in filter(modifiers.get, play.game.idle_options):
        play.tell(Ignored(option=option), unit, audience="gm")


def remove(play: Play[U], command: RemoveCondition) -> None:
    unit = play[command.unit]
    if not unit.has(command.name):
        raise NoSuchCondition(unit=unit.name, name=command.name)
    play.tell(ConditionEnded(condition=command.name), lift(play, unit, command.name))


def open_round(play: Play[U]) -> None:
    """End the conditions that ran out with the last round, and start the next."""
    for unit in list(play.units.values()):
        for condition in unit.conditions:
            if condition.until is not None and condition.until <= play.state.round:
                unit = end(play, unit, condition)
    play.state = replace(play.state, round=play.state.round + 1)
    play.new_moment()
    play.tell(RoundOpened(round=play.state.round))
