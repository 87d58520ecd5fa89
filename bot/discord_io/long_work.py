"""Limits how much long work (imports, exports, erasures) runs at once, and shows its progress."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.discord_io.background import BackgroundTasks
from bot.discord_io.refusals import AlreadyWorking, TooMuchWork
from bot.discord_io.responder import Responder
from bot.play.summaries import JobProgress
from bot.storage.fights import Shards
from bot.text.markup import small
from bot.text.post import Post, lines

AT_ONCE = 4
QUEUE_SECONDS = 300  # an interaction can be answered for 15 minutes
REPORT_SECONDS = 3


class LongWork:
    def __init__(self, tasks: BackgroundTasks, shards: Shards) -> None:
        self.tasks, self.shards = tasks, shards  # for finishing what an earlier run left
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._users: set[int] = set()

    @asynccontextmanager
    async def running(self, responder: Responder) -> AsyncIterator[JobProgress]:
        """Hold a slot, and yield the progress to update. A person gets one; past `AT_ONCE`, the others wait."""
        if (user := responder.caller.user) in self._users:
            raise AlreadyWorking()
        self._users.add(user)
        reporter = _ProgressReporter(responder)
        try:
            await self._acquire_slot()
            try:
                yield reporter.progress
            finally:
                self._slots.release()
        finally:
            self._users.discard(user)
            await reporter.stop()

    async def _acquire_slot(self) -> None:
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._slots.acquire()
        except TimeoutError:
            raise TooMuchWork() from None


class _ProgressReporter:
    def __init__(self, responder: Responder) -> None:
        self.progress, self._responder, self._shown = JobProgress(), responder, 0
        self._sending: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(REPORT_SECONDS, self._report)

    def _report(self) -> None:
        self._alarm = asyncio.get_running_loop().call_later(REPORT_SECONDS, self._report)
        self._shown = max(self._shown, self.progress.percent)  # the total can grow
        if self._sending is None or self._sending.done():
            t = self._responder.t
            # A process that is killed cannot come back to say so.
            stalled = (
                t("If this stops moving, the bot has restarted, and finishes it unasked.")
                if self._responder.committed
                else t("If this stops moving, the bot has restarted: ask again.")
            )
            text = lines("⏳ " + t("Working on it: {percent}%", percent=self._shown), small(stalled))
            self._sending = asyncio.create_task(self._responder.progress(Post(text)))

    async def stop(self) -> None:
        """Stop reporting, and wait for any report on its way, which must arrive before the result that replaces it."""
        self._alarm.cancel()
        if self._sending:
            await self._sending
