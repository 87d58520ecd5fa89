"""What a person, a ship and its wings can declare."""

from collections.abc import Iterator
from itertools import product

from rules.commands import Attack
from rules.offers import NOBODY, Offer, attacks, basics, ways_out
from rules.ronde.combatant import Combatant, Deploy, Hold, Recall
from rules.ronde.sheet import CANNONS, FIGHTERS, HULL, WINGS


def of_person(unit: Combatant) -> Iterator[Offer]:
    yield from attacks(unit, "turn")
    yield from attacks(unit, "turn", "disarm")
    yield from basics(unit, using="turn", moving="turn")
    yield from ways_out(unit)


def of_ship(unit: Combatant) -> Iterator[Offer]:
    for using, part in product((CANNONS, *WINGS), (HULL, CANNONS, FIGHTERS)):
        yield Offer(Attack(unit=unit.id, target=NOBODY, using=using, part=part), "turn", most_targets=1)
    for wing in WINGS:
        if unit.flying(wing) or wing in unit.declared:
            yield Offer(Hold(unit=unit.id, wing=wing), "turn")
    yield Offer(Deploy(unit=unit.id), "turn")
    yield Offer(Recall(unit=unit.id), "turn")
    yield from basics(unit, using="turn", moving="turn")
    yield from ways_out(unit)
