from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.core.registry import Registry
from bot.core.work import Caller, ReadOnlyWork, UnitOfWork
from bot.storage import outbox
from bot.storage.database import Database
from rules.dice import Dice


class Transactions:
    """Opens the transactions. Nothing that a `UnitOfWork` says leaves before its commit."""

    def __init__(self, database: Database, games: Registry, dice: Dice, clock: Callable[[], int]) -> None:
        self.database = database
        self.games = games
        self.dice = dice
        self.clock = clock
        self.held: set[int] = set()  # campaigns that take no step, because long work is rewriting them

    @asynccontextmanager
    async def write(self, caller: Caller, *, sharing: bool = False) -> AsyncIterator[UnitOfWork]:
        async with self.database.write(caller.guild, sharing=sharing) as db:
            work = UnitOfWork(db, self.games, caller, self.clock(), self.dice, self.held)
            yield work
            if work.outgoing:
                await outbox.add(db, work.outgoing)

    @asynccontextmanager
    async def read(self, caller: Caller) -> AsyncIterator[ReadOnlyWork]:
        async with self.database.read() as db:
            yield ReadOnlyWork(UnitOfWork(db, self.games, caller, self.clock(), self.dice))

    @asynccontextmanager
    async def snapshot(self, caller: Caller) -> AsyncIterator[ReadOnlyWork]:
        """As of one moment, whatever is played meanwhile."""
        async with self.database.snapshot() as db:
            yield ReadOnlyWork(UnitOfWork(db, self.games, caller, self.clock(), self.dice, self.held))
