"""With TEST_POSTGRES set these cross between the two databases; without, they go from one SQLite file to another."""

import pytest

from bot.hosting import transfer
from bot.hosting.backups import url_of
from bot.storage.database import Database
from bot.storage.errors import InUse, StorageError
from bot.storage.tables import metadata
from tests.hosting.tools import add_campaign, execute, names, rows


@pytest.fixture
async def file(tmp_path):
    database = Database(url_of(tmp_path / "other.db"))
    await database.migrate()
    await database.close()
    return database.url


async def test_a_fight_survives_the_way_there_and_back(table, url, file, monkeypatch):
    await table.cybersuit()
    state, before = await table.state(), await rows(url)
    monkeypatch.setattr(transfer, "BATCH", 2)
    await table.bot.database.close()
    assert await transfer.move(url, file) >= sum(map(len, before.values()))
    assert await rows(file) == before
    for each in reversed(metadata.sorted_tables):
        await execute(url, f"drop table {each.name}")
    await execute(url, "drop table alembic_version")
    await transfer.move(file, url)
    assert await rows(url) == before
    await table.restart()
    assert await table.state() == state
    await table.ana("/turn end")
    assert await table.steps() == len(before["steps"]) + 1


async def test_the_id_of_a_deleted_row_is_not_handed_out_again(url, file, tmp_path):
    await add_campaign(file)
    gone = await add_campaign(file)
    await execute(file, f"delete from links where campaign_id = {gone}")
    await execute(file, f"delete from campaigns where id = {gone}")
    await transfer.move(file, url)
    await transfer.move(url, back := url_of(tmp_path / "back.db"))
    assert await add_campaign(url) == await add_campaign(back) == gone + 1


async def test_a_target_that_holds_a_campaign_is_refused(open_database, url, file):
    await (await open_database()).close()
    await add_campaign(url, "Theirs")
    with pytest.raises(StorageError, match="already holds campaigns"):
        await transfer.move(file, url)
    assert await names(url) == ["Theirs"]


async def test_neither_side_may_be_in_use(open_database, url, file):
    await open_database()
    for source, target in ((url, file), (file, url)):
        with pytest.raises(InUse):
            await transfer.move(source, target)
