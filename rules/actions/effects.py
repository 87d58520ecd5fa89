"""What an item or an ability can do. Each effect says which items have it, runs, and knows whom it would serve."""

from collections.abc import Iterable

from rules import conditions, health
from rules.actions import movement
from rules.commands import Move
from rules.encounter import GRAPPLED, PRONE, U
from rules.event_types import ConditionAdded, Hastened, HealthChanged
from rules.game import Play
from rules.game.effect import Effect, Using, keep_unseen
from rules.gear import Item
from rules.gear.modifiers import Definition, defined
from rules.names import fold


class Healing(Effect):
    def of(self, item: Item) -> bool:
        return bool(item.heal)

    def run(self, play: Play[U], using: Using) -> None:
        for target in using.targets:
            before, first = play[target], len(play.events)
            amount = using.healing if using.item.temporary else play.state.healable(before, using.healing)
            health.restore(play, before, amount, temporary=using.item.temporary)
            keep_unseen(play, using, before, first, HealthChanged)

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        """Return whether the target is a friend in real need: a medic that treated scratches would never shoot."""
        needs = not target.sheet.temp_hp if item.temporary else 2 * target.sheet.hp <= target.sheet.max_hp
        return target.side == user.side and needs


def harmful(condition: Definition) -> bool:
    figures = condition.attack + condition.ac + condition.damage + sum(condition.custom.values())
    holds = condition.stops or fold(condition.name) in (PRONE, GRAPPLED)
    return bool(holds or condition.hurts or condition.weak or figures < 0)


def hostile(item: Item, definitions: Iterable[Definition]) -> bool:
    """Return whether the item is for use on an enemy."""
    if item.attacks or item.restores or not item.condition:
        return item.attacks
    return harmful(defined(definitions, item.condition) or Definition(name=item.condition))


class Giving(Effect):
    """The effect of putting on a condition that takes no roll."""

    def of(self, item: Item) -> bool:
        return bool(item.condition) and not item.attacks

    def run(self, play: Play[U], using: Using) -> None:
        if using.item.when == "attacked" and not using.item.rounds:  # `triggers.react` gives it to that attack
            meant = conditions.meaning(play, using.item.condition)
            told = ConditionAdded(condition=meant.name, until=None, modifiers=meant.modifiers, for_one_attack=True)
            play.tell(told, play[using.use.unit])
            return
        for target in using.targets:
            conditions.inflict(play, target, using.item.condition, using.item.rounds)

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        if item.restores or target.has(item.condition) or not target.able:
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
    """The effect of an extra action. It always goes to the user, whose turn it is."""

    def of(self, item: Item) -> bool:
        return item.extra

    def run(self, play: Play[U], using: Using) -> None:
        play.tell(Hastened(), play.put(play[using.use.unit].hastened()))

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        return target.id == user.id and not (item.attacks or item.restores or item.condition)


class Striking(Effect):
    def of(self, item: Item) -> bool:
        return item.attacks

    def run(self, play: Play[U], using: Using) -> None:
        play.game.ability_attack(play, using.use, using.item)

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        return target.side != user.side and target.able and bool(item.damage or not target.has(item.condition))


STRIKING = Striking()


def of(item: Item, custom: Iterable[Effect] = ()) -> list[Effect]:
    """Return the item's effects in the order in which they run, among the shared ones and a game's own."""
    return [effect for effect in (Healing(), *custom, Giving(), Moving(), STRIKING, Haste()) if effect.of(item)]
