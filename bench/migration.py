"""The first start after an upgrade from 0.3.0, with 100,000 steps."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.tables import Figure, ask
from bot.hosting.backups import url_of
from bot.storage.database import Database

STEPS = 100_000
RELEASED = Path(__file__).parent.parent / "tests/released/0.3.0/database.sqlite"


def _lengthen(file: Path) -> None:
    """Repeats the steps of its longest fight."""
    with closing(sqlite3.connect(file)) as db, db:
        fight, last = db.execute("select encounter_id, max(revision) from steps group by 1 order by 2 desc").fetchone()
        for start in range(last, STEPS, last):
            db.execute(
                "insert into steps (encounter_id, revision, parent, shows, voided, actor_id, actor_name, channel_id,"
                " at, state, record) select encounter_id, revision + :start, parent + :start, shows + :start, voided,"
                " actor_id, actor_name, channel_id, at, state, record from steps"
                " where encounter_id = :fight and revision <= :last",
                {"start": start, "fight": fight, "last": last},
            )


async def migration() -> list[Figure]:
    with TemporaryDirectory() as folder:
        _lengthen(file := Path(shutil.copy(RELEASED, folder)))
        database, start = Database(url_of(file)), time.perf_counter()
        await database.migrate()
        seconds = time.perf_counter() - start
        await database.close()
        steps = await ask(url_of(file), "select count(*) from steps")
    return [Figure("Upgrading a database from 0.3.0", seconds, "s", most=600, detail=f"{steps} steps")]
