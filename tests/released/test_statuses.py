"""A release's negative ids become statuses, and what they hid stays hidden."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.files import archive_of
from tests.released import mid_fight

STAGED = Path(__file__).parent / "0.3.0" / "staged"


@pytest.fixture
def database_settings():
    return ""


async def upgrade_after(table, tmp_path, *changes):
    """Start on the release's database, once it has been changed as that release would have done."""
    folder = shutil.copytree(STAGED, tmp_path / "release")
    with closing(sqlite3.connect(folder / "database.sqlite")) as database, database:
        for change in changes:
            database.execute(change)
    return await mid_fight.upgrade(table, folder, tmp_path)


async def query(table, sql):
    async with table.bot.database.read() as db:
        return [tuple(row) for row in await db.exec_driver_sql(sql)]


async def test_each_fight_gets_its_status_and_only_a_public_one_a_channel(table, tmp_path):
    channels = await upgrade_after(table, tmp_path)
    assert set(await query(table, "select status, channel_id, private_channel_id from encounters")) == {
        ("camp", None, None),
        ("public", table.channel.id, None),
        ("private", None, channels["street"].id),
    }


async def test_a_parked_fight_waits_for_its_channel(table, tmp_path):
    await upgrade_after(
        table,
        tmp_path,
        "update encounters set channel_id = -id, trouble = 'gone', tracker_id = null, due_at = null,"
        """ waits = replace(waits, '"channel":', '"channel":-') where channel_id > 0""",
    )
    ((fight, waits),) = await query(table, "select id, waits from encounters where status = 'parked'")
    assert '"channel":0' in waits
    await table.ana.refused("/turn end")
    await table.gm(f"/campaign link fight:#{fight}")
    assert "Warden" in (await table.ana("/status")).text


async def test_an_unfinished_import_is_deleted_and_its_ids_are_not_used_again(table, tmp_path):
    await upgrade_after(
        table,
        tmp_path,
        "update campaigns set guild_id = -guild_id",
        "update encounters set guild_id = -guild_id",
        "update sqlite_sequence set seq = 500",
    )
    assert await query(table, "select id from campaigns union select id from steps") == []
    await table.gm("/init start system:ronde")
    assert await query(table, "select id, campaign_id from encounters") == [(501, 501)]


async def test_an_imported_private_lobby_is_private_again(table, tmp_path):
    table.channel = (await upgrade_after(table, tmp_path))["street"]
    new = table.second_server()
    await new.gm("/campaign import", file=await archive_of(table.gm))
    ((fight,),) = await query(table, "select id from encounters where status = 'parked'")
    new.channel = new.server.channel("wings")
    await new.gm(f"/campaign link fight:#{fight}")
    await new.ana.refused("/status")
    assert "Warden" in (await new.gm("/status")).text and not new.public()
