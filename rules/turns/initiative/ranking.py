"""Rolling initiative, and giving each unit its place in the order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rules.attacks import scope
from rules.commands import SetInitiative
from rules.game import Play
from rules.switches import TURNS
from rules.turns.initiative.events import BySides, InitiativeRolled, InitiativeSet, RollOff
from rules.turns.initiative.unit import T

ROLL_OFFS = 10  # loaded dice could tie for ever; joining order then decides


def _rank(unit: T) -> tuple[int, int]:
    return -(unit.initiative or 0), -unit.initiative_bonus


def roll(play: Play[T], unit: T) -> T:
    """Return the unit with an initiative: by its game's formula or, in a game with no file, a d20 and its bonus."""
    file = unit.sheet.game_file
    if unit.initiative is not None or (file and not file.initiative):
        return unit
    if file and file.initiative:
        rolled, die = scope.roll(play, unit, file.initiative), file.initiative.dice
    else:
        rolled, die = scope.Rolled((face := play.roll(20)) + unit.initiative_bonus, face, ""), "d20"
    unit = play.put(replace(unit, initiative=rolled.total))
    if die:
        told = InitiativeRolled(total=rolled.total, d20=rolled.natural, modifier=rolled.modifier)
        changed = file and file.differs("turns.initiative")
        play.tell(replace(told, die=die, dice=rolled.text) if changed else told, unit)
    return unit


def _roll_off(play: Play[T], tied: Sequence[T], tries: int = ROLL_OFFS) -> list[T]:
    if len(tied) == 1 or tries == 0:
        return list(tied)
    faces = {unit.id: play.roll(20) for unit in tied}
    for unit in tied:
        play.tell(RollOff(d20=faces[unit.id]), unit)
    ranked = sorted(tied, key=lambda unit: -faces[unit.id])
    return [u for _, still in groupby(ranked, lambda u: faces[u.id]) for u in _roll_off(play, list(still), tries - 1)]


def roll_turn_order(play: Play[T], *, roll_off: bool) -> None:
    """Set the order of the visible units, rolling initiative for those that have none, and rolling off ties."""
    rolled = sorted((roll(play, unit) for unit in list(play.units.values()) if not unit.hidden), key=_rank)
    order = [
        unit.id for _, tied in groupby(rolled, _rank) for unit in _roll_off(play, list(tied), ROLL_OFFS * roll_off)
    ]
    play.state = replace(play.state, order=tuple(order))
    for unit in rolled:
        _behind_if_down(play, unit)
    if TURNS.of(play.settings) == "sides" and len(rolled) > len({unit.side for unit in rolled}) > 1:
        play.tell(BySides())


def _behind_if_down(play: Play[T], unit: T) -> None:
    """Put a unit that arrives unable to fight last, so that it wins no initiative for its side."""
    if not unit.able and TURNS.of(play.settings) == "sides":
        play.state = replace(play.state, order=(*(other for other in play.state.order if other != unit.id), unit.id))


def roll_for_latecomer(play: Play[T], unit: T, *, roll_off: bool) -> None:
    _slot_in(play, roll(play, play.put(replace(unit, first_round=play.state.round + 1))), roll_off=roll_off)
    _behind_if_down(play, unit)


def _slot_in(play: Play[T], unit: T, *, roll_off: bool) -> None:
    """Give the unit its place in the order. The others keep their order among themselves."""

    def outranks(other: T) -> bool:
        if _rank(unit) == _rank(other):
            return roll_off and _roll_off(play, [other, unit])[0].id == unit.id
        return _rank(unit) < _rank(other)

    order = [other for other in play.state.order if other != unit.id]
    order.insert(next((at for at, other in enumerate(order) if outranks(play[other])), len(order)), unit.id)
    play.state = replace(play.state, order=tuple(order))


def set_initiative(play: Play[T], command: SetInitiative) -> None:
    unit = play.put(replace(play[command.unit], initiative=command.initiative))
    play.tell(InitiativeSet(total=command.initiative), unit)
    if unit.id in play.state.order:
        _slot_in(play, unit, roll_off=False)
