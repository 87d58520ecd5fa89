"""aiosqlite goes to its thread to open each cursor, and again to close it. That is half of a command's trips."""

import sqlite3

import aiosqlite
from aiosqlite.context import Result


class _Cursor(aiosqlite.Cursor):
    async def close(self) -> None:
        """SQLAlchemy has fetched every row by now, so the cursor holds nothing, and goes with its last reference."""


def spare_trips(connection: aiosqlite.Connection) -> None:
    """Opening a cursor cannot block; statements still run on the thread. Not for connections that stream rows."""
    inner: sqlite3.Connection = connection._conn

    async def cursor() -> aiosqlite.Cursor:
        return _Cursor(connection, inner.cursor())

    connection.cursor = lambda: Result(cursor())  # type: ignore[method-assign]
