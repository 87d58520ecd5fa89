"""Removing the rows of a deleted campaign, or of one whose import did not finish."""

from bot.core.transactions import Transactions
from bot.storage import inactive_campaigns
from bot.storage.fights import Shards


class Sweeper:
    def __init__(self, transactions: Transactions) -> None:
        self._database = transactions.database
        self.due: list[tuple[int, int]] = []  # (campaign, server)

    async def find_leftovers(self, shards: Shards) -> None:
        """Queue every inactive campaign for removal. Call it only at start-up: later, one may be an import."""
        async with self._database.read() as db:
            self.due += await inactive_campaigns.find_all(db, shards)

    async def sweep(self) -> None:
        while self.due:
            await inactive_campaigns.delete_rows(self._database, *self.due[0])
            del self.due[0]
