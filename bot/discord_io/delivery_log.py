"""Batches what delivery has to record. A batch joins its channel's next commit, or soon gets one of its own."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.discord_io.background import BackgroundTasks, RetryingJob
from bot.storage import fights, outbox
from bot.storage.database import Database

BLOCKED, GONE = "blocked", "gone"  # a fight's `trouble`


Write = Callable[[AsyncConnection], Awaitable[None]]


@dataclass
class _Batch:
    delivered: list[int] = field(default_factory=list)
    troubles: dict[int, str] = field(default_factory=dict)
    writes: list[Write] = field(default_factory=list)
    channels: set[int] = field(default_factory=set)  # those whose last message would be sent again after a kill

    async def write(self, db: AsyncConnection) -> None:
        await outbox.remove(db, self.delivered)
        for channel, trouble in self.troubles.items():
            await fights.set_trouble(db, channel, trouble)
        for write in self.writes:
            await write(db)

    def merged_with(self, later: "_Batch") -> "_Batch":
        return _Batch(
            self.delivered + later.delivered,
            self.troubles | later.troubles,
            self.writes + later.writes,
            self.channels | later.channels,
        )


class DeliveryLog:
    def __init__(self, database: Database, tasks: BackgroundTasks, delay: float) -> None:
        self._database, self._delay = database, delay
        self._waiting = _Batch()
        self._in_transaction: _Batch | None = None  # in a transaction that has not ended
        self._transaction_ended = asyncio.Event()
        self._failed = False
        self._job = RetryingJob(tasks, "record deliveries", self._write)

    def delivered(self, outgoing: Iterable[int], channel: int | None = None) -> None:
        """Record that these outbox items are delivered. Give the channel if it has a new message."""
        self._waiting.delivered += outgoing
        if channel:
            self._waiting.channels.add(channel)
        self._job.request(self._delay)

    def record(self, write: Write) -> None:
        """Queue a write. Just before `delivered`, it shares that commit, so a message is recorded or sent again."""
        self._waiting.writes.append(write)
        self._job.request(self._delay)

    def trouble(self, channel: int, trouble: str) -> None:
        self._waiting.troubles[channel] = trouble
        self._job.request()

    async def flush(self) -> None:
        """Commit the writes given to `record`, so that they can be read."""
        await self._commit_if(lambda batch: bool(batch.writes))

    async def flush_channel(self, channel: int) -> None:
        """Commit the channel's deliveries before its next message, so a kill repeats only that one. Ignore failure."""
        with suppress(SQLAlchemyError, OSError):
            await self._commit_if(lambda batch: channel in batch.channels and not self._failed)

    async def _commit_if(self, concerns: Callable[[_Batch], bool]) -> None:
        if self._in_transaction and concerns(self._in_transaction):
            await self._transaction_ended.wait()
        if concerns(self._waiting):
            await self._write()

    @asynccontextmanager
    async def joining_commit(self, channel: int | None) -> AsyncIterator[Write]:
        """Yield a function that adds the unsaved records of deliveries to a transaction, if this channel has some.

        With None, it always does. With a channel, it skips a batch that has failed, or while one is being saved.
        """
        taken: _Batch | None = None

        async def write_batch(db: AsyncConnection) -> None:
            nonlocal taken
            # A batch that has failed once must not fail a player's command.
            if channel and (self._in_transaction or self._failed or channel not in self._waiting.channels):
                return
            while self._in_transaction:
                await self._transaction_ended.wait()
            taken = self._in_transaction = self._waiting
            self._waiting, self._transaction_ended = _Batch(), asyncio.Event()
            await taken.write(db)

        committed = False
        try:
            yield write_batch
            committed = True
        finally:
            if taken:
                self._in_transaction, self._failed = None, not committed
                self._transaction_ended.set()
                if not committed:
                    self._waiting = taken.merged_with(self._waiting)
                    if channel:
                        self._job.request()

    async def _write(self) -> None:
        if self._waiting != _Batch():
            async with self.joining_commit(None) as write_batch, self._database.write() as db:
                await write_batch(db)
