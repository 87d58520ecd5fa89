"""Background work. No task sleeps: between two tries there is only a timer on the event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from bot.discord_io.failures import UNREACHABLE, brief, database_trouble

PAUSES = (1, 2, 5, 15, 60, 300, 900, 3600, 10800)  # between tries; after the last, a job waits to be asked again
log = logging.getLogger(__name__)


class BackgroundTasks:
    """The tasks and pending jobs that a shutdown starts at once and waits for."""

    def __init__(self) -> None:
        self.finishing = False
        self.waiting: set[RetryingJob] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A background task failed", exc_info=task.exception())

    async def finish(self, seconds: float) -> None:
        """Run the waiting jobs now, give all tasks this long to end, and cancel the rest."""
        self.finishing = True
        for job in list(self.waiting):
            job.request()
        deadline = asyncio.get_running_loop().time() + seconds
        while self._tasks and (left := deadline - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
        for task in self._tasks:
            task.cancel()


class RetryingJob:
    """Work that is asked for many times, done by one task at a time, and tried again when it raises."""

    def __init__(self, tasks: BackgroundTasks, name: str, work: Callable[[], Awaitable[None]]) -> None:
        self._background, self._name, self._work = tasks, name, work
        self._task: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._next_delay: float | None = None
        self._failures = 0

    def request(self, within: float = 0) -> None:
        """Have the job run within so many seconds, or again after its current run."""
        self._failures = 0
        if self._task:
            self._next_delay = within
        else:
            self._schedule(within)

    @property
    def idle(self) -> bool:
        """Whether the job is neither running nor scheduled."""
        return self._task is None and self._alarm is None

    async def join(self, seconds: float | None = None) -> None:
        """Wait for the try under way, but not for later ones."""
        if self._task:
            await asyncio.wait([self._task], timeout=seconds)

    def _schedule(self, delay: float) -> None:
        loop = asyncio.get_running_loop()
        if delay <= 0 or self._background.finishing:
            self._begin()
        elif self._alarm is None or self._alarm.when() > loop.time() + delay:
            self._cancel_alarm()
            self._alarm = loop.call_later(delay, self._begin)
            self._background.waiting.add(self)

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        self._background.waiting.discard(self)

    def _begin(self) -> None:
        self._cancel_alarm()
        self._task = self._background.start(self._run())

    async def _run(self) -> None:
        self._next_delay = None
        try:
            await self._work()
        except Exception as error:
            if (trouble := database_trouble(error)) or isinstance(error, UNREACHABLE):
                log.warning("Could not %s: %s", self._name, trouble.code if trouble else brief(error))
            else:
                log.exception("Could not %s", self._name)
            self._back_off(getattr(error, "retry_after", 0))
        finally:
            self._task = None
        if self._next_delay is not None:
            self._schedule(self._next_delay)

    def _back_off(self, at_least: float) -> None:
        if self._next_delay is None and self._failures < len(PAUSES) and not self._background.finishing:
            self._next_delay = max(PAUSES[self._failures], at_least)
            self._failures += 1
