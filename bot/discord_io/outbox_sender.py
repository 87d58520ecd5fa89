"""Delivers the outbox: in order within a channel, with no channel waiting for another."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord

from bot.core import settings
from bot.core.work import POST
from bot.discord_io import error_replies as excuses
from bot.discord_io import render
from bot.discord_io.background import Chores, Errand
from bot.discord_io.delivery_log import BLOCKED, GONE, Ledger
from bot.discord_io.failures import UNREACHABLE, Failure, brief, failure
from bot.discord_io.permissions import may_post
from bot.discord_io.responder import Exchange
from bot.discord_io.trackers import Trackers
from bot.storage import fights, outbox
from bot.storage.database import Database
from bot.storage.outbox import Parcel
from bot.text.post import Post
from bot.text.translator import tongue

KEPT_SECONDS = 14 * 86400  # how long a message waits for a channel that refuses it
log = logging.getLogger(__name__)


class Lane:
    """What waits for one channel."""

    def __init__(self, guild: int, channel: int, chores: Chores, drain: Callable[["Lane"], Awaitable[None]]) -> None:
        self.guild, self.channel = guild, channel
        self.errand = Errand(chores, f"post in channel {channel}", partial(drain, self))
        self.queue: deque[tuple[Parcel, Exchange | None]] = deque()
        self.carrier: Exchange | None = None  # the latest public command, which can speak when the channel cannot
        self.blocked = False
        self.in_doubt = False  # the first message may have landed, so only its nonce can send it safely


class Courier:
    def __init__(self, client: discord.Client, database: Database, chores: Chores, merge_seconds: float) -> None:
        self._chores, self._client, self._database = chores, client, database
        self._lanes: dict[int, Lane] = {}
        self._ledger = Ledger(database, chores, merge_seconds / 4)
        self._trackers = Trackers(client, database, chores, self._ledger, merge_seconds)

    async def resume(self, shards: fights.Shards) -> None:
        """Take up what an earlier run left unsaid."""
        async with self._database.read() as db:
            self.send(await outbox.undelivered(db, shards))

    def send(self, parcels: Sequence[Parcel], exchange: Exchange | None = None) -> bool:
        """Returns whether one of the parcels will be the exchange's answer."""
        answering = False
        for parcel in parcels:
            via = exchange if exchange and parcel.post and parcel.channel == exchange.interaction.channel_id else None
            answering |= via is not None
            if parcel.channel not in self._lanes:
                self._lanes[parcel.channel] = Lane(parcel.guild, parcel.channel, self._chores, self._drain)
            lane = self._lanes[parcel.channel]
            lane.queue.append((parcel, via))
            lane.carrier = via or lane.carrier
            lane.errand.ask()
        return answering

    async def held_up(self, channel: int, carrier: Exchange | None = None) -> bool:
        """Whether messages still wait for a channel that refuses them, once the carrier has taken what it can."""
        if lane := self._lanes.get(channel):
            if carrier:
                await lane.errand.rest()
                lane.carrier = carrier
                lane.errand.ask()
            await lane.errand.rest()
        return bool(lane and lane.blocked and lane.queue)

    async def reconsider(self, guild: discord.Guild) -> None:
        """After a change of permissions: catch up wherever the bot may now post."""
        async with self._database.read() as db:
            troubled = await outbox.in_play(db, guild.id, troubled=True)
        for lane in self._lanes.values():
            if lane.guild == guild.id and lane.blocked and may_post(guild, lane.channel):
                lane.errand.ask()
        for fight, channel in troubled:
            if may_post(guild, channel):
                self._trackers.refresh(fight)

    async def leave(self, guild: int) -> None:
        """Nobody there can play any more, so no timer may play for them."""
        async with self._database.read() as db:
            for _, channel in await outbox.in_play(db, guild):
                self._ledger.trouble(channel, GONE)

    async def _drain(self, lane: Lane) -> None:
        while lane.queue:
            parcel, via = lane.queue[0]
            if parcel.post is None:
                # Only now, since the messages before it reopen an archived thread.
                self._trackers.refresh(parcel.fight or 0, parcel.id)
            elif await self._settle(lane, parcel, via):
                self._ledger.delivered([parcel.id])
            else:
                return
            lane.queue.popleft()
            lane.in_doubt = False
        if self._lanes.get(lane.channel) is lane:
            del self._lanes[lane.channel]

    async def _settle(self, lane: Lane, parcel: Parcel, via: Exchange | None) -> bool:
        """False if it must wait for an admin. What can never be delivered is dropped: the log still holds it."""
        try:
            post = POST.loads(parcel.post or "")
        except ValueError:
            log.error("Dropped message %s, which cannot be read", parcel.id)
            return True
        if via and await via.publish(post):
            return True
        if lane.blocked and await self._carry(lane, post):
            return True
        try:
            await self._post(parcel, post)
        except UNREACHABLE as error:
            return await self._cope(lane, parcel, post, error)
        if lane.blocked:
            lane.blocked = False
            self._ledger.trouble(parcel.channel, "")
        return True

    async def _carry(self, lane: Lane, post: Post) -> bool:
        return lane.carrier is not None and not lane.in_doubt and await lane.carrier.publish(post)

    async def _cope(self, lane: Lane, parcel: Parcel, post: Post, error: Exception) -> bool:
        kind = failure(error)
        lane.in_doubt = kind is Failure.PASSING or (lane.in_doubt and kind is Failure.LIMITED)
        removed = self._client.is_ready() and self._client.get_guild(parcel.guild) is None
        if kind is Failure.GONE or (kind is Failure.BLOCKED and removed):
            self._ledger.trouble(parcel.channel, GONE)
            while len(lane.queue) > 1:
                self._ledger.delivered([lane.queue.pop()[0].id])
        elif kind is Failure.BLOCKED:
            lane.blocked = True
            self._ledger.trouble(parcel.channel, BLOCKED)
            return parcel.age > KEPT_SECONDS or await self._carry(lane, post)
        elif kind in (Failure.REJECTED, Failure.FILTERED):
            log.warning("Discord rejected a message for channel %s: %s", parcel.channel, brief(error))
        elif not await self._carry(lane, post):
            raise error
        return True

    async def _post(self, parcel: Parcel, post: Post) -> None:
        # Never under a timeout: cancelled while it waits out a global limit, discord.py would hold every request.
        channel = self._client.get_partial_messageable(parcel.channel, guild_id=parcel.guild)
        try:
            await channel.send(**render.message(post, embeds=False), nonce=parcel.id)
        except discord.HTTPException as error:
            if failure(error) is not Failure.FILTERED:
                raise
            async with self._database.read() as db:
                fight = await fights.by_id(db, parcel.fight or 0)
            t = settings.language(fight.campaign) if fight else tongue("en")
            unquoted, bare = excuses.filtered(t, post)
            try:
                await channel.send(**render.message(unquoted, embeds=False), nonce=f"{parcel.id}a")
            except discord.HTTPException as again:
                if failure(again) is not Failure.FILTERED:
                    raise
                await channel.send(**render.message(bare, embeds=False), nonce=f"{parcel.id}b")
