"""The actions that a suit has, and what each costs."""

from collections.abc import Iterator
from typing import get_args

from rules import limits
from rules.commands import EndTurn
from rules.cybersuit.commands import Eject, Hack, Manoeuvre, ManoeuvreKind, React, Task, Throw
from rules.cybersuit.sheet import Mecha
from rules.offers import NOBODY, Offer, attacks, basics


def of_suit(unit: Mecha) -> Iterator[Offer]:
    yield from attacks(unit, "standard")
    held = any(condition.holder for condition in unit.conditions)
    for kind in get_args(ManoeuvreKind):
        # An escape is from whoever holds the suit. It takes a target only when a GM put the condition on.
        yield Offer(Manoeuvre(unit=unit.id, kind=kind), "standard", most_targets=int(kind != "escape" or not held))
    for weapon in ("", *(weapon.name for weapon in unit.sheet.arsenal)):
        yield Offer(Throw(unit=unit.id, targets=(), weapon=weapon), "standard", most_targets=limits.UNITS)
    for remote in (True, False):
        yield Offer(Hack(unit=unit.id, target=NOBODY, remote=remote), "standard", most_targets=1)
    yield Offer(Task(unit=unit.id), "standard")
    yield from basics(unit, using="standard", moving="move")
    yield Offer(EndTurn(unit=unit.id), "turn")
    yield Offer(React(unit=unit.id), "free")
    yield Offer(Eject(unit=unit.id), "free")
