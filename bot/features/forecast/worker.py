"""What runs in a forecast's worker processes."""

import itertools
import multiprocessing
import os
import pickle
import secrets
import signal
import threading
import traceback
from multiprocessing.process import BaseProcess

from bot.features.forecast.job import Job
from rules.dice import RandomDice
from rules.odds.rehearsal import Ending, rehearse
from rules.refusals import FormulaFailed

NICENESS = 10  # a tenth of a busy core
_pickled_job = b""
_batches = itertools.count(1)


def start(pickled_job: bytes) -> None:
    global _pickled_job
    _pickled_job = pickled_job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which finishes what it has begun
    threading.Thread(target=_exit_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _exit_with(parent: BaseProcess) -> None:
    """Exit when the bot does. A pool's workers would otherwise wait for ever if it were killed."""
    parent.join()
    os._exit(0)


def play(runs: int) -> list[Ending]:
    """Simulate the worker's fight this many times, with fresh dice, and return how each ended."""
    if next(_batches) == 2 and hasattr(os, "nice"):  # only once it has given something to show
        os.nice(NICENESS)
    try:
        job: Job = pickle.loads(_pickled_job)
        dice = RandomDice(secrets.randbits(64))
        return [rehearse(job.game, job.state, job.settings, dice, job.conditions) for _ in range(runs)]
    except FormulaFailed:
        raise
    except Exception as error:  # without its text, which could quote a hidden unit
        raise RuntimeError("".join([*traceback.format_tb(error.__traceback__), type(error).__name__])) from None
