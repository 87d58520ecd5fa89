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
from bot.discord_io.late_edits import LateEdits
from bot.discord_io.permissions import held, may_post
from bot.discord_io.responder import Responder
from bot.discord_io.trackers import Trackers
from bot.discord_io.turn_notices import TurnNotices
from bot.discord_io.upkeep import Upkeep
from bot.discord_io.voices import Voices
from bot.play import history
from bot.storage import fights, outbox
from bot.storage.database import Database
from bot.storage.outbox import OutboxItem
from bot.text.post import Post, Voice

KEPT_SECONDS = 14 * 86400  # how long a message waits for a channel that refuses it
RECORD_WITHIN = 0.1  # seconds, for a delivery that no command's commit takes along
log = logging.getLogger(__name__)


class ChannelQueue:
    """What waits for one channel."""

    def __init__(
        self, guild: int, channel: int, tasks: BackgroundTasks, drain: Callable[["ChannelQueue"], Awaitable[None]]
    ) -> None:
        self.guild, self.channel = guild, channel
        self.job = RetryingJob(tasks, f"post in channel {channel}", partial(drain, self))
        self.items: deque[tuple[OutboxItem, Responder | None]] = deque()
        self.carrier: Responder | None = None  # the latest public command, which can speak when the channel cannot
        self.blocked = False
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
        self._edits = LateEdits(tasks, self.deliveries)
        self._resumed: set[int] = set()  # an earlier run may have sent these

    async def resume(self, shards: fights.Shards) -> None:
        """Take up what an earlier run left unsaid."""
        await self.voices.troubles.load()
        async with self._database.read() as db:
            unsaid = await outbox.undelivered(db, shards)
        self._resumed = {item.id for item in unsaid}
        self.send(unsaid)

    def send(self, outgoing: Sequence[OutboxItem], responder: Responder | None = None) -> bool:
        """Returns whether one of them is for the responder's own channel."""
        answering = False
        for item in outgoing:
            via = responder if responder and item.post and item.channel == responder.interaction.channel_id else None
            answering |= via is not None
            if item.channel not in self._queues:
                self._queues[item.channel] = ChannelQueue(item.guild, item.channel, self._background, self._drain)
            queue = self._queues[item.channel]
            queue.items.append((item, via))
            queue.carrier = via or queue.carrier
            queue.job.request()
            self._edits.revive(item.channel)
        return answering

    async def emptied(self, channel: int) -> bool:
        """Whether all that waited for the channel has gone, once the try under way is over."""
        if queue := self._queues.get(channel):
            await queue.job.join()
        return not (queue and queue.items)

    async def revised(self, outgoing: Sequence[OutboxItem]) -> bool:
        """Wait a while for the edits of posts among these, and return whether they are made."""
        edits = (item for item in outgoing if self._edits.holds(item) and item.post and POST.loads(item.post).voice)
        return await self._edits.made_in_time(list(edits))

    async def held_up(self, channel: int, carrier: Responder | None = None) -> bool:
        """Whether messages still wait for a channel that refuses them, once the carrier has taken what it can."""
        if queue := self._queues.get(channel):
            if carrier:
                await queue.job.join()
                queue.carrier = carrier
                queue.job.request()
            await queue.job.join()
        return bool(queue and queue.blocked and queue.items)

    async def reconsider(self, guild: discord.Guild) -> None:
        """After a change of permissions: catch up wherever the bot may now post."""
        async with self._database.read() as db:
            troubled = await outbox.in_play(db, guild.id, troubled=True)
        for queue in self._queues.values():
            if queue.guild == guild.id and queue.blocked and may_post(guild, queue.channel):
                queue.job.request()
        for fight, channel in troubled:
            if may_post(guild, channel):
                self._trackers.refresh(fight)

    async def leave(self, guild: int) -> None:
        """Nobody there can play any more, so no timer may play for them."""
        async with self._database.read() as db:
            for _, channel in await outbox.in_play(db, guild):
                self.deliveries.trouble(channel, GONE)

    def lose(self, channel: int) -> None:
        self.deliveries.trouble(channel, GONE)

    async def _drain(self, queue: ChannelQueue) -> None:
        while queue.items:
            item, via = queue.items[0]
            if item.post is None:
                # Only now, since the messages before it reopen an archived thread.
                self._trackers.refresh(item.fight or 0, item.id)
            elif not await self._settle(queue, item, via):
                return
            elif not self._edits.holds(item):
                self.deliveries.delivered([item.id], item.channel)
            queue.items.popleft()
            self._resumed.discard(item.id)
            queue.in_doubt = False
        if self._queues.get(queue.channel) is queue:
            del self._queues[queue.channel]

    async def _settle(self, queue: ChannelQueue, item: OutboxItem, via: Responder | None) -> bool:
        """False if it must wait for an admin. What can never be delivered is dropped: the log still holds it."""
        try:
            post = POST.loads(item.post or "")
        except ValueError:
            log.error("Dropped message %s, which cannot be read", item.id)
            return True
        await self.deliveries.clear(item.channel)
        if post.sums_up:
            text = await history.long_summary(self._database, self._games, item.fight or 0)
            return await self._deliver_all(queue, item, Post(text).split() if text else [], None)
        if post.clears:
            self._edits.start(item, post.clears, partial(self._upkeep.clear, item, post.clears))
            return True
        if post.voice:
            return await self._settle_voiced(queue, item, post, post.voice, via)
        if post.amends:
            if notice := await self._upkeep.notice_for(item, post):
                self._edits.start(item, notice, partial(self._upkeep.amend, item, post, *notice))
            return True
        return await self._deliver(queue, item, await self._upkeep.readdressed(item, post), via, str(item.id))

    async def _settle_voiced(
        self, queue: ChannelQueue, item: OutboxItem, post: Post, voice: Voice, via: Responder | None
    ) -> bool:
        if post.amends:
            edit = partial(self._revise, item, post, voice, via)
            self._edits.start(item, (item.fight, voice.revision, voice.event), edit)
            return True
        post = await self.voices.illustrated(item, post, voice)
        # Once the bot may have said it, only the nonce can send it safely.
        if not queue.in_doubt and await self.voices.speak(item, post, voice, in_doubt=item.id in self._resumed):
            return True
        guild = self._client.get_guild(item.guild)
        may = held(guild, item.channel) if guild else discord.Permissions.all()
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
        if via and not via.quiet and await via.send_public(post):
            await self._sent(item, post, via.posted)
            return True
        if queue.blocked and await self._carry(queue, item, post):
            return True
        try:
            message, post = await self._post(item, post, nonce)
        except UNREACHABLE as error:
            return await self._cope(queue, item, post, error)
        await self._sent(item, post, message)
        if queue.blocked:
            queue.blocked = False
            self.deliveries.trouble(item.channel, "")
        return True

    async def _sent(self, item: OutboxItem, post: Post, message: int | None) -> None:
        await self._upkeep.sent(item, post, message)
        self._turn_notices.sent(item, post, message)
        self.voices.sent(item, post, message)

    async def _carry(self, queue: ChannelQueue, item: OutboxItem, post: Post) -> bool:
        carrier = queue.carrier
        if carrier is None or queue.in_doubt or not await carrier.send_public(post):
            return False
        await self._sent(item, post, carrier.posted)
        return True

    async def _cope(self, queue: ChannelQueue, item: OutboxItem, post: Post, error: Exception) -> bool:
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
            return item.age > KEPT_SECONDS or await self._carry(queue, item, post)
        elif kind in (Failure.REJECTED, Failure.FILTERED):
            log.warning("Discord rejected a message for channel %s: %s", item.channel, brief(error))
        elif not await self._carry(queue, item, post):
            raise error
        return True

    async def _post(self, item: OutboxItem, post: Post, nonce: str) -> tuple[int, Post]:
        """The message's id, and as much of the post as the server's filters let through."""
        channel = self._client.get_partial_messageable(item.channel, guild_id=item.guild)

        async def send(part: Post, mark: str = "") -> tuple[int, Post]:
            return (await channel.send(**render.message(part, embeds=bool(part.card)), nonce=nonce + mark)).id, part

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
