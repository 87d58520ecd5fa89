"""Keeps each fight's pinned tracker up to date, merging the edits of a burst into one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

import discord

from bot.core import pacing
from bot.core.registry import Registry
from bot.discord_io import failures, render
from bot.discord_io.background import BackgroundTasks, RetryingJob
from bot.discord_io.delivery_log import BLOCKED, GONE, DeliveryLog
from bot.discord_io.failures import Failure, brief, failure
from bot.discord_io.permissions import bot_permissions, may_post
from bot.discord_io.turn_notices import TurnNotices
from bot.images import maps
from bot.images.maps.board import Board, key_to_numbers
from bot.narration import notices
from bot.narration.tracker import tracker
from bot.storage import fights
from bot.storage.database import Database
from bot.storage.records import Fight
from bot.text.post import File, Post, lines

MAX_DELAYS = 5  # an edit waits for a lull in the play, but for no more than this many delays
UNSURE = "?"  # in place of a picture's digest, after an upload that may have landed
log = logging.getLogger(__name__)


class _PendingRefresh:
    """The refreshes that one tracker is waiting for."""

    def __init__(self, fight: int, tasks: BackgroundTasks, run: Callable[["_PendingRefresh"], Awaitable[None]]) -> None:
        self.fight = fight
        self.job = RetryingJob(tasks, f"update the tracker of fight {fight}", partial(run, self))
        self.since = self.latest = asyncio.get_running_loop().time()
        self.requests = 0  # not yet met
        self.outgoing: list[int] = []


class Trackers:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        games: Registry,
        tasks: BackgroundTasks,
        deliveries: DeliveryLog,
        turn_notices: TurnNotices,
        delay: float,
    ) -> None:
        self._client, self._database, self._games, self._background = client, database, games, tasks
        self._deliveries, self._turn_notices, self._delay = deliveries, turn_notices, delay
        self._pending: dict[int, _PendingRefresh] = {}

    def refresh(self, fight: int, *outgoing: int) -> None:
        """Schedule an update of the fight's tracker. `outgoing` has the outbox items that ask for it."""
        if fight not in self._pending:
            self._pending[fight] = _PendingRefresh(fight, self._background, self._refresh_now)
        pending = self._pending[fight]
        pending.latest, pending.requests = asyncio.get_running_loop().time(), pending.requests + 1
        pending.outgoing += outgoing
        pending.job.request(self._delay)

    async def _refresh_now(self, pending: _PendingRefresh) -> None:
        if not pending.requests:
            return
        now = asyncio.get_running_loop().time()
        wait = min(pending.latest + self._delay, pending.since + MAX_DELAYS * self._delay) - now
        if wait > self._delay / 10 and not self._background.finishing:
            pending.job.request(wait)
            return
        await self._client.wait_until_ready()  # for the permissions
        pending.since, requests, covered = now, pending.requests, len(pending.outgoing)
        async with self._database.read() as db:
            fight = await fights.by_id(db, pending.fight)
        if fight and fight.channel and (trouble := await self._attempt(fight, fight.channel)) != fight.trouble:
            self._deliveries.trouble(fight.channel, trouble)
        self._deliveries.delivered(pending.outgoing[:covered])
        del pending.outgoing[:covered]
        pending.requests -= requests
        if not pending.requests:
            del self._pending[pending.fight]

    async def _attempt(self, fight: Fight, channel: int) -> str:
        """Update the tracker, and return the channel's trouble. Every step comes here, so a past trouble is cleared."""
        guild = self._client.get_guild(fight.campaign.guild)
        if guild is None:
            return GONE
        can_post = may_post(guild, channel) is not False
        try:
            if bot_permissions(guild, channel).view_channel:
                await self._update(fight, channel, bot_permissions(guild, channel), can_post=can_post)
        except discord.HTTPException as error:
            if failures.code(error) == failures.ARCHIVED:  # not worth reopening: the next step brings it up to date
                return fight.trouble
            match failure(error):
                case Failure.GONE:
                    return GONE
                case Failure.BLOCKED:
                    return BLOCKED
                case _:
                    raise
        return "" if can_post else BLOCKED

    async def _update(self, fight: Fight, channel_id: int, may: discord.Permissions, *, can_post: bool) -> None:
        channel = self._client.get_partial_messageable(channel_id, guild_id=fight.campaign.guild)
        t, shown = self._games.translator_for(fight.campaign), pacing.fight_view(self._games, fight)
        board = None
        if shown.view.zones and may.attach_files:
            async with self._database.read() as db:
                board = await maps.board(db, t, shown, fight.campaign.id)
        post = tracker(t, shown)
        post = replace(post, text=lines(post.text, key_to_numbers(board))) if board else post
        show = partial(self._show, fight, channel, post, may=may, can_post=can_post)
        try:
            try:
                await show(board)
            except discord.HTTPException as error:
                if board is None or error.code not in failures.FILE_REFUSED:
                    raise
                log.warning("Discord refused the picture of fight %s: %s", fight.id, brief(error))
                await show(None)
        except discord.HTTPException as error:
            if error.code == failures.ARCHIVED or failure(error) not in (Failure.REJECTED, Failure.FILTERED):
                raise
            log.warning("Discord rejected the tracker of fight %s: %s", fight.id, brief(error))
        await self._turn_notices.tidy(
            fight, lambda now: notices.buttons(t, shown if now is fight else pacing.fight_view(self._games, now))
        )

    async def _show(
        self,
        fight: Fight,
        channel: discord.PartialMessageable,
        post: Post,
        board: Board | None,
        *,
        may: discord.Permissions,
        can_post: bool,
    ) -> None:
        message, pinned = channel.get_partial_message(fight.tracker) if fight.tracker else None, fight.pinned
        picture, live = board.digest if board else "", fight.state.phase != "ended"
        if message and not await self._edit_tracker(fight, message, post, board, embeds=may.embed_links):
            message, pinned = None, False
        if message is None and live and can_post:
            post = replace(post, files=await self._draw(fight, board))
            # The same for every try at replacing this tracker, even across a restart, and for no other.
            nonce = f"t{fight.tracker}" if fight.tracker else f"t{fight.id}-{channel.id}"[:25]
            message = await _send(self._client, channel, post, nonce, embeds=may.embed_links)
        try:
            if message and pinned != live and may.pin_messages:
                await _pin(message, wanted=live)
                pinned = live
        finally:
            await self._store(fight, message.id if message else None, picture, pinned=pinned)

    async def _edit_tracker(
        self, fight: Fight, message: discord.PartialMessage, post: Post, board: Board | None, *, embeds: bool
    ) -> bool:
        """Edit the tracker's message, and return False if it is no longer there."""
        files = None if (board.digest if board else "") == fight.picture else await self._draw(fight, board)
        try:
            edited = await _edit(self._client, message, post, files, embeds=embeds)
        except failures.UNREACHABLE as error:
            if files is not None and failure(error) is Failure.PASSING:
                await self._store(fight, message.id, UNSURE, pinned=fight.pinned)
            raise
        # A moderator can take the picture off, or hide the embed.
        if edited and board and files is None and not edited.attachments:
            edited = await _edit(self._client, message, post, await self._draw(fight, board), embeds=embeds)
        if edited and edited.flags.suppress_embeds and embeds:
            await edited.edit(suppress=False, allowed_mentions=discord.AllowedMentions.none())
        return edited is not None

    async def _store(self, fight: Fight, message: int | None, picture: str, *, pinned: bool) -> None:
        if (message, pinned, picture) != (fight.tracker, fight.pinned, fight.picture):
            async with self._database.write(fight.campaign.guild) as db:
                await fights.set_tracker(db, fight.id, message, pinned=pinned, picture=picture)

    async def _draw(self, fight: Fight, board: Board | None) -> tuple[File, ...]:
        if board is None:
            return ()
        async with self._database.read() as db:
            sketch = await maps.with_portraits(db, board, fight.campaign.id)
        return (await sketch.drawn(),)


async def _edit(
    client: discord.Client, message: discord.PartialMessage, post: Post, files: tuple[File, ...] | None, *, embeds: bool
) -> discord.Message | None:
    """Edit the message and return it, or None if it is no longer there. With `files=None`, it keeps its files."""
    body = render.message(client, replace(post, files=files or ()), embeds=embeds, editing=True)
    if files is None:
        del body["attachments"]
    try:
        return await message.edit(**body)
    except (discord.HTTPException, discord.RateLimited) as error:
        # For a long wait discord.py drops the code. Only edits of messages over an hour old have such a limit.
        old = discord.utils.utcnow() - message.created_at > timedelta(hours=1)
        if failures.code(error) == failures.TOO_MANY_EDITS or (old and isinstance(error, discord.RateLimited)):
            with suppress(discord.NotFound):
                await message.delete()  # only one tracker may look live
        elif failures.code(error) != failures.UNKNOWN_MESSAGE:
            raise
    return None


async def _send(
    client: discord.Client, channel: discord.PartialMessageable, post: Post, nonce: str, *, embeds: bool
) -> discord.Message:
    body = render.message(client, post, embeds=embeds)
    try:
        message = await channel.send(**body, nonce=nonce)
    except discord.NotFound as error:
        if error.code != failures.UNKNOWN_MESSAGE:
            raise
        # An earlier try landed, and has been deleted since. A file can be sent only once, so the body is made anew.
        return await channel.send(**render.message(client, post, embeds=embeds))
    if _texts(message.content, message.embeds) != _texts(body.get("content"), body.get("embeds", ())):
        # An earlier try landed, and the fight has moved on since.
        await _edit(client, message, post, post.files, embeds=embeds)
    return message


def _texts(content: str | None, cards: Sequence[discord.Embed]) -> list[object]:
    return [content or None, *((card.title, card.description) for card in cards)]


async def _pin(message: discord.PartialMessage, *, wanted: bool) -> None:
    """Pin or unpin the message. If Discord refuses, as when the pins are full, the fight carries on."""
    try:
        await (message.pin() if wanted else message.unpin())
    except discord.HTTPException as error:
        if failures.is_temporary(error):
            raise
