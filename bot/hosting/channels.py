"""Finds, for `doctor`, the permissions that a server grants the bot but a channel in use takes away."""

from collections.abc import AsyncIterator, Iterable

import discord
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.discord_io.permissions import NEEDED
from bot.storage.tables import campaigns, encounters, links

MAX_CHECKED = 200  # each costs a request or two, out of what the running bot may make


async def in_use(db: AsyncConnection) -> list[tuple[int, int]]:
    """Return up to `MAX_CHECKED` + 1 (server, channel) pairs: of the latest open fights, then the latest campaigns."""
    # Before its migration, a database has negative channels for fights that are not public.
    fights = select(encounters.c.guild_id, encounters.c.channel_id).where(
        encounters.c.open, encounters.c.channel_id > 0
    )
    linked = select(campaigns.c.guild_id, links.c.channel_id).join_from(links, campaigns)
    found: dict[tuple[int, int], None] = {}
    for query in (fights.order_by(encounters.c.id.desc()), linked.order_by(campaigns.c.id.desc())):
        found |= {(row.guild_id, row.channel_id): None for row in await db.execute(query.limit(MAX_CHECKED + 1))}
    return list(found)[: MAX_CHECKED + 1]


async def missing_permissions(client: discord.Client, guild_id: int, channels: Iterable[int]) -> AsyncIterator[str]:
    assert client.user
    guild = await client.fetch_guild(guild_id, with_counts=False)
    me = await guild.fetch_member(client.user.id)
    for channel_id in channels:
        try:
            channel = place = await guild.fetch_channel(channel_id)
            if isinstance(place, discord.Thread):  # which has its parent's permissions
                place = await guild.fetch_channel(place.parent_id)
        except discord.NotFound:
            continue
        except discord.Forbidden:
            yield (
                f"Channel {channel_id} of server {guild.name!r} is hidden from the bot."
                " Give it View Channel there or, in a private thread, mention it."
            )
            continue
        may, thread = place.permissions_for(me), isinstance(channel, discord.Thread)
        # Without Send Messages, discord.py also clears what goes with a message, though a thread does not need it.
        if not may.send_messages:
            may.update(**{name: _allowed(place, me, name) for name in ("embed_links", "attach_files")})
        unused = "send_messages" if thread or isinstance(place, discord.ForumChannel) else "send_messages_in_threads"
        for name, loss in NEEDED.items():
            if name != unused and getattr(me.guild_permissions, name) and not getattr(may, name):
                yield f"Channel {channel.name!r} ({channel_id}) of server {guild.name!r} withholds {loss}."


def _allowed(channel: discord.abc.GuildChannel | discord.Thread, me: discord.Member, name: str) -> bool:
    """Return whether the overrides alone allow a permission: the member's, else its roles', else everyone's."""
    overrides = {target.id: getattr(each, name) for target, each in getattr(channel, "overwrites", {}).items()}
    for targets in ([me], me.roles[1:], me.roles[:1]):
        if verdicts := [overrides[target.id] for target in targets if overrides.get(target.id) is not None]:
            return any(verdicts)
    return True
