"""One alarm, set for the earliest timer in the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.core.refusals import CampaignHeld
from bot.core.transactions import Transactions
from bot.core.work import Caller, UnitOfWork
from bot.discord_io.background import BackgroundTasks
from bot.discord_io.outbox_sender import OutboxSender
from bot.storage import fights

BATCH = 20
RETRY = 600
log = logging.getLogger(__name__)


class Timer:
    def __init__(
        self,
        transactions: Transactions,
        fire: Callable[[UnitOfWork, int], Awaitable[None]],
        sender: OutboxSender,
        tasks: BackgroundTasks,
        shards: fights.Shards,
    ) -> None:
        self._transactions, self._sender, self._background, self._shards = transactions, sender, tasks, shards
        self._on_due = fire
        self._alarm: asyncio.TimerHandle | None = None
        self._due_at: int | None = None
        self._lock = asyncio.Lock()
        self._running = False

    def start(self) -> None:
        self._running = True
        self.wake_at(self._transactions.clock())

    def stop(self) -> None:
        """While the bot is cut off from Discord nobody can play, so nobody may be timed out."""
        self._running = False
        self._disarm()

    def _disarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._due_at = None

    def wake_at(self, due_at: int | None) -> None:
        if self._running and due_at is not None and (self._due_at is None or due_at < self._due_at):
            self._disarm()
            self._due_at = due_at
            self._alarm = asyncio.get_running_loop().call_later(max(due_at - self._transactions.clock(), 0), self._ring)

    def _ring(self) -> None:
        self._disarm()
        self._background.start(self._fire_all())

    async def _fire_all(self) -> None:
        async with self._lock:
            try:
                while self._running:
                    async with self._transactions.database.read() as db:
                        upcoming = await fights.next_due(db, self._shards, BATCH)
                    due = [(guild, fight) for at, guild, fight in upcoming if at <= self._transactions.clock()]
                    if not due:
                        self.wake_at(upcoming[0][0] if upcoming else None)
                        return
                    for guild, fight in due:
                        await self._fire(guild, fight)
            except Exception:
                log.exception("The timers could not be read")
                self.wake_at(self._transactions.clock() + RETRY)

    async def _fire(self, guild: int, fight: int) -> None:
        try:
            async with self._transactions.write(Caller(guild=guild)) as work:
                await self._on_due(work, fight)
        except Exception as error:
            if not isinstance(error, CampaignHeld):
                log.exception("The timer of fight %s failed", fight)
            async with self._transactions.database.write(guild) as db:
                await fights.postpone(db, fight, self._transactions.clock() + RETRY)
        else:
            self._sender.send(work.outgoing)
