"""Campaigns that are only partly there, because they are being imported or deleted.

Such a campaign is filed under the negative of its server's id, where no command finds it. One transaction puts it there
or brings it out, so it comes and goes whole however many its rows. What a kill leaves in limbo is swept at the start.
"""

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database
from bot.storage.fights import Shards, served
from bot.storage.notes import export_key, non_step_prefix
from bot.storage.records import Campaign
from bot.storage.tables import campaigns, encounters, links, notes, outbox, pictures, post_messages, steps

ROWS, PICTURES = 500, 50  # deleted at once
DOOMED = ""  # the name of one that is being swept


async def doom(db: AsyncConnection, campaign_id: int, guild: int) -> None:
    own = select(encounters.c.id).where(encounters.c.campaign_id == campaign_id)
    await db.execute(update(campaigns).filter_by(id=campaign_id).values(guild_id=-guild, name=DOOMED))
    await db.execute(delete(links).filter_by(campaign_id=campaign_id))
    await db.execute(delete(outbox).where(outbox.c.encounter_id.in_(own)))
    await db.execute(delete(notes).filter_by(key=export_key(campaign_id)))
    await db.execute(delete(notes).where(notes.c.key.startswith(non_step_prefix(campaign_id))))
    closed = {"guild_id": -guild, "channel_id": None, "open": False, "due_at": None}
    await db.execute(update(encounters).filter_by(campaign_id=campaign_id).values(closed))


async def bring_out(db: AsyncConnection, campaign: Campaign) -> bool:
    """False if another process has begun to sweep it."""
    whole = update(campaigns).where(campaigns.c.id == campaign.id, campaigns.c.name != DOOMED)
    if found := (await db.execute(whole.values(guild_id=campaign.guild))).rowcount:
        await db.execute(update(encounters).filter_by(campaign_id=campaign.id).values(guild_id=campaign.guild))
    return bool(found)


async def left(db: AsyncConnection, shards: Shards) -> list[tuple[int, int]]:
    """As (campaign, server)."""
    query = select(campaigns.c.id, campaigns.c.guild_id).where(campaigns.c.guild_id < 0)
    return [(row.id, -row.guild_id) for row in await db.execute(query.where(served(-campaigns.c.guild_id, shards)))]


async def sweep(database: Database, campaign_id: int, guild: int) -> None:
    """Deletes it, if it is in limbo."""
    async with database.write(guild) as db:
        there = update(campaigns).where(campaigns.c.id == campaign_id, campaigns.c.guild_id < 0)
        if not (await db.execute(there.values(name=DOOMED))).rowcount:
            return
        await doom(db, campaign_id, guild)
    own = encounters.c.campaign_id == campaign_id
    some_steps = select(steps.c.id).join(encounters).where(own).limit(ROWS).correlate(None)
    messages = select(post_messages.c.message_id).join(encounters).where(own).limit(ROWS).correlate(None)
    digests = select(pictures.c.digest).filter_by(campaign_id=campaign_id).limit(PICTURES).correlate(None)
    for some in (
        delete(steps).where(steps.c.id.in_(some_steps)),
        delete(post_messages).where(post_messages.c.message_id.in_(messages)),
        delete(pictures).where(pictures.c.campaign_id == campaign_id, pictures.c.digest.in_(digests)),
        delete(campaigns).filter_by(id=campaign_id),
    ):
        while True:
            async with database.write(-guild) as db:  # limbo's own lock, so that on PostgreSQL the server plays on
                if not (await db.execute(some)).rowcount:
                    break
