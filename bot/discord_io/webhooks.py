"""One webhook to a channel, shared by its threads. Discord keeps the tokens: they are asked for, and never stored."""

import asyncio
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord
from discord.utils import MISSING

from bot.discord_io.permissions import allows_posting, bot_permissions
from bot.storage.recent import BoundedDict

NAME = "Roundkeeper"
REMEMBERED = 5000  # channels. Discord says when a channel's webhooks change, so a listing never expires
WebhookChannel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | discord.StageChannel


@dataclass(frozen=True)
class Destination:
    """A channel that can have webhooks, or one of its threads."""

    parent: WebhookChannel
    thread: discord.Thread  # or MISSING

    @property
    def can_manage_webhooks(self) -> bool:
        return bot_permissions(self.parent.guild, self.parent.id).manage_webhooks

    @property
    def can_post(self) -> bool:
        """Whether the bot itself may post there. This goes by the parent, since an archived thread is not cached."""
        may = bot_permissions(self.parent.guild, self.parent.id)
        return allows_posting(may, None if self.thread is MISSING else self.thread)


class Webhooks:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._listed = BoundedDict[int, list[discord.Webhook]](REMEMBERED)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def target(self, guild_id: int, channel_id: int) -> Destination | None:
        await self._client.wait_until_ready()
        if (guild := self._client.get_guild(guild_id)) is None:
            return None
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        parent, thread = (channel.parent, channel) if isinstance(channel, discord.Thread) else (channel, MISSING)
        return Destination(parent, thread) if isinstance(parent, WebhookChannel) else None

    async def _list_own(self, parent: WebhookChannel) -> list[discord.Webhook]:
        if parent.id not in self._listed:
            hooks = await parent.webhooks()
            own = [hook for hook in hooks if hook.token and hook.user and hook.user.id == parent.guild.me.id]
            self._listed[parent.id] = sorted(own, key=lambda hook: hook.id)
        return self._listed[parent.id]

    async def find_or_create(self, parent: WebhookChannel) -> discord.Webhook:
        async with self._locks.setdefault(parent.id, asyncio.Lock()):
            if not (found := await self._list_own(parent)):
                self.forget(parent)  # it may be made, though the request fails
                found.append(await parent.create_webhook(name=NAME))
                self._listed[parent.id] = found
            return found[0]

    async def sender(self, parent: WebhookChannel, webhook: int) -> discord.Webhook | None:
        """Return the webhook that sent a message, unless it has been moved. Fetching one's own takes no permission."""
        hook = await self._client.fetch_webhook(webhook)
        return hook if hook.token and hook.channel_id == parent.id else None

    def is_own(self, channel: int, webhook: int) -> bool:
        return any(hook.id == webhook for hook in self._listed.get(channel, ()))

    def forget(self, parent: discord.abc.Snowflake) -> None:
        self._listed.pop(parent.id, None)
