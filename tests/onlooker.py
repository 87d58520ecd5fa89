"""A plain connection to the bot's database, of either kind, that can be used in the middle of a running loop."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import make_url

from bot.storage.claims import sqlite_file


class Onlooker:
    def __init__(self, url):
        self._thread = None
        if file := sqlite_file(url):
            self._db = sqlite3.connect(file, timeout=30)
            self._db.row_factory = sqlite3.Row
            return
        import asyncpg

        self._thread, self._runner = ThreadPoolExecutor(1), asyncio.Runner()
        address = make_url(url).set(drivername="postgresql").render_as_string(hide_password=False)
        self._db = self._await(asyncpg.connect(address))

    def _await(self, work):
        return self._thread.submit(self._runner.run, work).result()

    def rows(self, query):
        return self._await(self._db.fetch(query)) if self._thread else self._db.execute(query).fetchall()

    def close(self):
        if not self._thread:
            self._db.close()
            return
        self._await(self._db.close())
        self._thread.submit(self._runner.close).result()
        self._thread.shutdown()
