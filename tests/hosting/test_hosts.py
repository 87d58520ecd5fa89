"""Hosts and answers from Discord that must end in one true line, and never in a traceback."""

import asyncio
import signal
import sqlite3

import pytest

from bot import create_bot
from bot.hosting import doctor, failures
from bot.storage.claims import ShardClaim
from bot.storage.errors import StorageError
from tests.hosting import postgres
from tests.hosting.tools import execute, roundkeeper
from tests.loopback import until

OTHERS = "from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()"


@pytest.fixture
def with_token(monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_DISCORD__TOKEN", "made-up.token")


@pytest.mark.skipif(postgres.SERVER is not None, reason="about SQLite")
async def test_an_old_sqlite_stops_the_start_and_fails_the_doctor(config_file, config, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(StorageError, match=r"SQLite 3\.34\.1, and Roundkeeper needs 3\.35") as refusal:
        await create_bot(config_file).setup_hook()
    assert failures.explain(refusal.value) == (str(refusal.value), 2)
    assert ("FAIL", str(refusal.value), 2) in [finding async for finding in doctor.examine(config_file, config)]
    assert not list(config_file.parent.glob("*.db"))


async def test_a_rejected_command_list_names_the_field_and_stops_the_supervisor(discord, config_file, with_token):
    errors = {"0": {"description_localizations": {"fr": {"_errors": [{"code": "X", "message": "Too long."}]}}}}
    discord.fail("PUT", "applications", 400, code=50035, errors=errors)
    code, lines = await roundkeeper(discord, "run", "--config", config_file)
    assert code == 2
    assert "description_localizations.fr: Too long" in lines[-1]
    assert not any("Traceback" in line for line in lines)


@pytest.mark.parametrize(("status", "error", "exit_code"), [(400, 30032, 2), (403, 50001, 2), (503, 0, 1)])
async def test_only_a_lasting_refusal_of_the_list_stops_it(discord, config_file, with_token, status, error, exit_code):
    discord.fail("PUT", "applications", status, code=error)
    code, lines = await roundkeeper(discord, "run", "--config", config_file)
    assert (code, str(error or status) in lines[-1]) == (exit_code, True)


async def test_the_demo_prints_in_cp1252(discord, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    code, lines = await roundkeeper(discord, "demo", encoding="cp1252")
    assert code == 0
    assert "Léa" in "".join(lines)
    assert "That was the real bot" in "".join(lines)


async def test_the_doctor_names_what_a_channel_overrides(discord, url, config_file, with_token):
    await discord.start(database=url)
    well, plain, hidden, mute, _unused = channels = [await discord.new_channel() for _ in range(5)]
    thread = await discord.new_thread(mute)  # which needs no Send Messages
    for channel in (well, plain, hidden, thread):
        await discord.slash("gm", channel, "/init start system:ronde")
    denials = ((), ("embed_links",), ("view_channel",), ("send_messages",), ("view_channel",))
    for channel, denied in zip(channels, denials, strict=True):
        await discord.deny(channel, *denied)
    code, lines = await roundkeeper(discord, "doctor", "--config", config_file)

    def about(channel):
        return [line for line in lines if line.startswith("warn Channel") and str(channel) in line]

    assert (code, about(well), about(thread), about(_unused)) == (0, [], [], [])
    for channel, words in ((plain, "withholds Embed Links"), (hidden, "is hidden"), (mute, "withholds Send Messages:")):
        (line,) = about(channel)
        assert words in line
    assert not any("all granted" in line for line in lines)


@postgres.needed
async def test_a_second_process_is_still_refused_after_postgresql_restarts(discord, url, config_file, with_token):
    bot = await discord.start(database=url)
    await execute(url, f"select pg_terminate_backend(pid, 5000) {OTHERS}")
    await until(lambda: "locked out again" in bot.log)
    code, lines = await roundkeeper(discord, "run", "--config", config_file)
    assert (code, "Another Roundkeeper process" in lines[-1]) == (1, True)
    assert await bot.terminate() == 0
    assert "Traceback" not in bot.log


@postgres.needed
async def test_a_process_whose_place_was_taken_meanwhile_stops(discord, url):
    bot = await discord.start(database=url, cli=True)
    rival = ShardClaim(url, (0, 1))
    bot.process.send_signal(signal.SIGSTOP)
    await execute(url, f"select pg_terminate_backend(pid, 5000) {OTHERS}")
    async with rival.take():
        bot.process.send_signal(signal.SIGCONT)
    assert await asyncio.wait_for(bot.process.wait(), 60) == 1
    await rival.release()
    assert "took this one's place" in bot.log
