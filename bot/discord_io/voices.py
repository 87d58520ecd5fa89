"""Sends posts in character through a webhook, and carries their edits to the channel."""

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
from bot.discord_io.webhooks import Destination, Webhooks
from bot.storage import pictures, post_messages
from bot.storage.database import Database
from bot.storage.outbox import OutboxItem
from bot.storage.post_messages import PostMessage
from bot.text import prose
from bot.text.post import File, Post, Voice
from rules.names import fold

TIMEOUT = 5.0  # discord.py waits out a webhook's rate limit however long it is
COOLDOWN = 60  # seconds without the webhook, after a timeout or a rate limit
FETCH_TIMEOUT = 2.0  # seconds for reading one message back
RETRIED = 1.0  # a request that took this long may have been sent again by discord.py, after a 5xx
CLOCK_SLACK = 30
MAX_SEARCHED = 2000  # messages, from the oldest. Discord sends a hundred at a time
_REFUSED_NAME = re.compile("clyde|discord", re.IGNORECASE)

log = logging.getLogger(__name__)


class Voices:
    def __init__(self, client: discord.Client, database: Database, deliveries: DeliveryLog, avatars: Avatars) -> None:
        self._client, self._database, self._deliveries, self._avatars = client, database, deliveries, avatars
        self.webhooks = Webhooks(client)
        self._cooldowns: dict[int, float] = {}
        self.troubles = VoiceTroubles(database, deliveries)

    async def illustrated(self, item: OutboxItem, post: Post, voice: Voice) -> Post:
        if not voice.image:
            return post
        async with self._database.read() as db:
            data = await pictures.in_fight(db, item.fight or 0, voice.image)
        return replace(post, files=(File("SPOILER_" * voice.spoiler + "image.webp", data),)) if data else post

    def sent(self, item: OutboxItem, post: Post, message: int | None, webhook: int | None = None) -> None:
        if post.voice and item.fight and message:
            where = item.fight, post.voice.revision, post.voice.event
            shown = PostMessage(message, item.channel, webhook, *where, card=bool(post.card))
            self._deliveries.record(partial(post_messages.add, message=shown))

    async def speak(self, item: OutboxItem, post: Post, voice: Voice, *, in_doubt: bool) -> bool:
        """Post through a webhook, or return False if the bot itself must."""
        try:
            target = None if voice.as_bot else await self.webhooks.target(item.guild, item.channel)
        except UNREACHABLE:
            return False
        # A webhook could post where the bot has been told not to.
        if target is None or not target.can_post:
            return False
        if reason := self.obstacle(target, voice):
            self.troubles.record(target.parent.id, reason)
            return False
        return await self._send_retrying(target, item, post, voice, in_doubt=in_doubt)

    async def _send_retrying(
        self, target: Destination, item: OutboxItem, post: Post, voice: Voice, *, in_doubt: bool
    ) -> bool:
        """Send the post. Try again if the webhook has left the channel, or without a link that Discord refuses."""
        for _ in range(2):
            try:
                if await self._send(target, item, post, voice, in_doubt=in_doubt):
                    self.troubles.clear(target.parent.id)
                    return True
            except UNREACHABLE as error:
                if failures.code(error) == failures.INVALID_BODY and "://" in voice.portrait:
                    return await self._send_retrying(target, item, post, replace(voice, portrait=""), in_doubt=in_doubt)
                if failures.code(error) not in (*failures.EXPIRED, failures.UNKNOWN_CHANNEL):
                    self._note_failure(target, error)
                    return False
            self.webhooks.forget(target.parent)
        return False

    def obstacle(self, target: Destination, voice: Voice) -> str:
        me = target.parent.guild.me
        if not target.can_manage_webhooks:
            return voice_troubles.PERMISSION
        if _REFUSED_NAME.search(voice.name) or fold(voice.name) in (fold(me.name), fold(me.display_name)):
            return voice_troubles.NAME
        self._cooldowns = {channel: until for channel, until in self._cooldowns.items() if until > time.monotonic()}
        return voice_troubles.SLOW if target.parent.id in self._cooldowns else ""

    def _note_failure(self, target: Destination, error: Exception) -> None:
        kind, reason = failure(error), ""
        if failures.code(error) in failures.TOO_MANY_WEBHOOKS:
            reason = voice_troubles.FULL
        elif failures.code(error) == failures.NOT_PERMITTED:
            reason = voice_troubles.PERMISSION
        elif failures.code(error) == failures.INVALID_BODY:
            reason = voice_troubles.NAME
        elif kind is Failure.LIMITED or isinstance(error, TimeoutError):
            reason, self._cooldowns[target.parent.id] = voice_troubles.SLOW, time.monotonic() + COOLDOWN
        else:
            log.warning("A webhook of channel %s did not take a post: %s", target.parent.id, brief(error))
        if reason:
            self.troubles.record(target.parent.id, reason)

    async def _send(self, target: Destination, item: OutboxItem, post: Post, voice: Voice, *, in_doubt: bool) -> bool:
        """Send the post through the channel's webhook, or return False if that turns out to have been moved."""
        hook = await self.webhooks.find_or_create(target.parent)
        find_sent = partial(self._find_sent, hook, target, item, post, voice)
        landed = await find_sent() if in_doubt else []  # a webhook takes no nonce, so look for an earlier try
        if not landed:
            avatar, began = await self._avatars.link(item.fight or 0, voice), time.monotonic()
            body = render.message(self._client, post, embeds=True)
            try:
                message = await within(
                    TIMEOUT, hook.send(**body, username=voice.name, avatar_url=avatar, thread=target.thread, wait=True)
                )
            except UNREACHABLE as error:
                if failure(error) is not Failure.PASSING or not (landed := await find_sent()):
                    raise
            else:
                if message.channel.id != item.channel:
                    await _delete_strays(hook, target, [message.id])
                    return False
                copies = await find_sent() if time.monotonic() - began >= RETRIED else []
                landed = [message.id, *(copy for copy in copies if copy != message.id)]
            await _delete_strays(hook, target, landed[1:])
        self.sent(item, post, landed[0], hook.id)
        return True

    async def _find_sent(
        self, hook: discord.Webhook, target: Destination, item: OutboxItem, post: Post, voice: Voice
    ) -> list[int]:
        """Return the ids of the messages that look like this post, and that no other post accounts for."""
        channel = self._client.get_partial_messageable(item.channel, guild_id=item.guild)
        since = datetime.fromtimestamp(time.time() - item.age - CLOCK_SLACK, UTC)
        try:
            named = {
                message.id: message
                async for message in channel.history(limit=MAX_SEARCHED, after=since)
                if message.webhook_id == hook.id and alike(message.author.name, voice.name)
            }
        except UNREACHABLE:  # said twice rather than lost
            return []
        await self._deliveries.flush()
        async with self._database.read() as db:
            unknown = sorted(named.keys() - await post_messages.known(db, [*named]))
        return [each for each in unknown if await _may_have_text(hook, target, named[each], post.text)]

    async def revise(self, item: OutboxItem, post: Post, voice: Voice) -> bool:
        """Put new words, or none, in a post's messages, and leave its card alone. Return False if Discord refuses."""
        await self._deliveries.flush()
        async with self._database.read() as db:
            messages = await post_messages.of_post(db, item.fight or 0, voice.revision, voice.event)
        messages = [each for each in messages if each.message_id != voice.original]
        parts, done = prose.shown_parts(post.text), True
        # From the end, since the card is on the last.
        for message, words in zip(reversed(messages), [*reversed(parts), *[""] * len(messages)], strict=False):
            try:
                done &= await self.rewrite(item, message, voice, words)
            except UNREACHABLE as error:
                if failures.is_temporary(error):
                    raise
                done &= failures.code(error) == failures.UNKNOWN_MESSAGE and not words
        return done and len(parts) <= len(messages)

    async def rewrite(self, item: OutboxItem, message: PostMessage, voice: Voice, words: str) -> bool:
        """Put words in one of a post's messages. With none it is deleted, unless it has a card."""
        channel = self._client.get_partial_messageable(message.channel_id, guild_id=item.guild)
        own, stays = channel.get_partial_message(message.message_id), bool(words or message.card)
        body: dict[str, Any] = {} if words else {"attachments": []}
        body["allowed_mentions"] = discord.AllowedMentions.none()
        if message.webhook_id is None:
            await (own.edit(content=render.words_as_bot(voice.name, words), **body) if stays else own.delete())
        else:
            target = await self.webhooks.target(item.guild, message.channel_id)
            if target is None or (hook := await self.webhooks.sender(target.parent, message.webhook_id)) is None:
                return False
            change = (
                hook.edit_message(own.id, content=words or None, thread=target.thread, **body)
                if stays
                else hook.delete_message(own.id, thread=target.thread)
            )
            await within(TIMEOUT, change, retries=False)
        if not stays:
            self._deliveries.record(partial(post_messages.remove, messages=[own.id]))
        return True


def alike(shown: str, sent: str) -> bool:
    """Return whether two texts are the same but for whitespace, which Discord trims."""
    return shown.split() == sent.split()


async def _may_have_text(hook: discord.Webhook, target: Destination, message: discord.Message, text: str) -> bool:
    """Return whether the message may have this text. History can lack it, but the webhook can read its own."""
    try:
        if not message.content:
            message = await within(FETCH_TIMEOUT, hook.fetch_message(message.id, thread=target.thread))
    except UNREACHABLE as error:  # a busy webhook cannot tell, and the name and the time are then enough
        return not isinstance(error, discord.NotFound)
    return alike(message.content, text)


async def _delete_strays(hook: discord.Webhook, target: Destination, messages: list[int]) -> None:
    for message in messages:
        try:
            await within(TIMEOUT, hook.delete_message(message, thread=target.thread))
        except UNREACHABLE as error:
            log.warning("Could not delete the stray message %s: %s", message, brief(error))
