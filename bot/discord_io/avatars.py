"""Avatar links for portraits. Each is one of the application's own emoji, whose address lasts and needs no message."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.discord_io import render
from bot.discord_io.background import BackgroundTasks, RetryingJob
from bot.discord_io.failures import UNREACHABLE, brief
from bot.images import pictures as drawing
from bot.storage import pictures
from bot.storage.database import Database
from bot.storage.workers import run_in_worker
from bot.text.post import Voice

DEFAULT_AVATAR = "https://cdn.discordapp.com/embed/avatars/1.png"  # a post with no avatar at all has shown another's
MAX_EMOJI = 1950  # of the 2,000 that an application may have
UPLOAD_WAIT = 1.5
PORTRAIT, INITIAL = "rk_p_", "rk_i_"

log = logging.getLogger(__name__)


def initial_name(letter: str, colour: str) -> str:
    return f"{INITIAL}{ord(letter):x}_{colour[1:]}"


class Avatars:
    def __init__(self, client: discord.Client, database: Database, tasks: BackgroundTasks) -> None:
        self._client, self._database, self._tasks = client, database, tasks
        self._seen: OrderedDict[str, str] = OrderedDict()  # the link of each, the idlest first
        self._lock = asyncio.Lock()
        self.sweep = RetryingJob(tasks, "delete the emoji of erased portraits", self._sweep)

    async def link(self, fight: int, voice: Voice) -> str:
        """Return the avatar's link. A slow upload is not waited for: it goes on, for the next post."""
        if "://" in voice.portrait:
            return render.unsigned_link(voice.portrait)
        name, image = await self._name_and_image(fight, voice)
        if name not in self._seen:
            await asyncio.wait([self._tasks.start(self._ensure_emoji(name, image))], timeout=UPLOAD_WAIT)
        if name in self._seen:
            self._seen.move_to_end(name)
        return self._seen.get(name, DEFAULT_AVATAR)

    def prepare(self, portrait: bytes) -> None:
        """Make a portrait's emoji now, so that its first post need not wait."""
        name = PORTRAIT + pictures.Picture(portrait, 0, 0).digest
        self._tasks.start(self._ensure_emoji(name, partial(drawing.as_emoji, portrait)))

    async def _name_and_image(self, fight: int, voice: Voice) -> tuple[str, Callable[[], bytes]]:
        if voice.portrait:
            async with self._database.read() as db:
                if data := await pictures.in_fight(db, fight, voice.portrait):
                    return PORTRAIT + voice.portrait, partial(drawing.as_emoji, data)
        letter, colour = drawing.NARRATOR if voice.narrator else drawing.initial(voice.name)
        return initial_name(letter, colour), partial(drawing.draw_initial, letter, colour)

    async def _ensure_emoji(self, name: str, image: Callable[[], bytes]) -> None:
        try:
            self._seen[name] = (await self._find_or_create(name, image)).url
        except UNREACHABLE as error:
            log.warning("Could not get a link for a portrait: %s", brief(error))

    async def _list(self) -> dict[str, discord.Emoji]:
        """Return the application's emoji by name, and remember their links in place of those known before."""
        every = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
        unused = (name for name in every if name not in self._seen)
        self._seen = OrderedDict((name, every[name].url) for name in (*unused, *self._seen) if name in every)
        return every

    async def _find_or_create(self, name: str, image: Callable[[], bytes]) -> discord.Emoji:
        async with self._lock:
            every = await self._list()
            if name in every:
                return every[name]
            ours = [emoji for emoji in every.values() if emoji.name.startswith((PORTRAIT, INITIAL))]
            if len(every) >= MAX_EMOJI and ours:
                recent = {name: place for place, name in enumerate(self._seen)}
                await self._delete(min(ours, key=lambda emoji: (recent.get(emoji.name, -1), emoji.id)))
            return await self._client.create_application_emoji(name=name, image=await run_in_worker(image))

    async def _delete(self, emoji: discord.Emoji) -> None:
        self._seen.pop(emoji.name, None)
        with suppress(discord.NotFound):
            await emoji.delete()

    async def _sweep(self) -> None:
        async with self._lock:  # an upload under way may be of a portrait that has just been erased
            every = (await self._list()).values()
        ours = {emoji.name.removeprefix(PORTRAIT): emoji for emoji in every if emoji.name.startswith(PORTRAIT)}
        async with self._database.read() as db:
            kept = await pictures.anywhere(db, [*ours])
        for digest in ours.keys() - kept:
            await self._delete(ours[digest])
