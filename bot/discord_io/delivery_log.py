"""What delivery has to record. It rides with the next commit of its channel, or gets one of its own soon after."""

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
    told: set[int] = field(default_factory=set)  # channels whose last message a kill would have sent again

    async def write(self, db: AsyncConnection) -> None:
        await outbox.remove(db, self.delivered)
        for channel, trouble in self.troubles.items():
            await fights.set_trouble(db, channel, trouble)
        for write in self.writes:
            await write(db)

    def then(self, later: "_Batch") -> "_Batch":
        return _Batch(
            self.delivered + later.delivered,
            self.troubles | later.troubles,
            self.writes + later.writes,
            self.told | later.told,
        )


class DeliveryLog:
    def __init__(self, database: Database, tasks: BackgroundTasks, delay: float) -> None:
        self._database, self._delay = database, delay
        self._waiting = _Batch()
        self._aboard: _Batch | None = None  # in a transaction that has not ended
        self._landed = asyncio.Event()
        self._failed = False
        self._job = RetryingJob(tasks, "record deliveries", self._write)

    def delivered(self, outgoing: Iterable[int], channel: int | None = None) -> None:
        """With the channel, if Discord has a new message there."""
        self._waiting.delivered += outgoing
        if channel:
            self._waiting.told.add(channel)
        self._job.request(self._delay)

    def record(self, write: Write) -> None:
        """Call it just before `delivered`: they then share a commit, and a message is known or else sent again."""
        self._waiting.writes.append(write)
        self._job.request(self._delay)

    def trouble(self, channel: int, trouble: str) -> None:
        self._waiting.troubles[channel] = trouble
        self._job.request()

    async def flush(self) -> None:
        """Before reading what was given to `record`."""
        await self._settled(lambda batch: bool(batch.writes))

    async def clear(self, channel: int) -> None:
        """Before a message is sent there, so that a kill can repeat only that one. Better twice than not at all."""
        with suppress(SQLAlchemyError, OSError):
            await self._settled(lambda batch: channel in batch.told and not self._failed)

    async def _settled(self, concerns: Callable[[_Batch], bool]) -> None:
        if self._aboard and concerns(self._aboard):
            await self._landed.wait()
        if concerns(self._waiting):
            await self._write()

    @asynccontextmanager
    async def ride(self, channel: int | None) -> AsyncIterator[Write]:
        """Around a transaction. It yields what to call inside, which takes the batch along if the channel needs it."""
        taken: _Batch | None = None

        async def board(db: AsyncConnection) -> None:
            nonlocal taken
            # A batch that has failed once must not fail a player's command.
            if channel and (self._aboard or self._failed or channel not in self._waiting.told):
                return
            while self._aboard:
                await self._landed.wait()
            taken = self._aboard = self._waiting
            self._waiting, self._landed = _Batch(), asyncio.Event()
            await taken.write(db)

        committed = False
        try:
            yield board
            committed = True
        finally:
            if taken:
                self._aboard, self._failed = None, not committed
                self._landed.set()
                if not committed:
                    self._waiting = taken.then(self._waiting)
                    if channel:
                        self._job.request()

    async def _write(self) -> None:
        if self._waiting != _Batch():
            async with self.ride(None) as board, self._database.write() as db:
                await board(db)
