"""Promises to forget someone, and the rewritten steps that wait to take the old ones' place."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.fights import Shards, served
from bot.storage.records import NOBODY
from bot.storage.steps import BATCH
from bot.storage.tables import forgettings, rewrites, steps


@dataclass(frozen=True)
class Promise:
    guild: int
    user: int
    channel: int
    names: Sequence[str]
    campaign: int | None = None  # whose rewrites are all ready, and are being put in place


async def pending(db: AsyncConnection, shards: Shards = None) -> list[Promise]:
    rows = await db.execute(select(forgettings).where(served(forgettings.c.guild_id, shards)))
    return [Promise(r.guild_id, r.user_id, r.channel_id, json.loads(r.names), r.campaign_id) for r in rows]


async def make(db: AsyncConnection, promise: Promise) -> None:
    """One that was already made stands as it is."""
    key = {"guild_id": promise.guild, "user_id": promise.user}
    if not await db.scalar(select(forgettings.c.user_id).filter_by(**key)):
        await db.execute(insert(forgettings), key | {"channel_id": promise.channel, "names": json.dumps(promise.names)})


async def set_campaign(db: AsyncConnection, promise: Promise, campaign: int | None) -> None:
    own = update(forgettings).filter_by(guild_id=promise.guild, user_id=promise.user)
    await db.execute(own.values(campaign_id=campaign))


async def kept(db: AsyncConnection, promise: Promise) -> None:
    await db.execute(delete(forgettings).filter_by(guild_id=promise.guild, user_id=promise.user))


async def stage(db: AsyncConnection, campaign: int, rows: Sequence[dict[str, Any]]) -> None:
    """Each has its `step_id`, and its new `state` and `record`."""
    await db.execute(insert(rewrites).values(campaign_id=campaign), rows)


async def staged(db: AsyncConnection, campaign: int) -> list[int]:
    """The next few."""
    return list(await db.scalars(select(rewrites.c.step_id).filter_by(campaign_id=campaign).limit(BATCH)))


async def discard(db: AsyncConnection, campaign: int, ids: Collection[int]) -> None:
    await db.execute(delete(rewrites).where(rewrites.c.campaign_id == campaign, rewrites.c.step_id.in_(ids)))


async def put_in_place(db: AsyncConnection, campaign: int, ids: Collection[int], user: int) -> None:
    ready = await db.execute(select(rewrites).where(rewrites.c.campaign_id == campaign, rewrites.c.step_id.in_(ids)))
    if rows := [{"step": row.step_id, "state": row.state, "record": row.record} for row in ready]:
        await db.execute(update(steps).where(steps.c.id == bindparam("step")), rows)
    own = update(steps).where(steps.c.id.in_(ids), steps.c.actor_id == user)
    await db.execute(own.values(actor_id=NOBODY, actor_name="", interaction_id=None))
    await discard(db, campaign, ids)
