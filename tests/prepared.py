"""Databases that a real bot prepares once in each test process, and that tests then start from."""

import asyncio
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from functools import cache, wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import simcord

from bot.demo.server import SETTLE_SECONDS, simulated_bot
from bot.discord_io import command_sync
from bot.hosting.backups import url_of
from bot.storage import migrations
from bot.storage.database import schema_transaction

DATABASE = "roundkeeper.db"
# What commands leave on the simulated Discord.
DISCORD_STATE = ("messages", "interactions", "interaction_tokens", "webhooks", "webhook_tokens", "cdn")


def _run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # so as not to disturb the test's own event loop
        return thread.submit(asyncio.run, coroutine).result()


@cache
def _first_start():
    """Return a new installation's database, the commands that it registered with Discord, and their digest."""

    async def start(folder):
        async with simcord.run(simulated_bot(folder, None), settle_timeout=SETTLE_SECONDS) as env:
            await env.bot.database.close()
            return [
                {key: value for key, value in command.items() if key not in ("id", "application_id")}
                for command in env.backend.commands[None].values()
            ]

    with TemporaryDirectory() as folder:
        commands = _run(start(Path(folder)))
        with closing(sqlite3.connect(Path(folder, DATABASE))) as db:
            ((digest,),) = db.execute("select value from notes where key = 'commands'")
        return Path(folder, DATABASE).read_bytes(), commands, digest


def install_database(folder):
    """Give the folder the database of a bot that has started before, so that it neither migrates nor registers."""
    (file := folder / DATABASE).touch(mode=0o600)
    file.write_bytes(_first_start()[0])


def install_commands(env):
    """Give the simulated Discord the commands that it would remember from that start."""
    if not env.backend.commands:
        env.backend.register_commands(None, _first_start()[1])


def known_commands():
    """Return a context in which a bot with the installed games takes that start's digest, rather than hash again."""
    digest = _first_start()[2]
    return patch.object(command_sync, "_digest", lambda *_: digest)


@cache
def migrated_database(old):
    """Return the bytes of a release's database, once migrated and with today's commands registered."""

    async def migrate(file):
        async with schema_transaction(url_of(file)) as db:
            await db.run_sync(migrations.upgrade)
            await db.exec_driver_sql("replace into notes values ('commands', ?)", (_first_start()[2],))

    with TemporaryDirectory() as folder:
        (file := Path(folder) / DATABASE).write_bytes(old.read_bytes())
        _run(migrate(file))
        return file.read_bytes()


@dataclass(frozen=True)
class Snapshot:
    database: sqlite3.Connection  # in memory
    discord_and_dice: bytes  # pickled
    last_id: int
    now: datetime


def _surroundings(table):
    """Return the parts of the table that a snapshot does not hold."""
    backend = table.env.backend
    places = (backend.users, backend.guilds, backend.channels, backend.application_emojis)
    people = [(player.id, player.channel.id) for player in (table.gm, table.ana, table.bob, table.cid)]
    return table.bot, int(table.env.now().timestamp()), people, dict(table.locales), [set(each) for each in places]


def _fingerprint(table):
    """Return a value that changes whenever anything happens at the table."""
    backend, dice, log = table.env.backend, table.dice, table.folder / f"{DATABASE}-wal"
    events = len(backend.transcript), len(backend.faults), log.exists() and log.stat().st_size
    return _surroundings(table), events, dice.rolled, len(dice.faces)


def allow_snapshots(table, folder):
    """Let `prepared` set-ups be restored on this table, for as long as nothing else has happened at it."""
    table.folder = folder
    table.untouched = _fingerprint(table)


def is_untouched(table):
    return table.untouched is not None and table.untouched == _fingerprint(table)


def _take_snapshot(table):
    with closing(sqlite3.connect(table.folder / DATABASE)) as file:
        file.backup(memory := sqlite3.connect(":memory:"))
    backend = table.env.backend
    state = {name: getattr(backend, name) for name in DISCORD_STATE}
    latest = {channel.id: channel.last_message_id for channel in backend.channels.values()}
    return Snapshot(memory, pickle.dumps((state, latest, vars(table.dice))), backend.snowflake(), backend.clock.now())


async def _restore(table, snapshot):
    with closing(sqlite3.connect(table.folder / DATABASE)) as file:
        snapshot.database.backup(file)
    backend = table.env.backend
    state, latest, dice = pickle.loads(snapshot.discord_and_dice)
    vars(backend).update(state)
    vars(table.dice).update(dice)
    for channel, message in latest.items():
        backend.channels[channel].last_message_id = message
    backend.advance_clock(max((snapshot.now - backend.clock.now()).total_seconds(), 0))  # ids follow the clock
    while backend.snowflake() < snapshot.last_id:
        pass
    backend.emit("RESUMED", {})  # the bot then reads its timers from the database
    await table.env.settle()


def prepared(set_up):
    """Decorate `async def set_up(table, …)`: the first test plays it, and later ones get a copy of the outcome.

    It returns nothing, the table or one of its four players. It is played each time if it waits or adds people,
    channels or avatars, if anything has happened at the table before it, on PostgreSQL, with other games, and in a
    test that uses `monkeypatch`.
    """
    outcomes = {}

    @wraps(set_up)
    async def play_or_restore(table, *args, **options):
        if not is_untouched(table):
            return await set_up(table, *args, **options)
        key, results = (args, *options.items()), [None, table, table.gm, table.ana, table.bob, table.cid]
        if key in outcomes:
            snapshot, returned = outcomes[key]
            await _restore(table, snapshot)
            return results[returned]
        before = _surroundings(table)
        result = await set_up(table, *args, **options)
        if _surroundings(table) == before:
            outcomes[key] = _take_snapshot(table), results.index(result)
        return result

    return play_or_restore
