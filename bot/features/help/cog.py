import discord

from bot.core import suggestions
from bot.core.fight import load_fight
from bot.core.messages.tracker import tracker
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, Click, Option, on_click, slash
from bot.features.campaigns import service as campaigns
from bot.features.help import service as guidance
from bot.text.post import Reply


class Guidance(BaseCog):
    @slash("Where the fight stands", unit=Option("One unit in detail", suggestions.units))
    async def status(self, interaction: discord.Interaction, unit: str | None = None) -> None:
        await self.dispatcher.read(interaction, lambda work: guidance.status(work, unit))

    @slash("What happened since you last acted")
    async def catchup(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.read(interaction, guidance.catch_up)

    @slash("Every fight on this server that waits on you")
    async def inbox(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.read(interaction, guidance.inbox)

    @slash("What you can do right now")
    async def help_(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.read(interaction, guidance.help_)

    @slash(
        "Let fights go on without you, or come back",
        for_=Option("How long, such as 3 days; by default, a week", suggestions.durations),
    )
    async def away(self, interaction: discord.Interaction, for_: str | None = None) -> None:
        await self.dispatcher.write(interaction, lambda work: campaigns.away(work, for_))

    @slash("Turn your reminders on or off", on="Whether to be reminded; by default, yes")
    async def reminders(self, interaction: discord.Interaction, on: bool = True) -> None:
        await self.dispatcher.write(interaction, lambda work: campaigns.reminders(work, wanted=on))


@on_click("status", writes=False)
async def turn_tracker(work: UnitOfWork, click: Click) -> Reply:
    return tracker(work.t, (await load_fight(work, click.arguments[0])).fight_view(), click.arguments[1])


@on_click("inbox", writes=False)
async def turn_inbox(work: UnitOfWork, click: Click) -> Reply:
    return await guidance.inbox(work, click.arguments[0])


@on_click("quiet")
async def stop_reminding(work: UnitOfWork, _: Click) -> Reply:
    return await campaigns.reminders(work, wanted=False)
