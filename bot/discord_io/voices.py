"""Posts in character: sending them through a webhook, and carrying their edits to the channel."""

import logging
import re
import time
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

import discord

from bot.discord_io import failures, render, voice_troubles
from bot.discord_io.avatars import Avatars
from bot.discord_io.deadlines import within
from bot.discord_io.delivery_log import DeliveryLog
from bot.discord_io.failures import UNREACHABLE, Failure, brief, failure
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
GLANCE = 2.0  # seconds for reading one message back
RETRIED = 1.0  # a request that took this long may have been sent again by discord.py, after a 5xx
CLOCK_SLACK = 30
LOOKED_THROUGH = 2000  # messages, from the oldest. Discord sends a hundred at a time
_REFUSED_NAME = re.compile("clyde|discord", re.IGNORECASE)

log = logging.getLogger(__name__)


class Voices:
    def __init__(self, client: discord.Client, database: Database, deliveries: DeliveryLog, avatars: Avatars) -> None:
        self._client, self._database, self._deliveries, self._avatars = client, database, deliveries, avatars
        self.webhooks = Webhooks(client)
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
            outlet = None if voice.as_bot else await self.webhooks.outlet(item.guild, item.channel)
        except UNREACHABLE:
            return False
        # A webhook could post where the bot has been told not to.
        if outlet is None or not outlet.open:
            return False
        if reason := self._barred(outlet, voice):
            self.troubles.met(outlet.host.id, reason)
            return False
        return await self._insist(outlet, item, post, voice, in_doubt=in_doubt)

    async def _insist(self, outlet: Outlet, item: OutboxItem, post: Post, voice: Voice, *, in_doubt: bool) -> bool:
        """Tries once more where the webhook is no longer this channel's, and without a link that Discord refuses."""
        for _ in range(2):
            try:
                if await self._send(outlet, item, post, voice, in_doubt=in_doubt):
                    self.troubles.mended(outlet.host.id)
                    return True
            except UNREACHABLE as error:
                if failures.code(error) == failures.INVALID_BODY and "://" in voice.portrait:
                    return await self._insist(outlet, item, post, replace(voice, portrait=""), in_doubt=in_doubt)
                if failures.code(error) not in (*failures.EXPIRED, failures.UNKNOWN_CHANNEL):
                    self._failed(outlet, error)
                    return False
            self.webhooks.forget(outlet.host)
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

    async def _send(self, outlet: Outlet, item: OutboxItem, post: Post, voice: Voice, *, in_doubt: bool) -> bool:
        """False if the webhook turns out to have been moved."""
        hook = await self.webhooks.one_for(outlet.host)
        look = partial(self._landed, hook, outlet, item, post, voice)
        landed = await look() if in_doubt else []
        if not landed:
            avatar, began = await self._avatars.link(item.fight or 0, voice), time.monotonic()
            body = render.message(post, embeds=True)
            try:
                message = await within(
                    PATIENCE, hook.send(**body, username=voice.name, avatar_url=avatar, thread=outlet.thread, wait=True)
                )
            except UNREACHABLE as error:
                if failure(error) is not Failure.PASSING or not (landed := await look()):
                    raise
            else:
                if message.channel.id != item.channel:
                    await _take_back(hook, outlet, [message.id])
                    return False
                twins = await look() if time.monotonic() - began >= RETRIED else []
                landed = [message.id, *(twin for twin in twins if twin != message.id)]
            await _take_back(hook, outlet, landed[1:])
        self.sent(item, post, landed[0], hook.id)
        return True

    async def _landed(
        self, hook: discord.Webhook, outlet: Outlet, item: OutboxItem, post: Post, voice: Voice
    ) -> list[int]:
        """Messages like this post that no other post accounts for."""
        channel = self._client.get_partial_messageable(item.channel, guild_id=item.guild)
        since = datetime.fromtimestamp(time.time() - item.age - CLOCK_SLACK, UTC)
        try:
            named = {
                message.id: message
                async for message in channel.history(limit=LOOKED_THROUGH, after=since)
                if message.webhook_id == hook.id and _alike(message.author.name, voice.name)
            }
        except UNREACHABLE:  # said twice rather than lost
            return []
        await self._deliveries.flush()
        async with self._database.read() as db:
            unknown = sorted(named.keys() - await post_messages.known(db, [*named]))
        return [each for each in unknown if await _may_say(hook, outlet, named[each], post.text)]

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
        if message.webhook_id is None:
            await (own.edit(content=render.words_as_bot(voice.name, words), **body) if stays else own.delete())
        else:
            outlet = await self.webhooks.outlet(item.guild, message.channel_id)
            if outlet is None or (hook := await self.webhooks.sender(outlet.host, message.webhook_id)) is None:
                return False
            change = (
                hook.edit_message(own.id, content=words or None, thread=outlet.thread, **body)
                if stays
                else hook.delete_message(own.id, thread=outlet.thread)
            )
            await within(PATIENCE, change, retries=False)
        if not stays:
            self._deliveries.record(partial(post_messages.remove, messages=[own.id]))
        return True


def _alike(shown: str, sent: str) -> bool:
    """Discord trims the spaces of a name and of a text."""
    return shown.split() == sent.split()


async def _may_say(hook: discord.Webhook, outlet: Outlet, message: discord.Message, text: str) -> bool:
    """With no privileged intent, history may come without its text. The webhook can read its own."""
    try:
        shown = message.content or (await within(GLANCE, hook.fetch_message(message.id, thread=outlet.thread))).content
    except UNREACHABLE as error:  # a busy webhook cannot tell, and the name and the time are then enough
        return not isinstance(error, discord.NotFound)
    return _alike(shown, text)


async def _take_back(hook: discord.Webhook, outlet: Outlet, messages: list[int]) -> None:
    for message in messages:
        try:
            await within(PATIENCE, hook.delete_message(message, thread=outlet.thread))
        except UNREACHABLE as error:
            log.warning("Could not delete the stray message %s: %s", message, brief(error))
