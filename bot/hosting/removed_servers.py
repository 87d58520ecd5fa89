"""Notes which servers have removed the bot, and erases them after the time that the host has set, if any."""

import logging

import discord
from discord.ext import commands

from bot.config import Config
from bot.hosting.backups import Backups
from bot.storage import servers
from bot.storage.database import Database
from bot.storage.fights import Shards

DAY = 86400
log = logging.getLogger(__name__)


class RemovedServers(commands.Cog):
    def __init__(
        self, client: discord.Client, database: Database, backups: Backups, config: Config, shards: Shards
    ) -> None:
        self._client, self._database, self._backups, self._shards = client, database, backups, shards
        self._days = config.privacy.erase_removed_after_days

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def note(self, *_: discord.Guild) -> None:
        """Record who has gone and who is back. A server in an outage is still listed."""
        if not self._client.is_ready():  # before that, every server would seem to be gone
            return
        async with self._database.read() as db:
            held, since = await servers.all_ids(db, self._shards), await servers.removed(db)
        gone = {guild for guild in held if not self._client.get_guild(guild)}
        if (new := gone - since.keys()) | (back := (held - gone) & since.keys()):
            async with self._database.write() as db:
                await servers.note_removed(db, new, back, int(self._backups.now().timestamp()))

    async def erase_due(self) -> None:
        await self.note()
        async with self._database.read() as db:
            held, since = await servers.all_ids(db, self._shards), await servers.removed(db)
        latest = self._backups.now().timestamp() - self._days * DAY
        if due := [guild for guild, at in since.items() if guild in held and at <= latest]:
            backup = await self._backups.take("before-erasure")
            for guild in (guild for guild in due if self._client.is_ready() and not self._client.get_guild(guild)):
                await servers.erase(self._database, guild)
                log.info("Erased server %s, which removed the bot. It is in %s", guild, str(backup))
