"""A process pool that lives for one forecast."""

import multiprocessing
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from types import ModuleType

from bot.features.forecast import worker
from bot.features.forecast.job import Job
from rules.odds.rehearsal import Ending

WORKERS = 2
BATCH = 10  # fights
FIRST_FIGHT = 5  # seconds beyond the job's own, if there is nothing to show by then
POLL_SECONDS = 0.05


def play(job: Job, endings: list[Ending], stop: threading.Event) -> None:
    """Add to `endings` until there are enough or the time is up. It blocks, and no worker outlives it."""
    import cloudpickle  # a game may be defined in the host's own script, which a worker must not run

    deadline, pickled = time.perf_counter() + job.seconds, cloudpickle.dumps(job)

    def finished() -> bool:
        late = time.perf_counter() >= deadline + (0 if endings else FIRST_FIGHT)
        return late or len(endings) >= job.runs or stop.is_set()

    while not finished():
        with suppress(BrokenProcessPool):  # a worker was killed, so a new pool plays the rest
            _play_in_pool(pickled, job.runs - len(endings), endings, finished)


def _play_in_pool(job: bytes, runs: int, endings: list[Ending], finished: Callable[[], bool]) -> None:
    # Each worker starts with a single fight, so that even a busy machine has something to show.
    sizes = [1] * min(WORKERS, runs) + [min(BATCH, left) for left in range(runs - WORKERS, 0, -BATCH)]
    results: SimpleQueue[Future[list[Ending]]] = SimpleQueue()
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), worker.start, (job,))
    try:
        with _main_script_hidden():
            for size in sizes:
                pool.submit(worker.play, size).add_done_callback(results.put)
        while not finished():
            with suppress(Empty):
                endings += results.get(timeout=POLL_SECONDS).result()
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()  # `shutdown` alone would wait for the fights under way
        pool.shutdown()


@contextmanager
def _main_script_hidden() -> Iterator[None]:
    """Keep new processes from running the host's script, which may start the bot with no `__main__` guard."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script
