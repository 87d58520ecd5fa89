"""The names of channels that the bot may not view.

The gateway calls them all `___hidden___`. An interaction carries the real name, but discord.py prefers its cache.
"""

import json

import discord
from discord.ext import commands

from bot.storage.recent import BoundedDict

HIDDEN = "___hidden___"
KEPT = 256


class HiddenNames(commands.Cog):
    """Reads hidden channels' names from raw interactions. It needs the client's `enable_debug_events`."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.names = BoundedDict[int, str](KEPT)

    @commands.Cog.listener()
    async def on_socket_raw_receive(self, frame: str) -> None:
        if '"INTERACTION_CREATE"' not in frame or (event := json.loads(frame)).get("t") != "INTERACTION_CREATE":
            return
        channel = event["d"].get("channel") or {}
        guild = self._client.get_guild(int(event["d"].get("guild_id") or 0))
        cached = guild.get_channel(int(channel.get("id") or 0)) if guild else None
        if cached and cached.name == HIDDEN and channel.get("name", HIDDEN) != HIDDEN:
            self.names[cached.id] = channel["name"]


def name_of(client: discord.Client, channel: object) -> str:
    """Return the channel's real name, or an empty string if it cannot be known."""
    name = getattr(channel, "name", None) or ""
    if name != HIDDEN:
        return name
    cog = client.get_cog(HiddenNames.__name__) if isinstance(client, commands.Bot) else None
    return cog.names.get(getattr(channel, "id", 0), "") if isinstance(cog, HiddenNames) else ""
