"""Limits how much long work (imports, exports, erasures) runs at once, and shows its progress."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import cast

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.discord_io.background import BackgroundTasks
from bot.discord_io.failures import UNREACHABLE
from bot.discord_io.refusals import AlreadyWorking, TooMuchWork
from bot.discord_io.responder import Responder
from bot.play.summaries import JobProgress
from bot.storage import notes
from bot.storage.database import Database
from bot.storage.fights import Shards
from bot.text.post import Post

AT_ONCE = 4
QUEUE_SECONDS = 300  # an interaction can be answered for 15 minutes
REPORT_SECONDS = 3


class LongWork:
    def __init__(self, tasks: BackgroundTasks, shards: Shards, database: Database) -> None:
        self._database = database
        self.tasks, self.shards = tasks, shards  # for finishing what an earlier run left
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._users: set[int] = set()

    @property
    def _prefix(self) -> str:
        return f"progress:{min(self.shards[1]) if self.shards else 0}:"

    async def close_leftovers(self, client: discord.Client) -> None:
        """Say, on each progress message that a killed run left, what became of its work."""
        async with self._database.read() as db:
            left = await notes.starting_with(db, self._prefix)
        for key, value in left.items():
            token, _, text = value.partition(" ")
            hook = discord.Webhook.partial(client.application_id or 0, token, client=client)
            with suppress(*UNREACHABLE):  # an interaction's token lasts 15 minutes
                await hook.edit_message(cast(int, "@original"), content=text)
            async with self._database.write() as db:
                await notes.drop(db, key)

    @asynccontextmanager
    async def running(self, responder: Responder) -> AsyncIterator[JobProgress]:
        """Hold a slot, and yield the progress to update. A person gets one; past `AT_ONCE`, the others wait."""
        if (user := responder.caller.user) in self._users:
            raise AlreadyWorking()
        self._users.add(user)
        reporter = _ProgressReporter(responder, self._database, f"{self._prefix}{responder.interaction.id}")
        try:
            await self._acquire_slot()
            try:
                yield reporter.progress
            finally:
                self._slots.release()
        finally:
            self._users.discard(user)
            await reporter.stop()

    async def _acquire_slot(self) -> None:
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._slots.acquire()
        except TimeoutError:
            raise TooMuchWork() from None


class _ProgressReporter:
    def __init__(self, responder: Responder, database: Database, key: str) -> None:
        self._database, self._key = database, key
        self.progress, self._responder, self._shown = JobProgress(), responder, 0
        self._sending: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(REPORT_SECONDS, self._report)

    def _report(self) -> None:
        self._alarm = asyncio.get_running_loop().call_later(REPORT_SECONDS, self._report)
        self._shown = max(self._shown, self.progress.percent)  # the total can grow
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send(first=self._sending is None))

    async def _send(self, *, first: bool) -> None:
        responder, t = self._responder, self._responder.t
        await responder.progress(Post("⏳ " + t("Working on it: {percent}%", percent=self._shown)))
        if first:
            last_word = (
                t("The bot restarted, and finishes this unasked.")
                if responder.committed
                else t("The bot restarted before this was done. Ask again.")
            )
            with suppress(SQLAlchemyError, OSError):
                async with self._database.write() as db:
                    await notes.write(db, self._key, f"{responder.interaction.token} ⚠️ {last_word}")

    async def stop(self) -> None:
        """Stop reporting, and wait for any report on its way, which must arrive before the result that replaces it."""
        self._alarm.cancel()
        if self._sending:
            await self._sending
            with suppress(SQLAlchemyError, OSError):
                async with self._database.write() as db:
                    await notes.drop(db, self._key)
