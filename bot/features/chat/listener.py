"""Hears the ordinary messages of the channels where a GM has asked for that, each channel's in order."""

import asyncio
import logging
from collections import deque
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.core.work import Caller
from bot.discord_io.callers import scope_of
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.failures import UNREACHABLE, brief, is_temporary
from bot.features.chat import reading, service
from rules.refusal import Refusal

MISSED, RECHECKED = 2000, 100  # after an outage, the most new messages that are read, and older ones that are compared
PROXY_SECONDS = 10  # within which another bot's post can stand for a member's message
Place = discord.abc.GuildChannel | discord.Thread
log = logging.getLogger(__name__)


class Listener:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self._transactions = dispatcher, dispatcher.transactions
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._caught_up: dict[int, int] = {}  # the server of each channel that is, since the bot last connected
        self._latest: deque[discord.Message] = deque(maxlen=200)  # members' own, in case another bot replaces one

    async def load(self) -> None:
        async with self._transactions.read(Caller(guild=0, user=0, name="", scope=(0,))) as work:
            self._dispatcher.read_channels |= await service.read_channels(work)

    def since(self, place: discord.abc.Snowflake | None) -> int:
        """Return the id after which the place's messages are read, or 0 if they are not."""
        known = self._dispatcher.read_channels
        return next((known[key] for key in scope_of(place) if key in known), 0) if place and known else 0

    def _lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    def _is_for_the_story(self, message: discord.Message) -> bool:
        """Return whether a member wrote it in character, or another bot's webhook did."""
        if not message.guild or message.type not in reading.WRITTEN or service.is_aside(message.content):
            return False
        if not message.webhook_id:
            return not message.author.bot
        hooks = self._dispatcher.voices.webhooks
        own = message.application_id == message.guild.me.id or any(
            hooks.is_own(key, message.webhook_id) for key in scope_of(message.channel)
        )
        return not (own or message.interaction_metadata or message.flags.is_crossposted)

    async def heard(self, message: discord.Message) -> None:
        if self.since(message.channel) and self._is_for_the_story(message):
            assert isinstance(message.channel, Place)
            async with self._lock(message.channel.id):
                await self._catch_up(message.channel, before=message.id)
                try:
                    await self._take(message, live=True)
                except Exception:
                    self._caught_up.pop(message.channel.id, None)  # so that it is read again with the next
                    raise

    async def reconnected(self, guild: discord.Guild) -> None:
        places = [place for place in (*guild.channels, *guild.threads) if self.since(place)]
        self._caught_up = {channel: its for channel, its in self._caught_up.items() if its != guild.id}
        for place in places:
            async with self._lock(place.id):
                await self._catch_up(place)

    async def _catch_up(self, place: Place, before: int = 0) -> None:
        """Keep what was written while the bot was not listening, and follow what was edited or deleted meanwhile."""
        if place.id in self._caught_up or not isinstance(place, discord.abc.Messageable):
            return
        caller = Caller(guild=place.guild.id, user=0, name="", scope=scope_of(place))
        async with self._transactions.read(caller) as work:
            read = await service.last_read(work)
        mark, found = max(read, self.since(place)), list[discord.Message]()
        try:
            if read:
                older = [each async for each in place.history(limit=RECHECKED, before=discord.Object(read + 1))]
                await self._recheck(caller, older, read)
            found = [each async for each in place.history(limit=MISSED, after=discord.Object(mark))]
        except UNREACHABLE as error:
            log.warning("Could not read what channel %s missed: %s", place.id, brief(error))
            if is_temporary(error):
                return
        for message in filter(self._is_for_the_story, found):
            if not before or message.id < before:
                await self._take(message, live=False)
        self._caught_up[place.id] = place.guild.id

    async def _recheck(self, caller: Caller, older: list[discord.Message], last: int) -> None:
        if not older:  # which is also what a bot without Read Message History is given
            return
        async with self._transactions.read(caller) as work:
            gone = await service.missing(work, {each.id for each in older}, older[-1].id, last)
        for number, text in (
            dict.fromkeys(gone, "") | {m.id: m.clean_content for m in older if m.edited_at and m.content}
        ).items():
            await self.follow(caller.guild, caller.channel, number, text)

    async def _writer(self, message: discord.Message) -> discord.User | discord.Member:
        """Return the member who wrote the message, or whose own message another bot has just replaced with it."""
        if not message.webhook_id:
            self._latest.append(message)
            return await reading.member_of(message)
        for own in reversed(self._latest):
            near = (
                own.channel.id == message.channel.id and (message.created_at - own.created_at).seconds < PROXY_SECONDS
            )
            if near and message.content and message.content.rsplit("\n", 1)[-1] in own.content:
                return own.author
        return message.author

    async def _take(self, sent: discord.Message, *, live: bool) -> None:
        assert sent.guild
        message = reading.read(sent, await self._writer(sent))
        scope, user = scope_of(sent.channel), message.author or 0
        caller = Caller(
            guild=sent.guild.id, user=user, name=message.name, roles=message.roles, scope=scope, interaction=sent.id
        )
        async with self._transactions.read(caller) as looking:
            mode = await service.mode_for(looking)
        repost = live and mode == "character" and not message.voice and reading.can_be_carried(sent)
        repost = repost and self._dispatcher.reposts.possible(sent.guild, sent.channel.id)
        if mode != "ignored":
            message = replace(message, pictures=await reading.pictures_of(sent, reading.PICTURES if repost else 1))
        hear = partial(service.hear, marking=not live or sent.channel.id in self._caught_up)
        try:
            whole = repost and len(message.pictures) == message.files
            work, _ = await self._transactions.run_write(caller, partial(hear, message=message, repost=whole))
        except Refusal as refusal:
            plain = partial(
                hear, message=replace(message, pictures=()), repost=False, why_not=refusal if repost else None
            )
            work, _ = await self._transactions.run_write(caller, plain)
        self._dispatcher.announce(work)

    async def follow(self, guild: int, channel: int, message: int, text: str) -> None:
        caller = Caller(guild=guild, user=0, name="", scope=(channel,))
        work, _ = await self._transactions.run_write(caller, partial(service.follow, message_id=message, text=text))
        self._dispatcher.announce(work)

    async def changed(self, place: Place | None, messages: dict[int, str]) -> None:
        """Follow the edits or deletions of these messages, once those before them have been taken in."""
        if place and self.since(place):
            async with self._lock(place.id):
                for number, text in messages.items():
                    await self.follow(place.guild.id, place.id, number, text)
