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
from bot.storage import migrations, steps
from bot.storage.database import schema_transaction


@cache
def empty_database():
    """The bytes of one that is already migrated."""

    async def migrate(file):
        async with schema_transaction(url_of(file)) as db:
            await db.run_sync(migrations.upgrade)

    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, migrate(file := Path(folder) / "empty.db")).result()
        return file.read_bytes()


@contextmanager
def shortcuts():
    """Commands are registered in English alone, and a simulated day has four heartbeats.

    In return each state must read back as it was written, which a bot that has it at hand would not find out.
    """
    append = steps.append

    async def checked(db, step, state, interaction):
        codec = db.codecs.state(state.system)
        assert codec.loads(codec.dumps(state)) == state
        await append(db, step, state, interaction)

    with (
        patch.object(CommandTree, "set_translator", AsyncMock()),
        patch.object(timer, "HEARTBEAT", 6 * 3600),
        patch.object(steps, "append", checked),
    ):
        yield
