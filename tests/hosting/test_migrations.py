import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.hosting.backups import Backups, url_of
from bot.storage import migrations, tables
from bot.storage.claims import sqlite_file
from bot.storage.errors import InUse, StorageError
from tests.hosting import postgres
from tests.hosting.tools import add_campaign, add_migration, execute, names, rows

ADD_COLUMN = "op.add_column('campaigns', sa.Column('motto', sa.Text()))"


@pytest.fixture
async def played(open_database, url):
    """A database with one campaign, and no process on it."""
    await (await open_database()).close()
    await add_campaign(url)


async def stamp(url):
    return (await execute(url, "select version_num from alembic_version"))[0][0]


async def test_the_migrations_build_the_tables_that_the_code_uses(open_database):
    async with (await open_database()).read() as db:
        assert await db.run_sync(lambda db: compare_metadata(MigrationContext.configure(db), tables.metadata)) == []


def test_the_files_are_named_for_their_revisions_in_order():
    chain = [script.revision for script in ScriptDirectory(migrations.FOLDER).walk_revisions()]
    assert chain[::-1] == migrations.known()


async def test_a_migration_is_preceded_by_a_backup_and_a_plain_start_is_not(
    open_database, config, url, monkeypatch, tmp_path
):
    backups, old = Backups(config), migrations.known()[-1]

    async def start():
        await (await open_database(back_up=lambda: backups.take("before-migration"))).close()

    await start()
    await add_campaign(url)
    await start()
    assert backups.of("before-migration") == []
    add_migration(monkeypatch, tmp_path, ADD_COLUMN)
    await start()
    (backup,) = map(url_of, backups.of("before-migration"))
    assert (await stamp(backup), await names(backup)) == (old, ["Dawn"])
    assert await execute(url, "select name, motto from campaigns") == [("Dawn", None)]


async def test_no_migration_runs_if_its_backup_fails(played, open_database, config, url, monkeypatch, tmp_path):
    config.backups.folder.write_text("a file, where the folder should be")
    add_migration(monkeypatch, tmp_path, ADD_COLUMN)
    with pytest.raises(FileExistsError):
        await open_database(back_up=lambda: Backups(config).take("before-migration"))
    assert await stamp(url) != "9000"


async def test_a_migration_that_fails_halfway_changes_nothing(played, open_database, url, monkeypatch, tmp_path):
    before = await execute(url, "select * from campaigns"), await stamp(url)
    add_migration(monkeypatch, tmp_path, ADD_COLUMN, "op.execute(\"update campaigns set name = ''\")", "1 / 0")
    with pytest.raises(ZeroDivisionError):
        await open_database()
    assert (await execute(url, "select * from campaigns"), await stamp(url)) == before


async def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(played, open_database, url, monkeypatch, tmp_path):
    before = await rows(url)
    rebuild = "with op.batch_alter_table('campaigns') as table: table.alter_column('name', nullable=True)"
    add_migration(monkeypatch, tmp_path, rebuild)
    await open_database()
    assert await stamp(url) == "9000"
    assert before["links"]
    assert await rows(url) == before


@pytest.mark.skipif(postgres.SERVER is not None, reason="PostgreSQL keeps its foreign keys on")
async def test_a_migration_that_orphans_rows_is_undone(played, open_database, url, monkeypatch, tmp_path):
    add_migration(monkeypatch, tmp_path, "op.execute('delete from campaigns')")
    with pytest.raises(StorageError, match="links would refer to missing campaigns"):
        await open_database()
    assert await names(url) == ["Dawn"]


async def test_a_newer_database_is_refused_untouched(played, open_database, url):
    await execute(url, "update alembic_version set version_num = '9999'")
    file = sqlite_file(url)
    before = await rows(url), file and file.read_bytes()
    with pytest.raises(StorageError, match="newer Roundkeeper"):
        await open_database()
    assert (await rows(url), file and file.read_bytes()) == before
    assert await stamp(url) == "9999"


async def test_a_database_is_refused_until_its_holder_closes_it(open_database):
    first = await open_database()
    with pytest.raises(InUse, match="Another Roundkeeper process"):
        await open_database()
    await first.close()
    await open_database()


@postgres.needed
async def test_shards_that_start_together_migrate_once(played, open_database, monkeypatch, tmp_path):
    add_migration(monkeypatch, tmp_path, ADD_COLUMN)
    backed_up = []

    async def back_up():
        backed_up.append(True)

    await asyncio.gather(*(open_database((shard, 4), back_up) for shard in range(4)))
    assert backed_up == [True]


@postgres.needed
@pytest.mark.parametrize(
    ("shard", "why"), [((0, 2), "already serving shard 0"), ((1, 3), "another sharding.count"), ((0, 1), "Stop it")]
)
async def test_no_two_processes_may_serve_the_same_servers(open_database, shard, why):
    await open_database((0, 2))
    with pytest.raises(InUse, match=why):
        await open_database(shard)
    await open_database((1, 2))


@postgres.needed
async def test_the_schema_never_changes_under_a_running_shard(open_database, url, monkeypatch, tmp_path):
    await open_database((0, 2))
    add_migration(monkeypatch, tmp_path, ADD_COLUMN)
    with pytest.raises(InUse, match="older processes"):
        await open_database((1, 2))
    assert await stamp(url) != "9000"
