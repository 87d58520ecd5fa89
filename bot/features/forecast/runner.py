import asyncio
import os
import pickle
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from bot.features.forecast.job import Job
from bot.features.forecast.messages import ForecastBusy, ForecastFailed
from bot.text.post import Post

STRAGGLERS = 25  # seconds beyond the job's own cap before the worker is killed
PROGRESS_EVERY = 1.0


class Forecaster:
    """One forecast at a time. The worker writes a line for each batch played, then `done` and the message."""

    def __init__(self) -> None:
        self._busy = False

    async def run(self, job: Job, progress: Callable[[int], Awaitable[None]]) -> Post:
        if self._busy:
            raise ForecastBusy()
        self._busy = True
        try:
            await progress(0)
            return await self._supervise(job, progress)
        finally:
            self._busy = False

    async def _supervise(self, job: Job, progress: Callable[[int], Awaitable[None]]) -> Post:
        pipe, clock = asyncio.subprocess.PIPE, asyncio.get_running_loop().time
        environment = {name: value for name, value in os.environ.items() if not name.startswith("ROUNDKEEPER_")}
        worker = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            "bot.features.forecast.worker",
            stdin=pipe,
            stdout=pipe,
            cwd=Path(__file__).parents[3],
            env=environment,
        )
        assert worker.stdin and worker.stdout
        # Linux: unlike a merely nice process, it then gives way the moment that the bot has work.
        if sys.platform == "linux":
            with suppress(OSError):
                os.sched_setscheduler(worker.pid, os.SCHED_IDLE, os.sched_param(0))
        try:
            async with asyncio.timeout(job.seconds + STRAGGLERS):
                worker.stdin.write(pickle.dumps(job))
                worker.stdin.close()
                shown = clock()
                while (line := (await worker.stdout.readline()).strip()).isdigit():
                    if clock() - shown >= PROGRESS_EVERY:
                        await progress(int(line))
                        shown = clock()
                if line != b"done":
                    raise RuntimeError("the forecast's worker failed")
                post: Post = pickle.loads(await worker.stdout.read())
                await worker.wait()
                return post
        except TimeoutError:
            raise ForecastFailed() from None
        finally:
            if worker.returncode is None:
                worker.kill()
                await worker.wait()
