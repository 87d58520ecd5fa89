"""The commands and buttons for orders, absences, reminders and deadlines."""

from dataclasses import replace
from typing import ClassVar, get_args

import discord

from bot.core import suggestions
from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext, load_fight
from bot.core.messages.buttons import MarkAwayButton, RemoveAbsentButton, ShowOrdersButton, TakeOverButton
from bot.core.refusals import Stale
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, Option, Say, on_click, public, slash
from bot.features.actions import items
from bot.features.pace import plans, service
from bot.features.pace.messages import DeadlineButton, QuietButton
from bot.features.pace.orders import Do, OrderOptions
from bot.features.pace.plans import WithdrawButton
from bot.narration.away import BackButton
from bot.play import steps
from bot.text.post import Reply
from rules import commands as c

AIMS = {"weakest": "the weakest enemy", "attacker": "whoever hit it last", "spread": "the enemy least attacked"}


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
        typed = OrderOptions(do or ("use" if item else "attack"), target, aim, weapon, item, fallback, to)
        standing = when == "late" if when else actor.controller is None
        return replace(typed.command(here, actor), standing=standing, say=say)

    @slash(
        "orders show",
        "What is planned, as it will be played",
        unit=Option("By default, all of yours", suggestions.own_units),
    )
    async def show_orders(self, work: ReadOnlyWork, unit: str | None = None) -> Reply:
        here = await load_fight(work)
        return plans.show(here, [here.actor(unit)] if unit else here.own_units)

    @on_click
    async def show_clicked(self, work: ReadOnlyWork, button: ShowOrdersButton) -> Reply:
        here = await load_for_button(work, button)
        return plans.show(here, [here.unit(button.unit) if here.gm else here.own(button.unit)])

    @on_click
    async def withdraw(self, work: UnitOfWork, button: WithdrawButton) -> Reply:
        here = await load_for_button(work, button)
        if plans.checksum(here.unit(button.unit), keep_standing=button.keep_standing) != button.orders:
            raise Stale()
        return await steps.take(here, c.ClearOrders(unit=button.unit, keep_standing=button.keep_standing))

    @slash("orders clear", "Clear a unit's orders")
    def clear_orders(self, here: FightContext, unit: str | None = None) -> c.Command:
        return c.ClearOrders(unit=here.actor(unit).id)

    @slash(
        "away",
        "Let fights go on without you, or come back",
        for_=Option("How long or until when, such as 3 days or monday; by default, a week", service.suggest_durations),
        user=public("GM: mark this player instead, in this campaign only"),
    )
    async def away(self, work: UnitOfWork, for_: str | None = None, user: discord.User | None = None) -> Reply:
        if user is None or user.id == work.actor:
            return await service.away(work, for_)
        await service.mark_away(work, await work.campaign_as_gm(), user.id, for_)
        return None

    @on_click
    async def come_back(self, work: UnitOfWork, button: BackButton) -> Reply:
        return await service.come_back(work, button.campaign)

    @on_click
    async def mark_away(self, work: UnitOfWork, button: MarkAwayButton) -> None:
        here, unit = await service.load_absent_unit(work, button)
        await service.mark_away(work, here.fight.campaign, unit.controller or 0, service.LONG_AWAY, here.fight.channel)

    @on_click
    async def take_over(self, work: UnitOfWork, button: TakeOverButton) -> Reply:
        here, unit = await service.load_absent_unit(work, button)
        return await steps.take(here, c.SetController(unit=unit.id, controller=None))

    @on_click
    async def remove_absent(self, work: UnitOfWork, button: RemoveAbsentButton) -> Reply:
        here, unit = await service.load_absent_unit(work, button)
        return await steps.take(here, c.Remove(unit=unit.id))

    @slash("reminders", "Turn your reminders on or off", on="Whether to be reminded; by default, yes")
    async def reminders(self, work: UnitOfWork, on: bool = True) -> Reply:
        return await service.reminders(work, wanted=on)

    @on_click
    async def stop_reminding(self, work: UnitOfWork, _: QuietButton) -> Reply:
        return await service.reminders(work, wanted=False)

    @on_click
    async def enforce_deadline(self, work: UnitOfWork, button: DeadlineButton) -> Reply:
        here = await load_for_button(work, button)
        return await steps.take(here, c.Deadline(follow_orders=button.follow_orders))
