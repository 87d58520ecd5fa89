"""aiosqlite goes to its thread to open a cursor, to run it, to fetch and to close. One trip does for all four."""

import sqlite3
from collections.abc import Iterable
from typing import Any, Self

import aiosqlite
from aiosqlite.context import Result

# Marks a statement on a row or two, found by key. The trip to the thread would take longer than it does.
BRIEF = "/* brief */"
FEW = 8  # rows


class _Prefetching(sqlite3.Cursor):
    rows: list[Any]

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        self.rows = super().execute(sql, parameters).fetchall()
        return self


class Cursor(aiosqlite.Cursor):
    def __init__(self, connection: aiosqlite.Connection, cursor: _Prefetching) -> None:
        super().__init__(connection, cursor)
        self.prefetching = cursor

    def _brief(self, sql: str) -> bool:
        """A transaction that has begun waits for no lock, and only its commit waits for a sync."""
        return self.connection.in_transaction and BRIEF in sql

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        if self._brief(sql):
            self.prefetching.execute(sql, parameters or ())
        else:
            await super().execute(sql, parameters)
        return self

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> Self:
        rows: list[Any] = list(parameters)
        if len(rows) <= FEW and self._brief(sql):
            self.prefetching.executemany(sql, rows)
        else:
            await super().executemany(sql, rows)
        return self

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        return self.prefetching.rows

    async def close(self) -> None:
        """Every row has been fetched, so the cursor holds nothing, and goes with its last reference."""


async def spare_trips(connection: aiosqlite.Connection) -> None:
    """Open cursors in place, which cannot block, and skip idle rollbacks. Not for connections that stream rows."""
    inner, roll_back = (await connection.cursor()).connection, connection.rollback

    async def cursor() -> aiosqlite.Cursor:
        return Cursor(connection, inner.cursor(_Prefetching))

    async def rollback() -> None:
        if inner.in_transaction:  # SQLAlchemy ends every read with one
            await roll_back()

    connection.cursor = lambda: Result(cursor())  # type: ignore[method-assign]
    connection.rollback = rollback  # type: ignore[method-assign]
