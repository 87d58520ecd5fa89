"""One webhook to a channel, shared by its threads. Discord keeps the tokens: they are asked for, and never stored."""

import asyncio
import time
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord
from discord.utils import MISSING

from bot.discord_io.permissions import allows_posting, held

NAME = "Roundkeeper"
TRUSTED = 60  # seconds for which a listing holds. Discord says when one changes, but that can be missed
Host = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | discord.StageChannel


@dataclass(frozen=True)
class Outlet:
    """A channel that can have webhooks, or one of its threads."""

    host: Host
    thread: discord.Thread  # or MISSING

    @property
    def permitted(self) -> bool:
        return held(self.host.guild, self.host.id).manage_webhooks

    @property
    def open(self) -> bool:
        """Whether the bot itself may post there. It asks the host, since an archived thread is not in the cache."""
        return allows_posting(held(self.host.guild, self.host.id), None if self.thread is MISSING else self.thread)


class Webhooks:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._listed: dict[int, tuple[float, list[discord.Webhook]]] = {}  # the oldest listing first
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def outlet(self, guild_id: int, channel_id: int) -> Outlet | None:
        await self._client.wait_until_ready()
        if (guild := self._client.get_guild(guild_id)) is None:
            return None
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        host, thread = (channel.parent, channel) if isinstance(channel, discord.Thread) else (channel, MISSING)
        return Outlet(host, thread) if isinstance(host, Host) else None

    async def ours(self, host: Host) -> list[discord.Webhook]:
        now = time.monotonic()
        while self._listed and now - next(iter(self._listed.values()))[0] > TRUSTED:
            del self._listed[next(iter(self._listed))]
        if host.id not in self._listed:
            own = [
                hook for hook in await host.webhooks() if hook.token and hook.user and hook.user.id == host.guild.me.id
            ]
            self._listed[host.id] = now, sorted(own, key=lambda hook: hook.id)
        return self._listed[host.id][1]

    async def one_for(self, host: Host) -> discord.Webhook:
        async with self._locks.setdefault(host.id, asyncio.Lock()):
            if not (found := await self.ours(host)):
                self.forget(host)  # it may be made, though the request fails
                found.append(await host.create_webhook(name=NAME))
                self._listed[host.id] = time.monotonic(), found
            return found[0]

    async def sender(self, host: Host, webhook: int) -> discord.Webhook | None:
        """The one that sent a message, unless it has been moved. Fetching one's own takes no permission."""
        hook = await self._client.fetch_webhook(webhook)
        return hook if hook.token and hook.channel_id == host.id else None

    def forget(self, host: discord.abc.Snowflake) -> None:
        self._listed.pop(host.id, None)
