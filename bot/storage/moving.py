"""Queries for exporting and importing a campaign, and for moving a fight to another channel."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.fights import placement
from bot.storage.records import Fight
from bot.storage.tables import encounters, steps


async def fights_of(db: AsyncConnection, campaign_id: int) -> Sequence[Any]:
    query = select(encounters).where(encounters.c.campaign_id == campaign_id)
    return (await db.execute(query.order_by(encounters.c.id))).all()


async def add_steps(db: AsyncConnection, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        await db.execute(insert(steps), rows)


async def set_interaction(db: AsyncConnection, fight_id: int, revision: int, interaction: int | None) -> None:
    own = update(steps).filter_by(encounter_id=fight_id, revision=revision)
    await db.execute(own.values(interaction_id=interaction))


async def place(db: AsyncConnection, fight: Fight, channel: int) -> None:
    fresh = {"open": fight.state.phase != "ended", "tracker_id": None, "pinned": False, "due_at": None}
    await db.execute(update(encounters).filter_by(id=fight.id).values(placement(fight.state, channel) | fresh))


async def set_open(db: AsyncConnection, fight_id: int, *, is_open: bool) -> None:
    await db.execute(update(encounters).filter_by(id=fight_id).values(open=is_open))


async def stranded(db: AsyncConnection, campaign_ids: Sequence[int], limit: int) -> list[int]:
    """Return the ids of the fights whose channel the bot cannot reach: the running ones first, then the latest."""
    query = select(encounters.c.id).where(encounters.c.campaign_id.in_(campaign_ids), encounters.c.trouble != "")
    return list(await db.scalars(query.order_by(encounters.c.open.desc(), encounters.c.id.desc()).limit(limit)))
