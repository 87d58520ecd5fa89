"""Campaigns that are only partly there, because they are being imported or deleted.

Such a campaign and its fights have no `guild_id`, so no query by server finds them. One transaction changes its
status, so it comes and goes whole however many its rows. What a kill leaves inactive is deleted at the next start.
"""

from sqlalchemy import delete, insert, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import codec
from bot.storage.database import Database
from bot.storage.fights import Shards, served
from bot.storage.notes import export_key, non_step_prefix
from bot.storage.records import Campaign, CampaignOptions
from bot.storage.tables import (
    campaigns,
    encounters,
    game_files,
    links,
    notes,
    outbox,
    pictures,
    post_messages,
    steps,
    texts,
)

ROWS, FILES = 500, 50  # deleted at once
NO_SERVER = 0  # whose write lock their rows take, so that on PostgreSQL their own server plays on


async def start_import(db: AsyncConnection, guild: int, name: str, options: CampaignOptions) -> Campaign:
    """Create a campaign that no command finds until `finish_import`."""
    row = insert(campaigns).values(
        status="importing", inactive_guild_id=guild, name=name, charter=codec.OPTIONS.dumps(options)
    )
    return Campaign((await db.execute(row.returning(campaigns.c.id))).scalar_one(), guild, name, options)


async def finish_import(db: AsyncConnection, campaign: Campaign) -> bool:
    """Make the campaign active. Return False if another process has begun to delete it."""
    importing = update(campaigns).filter_by(id=campaign.id, status="importing")
    active = {"status": "active", "guild_id": campaign.guild, "inactive_guild_id": None}
    if found := (await db.execute(importing.values(active))).rowcount:
        await db.execute(update(encounters).filter_by(campaign_id=campaign.id).values(guild_id=campaign.guild))
    return bool(found)


async def mark_deleted(db: AsyncConnection, campaign_id: int, guild: int) -> None:
    """Take a campaign out of play at once. `delete_rows` does the rest."""
    own = select(encounters.c.id).where(encounters.c.campaign_id == campaign_id)
    deleting = {"status": "deleting", "guild_id": None, "inactive_guild_id": guild, "name": ""}
    await db.execute(update(campaigns).filter_by(id=campaign_id).values(deleting))
    await db.execute(delete(links).filter_by(campaign_id=campaign_id))
    await db.execute(delete(outbox).where(outbox.c.encounter_id.in_(own)))
    await db.execute(delete(notes).filter_by(key=export_key(campaign_id)))
    await db.execute(delete(notes).where(notes.c.key.startswith(non_step_prefix(campaign_id))))
    closed = {"guild_id": None, "channel_id": None, "private_channel_id": None, "open": False, "due_at": None}
    await db.execute(update(encounters).filter_by(campaign_id=campaign_id).values(closed))


async def find_all(db: AsyncConnection, shards: Shards) -> list[tuple[int, int]]:
    """Return the inactive campaigns, as (campaign, server)."""
    query = select(campaigns.c.id, campaigns.c.inactive_guild_id).where(served(campaigns.c.inactive_guild_id, shards))
    return [(row.id, row.inactive_guild_id) for row in await db.execute(query)]


async def delete_rows(database: Database, campaign_id: int, guild: int) -> None:
    """Delete a campaign a batch at a time, unless it is active."""
    async with database.write(guild) as db:
        inactive = update(campaigns).where(campaigns.c.id == campaign_id, campaigns.c.status != "active")
        if not (await db.execute(inactive.values(status="deleting"))).rowcount:
            return
        await mark_deleted(db, campaign_id, guild)
    own = encounters.c.campaign_id == campaign_id
    some_steps = select(steps.c.id).join(encounters).where(own).limit(ROWS).correlate(None)
    text_key = texts.c.encounter_id, texts.c.number
    some_texts = select(*text_key).join(encounters).where(own).limit(ROWS).correlate(None)
    messages = select(post_messages.c.message_id).join(encounters).where(own).limit(ROWS).correlate(None)
    digests = select(pictures.c.digest).filter_by(campaign_id=campaign_id).limit(FILES).correlate(None)
    games = select(game_files.c.digest).filter_by(campaign_id=campaign_id).limit(FILES).correlate(None)
    for some in (
        delete(steps).where(steps.c.id.in_(some_steps)),
        delete(texts).where(tuple_(*text_key).in_(some_texts)),
        delete(post_messages).where(post_messages.c.message_id.in_(messages)),
        delete(pictures).where(pictures.c.campaign_id == campaign_id, pictures.c.digest.in_(digests)),
        delete(game_files).where(game_files.c.campaign_id == campaign_id, game_files.c.digest.in_(games)),
        delete(campaigns).filter_by(id=campaign_id),
    ):
        while True:
            async with database.write(NO_SERVER) as db:
                if not (await db.execute(some)).rowcount:
                    break
