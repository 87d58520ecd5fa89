"""Delivers the outbox: in order within a channel, with no channel waiting for another."""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import discord

from bot.gateway import render
from bot.gateway.chores import Chores
from bot.gateway.exchange import UNREACHABLE, Exchange
from bot.gateway.trackers import Trackers
from bot.service.work import POST
from bot.storage import fights, outbox
from bot.storage.database import Database
from bot.storage.outbox import Parcel

PAUSES = (1, 2, 5, 15, 60, 300)  # between tries; after the last, a channel waits for its next command
UNKNOWN_CHANNEL = 10003
log = logging.getLogger(__name__)


@dataclass
class Lane:
    queue: deque[tuple[Parcel, Exchange | None]] = field(default_factory=deque)
    running: bool = False
    blocked: bool = False
    nudge: asyncio.Event = field(default_factory=asyncio.Event)


class Courier:
    def __init__(self, client: discord.Client, database: Database, chores: Chores, merge_seconds: float) -> None:
        self._client, self._database, self._chores = client, database, chores
        self._lanes: dict[int, Lane] = {}
        self._delivered: list[int] = []
        self._merge_seconds = merge_seconds
        self._trackers = Trackers(client, database, chores, merge_seconds, self._done)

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
            lane = self._lanes.setdefault(parcel.channel, Lane())
            lane.queue.append((parcel, via))
            lane.nudge.set()
            if not lane.running:
                lane.running = True
                self._chores.start(self._drain(parcel.channel, lane))
        return answering

    async def _drain(self, channel: int, lane: Lane) -> None:
        pauses = iter(PAUSES)
        try:
            while lane.queue:
                lane.nudge.clear()
                try:
                    await self._deliver(lane)
                except discord.Forbidden:
                    lane.blocked = True
                    await self._trouble(channel, "blocked")
                    if not lane.nudge.is_set():
                        return
                except UNREACHABLE as error:
                    if await self._give_up(channel, lane, error):
                        continue
                    if (pause := next(pauses, None)) is None:
                        return
                    await self._chores.pause(pause, until=lane.nudge)
            del self._lanes[channel]
        finally:
            lane.running = False

    async def _deliver(self, lane: Lane) -> None:
        parcel, exchange = lane.queue[0]
        if parcel.post is None:
            self._trackers.refresh(parcel)
            lane.queue.popleft()
            return
        post = POST.loads(parcel.post)
        if not (exchange and await exchange.publish(post)):
            try:
                channel = self._client.get_partial_messageable(parcel.channel, guild_id=parcel.guild)
                await channel.send(**render.message(post, embeds=False), nonce=parcel.id)
            except UNREACHABLE:
                # A later command's interaction can still carry it, so play goes on in order.
                later = next((via for _, via in reversed(lane.queue) if via and via is not exchange), None)
                if not (later and await later.publish(post)):
                    raise
            else:
                if lane.blocked:
                    lane.blocked = False
                    await self._trouble(parcel.channel, "")
        lane.queue.popleft()
        self._done([parcel.id])

    async def _give_up(self, channel: int, lane: Lane, error: Exception) -> bool:
        """Drops what can never be delivered. The log still holds it."""
        status = getattr(error, "status", None)
        if isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL:
            self._done([parcel.id for parcel, _ in lane.queue])
            lane.queue.clear()
            await self._trouble(channel, "gone")
        elif isinstance(error, discord.HTTPException) and status in (400, 404, 413):
            log.warning("Discord rejected a message for channel %s with code %s", channel, error.code)
            self._done([lane.queue.popleft()[0].id])
        else:
            return False
        return True

    async def _trouble(self, channel: int, trouble: str) -> None:
        async with self._database.write() as db:
            await fights.set_trouble(db, channel, trouble)

    def _done(self, ids: Sequence[int]) -> None:
        """Marks of delivery are batched, so that a command costs one commit."""
        if not self._delivered:
            self._chores.start(self._flush(self._merge_seconds / 4))
        self._delivered += ids

    async def _flush(self, delay: float) -> None:
        await self._chores.pause(delay)
        ids, self._delivered = self._delivered, []
        async with self._database.write() as db:
            await outbox.remove(db, ids)
