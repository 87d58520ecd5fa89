"""The check that this Python's SQLite is recent enough."""

import sqlite3

from bot.storage.claims import sqlite_file
from bot.storage.errors import StorageError

OLDEST = (3, 35)  # the first with RETURNING


def require_recent_sqlite(url: str) -> None:
    """Refuse an old SQLite, which would open the database and fail only at the first new campaign."""
    if sqlite_file(url) and sqlite3.sqlite_version_info < OLDEST:
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Roundkeeper needs {OLDEST[0]}.{OLDEST[1]} or later."
            " Use a Python that brings its own, as from `uv python install`, or set database.url to PostgreSQL."
        )
