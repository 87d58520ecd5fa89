"""Keeps each fight's pinned tracker true, merging the edits of a burst into one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.core import pacing
from bot.core.fight_view import FightView
from bot.core.registry import Registry
from bot.discord_io import failures, render
from bot.discord_io.background import BackgroundTasks, RetryingJob
from bot.discord_io.delivery_log import BLOCKED, GONE, DeliveryLog
from bot.discord_io.failures import Failure, brief, failure
from bot.discord_io.permissions import held, may_post
from bot.discord_io.turn_notices import TurnNotices
from bot.images import maps
from bot.images.maps.board import Board
from bot.narration import notices
from bot.narration.tracker import tracker
from bot.storage import fights
from bot.storage.database import Database
from bot.storage.records import Fight
from bot.text.post import File, Post
from bot.text.translator import Translator

LONGEST = 5  # an edit waits for a lull in the play, but for no more than this many delays
UNSURE = "?"  # in place of a picture's digest, after an upload that may have landed
log = logging.getLogger(__name__)


class Lag:
    """How far one tracker is behind."""

    def __init__(self, fight: int, tasks: BackgroundTasks, catch_up: Callable[["Lag"], Awaitable[None]]) -> None:
        self.fight = fight
        self.job = RetryingJob(tasks, f"update the tracker of fight {fight}", partial(catch_up, self))
        self.since = self.latest = asyncio.get_running_loop().time()
        self.asks = 0  # not yet met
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
        self._behind: dict[int, Lag] = {}

    def refresh(self, fight: int, *outgoing: int) -> None:
        if fight not in self._behind:
            self._behind[fight] = Lag(fight, self._background, self._catch_up)
        lag = self._behind[fight]
        lag.latest, lag.asks = asyncio.get_running_loop().time(), lag.asks + 1
        lag.outgoing += outgoing
        lag.job.request(self._delay)

    async def _catch_up(self, lag: Lag) -> None:
        if not lag.asks:
            return
        now = asyncio.get_running_loop().time()
        wait = min(lag.latest + self._delay, lag.since + LONGEST * self._delay) - now
        if wait > self._delay / 10 and not self._background.finishing:
            lag.job.request(wait)
            return
        await self._client.wait_until_ready()  # for the permissions
        lag.since, asks, covered = now, lag.asks, len(lag.outgoing)
        async with self._database.read() as db:
            fight = await fights.by_id(db, lag.fight)
        if fight and fight.channel and (trouble := await self._attempt(fight, fight.channel)) != fight.trouble:
            self._deliveries.trouble(fight.channel, trouble)
        self._deliveries.delivered(lag.outgoing[:covered])
        del lag.outgoing[:covered]
        lag.asks -= asks
        if not lag.asks:
            del self._behind[lag.fight]

    async def _attempt(self, fight: Fight, channel: int) -> str:
        """Returns the channel's trouble. Every step comes here, so one that has passed is cleared."""
        guild = self._client.get_guild(fight.campaign.guild)
        if guild is None:
            return GONE
        speaks = may_post(guild, channel) is not False
        try:
            if held(guild, channel).view_channel:
                await self._update(fight, channel, held(guild, channel), speaks=speaks)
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
        return "" if speaks else BLOCKED

    async def _update(self, fight: Fight, channel_id: int, may: discord.Permissions, *, speaks: bool) -> None:
        channel = self._client.get_partial_messageable(channel_id, guild_id=fight.campaign.guild)
        t, shown = self._games.translator_for(fight.campaign), pacing.fight_view(self._games, fight)
        board = await self._board(fight, t, shown) if shown.view.zones and may.attach_files else None
        show = partial(self._show, fight, channel, tracker(t, shown), may=may, speaks=speaks)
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
        speaks: bool,
    ) -> None:
        message, pinned = channel.get_partial_message(fight.tracker) if fight.tracker else None, fight.pinned
        picture, live = board.digest if board else "", fight.state.phase != "ended"
        if message and not await self._edited(fight, message, post, board, embeds=may.embed_links):
            message, pinned = None, False
        if message is None and live and speaks:
            post = replace(post, files=await self._drawn(fight, board))
            # The same for every try at replacing this tracker, even across a restart, and for no other.
            nonce = f"t{fight.tracker}" if fight.tracker else f"t{fight.id}-{channel.id}"[:25]
            message = await _send(channel, post, nonce, embeds=may.embed_links)
        try:
            if message and pinned != live and may.pin_messages:
                await _pin(message, wanted=live)
                pinned = live
        finally:
            await self._store(fight, message.id if message else None, picture, pinned=pinned)

    async def _edited(
        self, fight: Fight, message: discord.PartialMessage, post: Post, board: Board | None, *, embeds: bool
    ) -> bool:
        """False if the message is no longer there."""
        files = None if (board.digest if board else "") == fight.picture else await self._drawn(fight, board)
        try:
            edited = await _edit(message, post, files, embeds=embeds)
        except failures.UNREACHABLE as error:
            if files is not None and failure(error) is Failure.PASSING:
                await self._store(fight, message.id, UNSURE, pinned=fight.pinned)
            raise
        # A moderator can take the picture off, or hide the embed.
        if edited and board and files is None and not edited.attachments:
            edited = await _edit(message, post, await self._drawn(fight, board), embeds=embeds)
        if edited and edited.flags.suppress_embeds and embeds:
            await edited.edit(suppress=False, allowed_mentions=discord.AllowedMentions.none())
        return edited is not None

    async def _store(self, fight: Fight, message: int | None, picture: str, *, pinned: bool) -> None:
        if (message, pinned, picture) != (fight.tracker, fight.pinned, fight.picture):
            async with self._database.write(fight.campaign.guild) as db:
                await fights.set_tracker(db, fight.id, message, pinned=pinned, picture=picture)

    async def _board(self, fight: Fight, t: Translator, shown: FightView) -> Board:
        async with self._database.read() as db:
            return await maps.board(db, t, shown, fight.campaign.id)

    async def _drawn(self, fight: Fight, board: Board | None) -> tuple[File, ...]:
        if board is None:
            return ()
        async with self._database.read() as db:
            sketch = await maps.with_portraits(db, board, fight.campaign.id)
        return (await sketch.drawn(),)


async def _edit(
    message: discord.PartialMessage, post: Post, files: tuple[File, ...] | None, *, embeds: bool
) -> discord.Message | None:
    """None if the message is no longer there. With None for `files`, it keeps those that it has."""
    body = render.message(replace(post, files=files or ()), embeds=embeds, editing=True)
    if files is None:
        del body["attachments"]
    try:
        return await message.edit(**body)
    except discord.HTTPException as error:
        if error.code == failures.TOO_MANY_EDITS:
            with suppress(discord.NotFound):
                await message.delete()  # only one tracker may look live
        elif error.code != failures.UNKNOWN_MESSAGE:
            raise
    return None


async def _send(channel: discord.PartialMessageable, post: Post, nonce: str, *, embeds: bool) -> discord.Message:
    body = render.message(post, embeds=embeds)
    try:
        message = await channel.send(**body, nonce=nonce)
    except discord.NotFound as error:
        if error.code != failures.UNKNOWN_MESSAGE:
            raise
        # An earlier try landed, and has been deleted since. A file can be sent only once, so the body is made anew.
        return await channel.send(**render.message(post, embeds=embeds))
    if _words(message.content, message.embeds) != _words(body.get("content"), body.get("embeds", ())):
        # An earlier try landed, and the fight has moved on since.
        await _edit(message, post, post.files, embeds=embeds)
    return message


def _words(content: str | None, cards: Sequence[discord.Embed]) -> list[object]:
    return [content or None, *((card.title, card.description) for card in cards)]


async def _pin(message: discord.PartialMessage, *, wanted: bool) -> None:
    """When the pins are full, the fight carries on unpinned."""
    try:
        await (message.pin() if wanted else message.unpin())
    except discord.HTTPException as error:
        if failure(error) in (Failure.PASSING, Failure.LIMITED):
            raise
