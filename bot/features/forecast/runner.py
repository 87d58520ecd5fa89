import asyncio
import math
import os
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, Future

from bot.features.forecast.job import Job, give_way, play_batch
from bot.features.forecast.messages import ForecastBusy, ForecastFailed
from rules.rehearsal import Ending

WORKERS, BATCH = 2, 25
STRAGGLERS = 25  # seconds beyond the job's own, for a first fight on a busy machine
IDLE = 5  # seconds after which a worker leaves by itself, should the bot be killed
PROGRESS_EVERY = 1.0


class Forecaster:
    """One forecast at a time, in a pool of processes that lasts as long as it does."""

    def __init__(self) -> None:
        self._busy = False

    async def run(self, job: Job, progress: Callable[[int], Awaitable[None]]) -> list[Ending]:
        """As many endings as fit in the job's time, and at least one."""
        # multiprocessing's own pools would run the host's script again in each worker, or fork a process with threads.
        from loky import ProcessPoolExecutor

        if self._busy:
            raise ForecastBusy()
        self._busy, until = True, time.time() + job.seconds
        secrets = {name: "" for name in os.environ if name.startswith("ROUNDKEEPER_")}
        pool = ProcessPoolExecutor(WORKERS, initializer=give_way, timeout=IDLE, env=secrets)
        try:
            await progress(0)
            async with asyncio.timeout(job.seconds + STRAGGLERS):
                return await _gather(await asyncio.to_thread(_submit, pool, job, until), progress)
        except TimeoutError:
            raise ForecastFailed() from None
        finally:
            pool.shutdown(wait=False, kill_workers=True)
            self._busy = False


def _submit(pool: Executor, job: Job, until: float) -> list[Future[list[Ending]]]:
    sizes = (min(BATCH, job.runs - start) for start in range(1, job.runs, BATCH))
    return [pool.submit(play_batch, job, 1, math.inf), *(pool.submit(play_batch, job, size, until) for size in sizes)]


async def _gather(batches: list[Future[list[Ending]]], progress: Callable[[int], Awaitable[None]]) -> list[Ending]:
    endings, shown = list[Ending](), time.time()
    for batch in batches:
        endings += await asyncio.wrap_future(batch)
        if time.time() - shown >= PROGRESS_EVERY:
            await progress(len(endings))
            shown = time.time()
    return endings
