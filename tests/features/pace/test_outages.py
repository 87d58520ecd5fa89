"""Time offline counts towards no reminder or deadline."""

import re
from datetime import timedelta

import discord
import pytest

from bot.discord_io import outages, timer
from bot.discord_io.timer import HEARTBEAT
from bot.storage import uptime, waits

HOUR = 3600
AWAY = 24 * HOUR - 60


@pytest.fixture
async def fight(table, monkeypatch):
    monkeypatch.setattr(timer, "HEARTBEAT", HEARTBEAT)
    await table.cybersuit()
    await table.gm("/campaign set setting:deadline value:24h")
    await table.gm("/campaign set setting:remind-after value:12h")
    return table


def shown(table):
    return max(map(int, re.findall(r"<t:(\d+)", table.tracker)))


async def turn(table):
    return (await table.state())["turn"]


async def stopped(table, seconds):
    await table.restart(down_for=seconds)


async def cut_off(table, seconds):
    for _ in range(2):  # discord.py tells of each try that fails
        await table.bot.on_disconnect()
        await table.env.advance_time(seconds / 2)
    table.env.backend.emit("RESUMED", {})
    await table.env.settle()
    await table.env.advance_time(0)


@pytest.mark.parametrize("outage", [stopped, cut_off])
async def test_the_clock_stands_still(fight, outage):
    before = shown(fight)
    await fight.wait(1.05)
    await outage(fight, AWAY)
    assert shown(fight) == before + AWAY
    await fight.wait(10.9)
    assert not fight.said("Reminder")
    await fight.wait(0.1)
    assert fight.said("Reminder") == 1
    await fight.wait(11.9)
    assert await turn(fight) == "Aegis"
    await fight.wait(0.1)
    assert await turn(fight) == "Drone"


async def test_after_a_kill_the_last_heartbeat_counts(fight, monkeypatch):
    before = shown(fight)
    await fight.wait(5.1)

    async def never(_):
        pass

    monkeypatch.setattr(fight.bot.timer, "_sign_off", never)
    await fight.restart(down_for=AWAY)
    assert 0 < shown(fight) - (before + AWAY) <= HEARTBEAT


async def test_outages_add_up_and_a_short_one_changes_nothing(fight):
    before = shown(fight)
    for seconds in (2 * HOUR, 20, 3 * HOUR):
        await cut_off(fight, seconds)
        await fight.wait(1)
    assert shown(fight) == before + 5 * HOUR


async def test_a_reminder_with_no_deadline_is_put_back(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:remind-after value:12h")
    await table.restart(down_for=10 * 86400)
    await table.wait(11.9)
    assert not table.said("Reminder")
    await table.wait(0.2)
    assert table.said("Reminder") == 1


async def test_a_turn_that_is_taken_back_keeps_the_time_it_was_given(fight):
    await fight.restart(down_for=2 * AWAY)
    before = shown(fight)
    await fight.ana("/turn end")
    await fight.ana("/undo")
    assert (await turn(fight), shown(fight)) == ("Aegis", before)


async def test_a_catching_up_that_was_cut_short_counts_nothing_twice(fight, monkeypatch):
    before = shown(fight)
    with monkeypatch.context() as patch:
        patch.setattr(uptime, "add_outage", None)
        fight.expected_errors = 1
        await fight.restart(down_for=5 * HOUR)
    await fight.restart(down_for=HOUR)
    assert shown(fight) == before + 6 * HOUR


async def test_each_shard_makes_up_for_its_own_outage_even_after_a_change_of_count(fight):
    database, guild, before = fight.bot.database, fight.server.guild.id, shown(fight)
    fight.bot.timer.stop()
    await fight.env.advance_time(0)
    now, own = before - 24 * HOUR, (guild >> 22) % 2

    async def put_back_by():
        async with database.read() as db:
            (timed,) = await waits.load(db, (await waits.by_server(db, None))[guild])
        return max(wait.counts_from and wait.counts_from - wait.since for wait in timed.waits.values())

    await outages.make_up(database, (1 - own, 2), now + 9 * HOUR)
    assert await put_back_by() == 0
    await outages.make_up(database, (own, 2), now + 2 * HOUR)
    assert await put_back_by() == 2 * HOUR
    await outages.make_up(database, (0, 1), now + 3 * HOUR)
    assert await put_back_by() == 3 * HOUR


def set_clock(table, monkeypatch, ahead):
    monkeypatch.setattr(discord.utils, "utcnow", lambda: table.env.now() + timedelta(seconds=ahead))


async def set_right_by_a_restart(table, monkeypatch):
    table.bot.timer.stop()
    await table.env.settle()
    set_clock(table, monkeypatch, 0)
    await table.restart()


async def set_right_while_it_runs(table, monkeypatch):
    set_clock(table, monkeypatch, 0)
    await table.env.advance_time(HEARTBEAT)


@pytest.mark.parametrize("mend", [set_right_by_a_restart, set_right_while_it_runs])
@pytest.mark.parametrize("meanwhile", [[], ["/round next force:true"], ["/campaign pause", "/campaign resume"]])
async def test_no_wait_outlasts_its_setting_after_a_clock_ran_ahead(fight, monkeypatch, mend, meanwhile):
    await fight.wait(2)
    fight.bot.timer.stop()
    await fight.env.settle()
    set_clock(fight, monkeypatch, 30 * 24 * HOUR)
    await fight.restart()
    for line in meanwhile:
        await fight.gm(line)
    await mend(fight, monkeypatch)
    await fight.wait(0.01)
    left = 24 if meanwhile else 22
    assert shown(fight) - fight.env.now().timestamp() == pytest.approx(left * HOUR, abs=HEARTBEAT + 60)
    await fight.wait(left - 12.3)
    assert not fight.said("Reminder")
    await fight.wait(0.5)
    assert fight.said("Reminder") == 1


async def test_a_clock_that_ran_ahead_gives_no_time_to_an_undo_and_hides_no_later_outage(fight, monkeypatch):
    before = shown(fight)
    fight.bot.timer.stop()
    await fight.env.settle()
    set_clock(fight, monkeypatch, 30 * 24 * HOUR)
    await fight.restart()
    await set_right_by_a_restart(fight, monkeypatch)
    await fight.restart(down_for=5 * HOUR)
    await fight.ana("/turn end")
    await fight.ana("/undo")
    assert shown(fight) == before + 5 * HOUR
