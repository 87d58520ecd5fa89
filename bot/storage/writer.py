"""One writer at a time. Commands that have queued up share a commit, and so its wait for the disk."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sqlalchemy import exc

from bot.storage.aside import holding_the_write_lock
from bot.storage.codec import Connection
from bot.storage.cursors import BRIEF

BUSY_SECONDS = 30
# The first of a group waits for the last.
LARGEST_GROUP, OLDEST_GROUP = 16, 0.05


@dataclass
class _Group:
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
        self._open: _Group | None = None

    @asynccontextmanager
    async def transaction(self, *, sharing: bool) -> AsyncIterator[Connection]:
        """It is on the disk when the block ends. One that raises is taken back alone, unless it is cut off."""
        patience = await self._take_turn()
        try:
            if not sharing:
                await self._commit()
            group = self._open = self._open or _Group(self._connect())
            try:
                if group.members:
                    await group.db.exec_driver_sql(f"savepoint {BRIEF} after_{group.members}")
                else:
                    await _begin(group.db, patience)
                with holding_the_write_lock():
                    yield group.db
            except BaseException as error:
                await self._take_back(group, error)
                raise
            group.members += 1
            if sharing and self._queued and group.has_room and (group.closer or await _wrote(group.db)):
                group.closer = group.closer or asyncio.create_task(self._close(group))
            else:
                await self._commit()
        finally:
            self._lock.release()
        if group.closer:
            # Members go on in the order of their writes, which is the order in which they must speak.
            await (asyncio.sleep(0) if group.ended.is_set() else group.ended.wait())
        if group.error:
            raise group.error

    async def _take_turn(self) -> int:
        """Returns the seconds left to wait for another process."""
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

    async def _close(self, group: _Group) -> None:
        """From the back of the queue, in case those in it fail or leave."""
        async with self._lock:
            if self._open is group:
                await self._commit()

    async def _commit(self) -> None:
        if group := self._open:
            await self._end(group, group.db.commit)

    async def _take_back(self, group: _Group, error: BaseException) -> None:
        cause = error if isinstance(error, exc.DBAPIError) else None
        try:
            if group.members:
                await group.db.exec_driver_sql(f"rollback to savepoint after_{group.members}")
                return
        except exc.SQLAlchemyError as loss:  # a full disk or a lost connection has ended the whole transaction
            group.error = cause or loss
        await self._end(group, None)

    async def _end(self, group: _Group, commit: Callable[[], Awaitable[None]] | None) -> None:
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


async def _begin(db: Connection, patience: int) -> None:
    await db.start()
    if db.dialect.name == "sqlite" and patience != db.info.get("patience", BUSY_SECONDS):
        await db.exec_driver_sql(f"pragma busy_timeout = {patience * 1000}")
        db.info["patience"] = patience


async def _wrote(db: Connection) -> bool:
    """SQLite begins at the first write. A savepoint before it would read a snapshot that another process can spoil."""
    driver = (await db.get_raw_connection()).driver_connection
    return db.dialect.name != "sqlite" or bool(driver and driver.in_transaction)
