"""The processes of one forecast. A general pool cannot hand over half a batch, or see its workers gone in time."""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue

from bot.features.forecast.job import Job
from rules.odds.rehearsal import Ending

WORKERS = 2
COMMAND = (sys.executable, "-P", "-m", "bot.features.forecast.worker")
FIRST_FIGHT = 5  # seconds beyond the job's own, if there is nothing to show by then
LOOK_EVERY = 0.05


def play(job: Job, endings: list[Ending], stop: threading.Event) -> None:
    """Adds to `endings` until there are enough or the time is up. It blocks, and no worker outlives it."""
    import cloudpickle  # a game may be defined in the host's own script, which a worker must not run

    until, task = time.perf_counter() + job.seconds, cloudpickle.dumps(job)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ROUNDKEEPER_")}
    environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    results: SimpleQueue[Ending | int] = SimpleQueue()
    workers: list[subprocess.Popen[bytes]] = []
    try:
        for _ in range(WORKERS):
            workers.append(subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment))
            threading.Thread(target=_listen, args=(workers[-1], task, results), daemon=True).start()
        playing = WORKERS
        while playing and len(endings) < job.runs and not stop.is_set():
            if time.perf_counter() >= until + (0 if endings else FIRST_FIGHT):
                break
            with suppress(Empty):
                if isinstance(result := results.get(timeout=LOOK_EVERY), Ending):
                    endings.append(result)
                elif result > 0:
                    raise RuntimeError("a forecast's worker failed")
                else:
                    playing -= 1
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.wait()


def _listen(worker: subprocess.Popen[bytes], task: bytes, results: SimpleQueue[Ending | int]) -> None:
    """Passes on each of its endings, then its exit status."""
    assert worker.stdin and worker.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError), worker.stdout:
        with worker.stdin:
            worker.stdin.write(task)
        while True:
            results.put(pickle.load(worker.stdout))
    results.put(worker.wait())
