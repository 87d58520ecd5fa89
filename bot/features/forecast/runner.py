"""The queue of forecasts, and their progress."""

import asyncio
import threading
from collections.abc import Awaitable, Callable

from bot.features.forecast import pool
from bot.features.forecast.job import Job
from bot.features.forecast.messages import ForecastBusy, ForecastFailed
from rules.odds.rehearsal import Ending

LONGEST_QUEUE = 60  # servers; at ten seconds each, the last is still answered before its interaction expires
PROGRESS_EVERY = 1.0

Progress = Callable[[int | None], Awaitable[None]]  # the fights played, or None while it waits its turn


class Forecaster:
    """Runs one forecast at a time. Servers take turns, with one place in the queue each."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._queue: set[int] = set()

    async def run(self, guild: int, job: Job, progress: Progress) -> list[Ending]:
        """Return as many endings as fit in the job's time, and at least one."""
        if guild in self._queue or len(self._queue) >= LONGEST_QUEUE:
            raise ForecastBusy()
        self._queue.add(guild)
        try:
            await progress(None if len(self._queue) > 1 else 0)
            async with self._turn:
                endings = await _play(job, progress)
        finally:
            self._queue.remove(guild)
        if not endings:
            raise ForecastFailed()
        return endings


async def _play(job: Job, progress: Progress) -> list[Ending]:
    endings, stop = list[Ending](), threading.Event()
    playing = asyncio.create_task(asyncio.to_thread(pool.play, job, endings, stop))
    try:
        while not (await asyncio.wait([playing], timeout=PROGRESS_EVERY))[0]:
            await progress(len(endings))
    finally:
        stop.set()
    playing.result()
    return endings
