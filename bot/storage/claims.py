"""Keeps two processes from serving the same servers. A claim is a lock that ends with its process."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from sqlalchemy import NullPool, func, make_url, select, text
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.storage.errors import InUse

Shard = tuple[int, int]  # this process's index, and the number of shards
ALONE: Shard = (0, 1)
BUSY = "Another Roundkeeper process is using this database. Stop it first."
WATCH_SECONDS = 1
log = logging.getLogger(__name__)

_KEY = 0x524B0000  # advisory locks: the key alone is the gate, and (key + count, shard) a claim
_CLAIMS = text(
    "select objid::bigint, classid::bigint - :key from pg_locks"
    " where locktype = 'advisory' and objsubid = 2 and classid::bigint - :key between 1 and 65535"
    " and database = (select oid from pg_database where datname = current_database())"
).bindparams(key=_KEY)
# Without these, the claim of a machine that lost power would last for two hours.
_KEEPALIVE = {"tcp_keepalives_idle": "30", "tcp_keepalives_interval": "10", "tcp_keepalives_count": "3"}


class FileClaim:
    """A claim held as an open transaction on an empty file beside the database. That lock works on every system."""

    def __init__(self, database: Path) -> None:
        self._path = Path(f"{database.resolve()}.lock")
        self._held: sqlite3.Connection | None = None

    @asynccontextmanager
    async def take(self) -> AsyncIterator[bool]:
        """Lock the database until `release` and yield True, or raise `InUse` if another process has it."""
        if self._held is None:
            lock = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
            try:
                lock.execute("pragma journal_mode = off")
                lock.execute("begin exclusive")
            except sqlite3.Error as error:
                lock.close()
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise InUse(BUSY) from None
                raise
            self._held = lock
        yield True

    async def kept_during(self, work: Coroutine[Any, Any, None]) -> None:
        """Await the work. A file's lock cannot be lost meanwhile."""
        await work

    async def release(self) -> None:
        if self._held:
            self._held.close()
        self._held = None


class ShardClaim:
    """A claim held as an advisory lock, on a PostgreSQL connection kept for it."""

    def __init__(self, url: str, shard: Shard) -> None:
        self._shard = shard
        self._engine = create_async_engine(
            url, poolclass=NullPool, isolation_level="AUTOCOMMIT", connect_args={"server_settings": _KEEPALIVE}
        )
        self._held: AsyncConnection | None = None
        self._taken = asyncio.Event()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[bool]:
        """Take the claim, and yield whether this process is alone. Others that start wait until the block ends.

        Raise `InUse` if another process serves this shard, or has another shard count.
        """
        await self.release()
        self._held = db = await self._engine.connect()
        await db.execute(select(func.pg_advisory_lock(_KEY)))
        index, count = self._shard
        others = (await db.execute(_CLAIMS)).all()
        if any(theirs != count for _, theirs in others) and count > 1:
            raise InUse("A process with another sharding.count is using this database. Stop it first.")
        if others and (count == 1 or any(theirs == index for theirs, _ in others)):
            raise InUse(BUSY if count == 1 else f"Another process is already serving shard {index}.")
        await db.execute(select(func.pg_advisory_lock(_KEY + count, index)))
        yield not others
        await db.execute(select(func.pg_advisory_unlock(_KEY)))
        self._taken.set()

    async def kept_during(self, work: Coroutine[Any, Any, None]) -> None:
        """Await the work, retaking the claim if PostgreSQL drops it. Stop the work if another process takes it."""
        tasks = asyncio.create_task(work), asyncio.create_task(self._watch())
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        for task in done:
            task.result()

    async def _watch(self) -> NoReturn:
        await self._taken.wait()
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                if self._held and self._taken.is_set():
                    await self._held.execute(select(1))
                else:
                    async with self.take():
                        log.info("PostgreSQL is back, and other processes are locked out again")
            except InUse:
                raise InUse("Another process took this one's place while PostgreSQL was away.") from None
            except Exception:  # while the server starts, the driver raises errors of its own
                if self._taken.is_set():
                    log.warning("Lost the connection to PostgreSQL that keeps other processes out")
                self._taken.clear()

    async def release(self) -> None:
        db, self._held = self._held, None
        if db:
            # The server frees a closed connection's locks a moment later, which a quick restart could outrun.
            with suppress(SQLAlchemyError, OSError):
                await db.execute(select(func.pg_advisory_unlock_all()))
            await db.close()


def sqlite_file(url: str) -> Path | None:
    parsed = make_url(url)
    return Path(str(parsed.database)) if parsed.get_backend_name() == "sqlite" else None


def claim_on(url: str, shard: Shard = ALONE) -> FileClaim | ShardClaim:
    return FileClaim(file) if (file := sqlite_file(url)) else ShardClaim(url, shard)


@asynccontextmanager
async def exclusive(url: str) -> AsyncIterator[None]:
    """Claim the whole database, for work that no running bot may overlap."""
    claim = claim_on(url)
    try:
        async with claim.take():
            yield
    finally:
        await claim.release()
