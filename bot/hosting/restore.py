"""Replaces the database with a backup, after keeping a copy of what it held."""

import sqlite3
from pathlib import Path

from sqlalchemy.exc import DatabaseError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.registry import Registry
from bot.hosting import damage, transfer
from bot.hosting.backups import STAMP, Backups, url_of
from bot.storage import counters, migrations, notes
from bot.storage.claims import exclusive, sqlite_file
from bot.storage.database import own_connection, schema_transaction, snapshot
from bot.storage.errors import StorageError

MAX_LISTED = 5


async def is_sound(file: Path) -> bool:
    """Return whether the file passes SQLite's integrity check."""
    try:
        async with own_connection(url_of(file)) as db:
            return (await db.exec_driver_sql("pragma integrity_check(1)")).scalar() == "ok"
    except DatabaseError as error:
        if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise


async def restore(backups: Backups, backup: Path, games: Registry) -> Path | None:
    """Restore the backup, and return where the data that it replaced is kept, if there was any."""
    transfer.require_file(url_of(backup))
    if (file := sqlite_file(backups.url)) and file.resolve() == backup.resolve():
        raise StorageError("That is the database itself, not a backup.")
    if not await is_sound(backup):
        raise StorageError(f"{backup} is damaged, or is not a backup. Nothing was changed.")
    async with snapshot(url_of(backup)) as source:
        if await source.run_sync(migrations.revision) is None:
            raise StorageError(f"{backup} is not a Roundkeeper backup. Nothing was changed.")
        await _require_readable(source, backup, games)
        async with exclusive(backups.url):
            kept = await _keep_current(backups)
            async with schema_transaction(backups.url) as target:
                await transfer.replace(source, target)
                await notes.write(target, "commands", "")  # Discord may hold another version's commands by now
                await notes.write(target, counters.MARK, "")
    return kept


async def _require_readable(source: AsyncConnection, backup: Path, games: Registry) -> None:
    named, count = list[str](), 0
    async for place in damage.unreadable(source, games):
        named, count = [*named, place][:MAX_LISTED], count + 1
    if count:
        more = f", and {count - MAX_LISTED} more" if count > MAX_LISTED else ""
        raise StorageError(
            f"{backup} is damaged, or a newer Roundkeeper wrote it. This one cannot read {'; '.join(named)}{more}."
            " Nothing was changed. Try another backup."
        )


async def _keep_current(backups: Backups) -> Path | None:
    file = sqlite_file(backups.url)
    if file and not file.exists():
        return None
    if file and not await is_sound(file):
        renamed = Path(f"{file}.damaged-{backups.now():{STAMP}}")
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{file}{suffix}")).exists():
                part.rename(f"{renamed}{suffix}")
        return renamed
    async with snapshot(backups.url) as db:
        found = await db.run_sync(migrations.stamp)
    if found and not file and found not in migrations.known():
        raise StorageError("A newer Roundkeeper wrote this PostgreSQL database. Restore into a new, empty one.")
    return await backups.take("before-restore") if found else None
