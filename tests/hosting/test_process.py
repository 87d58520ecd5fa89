"""The real process, against the loopback Discord."""

import asyncio
import signal
import socket

import aiohttp
import pytest
from sqlalchemy import make_url

from bot.storage.claims import sqlite_file
from bot.storage.database import own_connection
from tests.hosting import postgres
from tests.hosting.tools import execute, names, roundkeeper
from tests.loopback import until

TOKEN = {"ROUNDKEEPER_DISCORD__TOKEN": "made-up.token"}


@pytest.fixture
def with_token(monkeypatch):
    monkeypatch.setenv(*next(iter(TOKEN.items())))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def test_no_token_is_one_line(discord, config_file):
    code, (line,) = await roundkeeper(discord, "run", "--config", config_file)
    assert (code, discord.rest.requests) == (2, [])
    assert "roundkeeper setup" in line


async def test_a_mistake_in_the_file_is_one_line(discord, config_file):
    config_file.write_text("[limits]\ncommands_per_10s = -1")
    code, (line,) = await roundkeeper(discord, "run", "--config", config_file)
    assert code == 2
    assert "limits.commands_per_10s" in line


@pytest.mark.parametrize(("how", "exit_code", "said"), [(401, 2, "rejected"), ("reset", 1, "Could not reach Discord")])
async def test_a_failed_login_is_one_line(discord, config_file, with_token, how, exit_code, said):
    discord.fail("GET", "users/@me", how, times=None)
    code, (line,) = await roundkeeper(discord, "run", "--config", config_file)
    assert code == exit_code
    assert said in line


async def test_a_token_reset_while_running_stops_the_bot_for_good(discord, url):
    bot = await discord.start(database=url, cli=True)
    await discord.gateway.drop(4004)
    assert await asyncio.wait_for(bot.process.wait(), 30) == 2
    assert "rejected" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log


@pytest.mark.parametrize(("where", "said"), [("nowhere/bot.db", "cannot open"), ("host.toml", "not a database")])
async def test_an_unusable_sqlite_file_is_one_line(discord, config_file, with_token, where, said):
    config_file.write_text(f'[database]\nurl = "sqlite+aiosqlite:///{where}"')
    code, (line,) = await roundkeeper(discord, "run", "--config", config_file)
    assert code == 2
    assert said in line


@postgres.needed
@pytest.mark.parametrize(
    ("change", "exit_code", "said"),
    [({"password": "mistyped"}, 2, "password"), ({"database": "typo"}, 2, "no database"), (None, 1, "server up")],
)
async def test_an_unusable_postgresql_is_one_line(discord, config_file, with_token, url, change, exit_code, said):
    wrong = make_url(url).set(**change or {"port": free_port()}).render_as_string(hide_password=False)
    config_file.write_text(f'[database]\nurl = "{wrong}"')
    code, (line,) = await roundkeeper(discord, "run", "--config", config_file)
    assert code == exit_code
    assert said in line


async def test_a_second_process_is_refused_until_the_first_is_killed(discord, config_file, with_token, url):
    first = await discord.start(database=url)
    code, (line,) = await roundkeeper(discord, "run", "--config", config_file)
    assert (code, discord.gateway.identified) == (1, 1)
    assert "Another Roundkeeper process" in line
    await first.kill()
    await discord.start(database=url)
    assert discord.gateway.identified == 2


@pytest.mark.parametrize(("cli", "stop"), [(True, signal.SIGTERM), (False, signal.SIGTERM), (True, signal.SIGINT)])
async def test_stopping_finishes_the_command_in_hand_and_exits_0(discord, url, cli, stop):
    bot = await discord.start(database=url, cli=cli)
    channel = await discord.new_channel()
    async with own_connection(url) as db:
        await db.exec_driver_sql("begin immediate" if sqlite_file(url) else "lock table campaigns")
        command = await discord.send("gm", channel, "/init start system:ronde")
        await until(lambda: command.deferred)
        bot.process.send_signal(stop)
        await until(lambda: "Stopping" in bot.log)
    assert await asyncio.wait_for(bot.process.wait(), 30) == 0
    assert command.answered.is_set()
    assert discord.pinned(channel)
    assert await execute(url, "select count(*) from outbox") == [(0,)]
    assert "Traceback" not in bot.log


async def test_sigterm_while_starting_exits_0(discord, url):
    stuck = discord.fail("PUT", "applications", "hang")
    bot = discord.prepare(database=url, cli=True)
    await bot.spawn()
    await until(lambda: stuck.hits, 90)
    assert await bot.terminate() == 0
    assert "Traceback" not in bot.log
    stuck.mend()


async def test_backup_restore_and_copy_from_the_command_line(discord, config_file, url, tmp_path):
    bot = await discord.start(database=url)
    await discord.slash("gm", await discord.new_channel(), "/campaign create name:Dawn")
    code, (backup,) = await roundkeeper(discord, "backup", "--config", config_file)
    assert code == 0
    await discord.slash("gm", await discord.new_channel(), "/campaign create name:Dusk")
    await bot.kill()
    assert await names(url) == ["Dawn", "Dusk"]
    assert (await roundkeeper(discord, "restore", backup, "--config", config_file))[0] == 0
    copy = f"sqlite+aiosqlite:///{tmp_path / 'copy.db'}"
    assert (await roundkeeper(discord, "copy-db", copy, "--config", config_file))[0] == 0
    assert await names(url) == await names(copy) == ["Dawn"]


async def test_an_unexpected_error_is_logged_without_what_it_choked_on(discord, url):
    bot = await discord.start(database=url, cli=True, environment=TOKEN)
    channel = await discord.new_channel()
    await discord.slash("gm", channel, "/campaign create name:Dawn")
    await execute(url, """update campaigns set charter = '[1,"Assassin"]'""")
    reply = await discord.slash("gm", channel, "/init start system:ronde")
    assert bot.log.partition("reference ")[2][:8] in reply.text
    assert "ValidationError" in bot.log
    assert "Assassin" not in bot.log
    assert "made-up.token" not in bot.log


async def test_health_follows_the_gateway_and_the_database(discord, url):
    port = free_port()
    stuck = discord.fail("PUT", "applications", "hang")
    bot = discord.prepare(database=url, config=f"[health]\nport = {port}")

    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
            return response.status, await response.json()

    await bot.spawn()
    await until(lambda: stuck.hits, 90)
    assert await health() == (503, {"discord": False, "database": True})
    await bot.kill()
    stuck.mend()
    await bot.start()
    assert await health() == (200, {"discord": True, "database": True})
    await execute(url, "alter table notes rename to lost")
    assert await health() == (503, {"discord": True, "database": False})


async def test_a_health_port_that_is_taken_is_one_line(discord, config_file, with_token):
    config_file.write_text(f"[health]\nport = {discord.host.partition(':')[2]}")
    code, (line,) = await roundkeeper(discord, "run", "--config", config_file)
    assert code == 2
    assert "health.port" in line


@postgres.needed
async def test_play_goes_on_after_postgresql_drops_every_connection(discord, url):
    bot = await discord.start(database=url)
    await discord.slash("gm", await discord.new_channel(), "/campaign create name:Dawn")
    others = "from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()"
    assert await execute(url, f"select pg_terminate_backend(pid, 5000) {others}")
    await discord.slash("gm", await discord.new_channel(), "/campaign create name:Dusk")
    assert await names(url) == ["Dawn", "Dusk"]
    assert await bot.terminate() == 0
