"""Keeps each fight's pinned tracker true, merging the edits of a burst into one."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

import discord

from bot.gateway import render
from bot.gateway.chores import Chores
from bot.gateway.exchange import UNREACHABLE
from bot.service import pacing, settings
from bot.storage import fights
from bot.storage.database import Database
from bot.storage.outbox import Parcel
from bot.storage.records import Fight
from bot.ui.tracker import tracker

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, TOO_MANY_EDITS = 10003, 10008, 30046
log = logging.getLogger(__name__)


class Trackers:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        chores: Chores,
        delay: float,
        done: Callable[[Sequence[int]], None],
    ) -> None:
        self._client, self._database, self._chores, self._delay, self._done = client, database, chores, delay, done
        self._behind: dict[int, list[int]] = {}

    def refresh(self, parcel: Parcel) -> None:
        assert parcel.fight is not None
        if parcel.fight not in self._behind:
            self._chores.start(self._follow(parcel.fight))
        self._behind.setdefault(parcel.fight, []).append(parcel.id)

    async def _follow(self, fight_id: int) -> None:
        try:
            while self._behind[fight_id]:
                await self._chores.pause(self._delay)
                ids, self._behind[fight_id] = self._behind[fight_id], []
                async with self._database.read() as db:
                    fight = await fights.by_id(db, fight_id)
                try:
                    if fight and fight.channel:
                        await self._update(fight, fight.channel, nonce=ids[0])
                except UNREACHABLE as error:
                    # The next step tries again.
                    log.warning("Could not update the tracker of fight %s: %s", fight_id, type(error).__name__)
                    if fight and fight.channel and getattr(error, "code", None) == UNKNOWN_CHANNEL:
                        async with self._database.write() as db:
                            await fights.set_trouble(db, fight.channel, "gone")
                self._done(ids)
        finally:
            del self._behind[fight_id]

    def _permissions(self, fight: Fight, channel_id: int) -> discord.Permissions:
        """An archived thread is not in the cache; Discord's answer then tells."""
        guild = self._client.get_guild(fight.campaign.guild)
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        return channel.permissions_for(guild.me) if guild and guild.me and channel else discord.Permissions.all()

    async def _update(self, fight: Fight, channel_id: int, nonce: int) -> None:
        channel = self._client.get_partial_messageable(channel_id, guild_id=fight.campaign.guild)
        permissions, live = self._permissions(fight, channel_id), fight.state.phase != "ended"
        post = tracker(settings.language(fight.campaign), pacing.stand(fight))
        message = channel.get_partial_message(fight.tracker) if fight.tracker else None
        pinned = fight.pinned
        if message:
            try:
                await message.edit(**render.message(post, embeds=permissions.embed_links, editing=True))
            except discord.HTTPException as error:
                if error.code not in (UNKNOWN_MESSAGE, TOO_MANY_EDITS):
                    raise
                if error.code == TOO_MANY_EDITS:  # only one tracker may look live
                    await message.delete()
                message, pinned = None, False
        if message is None and live:
            message = await channel.send(**render.message(post, embeds=permissions.embed_links), nonce=nonce)
        if message and pinned != live and permissions.pin_messages:
            with suppress(discord.HTTPException):  # pins full: carry on unpinned
                await (message.pin() if live else message.unpin())
            pinned = live
        if (message and message.id, pinned) != (fight.tracker, fight.pinned):
            async with self._database.write() as db:
                await fights.set_tracker(db, fight.id, message.id if message else None, pinned=pinned)
