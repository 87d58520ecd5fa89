"""Forgetting a person on a server. The request is stored first, so that it is carried out even after a kill."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from weakref import WeakValueDictionary

from bot.core.transactions import Transactions
from bot.core.work import Caller, UnitOfWork
from bot.features.privacy import messages
from bot.features.privacy.erasure import erase
from bot.play.summaries import JobProgress
from bot.storage import campaigns as campaign_rows
from bot.storage import drafts, erasure_jobs, people, read_marks, sheets
from bot.storage.erasure_jobs import ErasureJob
from bot.storage.errors import UnreadableGameError
from bot.storage.fights import Shards
from bot.text.post import Post


async def ask(work: UnitOfWork) -> Post:
    every, user = await campaign_rows.of_guild(work.db, work.caller.guild), work.caller.user
    own = [s.name for campaign in every for s in await sheets.listing(work.db, campaign.id) if s.owner == user]
    return messages.question(work.t, own, [campaign.name for campaign in every if campaign.options.gms == (user,)])


async def _each(jobs: Iterable[Callable[[], Awaitable[None]]]) -> None:
    """Run them all, even past a campaign whose game cannot be read. That is raised last, so its request stays."""
    damage = None
    for job in jobs:
        try:
            await job()
        except UnreadableGameError as error:
            damage = error
    if damage:
        raise damage


class Forgetter:
    """Forgets people without taking a step, since a step would be signed and could be undone."""

    def __init__(self, transactions: Transactions, shards: Shards, announce: Callable[[UnitOfWork], None]) -> None:
        self._transactions, self._shards, self._announce = transactions, shards, announce
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def request(self, caller: Caller) -> None:
        async with self._transactions.snapshot(caller) as work:
            names = [caller.name, *await people.names(work.db, caller.guild, caller.user)]
        async with self._transactions.write(caller) as work:
            await erasure_jobs.add(work.db, ErasureJob(caller.guild, caller.user, caller.channel, names))

    async def pending(self) -> list[ErasureJob]:
        async with self._transactions.database.read() as db:
            return await erasure_jobs.pending(db, self._shards)

    async def finish_all(self) -> None:
        guilds = {job.guild for job in await self.pending()}
        await _each(partial(self.finish, guild, JobProgress()) for guild in guilds)

    async def finish(self, guild: int, progress: JobProgress) -> None:
        """Carry out each request made on that server."""
        lock = self._locks.setdefault(guild, asyncio.Lock())
        async with lock:
            await _each(partial(self._run, job, progress) for job in await self.pending() if job.guild == guild)

    async def _run(self, job: ErasureJob, progress: JobProgress) -> None:
        guild, user, transactions = job.guild, job.user, self._transactions
        async with transactions.database.read() as db:
            every = await campaign_rows.names(db, guild)
        await _each(partial(erase, transactions, job, campaign_id, progress, self._announce) for campaign_id in every)
        async with transactions.database.write(guild) as db:
            await campaign_rows.set_reminders(db, guild, user, wanted=True)
            await drafts.remove(db, guild, user)
            await read_marks.forget(db, guild, user)
            await people.drop_unsent(db, guild, user, ())
            await erasure_jobs.remove(db, job)
