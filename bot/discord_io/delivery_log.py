"""What delivery has to record. It is written in batches, so that a command costs one commit."""

from collections.abc import Iterable

from bot.discord_io.background import BackgroundTasks, RetryingJob
from bot.storage import fights, outbox
from bot.storage.database import Database

BLOCKED, GONE = "blocked", "gone"  # a fight's `trouble`


class DeliveryLog:
    def __init__(self, database: Database, tasks: BackgroundTasks, delay: float) -> None:
        self._database, self._delay = database, delay
        self._delivered: list[int] = []
        self._troubles: dict[int, str] = {}
        self._job = RetryingJob(tasks, "record deliveries", self._write)

    def delivered(self, outgoing: Iterable[int]) -> None:
        self._delivered += outgoing
        self._job.request(self._delay)

    def trouble(self, channel: int, trouble: str) -> None:
        self._troubles[channel] = trouble
        self._job.request()

    async def _write(self) -> None:
        if not (self._delivered or self._troubles):
            return
        async with self._database.write() as db:
            delivered, troubles = list(self._delivered), dict(self._troubles)
            await outbox.remove(db, delivered)
            for channel, trouble in troubles.items():
                await fights.set_trouble(db, channel, trouble)
        # Forgotten only once committed, so that a failed batch is part of the next.
        del self._delivered[: len(delivered)]
        self._troubles = dict(self._troubles.items() - troubles.items())
