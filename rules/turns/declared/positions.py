"""Where the round's moves will leave everyone, since range is checked only after them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules import reach
from rules.commands import Action, Move, Use
from rules.encounter import PRONE
from rules.encounter.zones import Zones
from rules.game import Play, trials
from rules.turns.declared.unit import SELF, D, Declaration


def _after(unit: D, actions: Iterable[Action]) -> D:
    for action in actions:
        item = unit.sheet.item(action.item) if isinstance(action, Use) else None
        goes = (item and item.moves) or (isinstance(action, Move) and not unit.has(PRONE))
        if goes and isinstance(action, Move | Use) and action.to:
            unit = replace(unit, place=action.to)
    return unit


def after_moves(play: Play[D], declared: Iterable[Action]) -> dict[int, D]:
    by_unit = defaultdict[int, list[Action]](list)
    for action in declared:
        by_unit[action.unit].append(action)
    return {unit.id: _after(unit, by_unit[unit.id]) for unit in play.units.values()}


def knows(chooser: D, unit: D, declaration: Declaration) -> bool:
    """Return whether the chooser knows the declaration. Of sealed ones, it knows only its own player's."""
    return not declaration.sealed or (unit.controller, unit.side) == (chooser.controller, chooser.side)


def foreseen(play: Play[D], chooser: D) -> Play[D]:
    """Return a copy of the play with the others where the chooser may expect them.

    Two that have just run past each other would do so for ever, so one of them waits for the other to come back.
    """
    if not play.state.zones:
        return play
    later = trials.copy_of(play)
    for unit in (unit for unit in play.units.values() if unit.id != chooser.id):
        known = {key: each.action for key, each in unit.declared.items() if knows(chooser, unit, each)}
        crossed = (unit.came_from, unit.place) == (chooser.place, chooser.came_from) and chooser.id < unit.id
        later.put(replace(unit, place=chooser.place) if crossed and SELF not in known else _after(unit, known.values()))
    return later


def out_of_range(zones: Zones, units: Mapping[int, D], action: Action) -> dict[int, int]:
    """Return the targets that are out of range, each with its distance."""
    unit = units[action.unit]
    gear = reach.gear_of(unit, action) if zones else None
    far = (units[aim] for aim in action.target_ids if not reach.reaches(zones, unit, units[aim], gear))
    return {target.id: reach.distance(zones, unit, target) for target in far}
