"""What an item or an ability can do. Each effect says which items have it, runs, and knows whom it would serve."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules import conditions, health
from rules.actions import movement
from rules.commands import Move, Use
from rules.encounter import GRAPPLED, PRONE, U
from rules.event_types import Hastened, HealthChanged, ShieldRestored
from rules.game import Play
from rules.gear import Item
from rules.gear.modifiers import Definition, defined
from rules.names import fold


@dataclass(frozen=True)
class Using:
    use: Use
    item: Item
    healing: int = 0  # rolled once, for all its targets
    targets: tuple[int, ...] = ()  # of all but its attack


class Effect(ABC):
    @abstractmethod
    def of(self, item: Item) -> bool: ...

    @abstractmethod
    def run(self, play: Play[U], using: Using) -> None: ...

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        """Whether an NPC would find it worth using on this unit."""
        return False


def _keep_unseen(play: Play[U], using: Using, before: U, first: int) -> None:
    """File a hidden unit's help for the GMs, from event `first` on: a line with no cause would give the unit away.

    A player still learns that their own figures changed, and the table that a unit can fight again.
    """
    if play[using.use.unit].hidden and not (before.players and play[before.id] != before):
        levels = (HealthChanged.KIND, ShieldRestored.KIND)
        play.events[first:] = [replace(e, audience="gm") if e.kind in levels else e for e in play.events[first:]]


class Healing(Effect):
    def of(self, item: Item) -> bool:
        return bool(item.heal)

    def run(self, play: Play[U], using: Using) -> None:
        for target in using.targets:
            before, first = play[target], len(play.events)
            health.restore(play, before, using.healing, temporary=using.item.temporary)
            _keep_unseen(play, using, before, first)

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        """Not for a scratch, or a medic would never shoot."""
        needs = not target.sheet.temp_hp if item.temporary else 2 * target.sheet.hp <= target.sheet.max_hp
        return target.side == user.side and needs


class Shielding(Effect):
    def of(self, item: Item) -> bool:
        return bool(item.shield)

    def run(self, play: Play[U], using: Using) -> None:
        for target in using.targets:
            before, first = play[target], len(play.events)
            unit = play.put(before.recharged(using.item.shield or 0))
            play.tell(ShieldRestored(shield=unit.shield, max_shield=unit.max_shield), unit)
            _keep_unseen(play, using, before, first)

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        return target.side == user.side and target.able and target.shield < target.max_shield


def harmful(condition: Definition) -> bool:
    figures = condition.attack + condition.ac + condition.damage + condition.mba
    return bool(
        condition.stops or condition.hurts or condition.weak or figures < 0 or fold(condition.name) in (PRONE, GRAPPLED)
    )


def hostile(item: Item, definitions: Iterable[Definition]) -> bool:
    """Whether it is for use on an enemy."""
    if item.attacks or item.heal or item.shield or not item.condition:
        return item.attacks
    return harmful(defined(definitions, item.condition) or Definition(name=item.condition))


class Giving(Effect):
    """A condition that takes no roll."""

    def of(self, item: Item) -> bool:
        return bool(item.condition) and not item.attacks

    def run(self, play: Play[U], using: Using) -> None:
        for target in using.targets:
            conditions.inflict(play, target, using.item)

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        if item.heal or item.shield or target.has(item.condition) or not target.able:
            return False
        if hostile(item, play.context.conditions):
            return target.side != user.side
        return target.id == user.id or (target.side == user.side and item.most_targets > 1)


class Moving(Effect):
    def of(self, item: Item) -> bool:
        return item.moves

    def run(self, play: Play[U], using: Using) -> None:
        conditions.lift(play, play[using.use.unit], PRONE)
        movement.move(play, Move(unit=using.use.unit, to=using.use.to), movement.LEAP)


class Haste(Effect):
    """Always for its user, whose turn it is."""

    def of(self, item: Item) -> bool:
        return item.extra

    def run(self, play: Play[U], using: Using) -> None:
        play.tell(Hastened(), play.put(play[using.use.unit].hastened()))

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        return target.id == user.id and not (item.attacks or item.heal or item.shield or item.condition)


class Striking(Effect):
    def of(self, item: Item) -> bool:
        return item.attacks

    def run(self, play: Play[U], using: Using) -> None:
        play.game.ability_attack(play, using.use, using.item)

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        return target.side != user.side and target.able and bool(item.damage or not target.has(item.condition))


STRIKING = Striking()
EFFECTS = (Healing(), Shielding(), Giving(), Moving(), STRIKING, Haste())


def of(item: Item) -> list[Effect]:
    return [effect for effect in EFFECTS if effect.of(item)]
