"""The counters behind the ids that buttons carry.

Discord keeps the buttons that were posted after a backup was taken, and the restored data knows nothing of them. So a
copy of the database is marked, and before a marked one is played on, every counter skips to a value taken from the
clock. That needs nothing from the database that was replaced, which may be lost.
"""

import json
import time
import zlib
from collections import Counter
from dataclasses import replace

from sqlalchemy import Connection, Table, delete, func, select, text, update

from bot.storage import codec, notes, tables
from bot.storage.database import own_connection
from bot.storage.workers import chunks

MARK = "behind"  # the note that says that play may have gone on elsewhere
ORIGIN = 1_735_689_600  # 1 January 2025
MIN_SKIP = 10_000  # for a clock that is wrong
BATCH = 200
_PG_COUNTERS = text(
    "select table_name, pg_sequence_last_value(pg_get_serial_sequence(quote_ident(table_name), 'id')::regclass)"
    " from information_schema.columns where table_schema = current_schema() and column_name = 'id'"
    " and table_name = any(:names)"
)


def last_ids(db: Connection) -> Counter[str]:
    """Return the last id handed out in each table, which may be that of a deleted row."""
    if db.dialect.name != "sqlite":
        found = db.execute(_PG_COUNTERS, {"names": sorted(tables.metadata.tables)})
        return Counter({name: last or 0 for name, last in found})
    if not db.scalar(text("select 1 from sqlite_master where name = 'sqlite_sequence'")):
        return Counter()
    return Counter({row.name: row.seq for row in db.execute(text("select name, seq from sqlite_sequence"))})


def set_last_id(db: Connection, table: Table, at_least: int) -> None:
    """Set the table's id counter to `at_least`, or to its highest id if that is more."""
    values = {"name": table.name, "last": max(at_least, db.scalar(select(func.max(table.c.id))) or 0)}
    if not values["last"]:
        return
    if db.dialect.name != "sqlite":
        db.execute(text("select setval(pg_get_serial_sequence(:name, 'id'), :last)"), values)
    elif db.scalar(text("select 1 from sqlite_master where name = :name and sql like '%autoincrement%'"), values):
        db.execute(text("delete from sqlite_sequence where name = :name"), values)
        db.execute(text("insert into sqlite_sequence values (:name, :last)"), values)


async def mark_behind(url: str) -> None:
    """Mark a database, of any revision, as a copy that play may leave behind."""
    async with own_connection(url) as db, db.begin():
        if await notes.read(db, MARK) is None:
            await notes.write(db, MARK, "")


async def skip_if_behind(url: str) -> bool:
    """Move every counter of a marked database ahead, wholly or not at all. Return whether it was marked."""
    async with own_connection(url) as db, db.begin():
        if await notes.read(db, MARK) is None:
            return False
        if not (await db.execute(delete(tables.notes).filter_by(key=MARK))).rowcount:  # another shard was quicker
            return False
        await db.run_sync(_skip, time.time() - ORIGIN)
    return True


def _advanced(counter: int, clock: float) -> int:
    return max(counter + MIN_SKIP, int(clock))


def _skip(db: Connection, seconds: float) -> None:
    """Advance each counter to the time, in a unit that it cannot outrun. Ids that people type go by the second."""
    last = last_ids(db)
    for table, clock in ((tables.campaigns, seconds), (tables.encounters, seconds), (tables.steps, seconds * 1e6)):
        set_last_id(db, table, _advanced(last[table.name], clock))
    _skip_sheet_numbers(db, seconds * 1e3)
    _skip_serials(db, seconds * 1e3)


def _skip_sheet_numbers(db: Connection, clock: float) -> None:
    campaigns = tables.campaigns
    for campaign_id, charter in db.execute(select(campaigns.c.id, campaigns.c.charter)).all():
        options = codec.OPTIONS.loads(charter)
        skipped = codec.OPTIONS.dumps(replace(options, last_sheet=_advanced(options.last_sheet, clock)))
        db.execute(update(campaigns).filter_by(id=campaign_id).values(charter=skipped))


def _skip_serials(db: Connection, clock: float) -> None:
    """Advance the serial that numbers each fight's requests, turns and copies. An undo can reopen an ended fight."""
    steps = tables.steps
    latest = list(db.scalars(select(func.max(steps.c.id)).group_by(steps.c.encounter_id)))
    for ids in chunks(latest, BATCH):
        for step_id, packed in db.execute(select(steps.c.id, steps.c.state).where(steps.c.id.in_(ids))).all():
            version, state = json.loads(zlib.decompress(packed))
            state["serial"] = _advanced(state["serial"], clock)
            skipped = zlib.compress(json.dumps([version, state]).encode())
            db.execute(update(steps).filter_by(id=step_id).values(state=skipped))
