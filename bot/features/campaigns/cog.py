import asyncio

import discord
from discord import app_commands

from bot.core import suggestions
from bot.core.work import UnitOfWork
from bot.discord_io.cog import Click, Group, Option, on_click, slash
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.uploads import download
from bot.features.archives import archive, unpacking
from bot.features.archives import service as archives
from bot.features.campaigns import resuming
from bot.features.campaigns import service as campaigns
from bot.text.post import Reply

Place = app_commands.AppCommandChannel | app_commands.AppCommandThread
CHANNEL = "A channel, category or forum post; by default, this one"


class Campaign(Group, name="campaign", description="Channels, GMs and settings"):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._importing = asyncio.Lock()  # an unpacked archive is large, so only one is in memory at a time

    @slash("Open a campaign in this channel, with you as GM")
    async def create(self, interaction: discord.Interaction, name: str) -> None:
        await self.dispatcher.write(interaction, lambda work: campaigns.create(work, name))

    @slash(
        "GM: add a channel or category to a campaign",
        channel=CHANNEL,
        campaign=Option("One that you run", suggestions.own_campaigns),
        fight=Option("A fight with no channel, to go on in this one", resuming.suggest),
    )
    async def link(
        self,
        interaction: discord.Interaction,
        channel: Place | None = None,
        campaign: str | None = None,
        fight: str | None = None,
    ) -> None:
        if fight:
            await self.dispatcher.write(
                interaction, lambda work: resuming.resume(work, fight, channel.id if channel else None)
            )
            return
        manages = (channel or interaction).permissions.manage_channels
        await self.dispatcher.write(
            interaction,
            lambda work: campaigns.link(
                work, channel.id if channel else work.caller.channel, campaign, manages=manages
            ),
        )

    @slash("GM: take a channel or category out of its campaign", channel=CHANNEL)
    async def unlink(self, interaction: discord.Interaction, channel: Place | None = None) -> None:
        await self.dispatcher.write(
            interaction, lambda work: campaigns.unlink(work, channel.id if channel else work.caller.channel)
        )

    @slash(
        "Appoint or remove a GM, or a role whose holders are GMs",
        user="The member",
        role="The role",
        remove="Remove instead of appointing",
    )
    async def gm(
        self,
        interaction: discord.Interaction,
        user: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> None:
        await self.dispatcher.write(
            interaction,
            lambda work: campaigns.appoint(work, user.id if user else None, role.id if role else None, remove=remove),
        )

    @slash("The campaign's GMs, channels and settings")
    async def show(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.read(interaction, campaigns.show)

    @slash(
        "GM: change a rule, the language or the pace",
        setting=Option("The setting", suggestions.setting_names),
        value=Option("Its new value", suggestions.setting_values),
    )
    async def set_(self, interaction: discord.Interaction, setting: str, value: str) -> None:
        await self.dispatcher.write(interaction, lambda work: campaigns.change_setting(work, setting, value))

    @slash("GM: stop reminders and deadlines, for a holiday")
    async def pause(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.write(interaction, lambda work: campaigns.pause(work, paused=True))

    @slash("GM: start reminders and deadlines again")
    async def resume(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.write(interaction, lambda work: campaigns.pause(work, paused=False))

    @slash("GM: get the whole campaign as a file, to keep or to move")
    async def export(self, interaction: discord.Interaction) -> None:
        async with self.dispatcher.open(interaction) as responder:
            async with self.dispatcher.transactions.write(self.dispatcher.admit(interaction)) as work:
                taken = await archives.snapshot(work)
            await responder.send_private(await asyncio.to_thread(archives.export, taken))

    @slash("Open an exported campaign in this channel, with you as GM", file="The file from /campaign export")
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        async with self.dispatcher.open(interaction) as responder:
            async with self.dispatcher.transactions.read(self.dispatcher.admit(interaction)) as work:
                await archives.admit(work)
            content = await download(file, archive.LIMIT)
            async with self._importing:
                whole = await asyncio.to_thread(unpacking.unpack, content)
                await self.dispatcher.commit(responder, lambda work: archives.import_(work, whole))

    @slash("GM: delete the campaign and all it holds")
    async def delete(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.read(interaction, campaigns.ask_to_delete)


@on_click("campaign", writes=False)
async def turn_page(work: UnitOfWork, click: Click) -> Reply:
    return await campaigns.show(work, click.arguments[0])


@on_click("delete")
async def delete(work: UnitOfWork, click: Click) -> Reply:
    return await campaigns.delete(work, click.arguments[0])
