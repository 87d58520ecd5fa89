"""What input makes costly holds up neither the write lock nor a form, and is played all the same."""

import asyncio
import threading

import pytest

from bot.core.computing import computed
from bot.core.work import Caller
from bot.discord_io import dispatcher
from bot.features.odds import cog as odds_cog
from bot.storage import attempts, notes
from bot.storage import workers as jobs
from rules import limits
from tests.prepared import prepared

SECONDS = 20  # only so that a test that fails also ends


class Gate:
    """A computation that lasts until it is let through."""

    def __init__(self):
        self.calls, self.open = [], threading.Event()

    def __call__(self, value):
        self.calls.append(value)
        assert self.open.wait(SECONDS)
        return value

    async def reached(self, times=1):
        async with asyncio.timeout(SECONDS):
            while len(self.calls) < times:
                await asyncio.sleep(0.001)


@pytest.fixture
def gate():
    yield (gate := Gate())
    gate.open.set()


@pytest.fixture
def transactions(table):
    return table.bot.dispatcher.transactions


def play(transactions, channel, name, function=str):
    """A command that adds to a note, first its name and then what it computes."""

    async def handler(work):
        await notes.write(work.db, "played", f"{await notes.read(work.db, 'played') or ''}{name}")
        result = await computed(function, name.upper())
        await notes.write(work.db, "played", await notes.read(work.db, "played") + result)

    return asyncio.create_task(transactions.run_write(Caller(guild=1, scope=(channel,)), handler, sharing=True))


async def played(transactions):
    async with transactions.database.read() as db:
        return await notes.read(db, "played")


async def test_other_channels_play_during_a_costly_command_and_its_own_keeps_its_order(transactions, gate):
    costly = play(transactions, 1, "a", gate)
    await gate.reached()
    later = play(transactions, 1, "b")
    await play(transactions, 2, "c")
    assert await played(transactions) == "cC"
    gate.open.set()
    await asyncio.gather(costly, later)
    assert (await played(transactions), gate.calls) == ("cCaAbB", ["A"])


async def test_a_result_is_not_used_once_what_it_was_computed_from_has_changed(transactions, gate):
    async def handler(work):
        return await computed(gate, await notes.read(work.db, "played"))

    costly = asyncio.create_task(transactions.run_write(Caller(guild=1, scope=(1,)), handler))
    await gate.reached()
    await play(transactions, 2, "c")
    gate.open.set()
    assert ((await costly)[1], gate.calls) == ("cC", [None, "cC"])


async def test_a_command_ends_though_what_it_computes_from_never_stops_changing(transactions, monkeypatch):
    monkeypatch.setattr(attempts, "WAIT_SECONDS", 0)
    monkeypatch.setattr(jobs, "BLOCKING_WAIT", 0)
    counter = iter(range(100))
    _, result = await transactions.run_write(
        Caller(guild=1), lambda _: computed(threading.Event().wait, 0.05 + next(counter) / 1e3)
    )
    assert (result, next(counter)) == (False, attempts.MAX_STALE_ATTEMPTS + 1)


async def test_one_persons_jobs_hold_up_only_their_own(transactions, gate):
    async def job(user, function):
        jobs.working_for(user)
        return await jobs.run_in_worker(function, user)

    flood = [asyncio.create_task(job(1, gate)) for _ in range(40)]
    await gate.reached(jobs.JOBS_PER_USER)
    assert await job(2, str) == "2"
    jobs.working_for(1)
    async with transactions.database.write():
        assert await jobs.run_in_worker(str, 1) == "1"
    assert len(gate.calls) == jobs.JOBS_PER_USER
    gate.open.set()
    assert await asyncio.gather(*flood) == [1] * 40


async def test_jobs_that_give_way_compute_one_at_a_time_and_by_turns(monkeypatch):
    monkeypatch.setattr(jobs, "TURN", 0)
    monkeypatch.setattr(jobs, "LONGEST_TURN", SECONDS)
    turns, computing_now = [], threading.Lock()

    def compute(name):
        while len(turns) < 6 or len(set(turns[-6:])) < 2:
            assert computing_now.acquire(blocking=False)
            threading.Event().wait(0.005)
            turns.append(name)
            computing_now.release()
            jobs.yield_to_others()

    await asyncio.gather(jobs.run_in_worker(compute, "a"), jobs.run_in_worker(compute, "b"))
    assert set(turns) == {"a", "b"}


async def test_a_move_that_leaves_the_lock_is_played_once_with_its_first_dice(table, dice, monkeypatch):
    await table.cybersuit()
    monkeypatch.setattr(attempts, "WAIT_SECONDS", 0)
    monkeypatch.setattr(jobs, "BLOCKING_WAIT", 0)
    monkeypatch.setattr("bot.storage.steps.is_small", lambda _: False)
    dice(d20=[15], d8=[3], d6=[5])
    await table.ana("/attack target:Drone say:She counts to [[1d6]].")
    log = (await table.gm("/log show")).text
    assert [log.count(each) for each in ("She counts to", "d8 (3)", "d6 (5)")] == [1, 1, 1]


async def test_odds_that_run_out_of_time_are_an_estimate_that_says_so(table, monkeypatch):
    await table.cybersuit()
    monkeypatch.setattr(odds_cog, "SECONDS", 1e-9)
    for answer in (await table.gm("/odds target:Drone unit:Aegis"), await table.ana("/odds target:Drone")):
        assert "An estimate from 1 trial" in answer.text


async def test_a_person_with_too_many_slow_commands_under_way_is_refused(table, monkeypatch):
    await table.cybersuit()
    monkeypatch.setattr(dispatcher, "SLOW_AT_ONCE", 1)
    for _ in range(2):
        assert "Exact" in (await table.ana("/odds target:Drone")).text
    monkeypatch.setattr(dispatcher, "SLOW_AT_ONCE", 0)
    assert "still working on" in await table.ana.refused("/odds target:Drone")


@prepared
async def crowd(table, *gear):
    for line in (
        "/init start system:cybersuit",
        "/sheet suit name:Mob power:1 mobility:1 defense:1000 shield:0 npc:true",
        "/sheet weapon sheet:Mob name:Gun damage:1d4",
        *gear,
        "/init add sheet:Mob count:6",
        "/campaign set setting:npc-turns value:auto",
    ):
        await table.gm(line)
    await table.ana("/sheet suit name:Aegis power:1 mobility:1 defense:1000 shield:0")
    await table.ana("/init join")
    await table.gm("/init set unit:Aegis initiative:100")
    await table.gm("/init begin")


async def test_a_run_of_npcs_that_fills_a_step_goes_on_by_itself_in_the_next(table, monkeypatch):
    await crowd(table)
    monkeypatch.setattr(limits, "STEP", 1)
    before = await table.steps()
    await table.ana("/turn end")
    await table.env.advance_time(1)
    assert (await table.state())["round"] == 2
    assert await table.steps() >= before + 6
    assert (table.said("Over to the GM"), table.last.content.count("**Aegis**, it is your turn")) == (0, 1)


async def test_triggers_stop_at_their_limit_and_the_table_is_told(table, dice, monkeypatch):
    await crowd(table, *(f"/sheet ability sheet:Mob name:Spike {n} damage:1 when:hit" for n in range(5)))
    monkeypatch.setattr(limits, "TRIGGERED", 1)
    dice(d20=[19])
    told = (await table.ana("/attack target:Mob 1")).text
    assert ("Spike 0" in told, "Spike 1" in told, told.count("Too many abilities")) == (True, False, 1)


async def test_an_undo_of_too_much_at_once_says_how_many_steps_it_can_take(table, monkeypatch):
    await table.cybersuit()
    for _ in range(3):
        await table.gm("/damage target:Drone amount:1")
    monkeypatch.setattr("bot.features.undo.history.MOST_AT_ONCE", 10)
    assert "is 2." in await table.gm.refused("/undo steps:3")
    assert "2 steps" in (await table.gm("/undo steps:2")).text


async def test_dice_that_were_rolled_in_place_are_not_rolled_again_by_a_later_attempt(transactions, monkeypatch):
    monkeypatch.setattr(attempts, "WAIT_SECONDS", 0)
    monkeypatch.setattr(jobs, "BLOCKING_WAIT", 0)
    faces, slow, tries = iter(range(1, 7)), threading.Event().wait, []

    async def handler(_):
        tries.append(await computed(next, faces, small=True, rolls=True))
        await computed(slow, 0.05)

    await transactions.run_write(Caller(guild=1), handler)
    assert tries == [1, 1]
