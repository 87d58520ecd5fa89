"""The events of ordinary messages, **Add to story**, and a member's choice to be left alone."""

from functools import partial

import discord
from discord.ext import commands

from bot.core.messages.buttons import LeaveMineButton
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, message_menu, on_click, slash
from bot.discord_io.responder import Responder
from bot.features.chat import reading, service
from bot.features.chat.listener import Listener, Place
from bot.features.story.messages import AlreadyInStory
from bot.text.post import Reply
from bot.text.translator import N_


class ChatCog(BaseCog):
    async def cog_load(self) -> None:
        self._listener = Listener(self.dispatcher)
        self.dispatcher.reposts.follow = self._listener.follow
        await self._listener.load()

    def _place(self, guild: int | None, channel: int) -> Place | None:
        found = self.dispatcher.reposts.client.get_guild(guild or 0)
        return found.get_channel_or_thread(channel) if found else None

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._listener.heard(message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message = event.message
        if (
            message.edited_at
            and message.content
            and message.guild
            and message.guild.me.id not in (message.author.id, message.application_id)
        ):
            await self._listener.changed(
                self._place(event.guild_id, event.channel_id), {message.id: message.clean_content}
            )

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._listener.changed(self._place(event.guild_id, event.channel_id), {event.message_id: ""})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._listener.changed(
            self._place(event.guild_id, event.channel_id), dict.fromkeys(event.message_ids, "")
        )

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.dispatcher.reposts.client.intents.message_content:
            await self._listener.reconnected(guild)

    @message_menu(N_("Add to story"), "For its author or a GM: keep an ordinary message in the story")
    async def add_to_story(self, responder: Responder, message: discord.Message) -> None:
        if message.guild and message.guild.me.id in (message.author.id, message.application_id):
            raise AlreadyInStory()
        own = responder.interaction.user
        writer = own if own.id == message.author.id else await reading.member_of(message)
        await self.dispatcher.commit(responder, partial(service.add_to_story, message=reading.read(message, writer)))

    @slash(
        "privacy messages", "Choose whether the bot reads your ordinary messages", read="False has it leave them alone"
    )
    async def choose(self, work: UnitOfWork, read: bool) -> Reply:
        return await service.opt(work, out=not read)

    @on_click
    async def leave_mine(self, work: UnitOfWork, _: LeaveMineButton) -> Reply:
        return await service.opt(work, out=True)
