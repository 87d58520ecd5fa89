"""The actions that a suit has, and what each costs."""

from collections.abc import Iterator
from typing import get_args

from rules import limits
from rules.commands import NOBODY, EndTurn
from rules.cybersuit import holds
from rules.cybersuit.commands import Eject, Hack, Manoeuvre, ManoeuvreKind, React, SuitAttack, Task, Throw
from rules.cybersuit.sheet import Mecha
from rules.offers import Offer, attacks, basics, ways_out


def of_suit(unit: Mecha) -> Iterator[Offer]:
    yield from attacks(unit, SuitAttack)
    one_holder = [held.holder is not None for held in holds.on(unit)] == [True]
    for kind in get_args(ManoeuvreKind):
        # An escape is from whoever holds the suit. It takes a target when that is several, or a GM's word.
        aimed = kind != "escape" or not one_holder
        yield Offer(Manoeuvre(unit=unit.id, manoeuvre=kind), "standard", most_targets=int(aimed))
    yield Offer(Throw(unit=unit.id, targets=()), "standard", most_targets=limits.UNITS)
    for weapon in unit.sheet.arsenal:
        most = limits.UNITS if weapon.made_to_throw else 1
        yield Offer(Throw(unit=unit.id, targets=(), weapon=weapon.name), "standard", most_targets=most)
    for remote in (True, False):
        yield Offer(Hack(unit=unit.id, target=NOBODY, remote=remote), "standard", most_targets=1)
    yield Offer(Task(unit=unit.id), "standard")
    yield from basics(unit)
    yield Offer(EndTurn(unit=unit.id), "turn")
    yield Offer(React(unit=unit.id), "anytime")
    yield Offer(Eject(unit=unit.id), "anytime")
    yield from ways_out(unit)
