"""The actions that a unit has, each with its cost. No other place says what an action costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.commands import NOBODY, Action, Attack, Flee, Move, Pass, PickUp, Speak, Surrender, Use
from rules.encounter import Unit
from rules.gear import Item

# `turn` is a whole one. `free` still waits for the unit's turn, and `anytime` does not.
Cost = Literal["standard", "move", "turn", "free", "anytime"]


@dataclass(frozen=True)
class Offer:
    """An action with its weapon or item chosen. The player adds its targets, and the fields in `Action.TYPED`."""

    action: Action
    cost: Cost
    most_targets: int = 0
    targets: tuple[int, ...] = ()  # `repertoire` fills these in, and aims the action at the first
    far: tuple[int, ...] = ()  # those of the targets that are out of range, until it or they have moved
    places: tuple[str, ...] = ()  # the zones that it can go to


def cost_of(item: Item) -> Cost:
    return "move" if item.cost == "move" else "free" if item.cost == "free" else "standard"


def attacks(unit: Unit, kind: type[Attack], intent: Literal["damage", "disarm"] = "damage") -> Iterator[Offer]:
    """Yield an attack with each weapon, the usual one first. A unit with no weapon gets one attack with none."""
    weapons = (unit.sheet.usual_weapon, *unit.sheet.by_preference)
    for name in dict.fromkeys(weapon.name if weapon else "" for weapon in weapons):
        yield Offer(kind(unit=unit.id, target=NOBODY, weapon=name, intent=intent), "standard", most_targets=1)


def basics(unit: Unit) -> Iterator[Offer]:
    """Yield the use of each item, then moving, picking up, passing and speaking."""
    for item in (item for item in unit.sheet.items if not item.when):
        yield Offer(Use(unit=unit.id, item=item.name), cost_of(item), item.most_targets)
    yield Offer(Move(unit=unit.id), "move")
    yield from (Offer(PickUp(unit=unit.id, weapon=name), "move") for name in reversed(unit.dropped))
    yield Offer(Pass(unit=unit.id), "turn")
    yield Offer(Speak(unit=unit.id, say="…"), "anytime")


def ways_out(unit: Unit) -> Iterator[Offer]:
    yield Offer(Flee(unit=unit.id), "turn")
    yield Offer(Surrender(unit=unit.id), "anytime")
