"""Spending, earning and setting a sheet's counters."""

from dataclasses import replace

from rules import health, limits, refusals
from rules.commands import Count
from rules.encounter import U
from rules.event_types import Counted, Earned, Spent
from rules.game import Play
from rules.game_file import HP
from rules.names import identifier, tidy, valid_name
from rules.sheet import Level, Sheet


def level_of(sheet: Sheet, name: str) -> Level:
    """Return how the counter stands. One that the sheet lacks is at 0."""
    return sheet.counters.get(identifier(name), Level(name, 0))


def _top(level: Level) -> int:
    return limits.COUNT if level.most is None else max(level.most, 0)


def _with_new(sheet: Sheet, typed: str) -> Sheet:
    name, file = valid_name(typed), sheet.game_file
    if not name[0].isalpha():
        raise refusals.BadCounterName(name=name)
    if identifier(name) in (HP, *(file.sheet_names if file else ()), *(identifier(b.name) for b in sheet.BLANKS)):
        raise refusals.NotACounter(name=name)
    if len(sheet.added_counters) >= limits.COUNTERS:
        raise refusals.TooManyCounters(unit=sheet.name, limit=limits.COUNTERS)
    return replace(sheet, added_counters=sheet.added_counters | {name: 0})


def set_to(sheet: Sheet, name: str, left: int) -> Sheet:
    """Return the sheet with the counter at that level, made if it is new. Refuse a level out of its bounds."""
    level, key = level_of(sheet, name), identifier(name)
    if left < 0:
        raise refusals.NotEnough(unit=sheet.name, term=level.name, left=level.left, amount=level.left - left)
    if left > _top(level):
        raise refusals.CounterFull(unit=sheet.name, term=level.name, left=level.left, limit=_top(level))
    sheet = (sheet if key in sheet.counters else _with_new(sheet, name)).with_counters({key: left})
    if sheet.game_file:
        sheet.figures[HP]  # a formula of HP that now fails refuses the change, and brings nobody down
    return sheet


def add(play: Play[U], unit: U, counter: str, amount: int) -> U:
    """Move the counter as far as its bounds allow, tell the unit's side, and return the unit."""
    level = level_of(unit.sheet, counter)
    left = max(min(level.left + amount, _top(level)), 0)
    if left == level.left:
        return unit
    told = (Earned if left > level.left else Spent)(term=level.name, amount=abs(left - level.left), left=left)
    play.tell(told, unit := play.put(replace(unit, sheet=set_to(unit.sheet, counter, left))))
    return unit


def is_spending(sheet: Sheet, command: Count) -> bool:
    """Return whether the command lowers a counter that the sheet has, and gains it nothing by the game's rules."""
    key = identifier(command.counter)
    lowers = command.change < 0 if command.to is None else command.to <= level_of(sheet, key).left
    return key in sheet.counters and lowers and not (sheet.game_file and sheet.file.reads(key))


def count(play: Play[U], command: Count) -> None:
    """Change the counter on all the targets, or on none."""
    reason, told = tidy(command.reason, limits.NOTE), len(play.events)
    for unit in [play[target] for target in command.unique_targets]:
        health.require_alive(unit)
        before = level_of(unit.sheet, command.counter).left
        left = before + command.change if command.to is None else command.to
        sheet = set_to(unit.sheet, command.counter, left)
        if left != before or identifier(command.counter) not in unit.sheet.counters:
            name = level_of(sheet, command.counter).name
            play.tell(Counted(term=name, change=left - before, left=left, reason=reason), unit)
            play.put(replace(unit, sheet=sheet))
    if len(play.events) == told:
        raise refusals.NothingToAsk()
