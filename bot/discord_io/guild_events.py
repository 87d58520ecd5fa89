"""Passes on to the outbox's sender the changes on a server that affect delivery."""

import asyncio

import discord
from discord.ext import commands

from bot.discord_io.background import BackgroundTasks
from bot.discord_io.outbox_sender import OutboxSender


class GuildEvents(commands.Cog):
    def __init__(self, sender: OutboxSender, tasks: BackgroundTasks) -> None:
        self._sender, self._tasks = sender, tasks
        self._arrivals = asyncio.Lock()

    async def _retry_in_turn(self, guild: discord.Guild) -> None:
        """At a start every server arrives at once, and would take every connection to the database."""
        async with self._arrivals:
            await self._sender.retry_blocked(guild)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_thread_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_thread_join")  # how discord.py reports an archived thread's reopening
    async def changed(self, *states: discord.abc.GuildChannel | discord.Thread | discord.Role | discord.Member) -> None:
        self._tasks.start(self._sender.retry_blocked(states[-1].guild))

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def arrived(self, guild: discord.Guild) -> None:
        for channel in guild.channels:  # their webhooks may have changed unheard
            self._sender.voices.webhooks.forget(channel)
        self._tasks.start(self._retry_in_turn(guild))

    @commands.Cog.listener()
    async def on_webhooks_update(self, channel: discord.abc.GuildChannel) -> None:
        self._sender.voices.webhooks.forget(channel)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._tasks.start(self._sender.mark_server_gone(guild.id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._sender.mark_channel_gone(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._sender.mark_channel_gone(event.thread_id)
