from typing import ClassVar, get_args

from bot.core import steps, suggestions
from bot.core.fight import FightContext, load_moment
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, Option, Say, on_click, slash
from bot.features.actions import items
from bot.features.pace import service
from bot.features.pace.messages import DeadlineButton, QuietButton
from bot.features.pace.orders import Do, Typed
from bot.text.post import Reply
from rules import commands as c

AIMS = {"weakest": "the weakest enemy", "attacker": "whoever hit it last"}


class PaceCog(BaseCog):
    groups: ClassVar = {"orders": "What a unit does without you"}

    @slash(
        "orders set",
        "Post a move ahead, or leave orders for when you are late",
        do=Option("What it does; by default, attack", choices={name: name for name in get_args(Do)}),
        target=Option("A named target; several, for an ability", suggestions.units, several=True),
        aim=Option("Whom to attack with no named target", choices=AIMS),
        item=Option("The item or ability to use", items.suggest),
        fallback=Option(
            "If the named target is gone; by default, the weakest",
            choices=AIMS | {"pass": "pass", "ask": "wait for me"},
        ),
        when=Option(
            "By default, as soon as its turn comes; for an NPC, standing orders",
            choices={"turn": "as soon as my turn comes", "late": "only if I am late or away"},
        ),
    )
    def set_orders(
        self,
        here: FightContext,
        do: Do | None = None,
        target: str | None = None,
        aim: c.Aim | None = None,
        weapon: str | None = None,
        item: str | None = None,
        fallback: c.Aim | None = None,
        when: str | None = None,
        to: str = "",
        unit: str | None = None,
        say: Say = "",
    ) -> c.Command:
        here.work.keep_private()
        actor = here.actor(unit)
        orders = Typed(do or ("use" if item else "attack"), target, aim, weapon, item, fallback, to).orders(here, actor)
        return c.SetOrders(
            unit=actor.id, orders=orders, standing=when == "late" if when else actor.controller is None, say=say
        )

    @slash("orders clear", "Clear a unit's orders")
    def clear_orders(self, here: FightContext, unit: str | None = None) -> c.Command:
        return c.ClearOrders(unit=here.actor(unit).id)

    @slash(
        "away",
        "Let fights go on without you, or come back",
        for_=Option("How long, such as 3 days; by default, a week", service.suggest_durations),
    )
    async def away(self, work: UnitOfWork, for_: str | None = None) -> Reply:
        return await service.away(work, for_)

    @slash("reminders", "Turn your reminders on or off", on="Whether to be reminded; by default, yes")
    async def reminders(self, work: UnitOfWork, on: bool = True) -> Reply:
        return await service.reminders(work, wanted=on)

    @on_click
    async def stop_reminding(self, work: UnitOfWork, _: QuietButton) -> Reply:
        return await service.reminders(work, wanted=False)

    @on_click
    async def enforce_deadline(self, work: UnitOfWork, button: DeadlineButton) -> Reply:
        here = await load_moment(work, button)
        if not any(wait.expired for wait in here.fight.waits.values()):
            raise Stale()
        return await steps.take(here, c.Deadline(follow_orders=button.follow_orders))
