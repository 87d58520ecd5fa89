"""Edits earlier messages apart from a channel's queue, so that no new message waits for an edit."""

from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.discord_io.background import BackgroundTasks, RetryingJob
from bot.discord_io.delivery_log import DeliveryLog
from bot.storage.outbox import OutboxItem

Edit = Callable[[], Awaitable[None]]  # it raises if it is worth another try
RETRY_DELAY = 60  # seconds. A try at once would take the webhook from that command's own post
WAIT_SECONDS = 5  # seconds, after which an edit's author is told that it is late


@dataclass
class _Backlog:
    job: RetryingJob
    edits: deque[tuple[int, Edit]]  # each with its row of the outbox


class LateEdits:
    def __init__(self, tasks: BackgroundTasks, deliveries: DeliveryLog) -> None:
        self._background, self._deliveries = tasks, deliveries
        self._waiting: dict[int, dict[Hashable, _Backlog]] = {}  # by channel, then by subject

    def start(self, item: OutboxItem, subject: Hashable, edit: Edit) -> None:
        """Make the edit in the background. The edits of one subject keep their order."""
        backlogs = self._waiting.setdefault(item.channel, {})
        if subject not in backlogs:
            name, edits = f"change a message in channel {item.channel}", deque[tuple[int, Edit]]()
            job = RetryingJob(self._background, name, partial(self._make_edits, item.channel, subject, edits))
            backlogs[subject] = _Backlog(job, edits)
        backlogs[subject].edits.append((item.id, edit))
        backlogs[subject].job.request()

    async def made_in_time(self, items: Sequence[OutboxItem]) -> bool:
        """Wait a while for the tries under way at these edits, and return whether all are made."""
        for item in items:
            backlogs = list(self._waiting.get(item.channel, {}).values())
            for backlog in (each for each in backlogs if any(item.id == row for row, _ in each.edits)):
                await backlog.job.join(WAIT_SECONDS)
        return not any(map(self.is_pending, items))

    def is_pending(self, item: OutboxItem) -> bool:
        backlogs = self._waiting.get(item.channel, {}).values()
        return any(item.id == row for backlog in backlogs for row, _ in backlog.edits)

    def retry_idle(self, channel: int) -> None:
        """Give new tries to the edits that have run out of them."""
        for backlog in self._waiting.get(channel, {}).values():
            if backlog.job.idle:
                backlog.job.request(RETRY_DELAY)

    async def _make_edits(self, channel: int, subject: Hashable, edits: deque[tuple[int, Edit]]) -> None:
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
