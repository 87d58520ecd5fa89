"""The write lock. Commands that have queued for it share a commit, and so its wait for the disk."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sqlalchemy import exc

from bot.storage.codec import Connection
from bot.storage.cursors import BRIEF
from bot.storage.workers import holding_the_write_lock

BUSY_SECONDS = 30
# The first of a group waits for the last.
LARGEST_GROUP, OLDEST_GROUP = 16, 0.05


@dataclass
class _CommitGroup:
    db: Connection
    members: int = 0
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    error: Exception | None = None
    closer: asyncio.Task[None] | None = None
    begun: float = field(default_factory=time.monotonic)

    @property
    def has_room(self) -> bool:
        return self.members < LARGEST_GROUP and time.monotonic() - self.begun < OLDEST_GROUP


class Writer:
    def __init__(self, connect: Callable[[], Connection]) -> None:
        self._connect = connect
        self._lock = asyncio.Lock()
        self._queued = 0
        self._open: _CommitGroup | None = None

    @asynccontextmanager
    async def transaction(self, *, sharing: bool) -> AsyncIterator[Connection]:
        """Open a transaction, committed when the block ends. If it raises, it alone is rolled back, where possible."""
        seconds = await self._acquire()
        try:
            if not sharing:
                await self._commit()
            group = self._open = self._open or _CommitGroup(self._connect())
            try:
                if group.members:
                    await group.db.exec_driver_sql(f"savepoint {BRIEF} after_{group.members}")
                else:
                    await _begin(group.db, seconds)
                with holding_the_write_lock():
                    yield group.db
            except BaseException as error:
                await self._roll_back(group, error)
                raise
            group.members += 1
            if sharing and self._queued and group.has_room and (group.closer or await _has_written(group.db)):
                group.closer = group.closer or asyncio.create_task(self._commit_last(group))
            else:
                await self._commit()
        finally:
            self._lock.release()
        if group.closer:
            # Members go on in the order of their writes, which is the order in which they must speak.
            await (asyncio.sleep(0) if group.ended.is_set() else group.ended.wait())
        if group.error:
            raise group.error

    async def _acquire(self) -> int:
        """Acquire the lock, and return the seconds left to wait for another process."""
        arrived = time.monotonic()
        self._queued += 1
        try:
            async with asyncio.timeout(BUSY_SECONDS):
                await self._lock.acquire()
        except TimeoutError:
            raise exc.TimeoutError("waited too long for the write lock") from None
        finally:
            self._queued -= 1
        return max(math.ceil(BUSY_SECONDS - (time.monotonic() - arrived)), 1)

    async def _commit_last(self, group: _CommitGroup) -> None:
        """Commit the group from the back of the queue, in case the commands queued before fail or leave."""
        async with self._lock:
            if self._open is group:
                await self._commit()

    async def _commit(self) -> None:
        if group := self._open:
            await self._end(group, group.db.commit)

    async def _roll_back(self, group: _CommitGroup, error: BaseException) -> None:
        cause = error if isinstance(error, exc.DBAPIError) else None
        try:
            if group.members:
                await group.db.exec_driver_sql(f"rollback to savepoint after_{group.members}")
                return
        except exc.SQLAlchemyError as loss:  # a full disk or a lost connection has ended the whole transaction
            group.error = cause or loss
        await self._end(group, None)

    async def _end(self, group: _CommitGroup, commit: Callable[[], Awaitable[None]] | None) -> None:
        self._open = None
        try:
            if commit:
                group.error = exc.TimeoutError("the commit was cut off")
                await commit()
                group.error = None
        except Exception as error:
            group.error = error
            await group.db.invalidate()  # SQLite may have left the transaction open
        finally:
            try:
                if group.db.sync_connection:
                    await group.db.close()
            finally:
                group.ended.set()


async def _begin(db: Connection, seconds: int) -> None:
    await db.start()
    if db.dialect.name == "sqlite" and seconds != db.info.get("busy_timeout", BUSY_SECONDS):
        await db.exec_driver_sql(f"pragma busy_timeout = {seconds * 1000}")
        db.info["busy_timeout"] = seconds


async def _has_written(db: Connection) -> bool:
    """Return whether the transaction has written, which is when SQLite begins it.

    A savepoint before that would read a snapshot that another process can spoil.
    """
    driver = (await db.get_raw_connection()).driver_connection
    return db.dialect.name != "sqlite" or bool(driver and driver.in_transaction)
