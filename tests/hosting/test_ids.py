"""No id that a posted button carries is given out again."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from bot.hosting import archives, transfer
from bot.hosting.backups import Backups, url_of
from bot.hosting.restore import restore
from bot.storage import counters, fights, migrations
from bot.storage.claims import sqlite_file
from bot.storage.steps import as_json
from bot.storage.tables import metadata
from tests.hosting import postgres
from tests.hosting.tools import add_campaign, execute
from tests.pictures import picture
from tests.stale import deliver
from tests.table import GAMES, buttons_of

RELEASED = sorted((Path(__file__).parent.parent / "released").glob("*/mid-fight/database.sqlite"))


@pytest.fixture
def backups(config):
    return Backups(config)


async def lose(url):
    if file := sqlite_file(url):
        for part in file.parent.glob(f"{file.name}*"):
            part.unlink()
    else:
        for name in (*(each.name for each in reversed(metadata.sorted_tables)), "alembic_version"):
            await execute(url, f"drop table {name}")


async def by_command(backups, backup):
    await restore(backups, backup, GAMES)


async def after_a_loss(backups, backup):
    await lose(backups.url)
    await restore(backups, backup, GAMES)


async def unmarked_after_a_loss(backups, backup):
    await execute(url_of(backup), f"delete from notes where key = '{counters.MARK}'")
    await after_a_loss(backups, backup)


async def by_copy_db(backups, backup):
    await lose(backups.url)
    await transfer.move(url_of(backup), backups.url)


async def by_hand(backups, backup):
    if postgres.SERVER:
        pytest.skip("about the SQLite file")
    await lose(backups.url)
    shutil.copy(backup, sqlite_file(backups.url))


async def unmarked_by_hand(backups, backup):
    await execute(url_of(backup), f"delete from notes where key = '{counters.MARK}'")
    await by_hand(backups, backup)


ROUTES = [by_command, after_a_loss, unmarked_after_a_loss, by_copy_db, by_hand, unmarked_by_hand]


async def go_back(table, backups, backup, route=by_command):
    table.bot.timer.stop()
    await table.env.settle()
    await table.bot.database.close()
    await route(backups, backup)
    await table.restart()


def latest(table, label):
    return next(buttons_of(m)[label] for m in reversed(table.public()) if label in buttons_of(m))


@pytest.mark.parametrize("route", ROUTES)
async def test_an_old_approval_decides_nothing_new_however_often_a_backup_comes_back(table, backups, route):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:10")
    await table.ana("/damage target:Drone amount:3")
    from_before, backup, lost = latest(table, "Approve"), await backups.take("manual"), []
    for _ in range(2):
        await table.ana("/heal target:Aegis amount:5")
        lost.append(latest(table, "Approve"))
        await go_back(table, backups, backup, route)
    await table.ana("/heal target:Aegis amount:5")
    assert len({*lost, latest(table, "Approve")}) == 3
    await table.gm("/damage target:Aegis amount:300")
    assert [(await deliver(table.gm, button)).refused for button in lost] == [True, True]
    assert (await table.unit("Aegis"))["status"] == "dying"
    await deliver(table.gm, from_before)
    assert (await table.unit("Drone"))["hp"] == 97


async def test_a_backup_says_what_it_is_wherever_it_was_kept(table, backups, tmp_path):
    await table.cybersuit()
    backup = (await backups.take("manual")).rename(tmp_path / "elsewhere.db")
    await table.ana("/damage target:Drone amount:3")
    lost = latest(table, "Approve")
    await go_back(table, backups, backup, by_hand)
    await table.ana("/damage target:Drone amount:3")
    assert (await deliver(table.gm, lost)).refused


async def test_every_kind_of_id_is_new_and_the_campaign_still_plays_and_moves(table, backups, url):
    async def play():
        await table.bob("/sheet suit name:Bolt power:4 mobility:4 defense:4")
        await table.gm("/init add sheet:Drone")
        await table.ana("/turn end")
        await table.ana("/heal target:Aegis amount:5")
        await table.cid.at(annex)("/init start")
        async with table.bot.database.read() as db:
            state = (await fights.running(db, table.channel.id)).state
        tops = [("id", "campaigns"), ("id", "encounters"), ("id", "steps"), ("number", "sheets")]
        found = [(await execute(url, f"select max({column}) from {name}"))[0][0] for column, name in tops]
        return [*found, state.moment, state.requests[-1].id, -state.units[-1].id]

    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:10")
    annex, backup = table.server.channel("annex"), await backups.take("manual")
    lost = await play()
    await go_back(table, backups, backup, after_a_loss)
    new = await play()
    assert [after > before + 1000 for before, after in zip(lost, new, strict=True)] == [True] * 7

    await table.gm.click("Approve")
    await table.bob("/sheet portrait sheet:Bolt", image=picture())
    await table.bob("/init join")
    await table.gm.click("Approve")
    await table.gm("/turn end")
    await table.gm("/attack unit:Drone 2 target:Bolt")
    await table.gm("/undo steps:1")
    other = table.second_server()
    await other.gm("/campaign import", file=("a.gz", await (await table.gm("/campaign export")).file()))
    assert (await other.state())["units"] == (await table.state())["units"]


async def test_ids_stay_short_through_backups_restarts_and_a_move(table, backups, url, tmp_path):
    await table.cybersuit()
    await backups.take("manual")
    await table.restart()

    async def there_and_back(backups, other):
        await transfer.move(url, other)
        await lose(url)
        await transfer.move(other, url)

    await go_back(table, backups, url_of(tmp_path / "other.db"), there_and_back)
    await table.gm.at(table.server.channel("annex"))("/init start")
    assert await execute(url, "select max(id) from encounters") == [(3,)]


async def test_the_database_that_a_move_left_behind_counts_as_a_backup(open_database, url, tmp_path):
    await (await open_database()).close()
    await transfer.move(url, other := url_of(tmp_path / "other.db"))
    assert await counters.skip_if_behind(url)
    assert await add_campaign(url) > await add_campaign(other) == 1


async def test_an_archive_that_the_host_imports_before_the_next_start_gets_new_ids(table, backups, url, tmp_path):
    await table.cybersuit()
    backup, file = await backups.take("manual"), tmp_path / "a.gz"
    file.write_bytes(await (await table.gm("/campaign export")).file())
    await table.bot.database.close()
    lost = await add_campaign(url)
    await after_a_loss(backups, backup)
    await archives.import_(url, GAMES, file, 1 << 60, 1 << 61)
    assert await execute(url, f"select count(*) from campaigns where id > {lost}") == [(1,)]
    await table.restart()


async def test_the_steps_of_a_deleted_campaign_are_not_numbered_again(table):
    async def ask():
        await table.gm("/campaign create name:Saga")
        await table.gm("/sheet person name:Merc weight:90 npc:true")
        return (await table.gm("/undo")).buttons["Undo and delete"]

    old = await ask()
    await table.gm.click("Delete it", await table.gm("/campaign delete"))
    await ask()
    assert (await deliver(table.gm, old)).refused
    assert "Merc" in (await table.gm("/sheet list")).text


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.parts[-3])
async def test_a_releases_database_keeps_its_steps_and_stops_reusing_their_ids(release, open_database, url, tmp_path):
    with closing(sqlite3.connect(old := shutil.copy(release, tmp_path / "old.db"))) as db:
        steps = db.execute("select * from steps order by id").fetchall()
        has_texts = db.execute("select 1 from sqlite_master where name = 'texts'").fetchone()
    await transfer.move(url_of(old), url)
    database = await open_database()
    assert await execute(url, "select version_num from alembic_version") == [(migrations.known()[-1],)]
    async with database.read() as db:
        kept = await as_json(db, [step[0] for step in steps])
    if has_texts:  # its steps are stored as they are today
        assert [tuple(row) for row, _, _ in kept] == steps
    else:
        assert [(*row[:-2], json.loads(state), json.loads(record)) for row, state, record in kept] == [
            (*step[:-2], *(json.loads(zlib.decompress(packed)) for packed in step[-2:])) for step in steps
        ]
    async with database.write() as db:
        await db.exec_driver_sql("delete from campaigns")
        assert (await db.exec_driver_sql("select count(*) from steps")).scalar() == 0
        assert (await db.run_sync(counters.last_ids))["steps"] == steps[-1][0]
