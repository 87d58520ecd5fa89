import logging
import os
from datetime import UTC, datetime, timedelta

import pytest

from bot import create_bot
from bot.hosting.backups import Backups, taken_at, url_of
from bot.hosting.restore import restore
from bot.storage import counters, notes
from bot.storage.claims import sqlite_file
from bot.storage.errors import InUse, StorageError
from tests.hosting import postgres
from tests.hosting.tools import add_campaign, add_migration, execute, names, rows
from tests.table import GAMES

sqlite_only = pytest.mark.skipif(postgres.SERVER is not None, reason="about the SQLite file")
NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def backups(config):
    return Backups(config)


@pytest.fixture
async def backup(open_database, backups, url):
    """It holds the campaign Dawn. The database has had Dusk added since."""
    await (await open_database()).close()
    await add_campaign(url, "Dawn")
    file = await backups.take("manual")
    await add_campaign(url, "Dusk")
    return file


async def test_a_fight_goes_on_from_a_backup_taken_while_it_ran(table, backups):
    await table.cybersuit()
    then = await table.state()
    backup = await backups.take("manual")
    await table.gm("/damage target:Aegis amount:30 type:kinetic")
    assert await table.state() != then
    await table.bot.database.close()
    await restore(backups, backup, GAMES)
    await table.restart()
    assert await table.state() == then
    await table.ana("/turn end")
    assert (await table.state())["turn"] != "Aegis"


async def test_a_backup_is_private_and_holds_nothing_uncommitted(open_database, backups, url):
    database = await open_database()
    await add_campaign(url)
    async with database.write() as db:
        await db.exec_driver_sql("update campaigns set name = 'half done'")
        file = await backups.take("manual")
    assert await names(url_of(file)) == ["Dawn"]
    assert list(backups.folder.iterdir()) == [file]
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o600


async def test_rotation_keeps_the_newest_of_each_kind_and_every_manual_one(open_database, config):
    await open_database()
    config.backups.keep = 2
    for day in range(4):
        backups = Backups(config, lambda day=day: NOON + timedelta(day))
        for kind in ("daily", "before-migration", "manual"):
            await backups.take(kind)
    assert [taken_at(file).day for file in backups.of("daily")] == [3, 4]
    assert [taken_at(file).day for file in backups.of("before-migration")] == [3, 4]
    assert len(backups.of("manual")) == 4


async def test_a_failed_backup_leaves_no_file_and_costs_no_older_one(open_database, config, monkeypatch):
    await open_database()
    config.backups.keep = 1
    good = await Backups(config).take("daily")
    (left := config.backups.folder / f"{good.stem}.partial").write_text("left by a process that was killed")
    os.utime(left, (0, 0))

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        await Backups(config).take("daily")
    assert list(config.backups.folder.iterdir()) == [good]


class TestDaily:
    @pytest.fixture
    async def simcord_bot(self, config_file):
        bot = create_bot(config_file)
        yield bot
        await bot.database.close()

    async def test_one_a_day_however_often_the_bot_restarts(self, simcord_env, config_file, backups):
        await simcord_env.advance_time(3600)
        assert len(backups.of("daily")) == 1
        await simcord_env.bot.database.close()
        await simcord_env.restart_bot(create_bot(config_file))
        await simcord_env.advance_time(20 * 3600)
        assert len(backups.of("daily")) == 1
        await simcord_env.advance_time(5 * 3600)
        assert len(backups.of("daily")) == 2
        await simcord_env.bot.database.close()

    async def test_a_failure_is_logged_and_tried_again(self, simcord_env, backups, caplog):
        backups.folder.write_text("a file, where the folder should be")
        await simcord_env.advance_time(600)
        assert [record.name for record in caplog.records if record.levelno == logging.ERROR] == ["bot.hosting.hourly"]
        backups.folder.unlink()
        await simcord_env.advance_time(3600)
        assert len(backups.of("daily")) == 1


async def test_a_restore_keeps_what_it_replaces_and_reuses_no_id(backup, backups, url):
    kept = await restore(backups, backup, GAMES)
    assert await names(url) == ["Dawn"]
    assert await names(url_of(kept)) == ["Dawn", "Dusk"]
    assert await add_campaign(url) == 3


async def test_the_commands_are_registered_again_after_a_restore(open_database, backups, url):
    database = await open_database()
    async with database.write() as db:
        await notes.write(db, "commands", "digest")
    await database.close()
    await restore(backups, await backups.take("manual"), GAMES)
    assert await execute(url, "select value from notes where key = 'commands'") == [("",)]


async def test_an_older_backup_is_restored_then_migrated(backup, backups, open_database, url, monkeypatch, tmp_path):
    add_migration(monkeypatch, tmp_path, "op.add_column('campaigns', sa.Column('motto', sa.Text()))")
    await (await open_database()).close()
    await restore(backups, backup, GAMES)
    await open_database()
    assert await execute(url, "select name, motto from campaigns") == [("Dawn", None)]


async def test_a_restore_is_refused_while_the_bot_runs(backup, backups, open_database, url):
    await open_database()
    with pytest.raises(InUse):
        await restore(backups, backup, GAMES)
    assert await names(url) == ["Dawn", "Dusk"]


@pytest.mark.parametrize(
    ("spoil", "why"),
    [(lambda data: data[: len(data) // 2], "damaged"), (lambda _: b"text" * 99, "damaged"), (lambda _: b"", "not a")],
)
async def test_a_bad_file_is_not_restored(backup, backups, url, spoil, why):
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(StorageError, match=why):
        await restore(backups, backup, GAMES)
    assert await names(url) == ["Dawn", "Dusk"]


async def test_a_newer_backup_is_not_restored(backup, backups, url):
    await execute(url_of(backup), "update alembic_version set version_num = '9999'")
    with pytest.raises(StorageError, match="newer Roundkeeper"):
        await restore(backups, backup, GAMES)
    assert await names(url) == ["Dawn", "Dusk"]


async def test_a_restore_that_fails_halfway_changes_nothing(backup, backups, url, monkeypatch):
    before = await rows(url)
    monkeypatch.setattr(counters, "set_last_id", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await restore(backups, backup, GAMES)
    assert await rows(url) == before


@sqlite_only
async def test_a_damaged_database_is_set_aside_by_a_restore(backup, backups, url):
    sqlite_file(url).write_bytes(b"ruined" * 999)
    kept = await restore(backups, backup, GAMES)
    assert kept.read_bytes() == b"ruined" * 999
    assert await names(url) == ["Dawn"]


@sqlite_only
async def test_an_upgrade_is_rolled_back_by_a_restore(backup, backups, open_database, url):
    await execute(url, "create table later (campaign_id integer references campaigns)")
    await execute(url, "update alembic_version set version_num = '9999'")
    await restore(backups, backup, GAMES)
    await open_database()
    assert await names(url) == ["Dawn"]
    assert await execute(url, "select name from sqlite_master where name = 'later'") == []


@postgres.needed
async def test_other_tables_in_the_database_are_neither_backed_up_nor_dropped(backup, backups, url):
    await execute(url, "create table neighbours (id serial)")
    kept = await restore(backups, backup, GAMES)
    assert await execute(url, "select count(*) from neighbours") == [(0,)]
    assert await execute(url_of(kept), "select name from sqlite_master where name = 'neighbours'") == []
