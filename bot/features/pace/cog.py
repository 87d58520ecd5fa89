from typing import Literal, cast

import discord

from bot.core import suggestions
from bot.core.fight import FightContext
from bot.discord_io.cog import Group, Option, Say, slash
from rules import commands as c
from rules.refusals import EitherOption

AIMS = {"weakest": "the weakest enemy", "attacker": "whoever hit it last"}


class Orders(Group, name="orders", description="What a unit does without you"):
    @slash(
        "Post a move ahead, or leave orders for when you are late",
        do=Option("What it does; by default, attack", choices={name: name for name in ("attack", "move", "pass")}),
        target=Option("A named target", suggestions.units),
        aim=Option("Whom to attack with no named target", choices=AIMS),
        fallback=Option("If the named target is gone; by default, the weakest", choices=AIMS | {"pass": "pass"}),
        when=Option(
            "By default, as soon as its turn comes; for an NPC, standing orders",
            choices={"turn": "as soon as my turn comes", "late": "only if I am late or away"},
        ),
    )
    async def set_(
        self,
        interaction: discord.Interaction,
        do: str = "attack",
        target: str | None = None,
        aim: str | None = None,
        weapon: str | None = None,
        fallback: str | None = None,
        when: str | None = None,
        to: str = "",
        unit: str | None = None,
        say: Say = "",
    ) -> None:
        def build(here: FightContext) -> c.Command:
            if target and aim:
                raise EitherOption(first="target", second="aim")
            actor = here.actor(unit)
            orders = c.Orders(
                do=cast(Literal["attack", "move", "pass"], do),
                target=here.named(target).id if target else None,
                aim=cast(c.Aim, (fallback if target else aim) or "weakest"),
                weapon=here.weapon(actor, weapon),
                to=to,
            )
            return c.SetOrders(
                unit=actor.id, orders=orders, standing=when == "late" if when else actor.controller is None, say=say
            )

        await self.play(interaction, build, discreet=True)

    @slash("Clear a unit's orders")
    async def clear(self, interaction: discord.Interaction, unit: str | None = None) -> None:
        await self.play(interaction, lambda here: c.ClearOrders(unit=here.actor(unit).id), discreet=True)
