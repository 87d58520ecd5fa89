"""Takes and rotates backups. A backup is one SQLite file, whichever database it was taken from."""

import asyncio
import filecmp
import glob
import logging
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from sqlalchemy import URL, make_url

from bot.config import Config
from bot.hosting import transfer
from bot.storage import counters
from bot.storage.claims import sqlite_file
from bot.storage.database import own_connection, schema_transaction, snapshot

Kind = Literal["daily", "before-migration", "before-erasure", "before-restore", "manual"]
ROTATED: tuple[Kind, ...] = ("daily", "before-migration", "before-erasure")  # what a person asked for, a person deletes
FLUSH_SECONDS = 0.02
ABANDONED_SECONDS = 600
STAMP = "%Y%m%d-%H%M%S"
log = logging.getLogger(__name__)


def url_of(file: Path) -> str:
    return URL.create("sqlite+aiosqlite", database=str(file)).render_as_string()


def taken_at(backup: Path) -> datetime:
    return datetime.strptime(backup.stem[-15:], STAMP).replace(tzinfo=UTC)


class Backups:
    def __init__(self, config: Config, now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self.url, self.folder, self.now = config.database.url, config.backups.folder, now
        self._keep = config.backups.keep
        self._name = Path(str(make_url(self.url).database)).stem

    def of(self, kind: Kind) -> list[Path]:
        """Return the backups of that kind, oldest first."""
        return sorted(self.folder.glob(f"{glob.escape(self._name)}-{kind}-{'[0-9]' * 8}-{'[0-9]' * 6}.db"))

    def sweep(self) -> None:
        """Delete what killed backups have left. One that is being written changes all the time."""
        for partial in self.folder.glob(f"{glob.escape(self._name)}-*.partial*"):
            with suppress(FileNotFoundError):
                if time.time() - partial.stat().st_mtime > ABANDONED_SECONDS:
                    partial.unlink()

    async def take_daily(self) -> None:
        """Take the daily backup, unless the last is less than a day old."""
        if not any(abs(self.now() - taken_at(backup)) < timedelta(days=1) for backup in self.of("daily")):
            log.info("Backed up to %s", str(await self.take("daily")))

    async def take(self, kind: Kind) -> Path:
        """Write a backup, even during play, and return its path. It gets its name only once it is on the disk."""
        transfer.require_file(self.url)
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        prefix = f"{self._name}-{kind}-"
        self.sweep()
        handle, name = tempfile.mkstemp(".partial", prefix, self.folder)
        partial = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                writing = asyncio.create_task(self._write(partial))
                try:
                    # Flushed as it grows: all at once, it would keep the disk from the commits of play.
                    while not (await asyncio.wait([writing], timeout=FLUSH_SECONDS))[0]:
                        await asyncio.to_thread(os.fsync, file.fileno())
                finally:
                    writing.cancel()
                    await asyncio.wait([writing])
                writing.result()
                await asyncio.to_thread(os.fsync, file.fileno())
            at = self.now()
            while (backup := self.folder / f"{prefix}{at:{STAMP}}.db").exists():
                at += timedelta(seconds=1)
            partial.replace(backup)
        finally:
            partial.unlink(missing_ok=True)
        if kind in ROTATED:
            others = [path for path in self.of(kind) if path != backup]  # the clock may have been set back
            for old in others[::-1][self._keep - 1 :]:
                old.unlink()
        return backup

    async def _write(self, file: Path) -> None:
        if sqlite_file(self.url):
            async with own_connection(self.url) as db:
                await db.exec_driver_sql("vacuum into ?", (str(file),))
        else:
            async with snapshot(self.url) as source, schema_transaction(url_of(file)) as target:
                await transfer.replace(source, target)
        await counters.mark_behind(url_of(file))  # it may be copied into place by hand

    async def mark_if_copied_back(self) -> None:
        """Mark a database that is a copy of a backup in the folder. Those of 0.3.0 and earlier carry no mark."""
        file = sqlite_file(self.url)
        others = (each for each in self.folder.glob("*.db") if file and not each.samefile(file))
        if file and file.is_file() and any(filecmp.cmp(file, each, shallow=False) for each in others):
            await counters.mark_behind(self.url)
