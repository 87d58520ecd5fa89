"""Posts in character: sending them through a webhook, and carrying their edits to the channel."""

import asyncio
import logging
import re
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

import discord

from bot.discord_io import failures, render, voice_troubles
from bot.discord_io.avatars import Avatars
from bot.discord_io.delivery_log import DeliveryLog
from bot.discord_io.failures import UNREACHABLE, Failure, brief, failure
from bot.discord_io.permissions import may_post
from bot.discord_io.voice_troubles import VoiceTroubles
from bot.discord_io.webhooks import Outlet, Webhooks
from bot.storage import pictures, post_messages
from bot.storage.database import Database
from bot.storage.outbox import OutboxItem
from bot.storage.post_messages import PostMessage
from bot.text import prose
from bot.text.post import File, Post, Voice
from rules.names import fold

PATIENCE = 5.0  # discord.py waits out a webhook's rate limit however long it is
REST = 60  # seconds without the webhook, after that
RETRIED = 1.0  # a request that took this long may have been sent again by discord.py, after a 5xx
CLOCK_SLACK = 30
_REFUSED_NAME = re.compile("clyde|discord", re.IGNORECASE)

log = logging.getLogger(__name__)


class Voices:
    def __init__(self, client: discord.Client, database: Database, deliveries: DeliveryLog, avatars: Avatars) -> None:
        self._client, self._database, self._deliveries, self._avatars = client, database, deliveries, avatars
        self._webhooks = Webhooks(client)
        self._resting: dict[int, float] = {}
        self.troubles = VoiceTroubles(database, deliveries)

    async def illustrated(self, item: OutboxItem, post: Post, voice: Voice) -> Post:
        if not voice.image:
            return post
        async with self._database.read() as db:
            data = await pictures.in_fight(db, item.fight or 0, voice.image)
        return replace(post, files=(File("image.webp", data),)) if data else post

    def sent(self, item: OutboxItem, post: Post, message: int | None, webhook: int | None = None) -> None:
        if post.voice and item.fight and message:
            where = item.fight, post.voice.revision, post.voice.event
            shown = PostMessage(message, item.channel, webhook, *where, card=bool(post.card))
            self._deliveries.record(partial(post_messages.add, message=shown))

    async def speak(self, item: OutboxItem, post: Post, voice: Voice, *, in_doubt: bool) -> bool:
        """False if the bot must say it itself. A webhook takes no nonce, so a post in doubt is looked for first."""
        try:
            outlet = None if voice.as_bot else await self._webhooks.outlet(item.guild, item.channel)
        except UNREACHABLE:
            return False
        # A webhook could post where the bot has been told not to.
        if outlet is None or may_post(outlet.host.guild, item.channel) is False:
            return False
        if reason := self._barred(outlet, voice):
            self.troubles.met(outlet.host.id, reason)
            return False
        for _ in range(2):
            try:
                await self._send(outlet, item, post, voice, in_doubt=in_doubt)
            except UNREACHABLE as error:
                if failures.code(error) not in failures.EXPIRED:
                    self._failed(outlet, error)
                    return False
                self._webhooks.forget(outlet.host)
            else:
                self.troubles.mended(outlet.host.id)
                return True
        return False

    def _barred(self, outlet: Outlet, voice: Voice) -> str:
        me = outlet.host.guild.me
        if not outlet.permitted:
            return voice_troubles.PERMISSION
        if _REFUSED_NAME.search(voice.name) or fold(voice.name) in (fold(me.name), fold(me.display_name)):
            return voice_troubles.NAME
        self._resting = {channel: until for channel, until in self._resting.items() if until > time.monotonic()}
        return voice_troubles.SLOW if outlet.host.id in self._resting else ""

    def _failed(self, outlet: Outlet, error: Exception) -> None:
        kind, reason = failure(error), ""
        if failures.code(error) in failures.TOO_MANY_WEBHOOKS:
            reason = voice_troubles.FULL
        elif failures.code(error) == failures.NOT_PERMITTED:
            reason = voice_troubles.PERMISSION
        elif failures.code(error) == failures.INVALID_BODY:
            reason = voice_troubles.NAME
        elif kind is Failure.LIMITED or isinstance(error, TimeoutError):
            reason, self._resting[outlet.host.id] = voice_troubles.SLOW, time.monotonic() + REST
        else:
            log.warning("A webhook of channel %s did not take a post: %s", outlet.host.id, brief(error))
        if reason:
            self.troubles.met(outlet.host.id, reason)

    async def _send(self, outlet: Outlet, item: OutboxItem, post: Post, voice: Voice, *, in_doubt: bool) -> None:
        hook = await self._webhooks.one_for(outlet.host)
        landed = await self._landed(hook, item, post, voice) if in_doubt else []
        if not landed:
            avatar, began = await self._avatars.link(item.fight or 0, voice), time.monotonic()
            body = render.message(post, embeds=True)
            try:
                async with asyncio.timeout(PATIENCE):
                    message = await hook.send(
                        **body, username=voice.name, avatar_url=avatar, thread=outlet.thread, wait=True
                    )
            except UNREACHABLE as error:
                if failure(error) is not Failure.PASSING or not (landed := await self._landed(hook, item, post, voice)):
                    raise
            else:
                twins = await self._landed(hook, item, post, voice) if time.monotonic() - began >= RETRIED else []
                landed = twins or [message.id]
            for twin in landed[1:]:
                with suppress(*UNREACHABLE):
                    await hook.delete_message(twin, thread=outlet.thread)
        self.sent(item, post, landed[0], hook.id)

    async def _landed(self, hook: discord.Webhook, item: OutboxItem, post: Post, voice: Voice) -> list[int]:
        """Messages like this post that no other post accounts for. Without an intent, their text may come empty."""
        channel = self._client.get_partial_messageable(item.channel, guild_id=item.guild)
        since = datetime.fromtimestamp(time.time() - item.age - CLOCK_SLACK, UTC)
        try:
            alike = [
                message.id
                async for message in channel.history(limit=100, after=since)
                if (message.webhook_id, message.author.name) == (hook.id, voice.name)
                and message.content in ("", post.text)
            ]
        except UNREACHABLE:  # said twice rather than lost
            return []
        await self._deliveries.flush()
        async with self._database.read() as db:
            return sorted({*alike} - await post_messages.known(db, alike))

    async def revise(self, item: OutboxItem, post: Post, voice: Voice) -> bool:
        """Puts new words, or none, in a post's messages, and leaves its card alone. False if Discord refuses."""
        await self._deliveries.flush()
        async with self._database.read() as db:
            messages = await post_messages.of_post(db, item.fight or 0, voice.revision, voice.event)
        parts, done = prose.shown_parts(post.text), True
        # From the end, since the card is on the last.
        for message, words in zip(reversed(messages), [*reversed(parts), *[""] * len(messages)], strict=False):
            try:
                done &= await self._rewrite(item, message, voice, words)
            except UNREACHABLE as error:
                if failure(error) in (Failure.PASSING, Failure.LIMITED):
                    raise
                done &= failures.code(error) == failures.UNKNOWN_MESSAGE and not words
        return done and len(parts) <= len(messages)

    async def _rewrite(self, item: OutboxItem, message: PostMessage, voice: Voice, words: str) -> bool:
        channel = self._client.get_partial_messageable(message.channel_id, guild_id=item.guild)
        own, stays = channel.get_partial_message(message.message_id), bool(words or message.card)
        body: dict[str, Any] = {"allowed_mentions": discord.AllowedMentions.none()} | (
            {} if words else {"attachments": []}
        )
        outlet = await self._webhooks.outlet(item.guild, message.channel_id) if message.webhook_id else None
        if outlet is None:
            await (own.edit(content=render.words_as_bot(voice.name, words), **body) if stays else own.delete())
        else:
            self._webhooks.forget(outlet.host)
            hooks = await self._webhooks.ours(outlet.host) if outlet.permitted else []
            if (hook := discord.utils.get(hooks, id=message.webhook_id)) is None:
                return False
            async with asyncio.timeout(PATIENCE):
                await (
                    hook.edit_message(own.id, content=words or None, thread=outlet.thread, **body)
                    if stays
                    else hook.delete_message(own.id, thread=outlet.thread)
                )
        if not stays:
            self._deliveries.record(partial(post_messages.remove, messages=[own.id]))
        return True
