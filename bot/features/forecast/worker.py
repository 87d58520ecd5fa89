"""Run as a program by `runner`: a job on standard input, progress and the message on standard output."""

import multiprocessing
import os
import pickle
import secrets
import sys
import time
from functools import partial

from bot.features.forecast.job import Job
from bot.games.registry import GAMES
from bot.hosting import logs
from rules.dice import RandomDice
from rules.rehearsal import Ending, rehearse

BATCH = 25
WORKERS = 2
NICENESS = 10


def play_batch(job: Job, until: float, count: int) -> list[Ending]:
    """With dice of its own: the table's are never touched."""
    dice, game, endings = RandomDice(secrets.randbits(64)), GAMES[job.state.system], list[Ending]()
    while len(endings) < count and time.time() < until:
        endings.append(rehearse(game, job.state, job.settings, dice))
    return endings


def main() -> None:
    logs.configure()  # its stderr is the bot's log
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    job: Job = pickle.load(sys.stdin.buffer)
    batches = [min(BATCH, job.runs - start) for start in range(0, job.runs, BATCH)]
    endings: list[Ending] = []
    with multiprocessing.Pool(WORKERS) as pool:
        results = pool.imap_unordered(partial(play_batch, job, time.time() + job.seconds), batches)
        # matplotlib is slow to import and large: it loads here, while the pool plays, and never in the bot.
        from bot.features.forecast.report import report

        for batch in results:
            endings += batch
            print(len(endings), flush=True)
    sys.stdout.buffer.write(b"done\n" + pickle.dumps(report(job, endings)))


if __name__ == "__main__":
    main()
