"""A forecast whose workers are starved, broken or wanted by several servers."""

import asyncio
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from bot.features.forecast import pool, service
from bot.features.forecast.job import Job
from bot.features.forecast.messages import ForecastBusy
from bot.features.forecast.runner import Forecaster

STARVED = "import os, signal; os.nice = lambda _: signal.pause()"  # no more of the processor once it gives way
# As `docs/adding-a-game.md` shows it, a host's script has no `__main__` guard.
HOST = """
import dataclasses, pickle, sys, threading, time
from bot.features.forecast import pool

job, endings = pickle.load(sys.stdin.buffer), []

class Own(type(job.game)):
    pass

job = dataclasses.replace(job, game=Own(), runs=10**4)
threading.Thread(target=pool.play, args=(job, endings, threading.Event())).start()
while not endings:
    time.sleep(0.01)
print("playing", flush=True)
time.sleep(60)
"""


class Running(tuple):
    """A job's conditions, which are none. A worker runs the script as it unpickles them."""

    def __reduce__(self):
        return eval, (f"exec({self[0]!r}, {{}}) or ()",)


@pytest.fixture
async def job(table, monkeypatch):
    """Of a real fight, as `/forecast` prepares it."""
    made = []
    monkeypatch.setattr(service, "Job", lambda *a, **k: made.append(Job(*a, runs=5, seconds=60, **k)) or made[0])
    await table.cybersuit()
    await table.gm("/forecast")
    return made[0]


def running(monkeypatch, script, **limits):
    monkeypatch.setattr(service, "Job", lambda *a, **_: Job(*a, conditions=Running([script]), **limits))


async def test_starved_workers_give_what_they_have_and_are_gone(table, monkeypatch):
    await table.cybersuit()
    running(monkeypatch, STARVED, seconds=0)
    monkeypatch.setattr(pool, "FIRST_FIGHT", 50)
    text = (await table.gm("/forecast")).text
    assert "from 1 fight\n" in text
    assert "Time ran out" in text
    assert not multiprocessing.active_children()


async def test_workers_that_never_start_are_given_up_on(table, monkeypatch):
    await table.cybersuit()
    running(monkeypatch, "import signal; signal.pause()", seconds=0)
    monkeypatch.setattr(pool, "FIRST_FIGHT", 0.1)
    for _ in range(2):
        assert "did not finish in time" in (await table.gm.tries("/forecast")).text
    assert not multiprocessing.active_children()


async def test_a_worker_that_fails_is_a_bug_and_not_a_forecast(table, monkeypatch):
    await table.cybersuit()
    running(monkeypatch, "1 / 0", seconds=60)
    table.expected_errors = 1
    assert "eference" in (await table.gm.tries("/forecast")).text


async def test_another_server_waits_its_turn_and_the_same_one_is_refused(job):
    forecaster, shown = Forecaster(), {1: [], 2: []}

    async def ask(guild):
        async def progress(done):
            shown[guild].append(done)

        return len(await forecaster.run(guild, job, progress))

    first, second, again = await asyncio.gather(ask(1), ask(2), ask(1), return_exceptions=True)
    assert (first, second, type(again)) == (5, 5, ForecastBusy)
    assert (shown[1][0], shown[2][0]) == (0, None)


async def test_a_workers_error_is_told_without_its_text(job):
    with pytest.raises(RuntimeError, match="KeyError") as caught:
        pool.play(replace(job, conditions=Running(["raise KeyError('Sniper')"])), [], threading.Event())
    assert "Sniper" not in f"{caught.value}{caught.value.__cause__}"


async def test_the_fights_of_a_killed_worker_are_played_by_others(job, tmp_path):
    (spared := tmp_path / "spared").mkdir()
    die_once = f"os.rmdir({str(spared)!r}); os.kill(os.getpid(), 9)"
    script, endings = f"import contextlib, os\nwith contextlib.suppress(OSError): {die_once}", []
    pool.play(replace(job, runs=30, conditions=Running([script])), endings, threading.Event())
    assert (len(endings), spared.exists()) == (30, False)


async def test_workers_play_a_game_from_the_hosts_script_and_leave_when_the_host_dies(job, tmp_path):
    (script := tmp_path / "host.py").write_text(f"print('started', flush=True){HOST}")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, script], **pipes) as host:
        host.stdin.write(pickle.dumps(job))
        host.stdin.flush()
        assert [host.stdout.readline(), host.stdout.readline()] == [b"started\n", b"playing\n"]
        host.send_signal(signal.SIGKILL)
        out, errors = host.communicate(timeout=30)  # the pipes stay open as long as any worker lives
    assert (out, b"Traceback" in errors) == (b"", False)
