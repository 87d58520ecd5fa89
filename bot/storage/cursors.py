"""aiosqlite goes to its thread to open a cursor, to run it, to fetch and to close. One trip does for all four."""

import sqlite3
from collections.abc import Iterable
from typing import Any, Self

import aiosqlite
from aiosqlite.context import Result


class _Prefetching(sqlite3.Cursor):
    rows: list[Any]

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        self.rows = super().execute(sql, parameters).fetchall()
        return self


class Cursor(aiosqlite.Cursor):
    def __init__(self, connection: aiosqlite.Connection, cursor: _Prefetching) -> None:
        super().__init__(connection, cursor)
        self.prefetching = cursor

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        return self.prefetching.rows

    async def close(self) -> None:
        """Every row has been fetched, so the cursor holds nothing, and goes with its last reference."""


async def spare_trips(connection: aiosqlite.Connection) -> None:
    """Opening a cursor cannot block; statements still run on the thread. Not for connections that stream rows."""
    async with connection.cursor() as first:
        inner = first.connection

    async def cursor() -> aiosqlite.Cursor:
        return Cursor(connection, inner.cursor(_Prefetching))

    connection.cursor = lambda: Result(cursor())  # type: ignore[method-assign]
