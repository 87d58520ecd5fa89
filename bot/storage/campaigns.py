"""Queries on active campaigns, their linked channels, and who has turned reminders off."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import codec, game_files
from bot.storage.codec import Connection
from bot.storage.records import Campaign, CampaignOptions
from bot.storage.tables import campaigns, links, unreminded


def from_row(row: Any) -> Campaign:
    return Campaign(row.campaign_id, row.guild_id, row.name, codec.OPTIONS.cached_loads(row.charter))


async def with_games(db: Connection, campaign: Campaign) -> Campaign:
    """Return the campaign with the files of its games, as its options name them."""
    return replace(campaign, games=await game_files.current(db, campaign.id, campaign.options.games))


async def _whole(db: Connection, row: Any) -> Campaign:
    return await with_games(db, from_row(row))


_ACTIVE = select(
    campaigns.c.id.label("campaign_id"), campaigns.c.guild_id, campaigns.c.name, campaigns.c.charter
).where(campaigns.c.status == "active")


async def covering(db: Connection, scope: Sequence[int]) -> tuple[Campaign, int] | None:
    """Return the campaign with the most specific link, and the linked channel. `scope` runs from thread to category."""
    query = _ACTIVE.add_columns(links.c.channel_id).join(links).where(links.c.channel_id.in_(scope))
    row = min(await db.execute(query), key=lambda row: scope.index(row.channel_id), default=None)
    return (await _whole(db, row), row.channel_id) if row else None


async def of_guild(db: Connection, guild: int) -> list[Campaign]:
    """Return the server's campaigns, but for any whose game cannot be read."""
    found = []
    for row in await db.execute(_ACTIVE.where(campaigns.c.guild_id == guild).order_by("id")):
        with game_files.passing_over_damage():
            found.append(await _whole(db, row))
    return found


async def names(db: AsyncConnection, guild: int) -> dict[int, str]:
    """Return the name of each of the server's campaigns, by id."""
    query = select(campaigns.c.id, campaigns.c.name).filter_by(guild_id=guild).order_by("id")
    return {row.id: row.name for row in await db.execute(query)}


async def editions(db: AsyncConnection) -> dict[int, dict[str, str]]:
    """Return `CampaignOptions.games` of each campaign that has any, on every server, by id."""
    query = _ACTIVE.where(campaigns.c.charter.contains('"games":{"'))
    return {row.campaign_id: codec.OPTIONS.loads(row.charter).games for row in await db.execute(query)}


async def by_id(db: Connection, guild: int, campaign_id: int) -> Campaign | None:
    row = (await db.execute(_ACTIVE.where(campaigns.c.id == campaign_id, campaigns.c.guild_id == guild))).first()
    return await _whole(db, row) if row else None


async def by_id_on_any_server(db: Connection, campaign_id: int) -> Campaign | None:
    """Return a campaign whatever its server. Only the host may look one up this way."""
    row = (await db.execute(_ACTIVE.where(campaigns.c.id == campaign_id))).first()
    return await _whole(db, row) if row else None


async def create(db: Connection, guild: int, name: str, options: CampaignOptions) -> Campaign:
    row = insert(campaigns).values(guild_id=guild, name=name, charter=codec.OPTIONS.dumps(options))
    return Campaign(
        (await db.execute(row.returning(campaigns.c.id))).scalar_one(), guild, name, options, db.codecs.books
    )


async def save(db: AsyncConnection, campaign: Campaign) -> None:
    values = {"name": campaign.name, "charter": codec.OPTIONS.dumps(campaign.options)}
    await db.execute(update(campaigns).where(campaigns.c.id == campaign.id).values(values))


async def remove(db: AsyncConnection, campaign_id: int) -> None:
    """Delete a campaign that has no history. `inactive_campaigns` deletes the others."""
    await db.execute(delete(campaigns).where(campaigns.c.id == campaign_id))


async def link(db: AsyncConnection, channel: int, campaign_id: int) -> None:
    await unlink(db, channel)
    await db.execute(insert(links).values(channel_id=channel, campaign_id=campaign_id))


async def unlink(db: AsyncConnection, channel: int) -> None:
    await db.execute(delete(links).where(links.c.channel_id == channel))


async def linked_channels(db: AsyncConnection, campaign_id: int) -> list[int]:
    return list(await db.scalars(select(links.c.channel_id).where(links.c.campaign_id == campaign_id)))


async def opted_out(db: AsyncConnection, guild: int, users: Sequence[int]) -> set[int]:
    query = select(unreminded.c.user_id).where(unreminded.c.guild_id == guild, unreminded.c.user_id.in_(users))
    return set(await db.scalars(query))


async def set_reminders(db: AsyncConnection, guild: int, user: int, *, wanted: bool) -> None:
    await db.execute(delete(unreminded).where(unreminded.c.guild_id == guild, unreminded.c.user_id == user))
    if not wanted:
        await db.execute(insert(unreminded).values(guild_id=guild, user_id=user))
