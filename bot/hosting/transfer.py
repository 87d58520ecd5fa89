"""Copies a whole database, between SQLite and PostgreSQL in any direction and at any known revision."""

from sqlalchemy import Connection, MetaData, Table, insert, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import counters, migrations, tables
from bot.storage.claims import exclusive, sqlite_file
from bot.storage.database import schema_transaction, snapshot
from bot.storage.errors import StorageError

BATCH = 500
VERSION_TABLE = "alembic_version"


def require_file(url: str) -> None:
    """Refuse a SQLite URL whose file is missing, since opening it would create an empty one."""
    if (file := sqlite_file(url)) and not file.is_file():
        raise StorageError(f"There is no database at {file}.")


async def move(source_url: str, target_url: str) -> int:
    """Copy into an empty database, and return the number of rows. Both are claimed, so that no play is left behind."""
    require_file(source_url)
    if source_url == target_url:
        raise StorageError("That is the database in use already.")
    async with exclusive(source_url), exclusive(target_url):
        async with snapshot(source_url) as source, schema_transaction(target_url) as target:
            await target.run_sync(_require_empty)
            copied = await replace(source, target)
        await counters.mark_behind(source_url)  # the host may come back to it
    return copied


async def replace(source: AsyncConnection, target: AsyncConnection) -> int:
    """Give the target the source's schema and rows, in the target's transaction. Return the number of rows."""
    revision = await source.run_sync(migrations.revision)
    if revision is None:
        raise StorageError("There is nothing to copy: that database holds no Roundkeeper data.")
    # Buttons in Discord carry ids, so none that either side has handed out may come again.
    last = await source.run_sync(counters.last_ids) | await target.run_sync(counters.last_ids)
    copied = 0
    for table in await target.run_sync(_rebuild, revision):
        async with source.stream(select(table)) as rows:
            async for batch in rows.mappings().partitions(BATCH):
                await target.execute(insert(table), [dict(row) for row in batch])
                copied += len(batch)
        if "id" in table.c:
            await target.run_sync(counters.set_last_id, table, last[table.name])
    return copied


def _our_tables(db: Connection) -> set[str]:
    """Return the names of our tables. PostgreSQL may hold other people's too; a stamped SQLite file is ours alone."""
    present = set(inspect(db).get_table_names())
    all_ours = db.dialect.name == "sqlite" and VERSION_TABLE in present
    return present if all_ours else present & {*tables.metadata.tables, VERSION_TABLE}


def _reflect(db: Connection, names: set[str]) -> MetaData:
    schema = MetaData()
    schema.reflect(db, only=sorted(names))
    return schema


def _require_empty(db: Connection) -> None:
    migrations.revision(db)
    for table in _reflect(db, _our_tables(db) - {VERSION_TABLE, tables.notes.name}).sorted_tables:
        if db.execute(select(table).limit(1)).first():
            raise StorageError(f"The target already holds {table.name}. Copy into an empty database.")


def _rebuild(db: Connection, revision: str) -> list[Table]:
    """Recreate our tables, empty, as that revision had them. Return them, parents first."""
    _reflect(db, _our_tables(db)).drop_all(db)
    others = {*inspect(db).get_table_names(), VERSION_TABLE}
    migrations.upgrade(db, revision)
    return _reflect(db, set(inspect(db).get_table_names()) - others).sorted_tables
