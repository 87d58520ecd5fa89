import zlib
from dataclasses import replace
from typing import Literal, cast

import discord

from bot.core import steps
from bot.core.fight import FightContext, load_fight
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, Click, Option, Say, on_click, slash
from bot.text import refusals
from bot.text.post import Button, Reply, action, row
from rules.commands import Attack, Orders, SetOrders
from rules.refusal import Refusal
from rules.refusals import NotYourTurn, RoundWaits
from rules.ronde.combatant import Deploy

Intent = Literal["damage", "disarm"]
INTENT = Option("To damage, or to disarm", choices={"damage": "damage", "disarm": "disarm"})
PART = Option("Ships: what to aim at", choices={"hull": "hull", "cannons": "cannons", "fighters": "fighters"})
USING = Option("Ships: what attacks", choices={"cannons": "cannons", "fighters": "fighters", "bombers": "bombers"})
MBA = "Cybersuit: added to the weapon's MBA"


def aim(here: FightContext, unit: str | None, target: str, weapon: str | None, part: str, using: str) -> Attack:
    actor = here.actor(unit, using)
    return Attack(
        unit=actor.id, target=here.named(target).id, weapon=here.weapon(actor, weapon), part=part, using=using
    )


def _tag(weapon: str) -> int:
    """A name may not fit in a button's id."""
    return zlib.crc32(weapon.encode())


class Combat(BaseCog):
    @slash("Attack a target", intent=INTENT, part=PART, using=USING, mba=MBA, end="Cybersuit: also end your turn")
    async def attack(
        self,
        interaction: discord.Interaction,
        target: str,
        weapon: str | None = None,
        intent: str = "damage",
        part: str = "",
        using: str = "",
        bonus: int = 0,
        mba: int = 0,
        end: bool = False,
        unit: str | None = None,
        say: Say = "",
    ) -> None:
        async def handle(work: UnitOfWork) -> Reply:
            here = await load_fight(work)
            attack = aim(here, unit, target, weapon, part, using)
            attack = replace(attack, intent=cast(Intent, intent), bonus=bonus, mba=mba, end=end, say=say)
            try:
                return await steps.take(here, attack)
            except Refusal as refusal:
                post = refusals.refusal_post(work.t, refusal, say)
                if not isinstance(refusal, NotYourTurn | RoundWaits) or len(post.split()) > 1:
                    raise
            details = (attack.unit, attack.target, _tag(attack.weapon), int(intent == "disarm"), bonus, mba)
            queue = action("queue", here.fight.id, here.state.round, *details)
            return replace(post, rows=row(Button(work.t("Do it when my turn comes"), queue, "primary")))

        await self.dispatcher.write(interaction, handle)

    @slash(
        "Ships: launch craft, which fly from the next round",
        "deploy-fighters",
        fighters="How many fighters; with no numbers, all craft",
        bombers="How many bombers",
    )
    async def deploy_fighters(
        self,
        interaction: discord.Interaction,
        fighters: int | None = None,
        bombers: int | None = None,
        unit: str | None = None,
        say: Say = "",
    ) -> None:
        await self.play(
            interaction, lambda here: Deploy(unit=here.actor(unit).id, fighters=fighters, bombers=bombers, say=say)
        )


@on_click("queue")
async def queue(work: UnitOfWork, click: Click) -> Reply:
    fight, round_, unit, target, tag, disarm, bonus, mba = click.arguments
    here = await load_fight(work, fight)
    if not round_ <= here.state.round <= round_ + 1:
        raise Stale()
    weapon = next((weapon.name for weapon in here.unit(unit).sheet.arsenal if _tag(weapon.name) == tag), "")
    intent: Intent = "disarm" if disarm else "damage"
    orders = Orders(target=here.unit(target).id, aim="weakest", weapon=weapon, intent=intent, bonus=bonus, mba=mba)
    return await steps.take(here, SetOrders(unit=unit, orders=orders, say=refusals.prose_in(click.source)))
