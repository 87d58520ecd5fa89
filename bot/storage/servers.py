"""What is held for each server as a whole, and since when the bot has been removed from it."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import campaigns as campaign_rows
from bot.storage import chat, inactive_campaigns, notes
from bot.storage.database import Database
from bot.storage.fights import Shards, served
from bot.storage.tables import campaigns, encounters, metadata, steps

_REMOVED = "removed:"
_PLAYED = campaigns.outerjoin(encounters).outerjoin(steps)


async def all_ids(db: AsyncConnection, shards: Shards = None) -> set[int]:
    query = select(campaigns.c.guild_id).where(campaigns.c.guild_id.is_not(None), served(campaigns.c.guild_id, shards))
    return set(await db.scalars(query.distinct()))


async def holdings(db: AsyncConnection) -> Sequence[Any]:
    """Return each campaign's server, id and name, with its number of steps and the time of the last."""
    named = campaigns.c.guild_id, campaigns.c.id, campaigns.c.name
    query = select(*named, func.count(steps.c.id), func.max(steps.c.at)).select_from(_PLAYED)
    return (await db.execute(query.where(campaigns.c.guild_id.is_not(None)).group_by(*named).order_by(*named))).all()


async def people(db: AsyncConnection, guild: int) -> Sequence[Any]:
    """Return the id, a name and the number of steps of each person who has acted on the server."""
    query = select(steps.c.actor_id, func.max(steps.c.actor_name), func.count()).join_from(steps, encounters)
    return (
        await db.execute(query.where(encounters.c.guild_id == guild, steps.c.actor_id > 1).group_by("actor_id"))
    ).all()


async def removed(db: AsyncConnection) -> dict[int, int]:
    """Return, by server, when the bot first found that it had been removed."""
    return {int(key.removeprefix(_REMOVED)): int(at) for key, at in (await notes.starting_with(db, _REMOVED)).items()}


async def note_removed(db: AsyncConnection, gone: Collection[int], back: Collection[int], now: int) -> None:
    for guild in gone:
        await notes.write(db, f"{_REMOVED}{guild}", str(now))
    for guild in back:
        await notes.drop(db, f"{_REMOVED}{guild}")


async def erase_campaign(database: Database, campaign_id: int, guild: int) -> None:
    async with database.write(guild) as db:
        campaign = await campaign_rows.by_id(db, guild, campaign_id)
        await chat.forget_channels(db, campaign.options.channels if campaign else ())
        await inactive_campaigns.mark_deleted(db, campaign_id, guild)
    await inactive_campaigns.delete_rows(database, campaign_id, guild)


async def erase(database: Database, guild: int) -> None:
    """Delete the server's campaigns, and all else that is kept under its id."""
    async with database.read() as db:
        every = await campaign_rows.names(db, guild)
    for campaign_id in every:
        await erase_campaign(database, campaign_id, guild)
    async with database.write(guild) as db:
        for table in (table for table in reversed(metadata.sorted_tables) if "guild_id" in table.c):
            await db.execute(delete(table).where(table.c.guild_id == guild))
        await chat.forget_server(db, guild)
        await note_removed(db, (), [guild], 0)
