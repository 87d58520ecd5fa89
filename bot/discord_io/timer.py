"""One alarm, set for the earliest timer in the database. While there is one, it also keeps a heartbeat."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from sqlalchemy.exc import SQLAlchemyError

from bot.core.transactions import Transactions
from bot.core.work import Caller, UnitOfWork
from bot.discord_io import outages
from bot.discord_io.background import BackgroundTasks
from bot.discord_io.failures import brief, database_trouble
from bot.discord_io.outbox_sender import OutboxSender
from bot.storage import drafts, fights, uptime

BATCH = 20
RETRY = 600
HEARTBEAT = 600  # after a kill, the players are given up to this much more than they lost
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
        self._heartbeat: asyncio.TimerHandle | None = None
        self._heartbeat_at = 0
        self._lock = asyncio.Lock()
        self._running = False
        self._shard = (next(iter(shards[1])), shards[0]) if shards else (0, 1)
        self._outages, self._outages_handled = 1, 0  # counts; the time before this start is an outage

    def start(self) -> None:
        self._running = True
        self.wake_at(self._transactions.clock())

    def stop(self) -> None:
        """Stop firing timers. While the bot is cut off from Discord nobody can play, so nobody may be timed out."""
        running, self._running = self._running, False
        self._cancel_alarm()
        self._cancel_heartbeat()
        if running and self._outages == self._outages_handled:
            self._background.start(self._sign_off(self._transactions.clock()))
        self._outages += 1

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._due_at = None

    def _cancel_heartbeat(self) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()
            late = self._transactions.clock() - self._heartbeat_at
            if not -HEARTBEAT - outages.MIN_OUTAGE <= late <= outages.MIN_OUTAGE:
                self._outages += 1  # the machine slept, or its clock was set
        self._heartbeat = None

    def wake_at(self, due_at: int | None) -> None:
        """Set the alarm for this time, unless it is None or an earlier one is set."""
        if not self._running or due_at is None:
            return
        now, loop = self._transactions.clock(), asyncio.get_running_loop()
        if self._due_at is None or due_at < self._due_at:
            self._cancel_alarm()
            self._due_at, self._alarm = due_at, loop.call_later(max(due_at - now, 0), self._on_alarm)
        if self._heartbeat is None:
            self._heartbeat_at, self._heartbeat = now + HEARTBEAT, loop.call_later(HEARTBEAT, self._start_firing)

    def _on_alarm(self) -> None:
        self._cancel_alarm()
        self._start_firing()

    def _start_firing(self) -> None:
        self._cancel_heartbeat()
        self._background.start(self._fire_all())

    async def _fire_all(self) -> None:
        async with self._lock:
            try:
                while self._running:
                    await self._account_for_outages()
                    async with self._transactions.database.read() as db:
                        upcoming = await fights.next_due(db, self._shards, BATCH)
                    due = [(guild, fight) for at, guild, fight in upcoming if at <= self._transactions.clock()]
                    if not due:
                        self.wake_at(upcoming[0][0] if upcoming else None)
                        return
                    for guild, fight in due:
                        if self._outages == self._outages_handled:
                            await self._fire(guild, fight)
            except Exception as error:
                if database_trouble(error):
                    log.warning("The timers could not be read: %s", brief(error))
                else:
                    log.exception("The timers could not be read")
                self._outages += 1  # nobody can play without the database either
                self.wake_at(self._transactions.clock() + RETRY)

    async def _account_for_outages(self) -> None:
        now = self._transactions.clock()
        if self._outages != self._outages_handled:
            seen = self._outages
            await outages.make_up(self._transactions.database, self._shard, now)
            self._outages_handled = seen
        await self._beat(now)

    async def _sign_off(self, now: int) -> None:
        try:
            async with self._lock:
                await self._beat(now)
        except (SQLAlchemyError, OSError) as error:
            log.warning("Could not record when the bot went offline: %s", brief(error))

    async def _beat(self, now: int) -> None:
        async with self._transactions.database.write() as db:
            await uptime.beat(db, self._shard, now)
            await drafts.remove_expired(db, now)

    async def _fire(self, guild: int, fight: int) -> None:
        try:
            work, _ = await self._transactions.run_write(Caller(guild=guild), lambda work: self._on_due(work, fight))
        except Exception:
            log.exception("The timer of fight %s failed", fight)
            async with self._transactions.database.write(guild) as db:
                await fights.postpone(db, fight, self._transactions.clock() + RETRY)
        else:
            self._sender.send(work.outgoing)
