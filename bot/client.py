import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS
from bot.config import Config
from bot.gateway import command_sync
from bot.gateway.chores import Chores
from bot.gateway.courier import Courier
from bot.gateway.door import Door
from bot.gateway.permissions import invite_link
from bot.gateway.timer import Timer
from bot.service.keeper import Keeper
from bot.storage import fights
from bot.storage.database import Database
from rules.dice import Dice, RandomDice

DRAIN_SECONDS = 10
log = logging.getLogger(__name__)


class Roundkeeper(commands.Bot):
    def __init__(self, config: Config, dice: Dice | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=30,
        )
        self.database = Database(config.database.url)
        self.chores = Chores()
        keeper = Keeper(self.database, dice or RandomDice(), lambda: int(discord.utils.utcnow().timestamp()))
        self.courier = Courier(self, self.database, self.chores, config.delivery.merge_seconds)
        self.timer = Timer(keeper, self.courier, self.chores, None)
        self.door = Door(keeper, self.courier, self.timer, config.limits.commands_per_10s)

    async def setup_hook(self) -> None:
        await self.database.migrate()
        for cog in COGS:
            await self.add_cog(cog(self.door))
        await command_sync.sync(self.tree, self.database)
        await self.courier.resume(None)
        log.info("Invite link: %s", invite_link(self.application_id or 0))

    async def on_ready(self) -> None:
        self.timer.start()

    async def on_resumed(self) -> None:
        self.timer.start()

    async def on_disconnect(self) -> None:
        self.timer.stop()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose(event.thread_id)

    async def _lose(self, channel: int) -> None:
        async with self.database.write() as db:
            await fights.set_trouble(db, channel, "gone")

    async def close(self) -> None:
        self.timer.stop()
        await self.chores.finish(DRAIN_SECONDS)
        await super().close()
        await self.database.close()
