"""Changes to earlier messages. One that fails waits apart, so that the channel's later messages need not."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import partial

from bot.discord_io.background import PAUSES, BackgroundTasks, RetryingJob
from bot.discord_io.delivery_log import DeliveryLog
from bot.discord_io.failures import UNREACHABLE, brief
from bot.storage.outbox import OutboxItem

Edit = Callable[[], Awaitable[None]]  # it raises if it is worth another try
AFTER_A_COMMAND = 60  # seconds. A try at once would take the webhook from that command's own post
log = logging.getLogger(__name__)


@dataclass
class _Backlog:
    job: RetryingJob
    edits: deque[tuple[int, Edit]]  # each with its row of the outbox


class LateEdits:
    def __init__(self, tasks: BackgroundTasks, deliveries: DeliveryLog) -> None:
        self._background, self._deliveries = tasks, deliveries
        self._waiting: dict[int, dict[Hashable, _Backlog]] = {}  # by channel, then by subject

    async def make(self, item: OutboxItem, subject: Hashable, edit: Edit) -> bool:
        """False if it is left for later. The edits of one subject keep their order."""
        if backlog := self._waiting.get(item.channel, {}).get(subject):
            backlog.edits.append((item.id, edit))
            backlog.job.request()
            await backlog.job.join()
            return not backlog.edits
        try:
            await edit()
        except UNREACHABLE as error:
            log.warning("Could not yet change a message in channel %s: %s", item.channel, brief(error))
            name = f"change a message in channel {item.channel}"
            edits = deque([(item.id, edit)])
            job = RetryingJob(self._background, name, partial(self._catch_up, item.channel, subject, edits))
            self._waiting.setdefault(item.channel, {})[subject] = _Backlog(job, edits)
            job.request(max(PAUSES[0], getattr(error, "retry_after", 0)))
            return False
        return True

    def holds(self, item: OutboxItem) -> bool:
        backlogs = self._waiting.get(item.channel, {}).values()
        return any(item.id == row for backlog in backlogs for row, _ in backlog.edits)

    def revive(self, channel: int) -> None:
        """Those that have run out of tries get new ones."""
        for backlog in self._waiting.get(channel, {}).values():
            backlog.job.request(AFTER_A_COMMAND)

    async def _catch_up(self, channel: int, subject: Hashable, edits: deque[tuple[int, Edit]]) -> None:
        if not edits:  # it was asked again during the try that finished them
            return
        while edits:
            row, edit = edits[0]
            await edit()
            edits.popleft()
            self._deliveries.delivered([row])
        del self._waiting[channel][subject]
        if not self._waiting[channel]:
            del self._waiting[channel]
