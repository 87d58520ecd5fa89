"""What a person, a ship and its wings can declare."""

from collections.abc import Iterator
from itertools import product

from rules.commands import NOBODY
from rules.offers import Offer, attacks, basics, ways_out
from rules.ronde.combatant import Combatant
from rules.ronde.commands import Deploy, Hold, Recall, RondeAttack
from rules.ronde.sheet import CANNONS, FIGHTERS, HULL, WINGS


def of_person(unit: Combatant) -> Iterator[Offer]:
    yield from attacks(unit, RondeAttack)
    yield from attacks(unit, RondeAttack, "disarm")
    yield from basics(unit)
    yield from ways_out(unit)


def of_ship(unit: Combatant) -> Iterator[Offer]:
    for using, part in product((CANNONS, *WINGS), (HULL, CANNONS, FIGHTERS)):
        yield Offer(RondeAttack(unit=unit.id, target=NOBODY, using=using, part=part), "standard", most_targets=1)
    for wing in WINGS:
        if unit.flying(wing) or wing in unit.declared:
            yield Offer(Hold(unit=unit.id, wing=wing), "standard")
    yield Offer(Deploy(unit=unit.id), "standard")
    yield Offer(Recall(unit=unit.id), "standard")
    yield from basics(unit)
    yield from ways_out(unit)
