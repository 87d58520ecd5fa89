"""One line of the list of what a unit can do, and the lines that every game has."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Literal

from rules.commands import Action, Attack, Flee, Move, Pass, PickUp, Speak, Surrender, Use
from rules.encounter import Unit

# `turn` is all that is left of one, or a round's one thing. A wing pays from its own: see `Action.post`.
Cost = Literal["standard", "move", "turn", "free"]
NOBODY = 0  # the target of an action that is yet to be aimed; no unit has this id


@dataclass(frozen=True)
class Offer:
    """An action with its weapon, item or wing chosen. Prose, a place, a bonus or a count are the player's to add."""

    action: Action
    cost: Cost
    most_targets: int = 0
    targets: tuple[int, ...] = ()  # `repertoire` fills these in, and aims the action at the first
    far: tuple[int, ...] = ()  # those of the targets that are out of range, until it or they have moved
    places: tuple[str, ...] = ()  # the zones that it can go to

    @property
    def key(self) -> int:
        """Names the line in a button, whatever its targets. A field left at its default does not count."""
        action = self.action.aimed(NOBODY) if self.most_targets else self.action
        chosen = [(f.name, value) for f in fields(action) if (value := getattr(action, f.name)) != f.default]
        return zlib.crc32(ascii((type(action).__name__, chosen)).encode())


def attacks(unit: Unit, cost: Cost, intent: Literal["damage", "disarm"] = "damage") -> Iterator[Offer]:
    """The usual weapon comes first. With no weapon at all there is still an attack, to be refused as unarmed."""
    weapons = (unit.sheet.usual_weapon, *unit.sheet.by_preference)
    for name in dict.fromkeys(weapon.name if weapon else "" for weapon in weapons):
        yield Offer(Attack(unit=unit.id, target=NOBODY, weapon=name, intent=intent), cost, most_targets=1)


def basics(unit: Unit, *, using: Cost, moving: Cost) -> Iterator[Offer]:
    costs: dict[str, Cost] = {"move": moving, "free": "free"}
    for item in (item for item in unit.sheet.items if not item.when):
        yield Offer(Use(unit=unit.id, item=item.name), costs.get(item.cost, using), item.most_targets)
    yield Offer(Move(unit=unit.id), moving)
    yield from (Offer(PickUp(unit=unit.id, weapon=name), moving) for name in reversed(unit.dropped))
    yield Offer(Pass(unit=unit.id), "turn")
    yield Offer(Speak(unit=unit.id, say="…"), "free")


def ways_out(unit: Unit) -> Iterator[Offer]:
    yield Offer(Flee(unit=unit.id), "turn")
    yield Offer(Surrender(unit=unit.id), "free")
