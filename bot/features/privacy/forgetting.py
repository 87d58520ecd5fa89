"""Forgetting a person on a server. The promise is stored first, so that it is kept through a kill."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.core.transactions import Transactions
from bot.core.work import Caller, UnitOfWork
from bot.features.privacy import messages
from bot.features.privacy.erasure import Erasure
from bot.play.history import Headway
from bot.storage import campaigns as campaign_rows
from bot.storage import forgettings, people, read_marks, sheets
from bot.storage.fights import Shards
from bot.storage.forgettings import Promise
from bot.text.post import Post


async def ask(work: UnitOfWork) -> Post:
    every, user = await campaign_rows.of_guild(work.db, work.caller.guild), work.caller.user
    own = [s.name for campaign in every for s in await sheets.listing(work.db, campaign.id) if s.owner == user]
    return messages.question(work.t, own, [campaign.name for campaign in every if campaign.options.gms == (user,)])


class Forgetter:
    """It takes no step, since a step would be signed and could be undone."""

    def __init__(self, transactions: Transactions, shards: Shards, announce: Callable[[UnitOfWork], None]) -> None:
        self._transactions, self._shards, self._announce = transactions, shards, announce
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def promise(self, caller: Caller) -> None:
        async with self._transactions.snapshot(caller) as work:
            names = [caller.name, *await people.names(work.db, caller.guild, caller.user)]
        async with self._transactions.write(caller) as work:
            await forgettings.make(work.db, Promise(caller.guild, caller.user, caller.channel, names))

    async def pending(self) -> list[Promise]:
        """A campaign that was left half rewritten is held until it is finished, which comes first."""
        async with self._transactions.database.read() as db:
            return sorted(await forgettings.pending(db, self._shards), key=lambda promise: promise.campaign is None)

    async def hold_unfinished(self) -> bool:
        """At the start. Returns whether any promise is still to be kept."""
        pending = await self.pending()
        self._transactions.held.update(promise.campaign for promise in pending if promise.campaign)
        return bool(pending)

    async def keep_all(self) -> None:
        for guild in {promise.guild for promise in await self.pending()}:
            await self.keep(guild, Headway())

    async def keep(self, guild: int, headway: Headway) -> None:
        """Each promise made on that server."""
        lock = self._locks.setdefault(guild, asyncio.Lock())
        async with lock:
            for promise in await self.pending():
                if promise.guild == guild:
                    await self._keep(promise, headway)

    async def _keep(self, promise: Promise, headway: Headway) -> None:
        guild, user, transactions = promise.guild, promise.user, self._transactions
        async with transactions.database.read() as db:
            others = [each.id for each in await campaign_rows.of_guild(db, guild) if each.id != promise.campaign]
        for campaign_id in filter(None, (promise.campaign, *others)):
            await Erasure(transactions, promise, campaign_id, headway).run(self._announce)
        async with transactions.database.write(guild) as db:
            await campaign_rows.set_reminders(db, guild, user, wanted=True)
            await read_marks.forget(db, guild, user)
            await people.drop_unsent(db, guild, user, ())
            await forgettings.kept(db, promise)
