"""Finds who can read a channel or thread now: from the cache where it can tell, else from a few requests."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import TypeVar

import discord

from bot.core.work import Access
from bot.discord_io.deadlines import within
from bot.discord_io.failures import UNREACHABLE
from bot.discord_io.hidden_names import name_of

REQUESTS, SECONDS = 100, 10  # for one command
Place = discord.abc.GuildChannel | discord.Thread
T = TypeVar("T")


class _UnsureError(Exception):
    pass


class ChannelAccess:
    """Checks who can read channels, with no intent. It lasts one interaction, so the next sees new permissions."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._channels: dict[int, Place | None] = {}
        self._members: dict[int, discord.Member | None] = {}
        self._requests = 0
        self._seconds_left, self._deadline, self._pending = float(SECONDS), 0.0, 0

    async def to_caller(self, channel: int) -> Access:
        return await self._access(channel, lambda place: self._can_read(place, self._interaction.user.id))

    async def to_all(self, channel: int, users: Collection[int]) -> Access:
        """Return whether all the users who are still on the server can read it or, if none is, whether everyone can."""

        async def test(place: Place) -> bool:
            if _open_to_everyone(place):
                return True
            present = [user for user in users if await self._member(place.guild, user)]
            for user in present:
                if not await self._can_read(place, user):
                    return False
            return bool(present)

        return await self._access(channel, test)

    async def name_of(self, channel: int) -> str:
        """Return the channel's name, or nothing if it cannot be known."""
        try:
            return name_of(self._interaction.client, await self._channel(channel))
        except (_UnsureError, *UNREACHABLE):
            return ""

    def server_name(self, guild: int) -> str:
        return found.name if (found := self._interaction.client.get_guild(guild)) else ""

    async def _access(self, channel: int, test: Callable[[Place], Awaitable[bool]]) -> Access:
        try:
            place = await self._channel(channel)
            return Access.GONE if place is None else Access.OPEN if await test(place) else Access.DENIED
        except discord.Forbidden:  # the bot is not let in, so it cannot tell who is
            return Access.DENIED
        except (_UnsureError, *UNREACHABLE):
            return Access.UNSURE

    async def _channel(self, channel: int) -> Place | None:
        guild = self._interaction.guild
        if guild is None or guild.unavailable:
            raise _UnsureError
        if channel == self._interaction.channel_id and isinstance(self._interaction.channel, Place):
            self._channels.setdefault(channel, guild.get_channel_or_thread(channel) or self._interaction.channel)
        if channel not in self._channels:
            cached = guild.get_channel_or_thread(channel)  # which an archived thread is not
            self._channels[channel] = cached or await self._fetch(lambda: guild.fetch_channel(channel))
        place = self._channels[channel]
        return None if isinstance(place, discord.Thread) and place.parent is None else place

    async def _member(self, guild: discord.Guild, user: int) -> discord.Member | None:
        if user == self._interaction.user.id and isinstance(self._interaction.user, discord.Member):
            return self._interaction.user
        if user not in self._members:
            self._members[user] = await self._fetch(lambda: guild.fetch_member(user))
        return self._members[user]

    async def _can_read(self, place: Place, user: int) -> bool:
        member = await self._member(place.guild, user)
        if member is None or not _may_read(may := place.permissions_for(member)):
            return False
        if isinstance(place, discord.Thread) and place.is_private() and not may.manage_threads:
            return await self._fetch(lambda: place.fetch_member(user)) is not None
        return True

    async def _fetch(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Make a request within this command's budget, and return None for what does not exist."""
        clock = asyncio.get_running_loop().time
        if not self._pending:  # only time spent on Discord counts, not an export's own
            self._deadline = clock() + self._seconds_left
        self._requests += 1
        if self._requests > REQUESTS or clock() >= self._deadline:
            raise _UnsureError
        self._pending += 1
        try:
            return await within(self._deadline - clock(), request())
        except (discord.NotFound, discord.InvalidData):  # the latter for another server's channel
            return None
        finally:
            self._pending, self._seconds_left = self._pending - 1, self._deadline - clock()


def _may_read(may: discord.Permissions) -> bool:
    return may.view_channel and may.read_message_history


def _open_to_everyone(place: Place) -> bool:
    channel = (None if place.is_private() else place.parent) if isinstance(place, discord.Thread) else place
    if channel is None or not _may_read(channel.permissions_for(channel.guild.default_role)):
        return False
    return not any(False in (each.view_channel, each.read_message_history) for each in channel.overwrites.values())
