"""What delivery has to record. It is written in batches, so that a command costs one commit."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.discord_io.background import BackgroundTasks, RetryingJob
from bot.storage import fights, outbox
from bot.storage.database import Database

BLOCKED, GONE = "blocked", "gone"  # a fight's `trouble`


Write = Callable[[AsyncConnection], Awaitable[None]]


class DeliveryLog:
    def __init__(self, database: Database, tasks: BackgroundTasks, delay: float) -> None:
        self._database, self._delay = database, delay
        self._delivered: list[int] = []
        self._troubles: dict[int, str] = {}
        self._writes: list[Write] = []
        self._lock = asyncio.Lock()
        self._job = RetryingJob(tasks, "record deliveries", self._write)

    def delivered(self, outgoing: Iterable[int]) -> None:
        self._delivered += outgoing
        self._job.request(self._delay)

    def record(self, write: Write) -> None:
        """Call it just before `delivered`: they then share a commit, and a message is known or else sent again."""
        self._writes.append(write)
        self._job.request(self._delay)

    def trouble(self, channel: int, trouble: str) -> None:
        self._troubles[channel] = trouble
        self._job.request()

    async def flush(self) -> None:
        """Before reading what was given to `record`."""
        if self._writes:
            await self._write()

    async def _write(self) -> None:
        async with self._lock:
            if not (self._delivered or self._troubles or self._writes):
                return
            async with self._database.write() as db:
                delivered, troubles, writes = list(self._delivered), dict(self._troubles), list(self._writes)
                await outbox.remove(db, delivered)
                for channel, trouble in troubles.items():
                    await fights.set_trouble(db, channel, trouble)
                for write in writes:
                    await write(db)
            # Forgotten only once committed, so that a failed batch is part of the next.
            del self._delivered[: len(delivered)], self._writes[: len(writes)]
            self._troubles = dict(self._troubles.items() - troubles.items())
