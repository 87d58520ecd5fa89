"""Delivers the outbox: in order within a channel, with no channel waiting for another."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

import discord

from bot.core.registry import Registry
from bot.core.work import POST
from bot.discord_io import error_replies, render
from bot.discord_io.avatars import Avatars
from bot.discord_io.background import BackgroundTasks, RetryingJob
from bot.discord_io.delivery_log import BLOCKED, GONE, DeliveryLog
from bot.discord_io.failures import FILE_REFUSED, UNREACHABLE, Failure, brief, failure
from bot.discord_io.in_flight import InFlight
from bot.discord_io.late_edits import LateEdits
from bot.discord_io.permissions import bot_permissions, may_post
from bot.discord_io.reposts import Reposts
from bot.discord_io.responder import Responder
from bot.discord_io.trackers import Trackers
from bot.discord_io.turn_notices import TurnNotices
from bot.discord_io.upkeep import Upkeep
from bot.discord_io.voices import Voices
from bot.play import summaries
from bot.storage import fights, outbox
from bot.storage.database import Database
from bot.storage.outbox import OutboxItem
from bot.text.post import Post, Voice

KEPT_SECONDS = 14 * 86400  # how long a message waits for a channel that refuses it
RECORD_WITHIN = 0.1  # seconds, for a delivery that no command's commit takes along
log = logging.getLogger(__name__)


class ChannelQueue:
    """The outbox items that wait for one channel."""

    def __init__(
        self, guild: int, channel: int, tasks: BackgroundTasks, drain: Callable[["ChannelQueue"], Awaitable[None]]
    ) -> None:
        self.guild, self.channel = guild, channel
        self.job = RetryingJob(tasks, f"post in channel {channel}", partial(drain, self))
        self.items: deque[tuple[OutboxItem, Responder | None]] = deque()
        self.relay: Responder | None = None  # the latest public command, whose answers can post in a blocked channel
        self.blocked = False
        self.all_found = True  # each message of an earlier run so far had landed, so the next may have too
        self.in_doubt = False  # the first message may have landed, so only its nonce can send it safely


class OutboxSender:
    def __init__(
        self, client: discord.Client, database: Database, games: Registry, tasks: BackgroundTasks, merge_seconds: float
    ) -> None:
        self._background, self._client, self._database = tasks, client, database
        self._games, self._upkeep = games, Upkeep(client, database)
        self._queues: dict[int, ChannelQueue] = {}
        self.deliveries = DeliveryLog(database, tasks, min(merge_seconds / 4, RECORD_WITHIN))
        self._turn_notices = TurnNotices(client, database, self.deliveries)
        self._trackers = Trackers(client, database, games, tasks, self.deliveries, self._turn_notices, merge_seconds)
        self.avatars = Avatars(client, database, tasks)
        self.voices = Voices(client, database, self.deliveries, self.avatars)
        self.reposts = Reposts(client, database, self.deliveries, self.voices)
        self._in_flight = InFlight(client, database, self.deliveries)
        self._edits = LateEdits(tasks, self.deliveries)
        self._resumed: set[int] = set()  # an earlier run may have sent these

    async def resume(self, shards: fights.Shards) -> None:
        """Send what an earlier run left in the outbox."""
        await self.voices.troubles.load()
        async with self._database.read() as db:
            unsent = await outbox.undelivered(db, shards)
        self._resumed = {item.id for item in unsent}
        self.send(unsent)

    def send(self, outgoing: Sequence[OutboxItem], responder: Responder | None = None) -> bool:
        """Queue the items for delivery. Return whether one will be posted as the `responder`'s answer."""
        answering = False
        for item in outgoing:
            via = responder if responder and item.post and item.channel == responder.interaction.channel_id else None
            answering |= via is not None
            if item.channel not in self._queues:
                self._queues[item.channel] = ChannelQueue(item.guild, item.channel, self._background, self._drain)
            queue = self._queues[item.channel]
            queue.items.append((item, via))
            queue.relay = via or queue.relay
            queue.job.request()
            self._edits.retry_idle(item.channel)
        return answering

    def is_blocked(self, channel: int) -> bool:
        return channel in self._queues and self._queues[channel].blocked

    async def wait_until_empty(self, channel: int) -> bool:
        """Wait for the try under way, and return whether the channel's queue is then empty."""
        if queue := self._queues.get(channel):
            await queue.job.join()
        return not (queue and queue.items)

    async def wait_for_edits(self, outgoing: Sequence[OutboxItem]) -> bool:
        """Wait a while for the edits of posts among these, and return whether they are made."""
        edits = [item for item in filter(self._edits.is_pending, outgoing) if item.post and POST.loads(item.post).voice]
        return await self._edits.made_in_time(edits)

    async def held_up(self, channel: int, relay: Responder | None = None) -> bool:
        """Return whether messages still wait for a blocked channel, once `relay` has posted those that it can."""
        if queue := self._queues.get(channel):
            if relay:
                await queue.job.join()
                queue.relay = relay
                queue.job.request()
            await queue.job.join()
        return bool(queue and queue.blocked and queue.items)

    async def retry_blocked(self, guild: discord.Guild) -> None:
        """Try again, after a change of permissions, in each of the server's channels where the bot may now post."""
        async with self._database.read() as db:
            troubled = await outbox.in_play(db, guild.id, troubled=True)
        for queue in self._queues.values():
            if queue.guild == guild.id and queue.blocked and may_post(guild, queue.channel):
                queue.job.request()
        for fight, channel in troubled:
            if may_post(guild, channel):
                self._trackers.refresh(fight)

    async def mark_server_gone(self, guild: int) -> None:
        """Mark the channels of a server that the bot has left as gone, so that no timer plays for those who cannot."""
        async with self._database.read() as db:
            for _, channel in await outbox.in_play(db, guild):
                self.deliveries.trouble(channel, GONE)

    def mark_channel_gone(self, channel: int) -> None:
        self.deliveries.trouble(channel, GONE)

    async def _drain(self, queue: ChannelQueue) -> None:
        while queue.items:
            item, via = queue.items[0]
            if item.post is None:
                # Only now, since the messages before it reopen an archived thread.
                self._trackers.refresh(item.fight or 0, item.id)
            elif not await self._process(queue, item, via):
                return
            elif not self._edits.is_pending(item):
                self.deliveries.delivered([item.id], item.channel)
            queue.items.popleft()
            self._resumed.discard(item.id)
            queue.in_doubt = False
        if self._queues.get(queue.channel) is queue:
            del self._queues[queue.channel]

    async def _process(self, queue: ChannelQueue, item: OutboxItem, via: Responder | None) -> bool:
        """Deliver an item, or return False if it must wait for an admin. Drop the undeliverable: the log has it."""
        try:
            post = POST.loads(item.post or "")
        except ValueError:
            log.error("Dropped message %s, which cannot be read", item.id)
            return True
        await self.deliveries.flush_channel(item.channel)
        if post.sums_up:
            text = await summaries.long_summary(self._database, self._games, item.fight or 0)
            return await self._deliver_all(queue, item, Post(text, post.rows).split() if text else [], None)
        if post.clears:
            self._edits.start(item, post.clears, partial(self._upkeep.clear, item, post.clears))
            return True
        if post.replaces:
            await self.reposts.settle(item, post.replaces)
            return True
        if post.voice:
            return await self._process_voiced(queue, item, post, post.voice, via)
        if post.amends:
            if notice := await self._upkeep.notice_for(item, post):
                self._edits.start(item, notice, partial(self._upkeep.amend, item, post, *notice))
            return True
        return await self._deliver(queue, item, await self._upkeep.readdressed(item, post), via, str(item.id))

    async def _process_voiced(
        self, queue: ChannelQueue, item: OutboxItem, post: Post, voice: Voice, via: Responder | None
    ) -> bool:
        if post.amends:
            edit = partial(self._revise, item, post, voice, via)
            self._edits.start(item, (item.fight, voice.revision, voice.event), edit)
            return True
        post = await self.voices.illustrated(item, post, voice)
        if voice.original:
            await self.reposts.send_copy(item, post, voice, resumed=item.id in self._resumed)
            return True
        # Once the bot may have said it, only the nonce can send it safely.
        if not queue.in_doubt and await self.voices.speak(item, post, voice, in_doubt=item.id in self._resumed):
            return True
        guild = self._client.get_guild(item.guild)
        may = bot_permissions(guild, item.channel) if guild else discord.Permissions.all()
        parts = render.as_bot(post if may.attach_files else replace(post, files=()), voice, embeds=may.embed_links)
        return await self._deliver_all(queue, item, parts, via)

    async def _revise(self, item: OutboxItem, post: Post, voice: Voice, via: Responder | None) -> None:
        if not await self.voices.revise(item, post, voice) and via:
            await via.send_private(error_replies.not_revised(via.t))

    async def _deliver_all(
        self, queue: ChannelQueue, item: OutboxItem, parts: Sequence[Post], via: Responder | None
    ) -> bool:
        for place, part in enumerate(parts):
            if not await self._deliver(queue, item, part, via, f"{item.id}{place or ''}"):
                return False
        return True

    async def _deliver(
        self, queue: ChannelQueue, item: OutboxItem, post: Post, via: Responder | None, nonce: str
    ) -> bool:
        if item.id in self._resumed and queue.all_found:
            if found := await self._in_flight.find(item, post, POST.loads(item.post or "").interaction):
                self._in_flight.sent(item.channel, found)
                await self._record_sent(item, post, found)
                return True
            queue.all_found = False
        if via and not via.quiet and await via.send_public(post):
            await self._record_sent(item, post, via.posted)
            return True
        if queue.blocked and await self._send_by_relay(queue, item, post):
            return True
        try:
            message, post = await self._post(item, post, nonce)
        except UNREACHABLE as error:
            return await self._handle_failure(queue, item, post, error)
        self._in_flight.sent(item.channel, message)
        await self._record_sent(item, post, message)
        if queue.blocked:
            queue.blocked = False
            self.deliveries.trouble(item.channel, "")
        return True

    async def _record_sent(self, item: OutboxItem, post: Post, message: int | None) -> None:
        await self._upkeep.sent(item, post, message)
        self._turn_notices.sent(item, post, message)
        self.voices.sent(item, post, message)

    async def _send_by_relay(self, queue: ChannelQueue, item: OutboxItem, post: Post) -> bool:
        relay = queue.relay
        if relay is None or queue.in_doubt or not await relay.send_public(post):
            return False
        await self._record_sent(item, post, relay.posted)
        return True

    async def _handle_failure(self, queue: ChannelQueue, item: OutboxItem, post: Post, error: Exception) -> bool:
        kind = failure(error)
        queue.in_doubt = kind is Failure.PASSING or (queue.in_doubt and kind is Failure.LIMITED)
        removed = self._client.is_ready() and self._client.get_guild(item.guild) is None
        if kind is Failure.GONE or (kind is Failure.BLOCKED and removed):
            self.deliveries.trouble(item.channel, GONE)
            while len(queue.items) > 1:
                self.deliveries.delivered([queue.items.pop()[0].id])
        elif kind is Failure.BLOCKED:
            queue.blocked = True
            self.deliveries.trouble(item.channel, BLOCKED)
            return item.age > KEPT_SECONDS or await self._send_by_relay(queue, item, post)
        elif kind in (Failure.REJECTED, Failure.FILTERED):
            log.warning("Discord rejected a message for channel %s: %s", item.channel, brief(error))
        elif not await self._send_by_relay(queue, item, post):
            raise error
        return True

    async def _post(self, item: OutboxItem, post: Post, nonce: str) -> tuple[int, Post]:
        """Send the post, and return the message's id with as much of the post as the server's filters let through."""
        channel = self._client.get_partial_messageable(item.channel, guild_id=item.guild)

        async def send(part: Post, mark: str = "") -> tuple[int, Post]:
            return (
                await channel.send(**render.message(self._client, part, embeds=bool(part.card)), nonce=nonce + mark)
            ).id, part

        try:
            return await send(post)
        except discord.HTTPException as error:
            if post.files and error.code in FILE_REFUSED:
                return await self._post(item, replace(post, files=()), nonce)
            if failure(error) is not Failure.FILTERED:
                raise
        async with self._database.read() as db:
            fight = await fights.by_id(db, item.fight or 0)
        t = self._games.translator_for(fight.campaign) if fight else self._games.languages["en"]
        unquoted, bare = error_replies.filtered(t, post)
        try:
            return await send(unquoted, "a")
        except discord.HTTPException as error:
            if failure(error) is not Failure.FILTERED:
                raise
        return await send(bare, "b")
