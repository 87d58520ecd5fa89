"""Requests to forget someone. Each is stored until it is carried out, so that a kill does not lose it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.fights import Shards, served
from bot.storage.tables import forgettings


@dataclass(frozen=True)
class ErasureJob:
    guild: int
    user: int
    channel: int
    names: Sequence[str]


async def pending(db: AsyncConnection, shards: Shards = None) -> list[ErasureJob]:
    rows = await db.execute(select(forgettings).where(served(forgettings.c.guild_id, shards)))
    return [ErasureJob(row.guild_id, row.user_id, row.channel_id, json.loads(row.names)) for row in rows]


async def add(db: AsyncConnection, job: ErasureJob) -> None:
    """Store the job, unless the person already has one."""
    key = {"guild_id": job.guild, "user_id": job.user}
    if not await db.scalar(select(forgettings.c.user_id).filter_by(**key)):
        await db.execute(insert(forgettings), key | {"channel_id": job.channel, "names": json.dumps(job.names)})


async def remove(db: AsyncConnection, job: ErasureJob) -> None:
    await db.execute(delete(forgettings).filter_by(guild_id=job.guild, user_id=job.user))
