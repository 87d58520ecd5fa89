"""What a test of play need not do again for each bot. The tests of real processes take none of these."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import AsyncMock, patch

from discord.app_commands import CommandTree

from bot.discord_io import timer
from bot.hosting.backups import url_of
from bot.storage import cursors, migrations, steps
from bot.storage.database import schema_transaction


@cache
def migrated_database(old=None):
    """The bytes of that file, or of an empty database, once migrated."""

    async def migrate(file):
        async with schema_transaction(url_of(file)) as db:
            await db.run_sync(migrations.upgrade)

    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        (file := Path(folder) / "copy.db").write_bytes(old.read_bytes() if old else b"")
        thread.submit(asyncio.run, migrate(file)).result()
        return file.read_bytes()


@contextmanager
def shortcuts():
    """Commands are registered in English alone, a simulated day has four heartbeats, and a query takes no thread.

    In return each state must read back as it was written, which a bot that has it at hand would not find out.
    """
    append, execute = steps.append, cursors.Cursor.execute

    async def on_the_loop(cursor, sql, parameters=()):
        if not sql.startswith("SELECT"):  # only a write can have to wait
            return await execute(cursor, sql, parameters)
        await asyncio.sleep(0)
        cursor.prefetching.execute(sql, parameters or ())
        return cursor

    async def checked(db, step, state, *rest):
        codec = db.codecs.state(state.system)
        assert codec.loads(codec.dumps(state)) == state
        await append(db, step, state, *rest)

    with (
        patch.object(CommandTree, "set_translator", AsyncMock()),
        patch.object(timer, "HEARTBEAT", 6 * 3600),
        patch.object(steps, "append", checked),
        patch.object(cursors.Cursor, "execute", on_the_loop),
    ):
        yield
