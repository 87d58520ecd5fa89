"""The `/campaign` commands and their buttons."""

from typing import ClassVar

import discord
from discord import app_commands

from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.background import RetryingJob
from bot.discord_io.cog import USUAL, BaseCog, Option, on_click, public, slash
from bot.discord_io.responder import Responder
from bot.features.campaigns import resuming, service, styles
from bot.features.campaigns.messages import CampaignPage, DeleteCampaignButton
from bot.features.campaigns.sweeping import Sweeper
from bot.text.post import Reply

Place = app_commands.AppCommandChannel | app_commands.AppCommandThread
HERE = public("For this channel or thread alone")
CHANNEL = public("A channel, category or forum post; by default, this one")


class CampaignsCog(BaseCog):
    groups: ClassVar = {"campaign": "Channels, GMs and settings"}

    async def cog_load(self) -> None:
        self._sweeper = Sweeper(self.dispatcher.transactions)
        self._sweeping = RetryingJob(self.dispatcher.long_work.tasks, "remove a campaign's rows", self._sweep)
        await self._sweeper.find_leftovers(self.dispatcher.long_work.shards)
        if self._sweeper.due:
            self._sweeping.request()

    async def _sweep(self) -> None:
        await self._sweeper.sweep()
        self.dispatcher.sweep_avatars()

    @slash("campaign create", "Open a campaign in this channel, with you as GM", name=public(USUAL["name"]))
    async def create(self, work: UnitOfWork, name: str) -> None:
        await service.create(work, name)

    @slash(
        "campaign link",
        "GM: add a channel or category to a campaign",
        channel=CHANNEL,
        campaign=public(Option("One that you run", service.suggest_campaigns)),
        fight=public(Option("A fight with no channel, to go on in this one", resuming.suggest)),
    )
    async def link(
        self, work: UnitOfWork, channel: Place | None = None, campaign: str | None = None, fight: str | None = None
    ) -> Reply:
        if fight:
            await resuming.resume(work, fight, channel.id if channel else None)
            return None
        manages = channel.permissions.manage_channels if channel else work.caller.manages_channel
        return await service.link(work, channel.id if channel else work.caller.channel, campaign, manages=manages)

    @slash("campaign unlink", "GM: take a channel or category out of its campaign", channel=CHANNEL)
    async def unlink(self, work: UnitOfWork, channel: Place | None = None) -> Reply:
        return await service.unlink(work, channel.id if channel else work.caller.channel)

    @slash(
        "campaign gm",
        "Appoint or remove a GM, or a role whose holders are GMs",
        user=public("The member"),
        role=public("The role"),
        remove=public("Remove instead of appointing"),
    )
    async def gm(
        self, work: UnitOfWork, user: discord.User | None = None, role: discord.Role | None = None, remove: bool = False
    ) -> None:
        await service.appoint(work, user.id if user else None, role.id if role else None, remove=remove)

    @slash("campaign show", "The campaign's GMs, channels and settings")
    async def show(self, work: ReadOnlyWork) -> Reply:
        return await service.show(work, await styles.progress(work, await work.campaign()))

    @slash(
        "campaign set",
        "GM: change a rule, the language or the pace",
        setting=public(Option("The setting", service.suggest_settings)),
        value=public(Option("Its new value", service.suggest_values)),
        here=HERE,
    )
    async def change_setting(self, work: UnitOfWork, setting: str, value: str, here: bool = False) -> Reply:
        return await service.change_setting(work, setting, value, here=here)

    @slash(
        "campaign pace",
        "GM: set the whole pace at once",
        style=public(
            Option(
                "How fights move",
                choices={
                    "book": "by the book: the defaults",
                    "brisk": "brisk: sides, automatic NPCs, two days for a move",
                },
            )
        ),
        here=HERE,
    )
    async def pace(self, work: UnitOfWork, style: str, here: bool = False) -> Reply:
        return await styles.choose(work, brisk=style == "brisk", here=here)

    @on_click
    async def pace_clicked(self, work: UnitOfWork, button: styles.StyleButton) -> Reply:
        return await styles.click(work, button)

    @slash("campaign pause", "GM: stop reminders and deadlines, for a holiday", here=HERE)
    async def pause(self, work: UnitOfWork, here: bool = False) -> None:
        await service.pause(work, paused=True, here=here)

    @slash("campaign resume", "GM: start reminders and deadlines again", here=HERE)
    async def resume(self, work: UnitOfWork, here: bool = False) -> None:
        await service.pause(work, paused=False, here=here)

    @slash("campaign delete", "GM: delete the campaign and all it holds")
    async def ask_to_delete(self, work: ReadOnlyWork) -> Reply:
        return await service.ask_to_delete(work)

    @on_click
    async def turn_page(self, work: ReadOnlyWork, button: CampaignPage) -> Reply:
        return await service.show(work, await styles.progress(work, await work.campaign()), button.page)

    @on_click
    async def delete(self, responder: Responder, button: DeleteCampaignButton) -> None:
        await self.dispatcher.commit(responder, lambda work: service.delete(work, button))
        self._sweeper.due.append((button.campaign, responder.caller.guild))
        self._sweeping.request()
