"""The daily backup. It goes by the newest file, so restarts neither skip a day nor add to one."""

import asyncio
import logging
from datetime import timedelta

from bot.discord_io.background import BackgroundTasks
from bot.hosting.backups import Backups, taken_at

DAY = timedelta(days=1)
FIRST_CHECK, NEXT_CHECK = 60, 3600  # seconds; not at once, so that starting takes no longer with a large database
log = logging.getLogger(__name__)


class DailyBackup:
    def __init__(self, backups: Backups, tasks: BackgroundTasks) -> None:
        self._backups, self._tasks = backups, tasks
        self._alarm: asyncio.TimerHandle | None = None

    def start(self, delay: float = FIRST_CHECK) -> None:
        self._alarm = asyncio.get_running_loop().call_later(delay, lambda: self._tasks.start(self._back_up_if_due()))

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None

    async def _back_up_if_due(self) -> None:
        try:
            now = self._backups.now()
            if not any(abs(now - taken_at(backup)) < DAY for backup in self._backups.of("daily")):
                log.info("Backed up to %s", str(await self._backups.take("daily")))
        except Exception:
            log.exception("The daily backup failed; it will be tried again in an hour")
        if self._alarm:
            self.start(NEXT_CHECK)
