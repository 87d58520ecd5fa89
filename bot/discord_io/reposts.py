"""Puts a copy in the place of a member's message, so that the channel ends up with exactly one of the two.

The copy goes out first, and only through a webhook. The original is deleted once every part of the copy is recorded as
there. Otherwise the original is recorded as the one that stays, and only then is the copy taken back.
"""

import logging
import zlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.discord_io import failures, voice_troubles
from bot.discord_io.delivery_log import DeliveryLog
from bot.discord_io.failures import UNREACHABLE
from bot.discord_io.permissions import bot_permissions
from bot.discord_io.voices import MAX_SEARCHED, Voices, alike
from bot.storage import post_messages
from bot.storage.database import Database
from bot.storage.outbox import OutboxItem
from bot.storage.post_messages import PostMessage
from bot.text.post import Original, Post, Voice

Follow = Callable[[int, int, int, str], Awaitable[None]]  # a server, a channel, a message, and its words or none
log = logging.getLogger(__name__)


def checksum(message: discord.Message) -> int:
    return zlib.crc32(ascii((message.content, [file.id for file in message.attachments])).encode())


def is_anchored(message: discord.Message) -> bool:
    """Return whether something hangs on the message that would go with it: a pin, or a thread."""
    return message.pinned or message.flags.has_thread or message.id == message.channel.id


class Reposts:
    follow: Follow  # has the story follow an original that was edited or deleted before its copy landed

    def __init__(self, client: discord.Client, database: Database, deliveries: DeliveryLog, voices: Voices) -> None:
        self.client, self._database, self._deliveries, self._voices = client, database, deliveries, voices
        self._tried: set[int] = set()  # outbox items
        self._undeleted: set[int] = set()  # originals that the bot cannot have deleted: their copy has only just gone

    def possible(self, guild: discord.Guild, channel: int) -> bool:
        """Return whether the bot could delete a message there, and have a GM told if not."""
        may = bot_permissions(guild, channel)
        if not (allowed := may.manage_messages and may.read_message_history):
            self._voices.troubles.record(channel, voice_troubles.DELETING)
        return allowed

    async def send_copy(self, item: OutboxItem, post: Post, voice: Voice, *, resumed: bool) -> None:
        """Send one part of a copy, if it can be sent. Raise while it cannot be known whether it has landed."""
        tried = resumed or item.id in self._tried
        self._tried.add(item.id)
        if not (tried and await self._found(item, post, voice)):
            self._undeleted.add(voice.original)
            if not await self._voices.speak(item, post, voice, in_doubt=False):
                await self._found(item, post, voice)
        self._tried.discard(item.id)

    async def _found(self, item: OutboxItem, post: Post, voice: Voice) -> bool:
        """Record the part if the channel has it. This needs no webhook, which the bot may since have lost."""
        channel = self.client.get_partial_messageable(item.channel, guild_id=item.guild)
        candidates: list[discord.Message] = []
        with suppress(discord.Forbidden, discord.NotFound):
            candidates = [
                each
                async for each in channel.history(limit=MAX_SEARCHED, after=discord.Object(voice.original))
                if each.webhook_id and alike(each.author.name, voice.name) and alike(each.content, post.text)
            ]
        await self._deliveries.flush()
        async with self._database.read() as db:
            known = await post_messages.known(db, [each.id for each in candidates])
        if found := next((each for each in candidates if each.id not in known), None):
            self._voices.sent(item, post, found.id, found.webhook_id)
        return bool(found)

    async def settle(self, item: OutboxItem, original: Original) -> None:
        """Delete the original, or else take its copy back. Raise if that must be tried again."""
        await self._deliveries.flush()
        async with self._database.read() as db:
            rows = await post_messages.of_step(db, item.fight or 0, original.revision)
        copies, fresh = [each for each in rows if each.webhook_id], original.message in self._undeleted
        channel, words = self.client.get_partial_messageable(item.channel, guild_id=item.guild), None
        try:
            message = await channel.fetch_message(original.message)
            words = None if checksum(message) == original.words else message.clean_content
            whole = len(copies) == len(rows) == original.copies and words is None and not is_anchored(message)
            if whole and (fresh or await self._all_there(channel, copies)):
                self._undeleted.discard(original.message)
                with suppress(discord.NotFound):  # perhaps by this very request, which discord.py may send twice
                    await message.delete()
                return
        except UNREACHABLE as error:
            if failures.is_temporary(error):
                raise
            if failures.code(error) == failures.UNKNOWN_MESSAGE:
                if not fresh and len(copies) == len(rows):
                    return
                words = ""
        stays = PostMessage(original.message, item.channel, None, item.fight or 0, original.revision, 0, card=False)
        self._deliveries.record(partial(post_messages.add, message=stays))
        await self._deliveries.flush()
        await self._take_back(item, copies)
        if words is not None:
            await self.follow(item.guild, item.channel, original.message, words)
        self._undeleted.discard(original.message)

    async def _all_there(self, channel: discord.PartialMessageable, copies: Sequence[PostMessage]) -> bool:
        """Return whether the copy is still whole. While the bot was down, someone may have tidied it away."""
        try:
            for each in copies:
                await channel.fetch_message(each.message_id)
        except discord.NotFound:
            return False
        return True

    async def _take_back(self, item: OutboxItem, copies: Sequence[PostMessage]) -> None:
        """Delete the copy's words. The card of its dice stays, so that no roll can be made to vanish."""
        channel = self.client.get_partial_messageable(item.channel, guild_id=item.guild)
        for each in copies:
            for take in (
                partial(self._voices.rewrite, item, each, Voice("", 0, 0), ""),
                partial(_delete, channel, each),
            ):
                try:
                    if await take():
                        break
                except UNREACHABLE as error:
                    if failures.is_temporary(error):
                        raise
                    if failures.code(error) == failures.UNKNOWN_MESSAGE:
                        break
            else:
                log.warning("Could not take back the copy %s", each.message_id)


async def _delete(channel: discord.PartialMessageable, copy: PostMessage) -> bool:
    await channel.get_partial_message(copy.message_id).delete()
    return True
