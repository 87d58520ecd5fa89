"""The database's connections: for writing, reading, snapshots and migrations."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import NullPool, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import migrations
from bot.storage.claims import ALONE, Shard, claim_on, sqlite_file
from bot.storage.codec import Codecs, Connection
from bot.storage.cursors import reduce_thread_trips
from bot.storage.errors import InUse, StorageError
from bot.storage.writer import BUSY_SECONDS, Writer

SPARE_READERS = 16  # opened when the others are busy, so that a form never waits for long work to free one
OLDEST_SQLITE = (3, 35)  # the first with RETURNING
PRAGMAS = (
    "pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on; pragma secure_delete = fast;"
    " pragma cache_size = -512"  # KiB for each connection; the system caches the file for all of them
)


class Database:
    def __init__(self, url: str, shard: Shard = ALONE, codecs: Codecs | None = None) -> None:
        self.url, self._codecs = url, codecs or Codecs()
        self.sqlite = sqlite_file(url) is not None
        self.claim = claim_on(url, shard)
        self._writers: WeakValueDictionary[int, Writer] = WeakValueDictionary()
        if self.sqlite:
            # Readers have connections of their own, so that a slow commit never holds up autocomplete.
            self._writer = _sqlite_engine(url, connections=1)
            self._reader = _sqlite_engine(url, connections=2, spare=SPARE_READERS)
            self._long_reader = _sqlite_engine(url, connections=1, spare=SPARE_READERS)
        else:
            # Writers have a pool of their own, so that no lock is held while a reader is waited for.
            self._writer = create_async_engine(url, pool_pre_ping=True, hide_parameters=True)
            self._reader = self._long_reader = create_async_engine(url, pool_pre_ping=True, hide_parameters=True)

    def write(self, guild: int = 0, *, sharing: bool = False) -> AbstractAsyncContextManager[Connection]:
        """Open a write transaction. SQLite has one at a time, and PostgreSQL one for each Discord server.

        That is enough, since one process serves any one server. With `sharing`, it may share a commit with others and
        so delay them: use it for brief work only.
        """
        key, connect = 0 if self.sqlite else guild, partial(Connection, self._writer, self._codecs)
        writer = self._writers.get(key) or self._writers.setdefault(key, Writer(connect))
        return writer.transaction(sharing=sharing)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        connection = Connection(self._reader, self._codecs)
        async with connection:
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        """Open a reader that sees the database as of one moment. It blocks no writer, and no other reader."""
        db = Connection(self._long_reader, self._codecs)
        async with db:
            await _begin_snapshot(db, self.url)
            yield db

    async def migrate(self, back_up: Callable[[], Awaitable[object]] | None = None) -> None:
        """Claim the database until `close`, and bring its schema up to date, wholly or not at all."""
        try:
            async with self.claim.take() as alone:
                _create_privately(self.url)
                async with snapshot(self.url) as db:
                    found = await db.run_sync(migrations.revision)
                if found == migrations.known()[-1]:
                    return
                if not alone:
                    raise InUse("The database needs a migration, but older processes are using it. Stop them first.")
                if found and back_up:
                    await back_up()
                async with schema_transaction(self.url) as db:
                    await db.run_sync(migrations.upgrade)
        except BaseException:
            await self.claim.release()
            raise

    async def close(self) -> None:
        await self._writer.dispose()
        await self._reader.dispose()
        await self._long_reader.dispose()
        await self.claim.release()


def takes_two_writers(url: str) -> bool:
    """Return whether a second process may write. Before 3.51.3, SQLite can then corrupt its WAL, at a checkpoint."""
    return not sqlite_file(url) or sqlite3.sqlite_version_info >= (3, 51, 3)


def require_recent_sqlite(url: str) -> None:
    """Refuse an old SQLite, which would open the database and fail only at the first new campaign."""
    if sqlite_file(url) and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        major, minor = OLDEST_SQLITE
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Roundkeeper needs {major}.{minor} or later."
            " Use a Python that brings its own, as from `uv python install`, or set database.url to PostgreSQL."
        )


def _sqlite_engine(url: str, connections: int, spare: int = 0) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=spare,
        pool_reset_on_return=None,  # closing has ended any transaction, and a rollback is a trip to a thread
        hide_parameters=True,
        # `cursors` runs brief statements on the event loop's thread.
        connect_args={"timeout": BUSY_SECONDS, "check_same_thread": False},
    )

    @event.listens_for(engine.sync_engine, "connect", insert=True)
    def configure(connection: Any, _: object) -> None:
        connection.run_async(lambda driver: driver.executescript(PRAGMAS))
        connection.run_async(reduce_thread_trips)

    return engine


def _create_privately(url: str) -> None:
    """Create a missing SQLite file for its owner alone. SQLite would let every user read the GMs' secrets."""
    if (file := sqlite_file(url)) and not file.exists():
        file.touch(mode=0o600)


@asynccontextmanager
async def own_connection(url: str) -> AsyncIterator[AsyncConnection]:
    """Open a connection outside any pool. Opening it changes nothing in the database."""
    options = {"timeout": BUSY_SECONDS}
    async with create_async_engine(url, poolclass=NullPool, hide_parameters=True, connect_args=options).connect() as db:
        yield db


async def _begin_snapshot(db: AsyncConnection, url: str) -> None:
    await db.exec_driver_sql(
        "begin" if sqlite_file(url) else "set transaction isolation level repeatable read read only"
    )


@asynccontextmanager
async def snapshot(url: str) -> AsyncIterator[AsyncConnection]:
    """Open a connection that sees the database as of one moment, whatever is written meanwhile."""
    async with own_connection(url) as db:
        await _begin_snapshot(db, url)
        yield db


@asynccontextmanager
async def schema_transaction(url: str) -> AsyncIterator[AsyncConnection]:
    """Open a transaction that may change tables.

    SQLite alters a table by dropping it, so its foreign keys stay off, or every cascade would fire. They are
    checked at the end instead.
    """
    _create_privately(url)
    file = sqlite_file(url)
    async with own_connection(url) as db, db.begin():
        if file:
            # For a new file only. A step takes about 1.5 KB, which would leave a quarter of each 4 KB page empty.
            await db.exec_driver_sql("pragma page_size = 8192")
            await db.exec_driver_sql("pragma foreign_keys = off")
            await db.exec_driver_sql("begin immediate")  # the driver begins none for a change of schema
        yield db
        if file and (broken := (await db.exec_driver_sql("pragma foreign_key_check")).first()):
            raise StorageError(f"Rows of {broken.table} would refer to missing {broken.parent}. Nothing was changed.")
