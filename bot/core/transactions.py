"""The transactions in which commands, clicks and timers run."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from bot.core.computing import YieldingDice
from bot.core.registry import Registry
from bot.core.work import Caller, ReadersUnknownError, ReadOnlyWork, UnitOfWork
from bot.storage import outbox
from bot.storage.attempts import ResultNotReady, until_computed
from bot.storage.database import Database
from rules.dice import Dice

T = TypeVar("T")


class Transactions:
    """Opens a `UnitOfWork` for reading or writing. Nothing that it says is sent before its commit."""

    def __init__(self, database: Database, games: Registry, dice: Dice, clock: Callable[[], int]) -> None:
        self.database = database
        self.games = games
        self.dice = YieldingDice(dice)
        self.clock = clock
        self._computing: dict[int, asyncio.Future[None]] = {}  # by channel, the command that others there wait for

    async def run_write(
        self, caller: Caller, handler: Callable[[UnitOfWork], Awaitable[T]], *, sharing: bool = False
    ) -> tuple[UnitOfWork, T]:
        """Run the handler in a write transaction. If it waits for something `computed`, roll back and run it again.

        Later commands from its channel wait for it, and so keep their order. Other channels play on.
        """
        finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        now = 0

        async def attempt() -> tuple[UnitOfWork, T]:
            nonlocal now
            async with self.write(caller, sharing=sharing) as work:
                if (earlier := self._computing.get(caller.channel, finished)) is not finished:
                    raise ResultNotReady(earlier)
                now = work.now = now or work.now  # or each attempt would ask for something else
                try:
                    return work, await handler(work)
                except ResultNotReady:
                    self._computing[caller.channel] = finished
                    raise

        try:
            while True:
                try:
                    return await until_computed(attempt)
                except ReadersUnknownError as unknown:
                    assert caller.channels
                    for user in unknown.users:
                        caller.readers[user] = await caller.channels.to_all(caller.channel, [user])
        finally:
            if self._computing.get(caller.channel) is finished:
                del self._computing[caller.channel]
            finished.set_result(None)

    async def run_read(self, caller: Caller, handler: Callable[[ReadOnlyWork], Awaitable[T]]) -> tuple[ReadOnlyWork, T]:
        """Run a handler that only reads. It holds no connection while it has something costly `computed`."""

        async def attempt() -> tuple[ReadOnlyWork, T]:
            async with self.read(caller) as work:
                return work, await handler(work)

        return await until_computed(attempt)

    @asynccontextmanager
    async def write(self, caller: Caller, *, sharing: bool = False) -> AsyncIterator[UnitOfWork]:
        """Open a write transaction, which also stores the posts queued in it. It does not send them."""
        async with self.database.write(caller.guild, sharing=sharing) as db:
            work = UnitOfWork(db, self.games, caller, self.clock(), self.dice)
            yield work
            if work.outgoing:
                await outbox.add(db, work.outgoing)

    @asynccontextmanager
    async def read(self, caller: Caller) -> AsyncIterator[ReadOnlyWork]:
        async with self.database.read() as db:
            yield ReadOnlyWork(UnitOfWork(db, self.games, caller, self.clock(), self.dice))

    @asynccontextmanager
    async def snapshot(self, caller: Caller) -> AsyncIterator[ReadOnlyWork]:
        """Open a read of the database as it is now, whatever is played meanwhile."""
        async with self.database.snapshot() as db:
            yield ReadOnlyWork(UnitOfWork(db, self.games, caller, self.clock(), self.dice))
