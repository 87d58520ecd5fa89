"""Run as a process: a pickled `Job` on standard input, and each ending on standard output as soon as it is known."""

import os
import pickle
import secrets
import signal
import sys
import traceback
from typing import BinaryIO

from bot.features.forecast.job import Job
from rules.dice import RandomDice
from rules.odds.rehearsal import rehearse

NICENESS = 10  # a tenth of a busy core


def _play(job: Job, out: BinaryIO) -> None:
    """With dice of its own: the table's are never touched."""
    dice = RandomDice(secrets.randbits(64))
    for run in range(job.runs):
        pickle.dump(rehearse(job.game, job.state, job.settings, dice, job.conditions), out)
        out.flush()
        if run == 0 and hasattr(os, "nice"):  # only now, so that a busy machine has something to show
            os.nice(NICENESS)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which finishes what it has begun
    out, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        _play(pickle.load(sys.stdin.buffer), out)
    except (OSError, EOFError):  # the bot was killed, and the pipes closed with it
        os._exit(0)
    except Exception as error:  # without its text, which could quote a hidden unit
        sys.exit("".join([*traceback.format_tb(error.__traceback__), type(error).__name__]))


if __name__ == "__main__":
    main()
