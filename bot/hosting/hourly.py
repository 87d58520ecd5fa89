"""The installation's chores. Each goes by what is stored, so restarts neither skip a day nor add to one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from bot.discord_io.background import BackgroundTasks

Chore = Callable[[], Awaitable[None]]
FIRST_CHECK, NEXT_CHECK = 60, 3600  # seconds; not at once, so that starting takes no longer with a large database
log = logging.getLogger(__name__)


class Hourly:
    def __init__(self, chores: Sequence[Chore], tasks: BackgroundTasks) -> None:
        self._chores, self._tasks = chores, tasks
        self._alarm: asyncio.TimerHandle | None = None

    def start(self, delay: float = FIRST_CHECK) -> None:
        self._alarm = asyncio.get_running_loop().call_later(delay, lambda: self._tasks.start(self._run()))

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None

    async def _run(self) -> None:
        for chore in self._chores:
            try:
                await chore()
            except Exception:
                log.exception("The chore %s failed; it will be tried again in an hour", chore.__qualname__)
        if self._alarm:
            self.start(NEXT_CHECK)
