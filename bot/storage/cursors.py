"""Cursors that make one trip to aiosqlite's thread, in place of four: to open, to run, to fetch and to close."""

import sqlite3
from collections.abc import Iterable
from typing import Any, Self

import aiosqlite
from aiosqlite.context import Result

# Marks a statement on a row or two, found by key. The trip to the thread would take longer than it does.
BRIEF = "/* brief */"
MAX_INLINE_ROWS = 8  # rows


class _Prefetching(sqlite3.Cursor):
    rows: list[Any]

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        self.rows = super().execute(sql, parameters).fetchall()
        return self


class Cursor(aiosqlite.Cursor):
    def __init__(self, connection: aiosqlite.Connection, cursor: _Prefetching) -> None:
        super().__init__(connection, cursor)
        self.prefetching = cursor

    def _runs_inline(self, sql: str) -> bool:
        """Return whether to run the statement on the event loop. In a transaction, only the commit has to wait."""
        return self.connection.in_transaction and BRIEF in sql

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        if self._runs_inline(sql):
            self.prefetching.execute(sql, parameters or ())
        else:
            await super().execute(sql, parameters)
        return self

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> Self:
        rows: list[Any] = list(parameters)
        if len(rows) <= MAX_INLINE_ROWS and self._runs_inline(sql):
            self.prefetching.executemany(sql, rows)
        else:
            await super().executemany(sql, rows)
        return self

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        return self.prefetching.rows

    async def close(self) -> None:
        """Do nothing: every row has been fetched, so the cursor holds nothing."""


async def reduce_thread_trips(connection: aiosqlite.Connection) -> None:
    """Open cursors in place, which cannot block, and skip idle rollbacks. Not for connections that stream rows."""
    inner, roll_back = (await connection.cursor()).connection, connection.rollback

    async def cursor() -> aiosqlite.Cursor:
        return Cursor(connection, inner.cursor(_Prefetching))

    async def rollback() -> None:
        if inner.in_transaction:  # SQLAlchemy ends every read with one
            await roll_back()

    connection.cursor = lambda: Result(cursor())  # type: ignore[method-assign]
    connection.rollback = rollback  # type: ignore[method-assign]
