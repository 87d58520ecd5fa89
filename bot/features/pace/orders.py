"""The options of `/orders set`, as orders."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.core.fight import FightContext
from bot.features.actions import items
from bot.features.actions.service import means_of_attack
from bot.text.refusals import Refused
from bot.text.translator import N_
from rules.actions.effects import hostile
from rules.commands import NOBODY, Action, Aim, Flee, Move, Orders, Pass, SetOrders, Use
from rules.encounter import Unit
from rules.refusals import EitherOption, FieldRequired

Do = Literal["attack", "move", "pass", "use", "flee"]


class NotWithThat(Refused):
    WORDS = N_("{option} has no meaning with `do:{text}`. Leave it out.")
    option: str
    text: str


@dataclass(frozen=True)
class OrderOptions:
    do: Do
    target: str | None
    aim: Aim | None
    weapon: str | None
    item: str | None
    fallback: Aim | None
    to: str

    def command(self, here: FightContext, unit: Unit) -> SetOrders:
        if self.target and self.aim:
            raise EitherOption(first="target", second="aim")
        if self.fallback and not self.target and self.fallback != "ask":
            raise FieldRequired(field="target")
        action = self._action(here, unit)
        aim = self.fallback or self.aim or "weakest"
        if aim == "ask" and NOBODY in action.target_ids:
            raise FieldRequired(field="target")
        unused = {"move": ("target", "weapon"), "pass": ("target", "weapon", "to")}.get(self.do, ())
        first = [Move(unit=unit.id, to=self.to)] if self.to and not unused and "to" not in action.details else []
        ignored = tuple(name for name in unused if getattr(self, name))
        return SetOrders(unit=unit.id, orders=Orders.of(*first, action, aim=aim), ignored=ignored)

    def _action(self, here: FightContext, unit: Unit) -> Action:
        if self.do == "flee":
            self._refuse_options("target", "aim", "weapon", "item", "to")
            return Flee(unit=unit.id)
        if self.do == "use":
            return self._use(here, unit)
        self._refuse_options("item")
        if self.do == "attack" and self.weapon and unit.sheet.item(name := means_of_attack(here, unit, self.weapon)):
            return replace(self, do="use", item=name, weapon=None)._use(here, unit)
        target, weapon = here.named(self.target).id if self.target else NOBODY, here.weapon(unit, self.weapon)
        if self.do == "attack":
            return here.game.attack(unit=unit.id, target=target, weapon=weapon)
        return Move(unit=unit.id, to=self.to) if self.do == "move" else Pass(unit=unit.id)

    def _refuse_options(self, *options: str) -> None:
        if option := next((name for name in options if getattr(self, name)), None):
            raise NotWithThat(option=option, text=self.do)

    def _use(self, here: FightContext, unit: Unit) -> Use:
        """Return the use of the item. With no target, an ability that is for enemies finds its own."""
        self._refuse_options("weapon")
        if not self.item:
            raise FieldRequired(field="item")
        item = items.named(here, unit, self.item)
        use = items.aimed(here, unit, self.target, Use(unit=unit.id, item=item.name, to=self.to if item.moves else ""))
        if not use.target_ids and hostile(item, here.fight.conditions):
            return use.aimed_at(NOBODY)
        if not use.target_ids:
            self._refuse_options("aim")
        return use
