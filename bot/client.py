"""The Discord client, which wires the bot's parts together, starts them and stops them."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from sqlalchemy import make_url

from bot.config import Config
from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.core.transactions import Transactions
from bot.discord_io import command_sync, command_tree, deadlines
from bot.discord_io.background import BackgroundTasks
from bot.discord_io.clicks import ClickRouter
from bot.discord_io.command_links import LinkingTree
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.guild_events import GuildEvents
from bot.discord_io.hidden_names import HiddenNames
from bot.discord_io.long_work import LongWork
from bot.discord_io.outbox_sender import OutboxSender
from bot.discord_io.permissions import invite_link
from bot.discord_io.timer import Timer
from bot.features.cogs import cogs_of
from bot.features.pace import timers
from bot.games.registry import installed_games
from bot.hosting import logs
from bot.hosting.backups import Backups
from bot.hosting.hourly import Chore, Hourly
from bot.hosting.removed_servers import RemovedServers
from bot.storage import counters, fights
from bot.storage.database import Database, require_recent_sqlite
from bot.storage.errors import StorageError
from rules.dice import Dice, RandomDice

DRAIN_SECONDS = 10
# A command passes between threads dozens of times. At Python's usual 5 ms, long work would make each pass wait.
SWITCH_SECONDS = 0.0005
log = logging.getLogger(__name__)


class Roundkeeper(commands.Bot):
    def __init__(self, config: Config, dice: Dice | None = None, games: Sequence[GamePresenter] | None = None) -> None:
        shard, count = config.sharding.shard, config.sharding.count
        reads = config.discord.read_messages
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=LinkingTree,
            intents=discord.Intents(guilds=True, webhooks=True, guild_messages=reads, message_content=reads),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            enable_debug_events=True,  # for HiddenNames
            max_ratelimit_timeout=30,
            http_trace=deadlines.http_trace(),
            shard_id=shard if count > 1 else None,
            shard_count=count if count > 1 else None,
        )
        self.config = config
        self.games = Registry(installed_games() if games is None else games)
        self._shards: fights.Shards = (count, [shard]) if count > 1 else None
        self._connected = False
        self._exit_stack = AsyncExitStack()
        self._closing: asyncio.Task[None] | None = None
        self.database = Database(config.database.url, (shard, count), self.games.codecs)
        self.tasks = BackgroundTasks()
        transactions = Transactions(
            self.database, self.games, dice or RandomDice(), lambda: int(discord.utils.utcnow().timestamp())
        )
        self.sender = OutboxSender(self, self.database, self.games, self.tasks, config.delivery.merge_seconds)
        self.timer = Timer(transactions, timers.fire, self.sender, self.tasks, self._shards)
        self.dispatcher = Dispatcher(
            transactions,
            self.sender,
            self.timer,
            LongWork(self.tasks, self._shards, self.database),
            config.limits.commands_per_10s,
        )
        self.dispatcher.privacy_policy = config.privacy.policy
        cogs = cogs_of(self.games)
        self._cogs = [cog(self.dispatcher) for cog in cogs]
        self.clicks = ClickRouter(self.dispatcher, self._cogs)
        for command in (*command_tree.build(cogs, *self.games), *command_tree.menus(cogs)):
            self.tree.add_command(command)
        self.tree.error(self.dispatcher.refuse)

    def run(self, token: str, **options: Any) -> None:
        """Take over the process's logging and tune its garbage collector, then run the bot until it stops."""
        logs.configure(token.strip(), make_url(self.config.database.url).password or "")
        options.setdefault("log_handler", None)
        gc.freeze()  # or each full collection walks all that was imported, and stalls every table meanwhile
        gc.set_threshold(20_000)  # a command makes thousands of objects, and frees them itself
        sys.setswitchinterval(SWITCH_SECONDS)
        super().run(token, **options)

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        """Serve until SIGTERM or Ctrl-C. Then read no more from Discord, and finish what was begun."""
        serving = asyncio.create_task(self.database.claim.kept_during(super().start(token, reconnect=reconnect)))
        with suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        try:
            await asyncio.wait([serving])
            if not serving.cancelled():
                serving.result()
        finally:
            serving.cancel()
            await asyncio.wait([serving])
            await self.close()

    async def setup_hook(self) -> None:
        require_recent_sqlite(self.config.database.url)
        backups = Backups(self.config, discord.utils.utcnow)
        await backups.mark_if_copied_back()
        await self.database.migrate(back_up=lambda: backups.take("before-migration"))
        if await counters.skip_if_behind(self.config.database.url):
            log.info("This database comes from a backup, so new ids skip those that Discord's buttons may carry")
        async with self.database.read() as db:
            if missing := sorted(await fights.systems(db) - {game.rules.id for game in self.games}):
                raise StorageError(f"This database holds fights of {', '.join(missing)}. Install that game again.")
        if self.config.health.port:
            from bot.hosting import health  # aiohttp's server is dead weight otherwise

            runner = await health.serve(self.config.health.port, self.database, lambda: self._connected)
            self._exit_stack.push_async_callback(runner.cleanup)
        for cog in (*self._cogs, GuildEvents(self.sender, self.tasks), HiddenNames(self)):
            await self.add_cog(cog)
        assert isinstance(self.tree, LinkingTree)
        await command_sync.sync(
            self.tree, self.database, self.games.languages, registers=not self.config.sharding.shard
        )
        self.sender.avatars.sweep.request()  # which also learns their links
        removed = RemovedServers(self, self.database, backups, self.config, self._shards)
        await self.add_cog(removed)
        chores: list[Chore] = [removed.erase_due] if self.config.privacy.erase_removed_after_days else []
        # What concerns the whole installation falls to one process.
        if self.config.sharding.shard == 0:
            backups.sweep()
            chores += [backups.take_daily] if self.config.backups.daily else []
        if chores:
            (hourly := Hourly(chores, self.tasks)).start()
            self._exit_stack.callback(hourly.stop)
        await self.sender.resume(self._shards)
        self.tasks.start(self.dispatcher.long_work.close_leftovers(self))
        log.info("Invite link: %s", invite_link(self.application_id or 0, reading=self.config.discord.read_messages))

    async def on_ready(self) -> None:
        await self.on_resumed()

    async def on_resumed(self) -> None:
        if not self._closing:
            self._connected = True
            self.timer.start()

    async def on_disconnect(self) -> None:
        self._connected = False
        self.timer.stop()

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing. discord.py would look for a prefix command in it, and log its first word."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.clicks.route(interaction)

    async def close(self) -> None:
        self._closing = self._closing or asyncio.create_task(self._shut_down())
        await asyncio.shield(self._closing)

    async def _shut_down(self) -> None:
        """Finish the work under way, and close. What is not delivered in time stays in the outbox."""
        if self._connected:
            log.info("Stopping")
        self.timer.stop()
        await self._exit_stack.aclose()
        clock = asyncio.get_running_loop().time
        deadline = clock() + DRAIN_SECONDS
        await self.dispatcher.drain(DRAIN_SECONDS)
        await self.tasks.finish(max(deadline - clock(), 1))
        try:
            await super().close()
        finally:
            await self.database.close()
