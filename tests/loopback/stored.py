"""A look into the bot's SQLite file, from outside its process."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any


def stored(folder: Path, query: str, *values: object) -> list[Any]:
    """The first column of each row."""
    with closing(sqlite3.connect(f"file:{folder / 'bot.db'}?mode=ro", uri=True, timeout=30)) as db:
        return [row[0] for row in db.execute(query, values)]
