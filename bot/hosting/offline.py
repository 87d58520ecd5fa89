"""The database as a command of the host's opens it, outside the bot."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.core.registry import Registry
from bot.core.transactions import Transactions
from bot.hosting import transfer
from bot.storage import counters, migrations
from bot.storage.database import Database, snapshot
from bot.storage.errors import StorageError
from bot.text.refusals import explain
from rules.dice import RandomDice
from rules.refusal import Refusal


@asynccontextmanager
async def opened(url: str, games: Registry, *, alone: bool = False) -> AsyncIterator[Transactions]:
    """Yield its transactions. With `alone`, refuse while the bot runs."""
    transfer.require_file(url)
    async with snapshot(url) as db:
        if await db.run_sync(migrations.revision) != migrations.known()[-1]:
            raise StorageError("The database is not at this version yet. Start the bot once, then try again.")
    await counters.skip_if_behind(url)
    database = Database(url, codecs=games.codecs)
    try:
        if alone:
            await database.migrate()  # which only claims it, since it is up to date
        yield Transactions(database, games, RandomDice(), lambda: int(time.time()))
    except Refusal as refusal:
        raise StorageError(explain(games.languages["en"], refusal)) from None
    finally:
        await database.close()
