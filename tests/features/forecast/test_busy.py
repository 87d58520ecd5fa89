"""A forecast whose workers are starved, broken or wanted by several servers."""

import asyncio
import pickle
import subprocess
import sys
from functools import partial

import pytest

from bot.features.forecast import pool, service
from bot.features.forecast.job import Job
from bot.features.forecast.messages import ForecastBusy
from bot.features.forecast.runner import Forecaster

# The real worker, which gets no more of the processor once it gives way.
STARVED = "import os, signal; os.nice = lambda _: signal.pause(); from bot.features.forecast.worker import main; main()"


@pytest.fixture
def workers(monkeypatch):
    started = []

    class Watched(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    return started


@pytest.fixture
async def job(table, monkeypatch):
    """Of a real fight, as `/forecast` prepares it."""
    made = []
    monkeypatch.setattr(service, "Job", lambda *a, **k: made.append(Job(*a, runs=5, seconds=60, **k)) or made[0])
    await table.cybersuit()
    await table.gm("/forecast")
    return made[0]


def running(monkeypatch, script, **limits):
    monkeypatch.setattr(pool, "COMMAND", (sys.executable, "-c", script))
    monkeypatch.setattr(service, "Job", partial(Job, **limits))


async def test_starved_workers_give_what_they_have_and_are_gone(table, monkeypatch, workers):
    await table.cybersuit()
    running(monkeypatch, STARVED, seconds=0)
    monkeypatch.setattr(pool, "FIRST_FIGHT", 50)
    text = (await table.gm("/forecast")).text
    assert "from 1 fight\n" in text
    assert "Time ran out" in text
    assert [worker.returncode for worker in workers] == [-9, -9]


async def test_workers_that_never_start_are_given_up_on(table, monkeypatch, workers):
    await table.cybersuit()
    running(monkeypatch, "import signal; signal.pause()", seconds=0)
    monkeypatch.setattr(pool, "FIRST_FIGHT", 0.1)
    for _ in range(2):
        assert "did not finish in time" in (await table.gm.tries("/forecast")).text
    assert [worker.returncode for worker in workers] == [-9] * 4


async def test_a_worker_that_fails_is_a_bug_and_not_a_forecast(table, monkeypatch):
    await table.cybersuit()
    running(monkeypatch, "raise SystemExit(1)", seconds=60)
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


async def test_a_worker_leaves_quietly_when_the_bot_dies(job):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    endless = Job(job.game, job.state, job.settings, None, runs=10**9)
    with subprocess.Popen([part for part in pool.COMMAND if part != "-P"], **pipes) as worker:
        worker.stdin.write(pickle.dumps(endless))
        worker.stdin.close()
        pickle.load(worker.stdout)
        worker.stdout.close()
        assert (worker.stderr.read(), worker.wait()) == (b"", 0)
