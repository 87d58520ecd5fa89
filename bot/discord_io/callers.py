"""Works out who sent an interaction and from where, and limits how often they may."""

import time
from collections import OrderedDict, deque
from contextlib import suppress

import discord

from bot.core.work import Caller
from bot.discord_io.channel_access import ChannelAccess
from bot.discord_io.hidden_names import name_of
from bot.discord_io.refusals import ServerOnly, TooFast
from bot.discord_io.render import submitted
from bot.text.translator import language_of

WINDOW = 10
CACHE_WAIT = 10


def scope_of(channel: discord.abc.Snowflake) -> tuple[int, ...]:
    """Return the ids of the channel and of what holds it: a thread's parent, then the category."""
    thread = channel if isinstance(channel, discord.Thread) else None
    category = getattr(thread.parent if thread else channel, "category_id", None)
    return tuple(filter(None, (channel.id, thread.parent_id if thread else None, category)))


async def caller_of(interaction: discord.Interaction) -> Caller:
    channel, user = interaction.channel, interaction.user
    if interaction.guild_id is None or channel is None:
        raise ServerOnly()
    await _wait_for_server(interaction)
    client, scope, home = interaction.client, scope_of(channel), channel.id
    container: object = channel
    if isinstance(channel, discord.Thread):
        container = channel.parent
        home = channel.id if channel.is_private() or isinstance(container, discord.ForumChannel) else channel.parent_id
    return Caller(
        guild=interaction.guild_id,
        user=user.id,
        name=user.display_name,
        scope=scope,
        home=home,
        place=name_of(client, container if home != channel.id else channel) or name_of(client, channel),
        roles=frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset(),
        language=language_of(interaction.locale.value),
        manages_channel=interaction.permissions.manage_channels,
        manages_server=interaction.permissions.manage_guild,
        interaction=interaction.id,
        reads_messages=client.intents.message_content,
        upload_limit=interaction.filesize_limit,
        fields=submitted(dict(interaction.data or {}).get("components", ())),
        channels=ChannelAccess(interaction),
    )


async def _wait_for_server(interaction: discord.Interaction) -> None:
    """Wait until the server is cached. Just after connecting it may not be, and `Member.roles` would be empty."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)  # None if the bot is no member: it will never come
    if guild and guild.unavailable:
        with suppress(TimeoutError):
            await interaction.client.wait_for(
                "guild_available", check=lambda guild: guild.id == interaction.guild_id, timeout=CACHE_WAIT
            )


class Throttle:
    """Limits each user's commands in ten seconds. It remembers only the users who were active in the last ten."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def admit(self, user: int) -> None:
        """Count a command by the user, or refuse it if they are over the rate limit."""
        if not self._limit:
            return
        now = time.monotonic()
        while self._recent and next(iter(self._recent.values()))[-1] <= now - WINDOW:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(user, deque(maxlen=self._limit))
        if len(times) == self._limit and times[0] > now - WINDOW:
            raise TooFast(limit=self._limit)
        times.append(now)
        self._recent.move_to_end(user)
