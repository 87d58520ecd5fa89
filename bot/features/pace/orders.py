"""The options of `/orders set`, as orders."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.core.fight import FightContext
from bot.features.actions import items
from bot.text.refusals import Refused
from bot.text.translator import N_
from rules import plans
from rules.actions.effects import hostile
from rules.commands import Aim, Flee, Orders, Use
from rules.encounter import Unit
from rules.offers import NOBODY
from rules.refusals import EitherOption, FieldRequired

Do = Literal["attack", "move", "pass", "use", "flee"]


class NotWithThat(Refused):
    WORDS = N_("{option} has no meaning with `do:{text}`. Leave it out.")
    option: str
    text: str


@dataclass(frozen=True)
class Typed:
    do: Do
    target: str | None
    aim: Aim | None
    weapon: str | None
    item: str | None
    fallback: Aim | None
    to: str

    def orders(self, here: FightContext, unit: Unit) -> Orders:
        if self.target and self.aim:
            raise EitherOption(first="target", second="aim")
        if self.fallback and not self.target and self.fallback != "ask":
            raise FieldRequired(field="target")
        aim = self.fallback or self.aim or "weakest"
        if self.do == "flee":
            self._refuse("target", "aim", "weapon", "item", "to")
            return plans.leg_for(Flee(unit=unit.id), aim)
        if self.do == "use":
            return self._use(here, unit, aim)
        self._refuse("item")
        if aim == "ask" and self.do == "attack" and not self.target:
            raise FieldRequired(field="target")
        target = here.named(self.target).id if self.target else None
        return Orders(do=self.do, target=target, aim=aim, weapon=here.weapon(unit, self.weapon), to=self.to)

    def _refuse(self, *options: str) -> None:
        if option := next((name for name in options if getattr(self, name)), None):
            raise NotWithThat(option=option, text=self.do)

    def _use(self, here: FightContext, unit: Unit, aim: Aim) -> Orders:
        """With no target, an ability that is for enemies finds its own. A place is for a move before it."""
        self._refuse("weapon")
        if not self.item:
            raise FieldRequired(field="item")
        item = items.named(here, unit, self.item)
        use = items.aimed(here, unit, self.target, Use(unit=unit.id, item=item.name, to=self.to if item.moves else ""))
        if not use.aims and hostile(item, here.fight.campaign.options.conditions):
            if aim == "ask":
                raise FieldRequired(field="target")
            use = use.aimed(NOBODY)
        elif not use.aims:
            self._refuse("aim")
        leg = plans.leg_for(use, aim)
        return leg if item.moves else replace(leg, to=self.to)
