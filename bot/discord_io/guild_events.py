"""Changes on a server that delivery must hear of."""

import discord
from discord.ext import commands

from bot.discord_io.background import BackgroundTasks
from bot.discord_io.outbox_sender import OutboxSender


class GuildEvents(commands.Cog):
    def __init__(self, sender: OutboxSender, tasks: BackgroundTasks) -> None:
        self._sender, self._tasks = sender, tasks

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_thread_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def changed(
        self, _: object, after: discord.abc.GuildChannel | discord.Thread | discord.Role | discord.Member
    ) -> None:
        self._tasks.start(self._sender.reconsider(after.guild))

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """What discord.py calls an archived thread's reopening."""
        self._tasks.start(self._sender.reconsider(thread.guild))

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def arrived(self, guild: discord.Guild) -> None:
        self._tasks.start(self._sender.reconsider(guild))

    @commands.Cog.listener()
    async def on_webhooks_update(self, channel: discord.abc.GuildChannel) -> None:
        self._sender.voices.webhooks.forget(channel)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._tasks.start(self._sender.leave(guild.id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._sender.lose(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._sender.lose(event.thread_id)
