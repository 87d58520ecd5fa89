"""Play whole campaigns at random through the real bot, and check it after every move."""

import argparse
import asyncio
import gc
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.simulation import run
from tests.simulation.script import Script


def _arguments(typed):
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--seeds", type=int, default=500, help="how many to play (default: %(default)s)")
    parser.add_argument("--first", type=int, default=0, help="the first of them (default: %(default)s)")
    parser.add_argument("--seed", type=int, help="play this one alone, and show all that is said")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="play a script, and show all that is said")
    parser.add_argument("--moves", type=int, default=run.LENGTH, help="to a seed (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=2, help="processes (default: %(default)s)")
    parser.add_argument(
        "--shrink",
        type=float,
        default=60,
        metavar="SECONDS",
        help="spent cutting down the shortest failure of each check (default: %(default)s)",
    )
    return parser.parse_args(typed)


def _spare_the_collector():
    gc.freeze()
    gc.set_threshold(50_000)


def _fault_of(seed, moves):
    return asyncio.run(run.play(seed, moves))[1]


def _shrunk(fault, seconds):
    return asyncio.run(run.shrink(fault, seconds))


def _one(given):
    playing = run.replay(Script.parse(given.replay.read_text())) if given.replay else run.play(given.seed, given.moves)
    beats, fault = asyncio.run(playing)
    print(*beats, sep="\n")
    print("", fault.message if fault else "Every check passed.", sep="\n", flush=True)
    if fault and not given.replay:
        print(f"\n── Cut down ──\n{_shrunk(fault, given.shrink)}")
    return bool(fault)


def _many(given):
    seeds, started, faults = range(given.first, given.first + given.seeds), time.monotonic(), []
    with ProcessPoolExecutor(given.jobs, initializer=_spare_the_collector) as pool:
        for fault in filter(None, pool.map(partial(_fault_of, moves=given.moves), seeds)):
            print(fault.message, flush=True)
            faults.append(fault)
        print(f"{len(seeds) - len(faults)} of {len(seeds)} seeds passed, in {time.monotonic() - started:.0f} s.")
        shortest = {fault.check: fault for fault in sorted(faults, key=lambda fault: -len(fault.script.moves))}
        counts = Counter(fault.check for fault in faults)
        for fault in pool.map(partial(_shrunk, seconds=given.shrink), shortest.values()):
            print(f"\n── {fault.check} × {counts[fault.check]}, cut down ──\n{fault}", flush=True)
    return bool(faults)


def main(typed):
    given = _arguments(typed)
    return _one(given) if given.replay or given.seed is not None else _many(given)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
