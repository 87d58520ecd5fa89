"""How far each reader's catch-up has come, in each fight and camp."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import encounters, read_marks, steps

_c = read_marks.c


@dataclass(frozen=True)
class ReadPosition:
    fight: int
    open: bool
    read: int  # the last revision read
    head: int  # the latest revision
    last_step: int  # the id of the latest step


async def progress(db: AsyncConnection, campaign_id: int, user: int) -> list[ReadPosition]:
    """Return how far the user has read in every fight and camp of the campaign."""
    read = select(_c.revision).where(_c.encounter_id == encounters.c.id, _c.user_id == user).scalar_subquery()
    later = steps.alias()
    head = select(func.max(later.c.revision)).where(later.c.encounter_id == encounters.c.id).correlate(encounters)
    query = (
        select(encounters.c.id, encounters.c.open, func.coalesce(read, 0), steps.c.revision, steps.c.id)
        .select_from(encounters)
        .join(steps, (steps.c.encounter_id == encounters.c.id) & (steps.c.revision == head.scalar_subquery()))
        .where(encounters.c.campaign_id == campaign_id)
    )
    return [ReadPosition(*row) for row in await db.execute(query.order_by(encounters.c.id))]


async def advance(db: AsyncConnection, user: int, revisions: Mapping[int, int]) -> None:
    """Move the user's marks to these revisions, by fight. A mark never goes back, and a deleted fight gets none."""
    marks = dict.fromkeys(await db.scalars(select(encounters.c.id).where(encounters.c.id.in_(revisions))), 0)
    own = (_c.user_id == user) & _c.encounter_id.in_(marks)
    marks |= {row.encounter_id: row.revision for row in await db.execute(select(read_marks).where(own))}
    if marks:
        await db.execute(delete(read_marks).where(own))
        rows = [{"encounter_id": f, "user_id": user, "revision": max(old, revisions[f])} for f, old in marks.items()]
        await db.execute(insert(read_marks), rows)


async def times(db: AsyncConnection, campaign_id: int, user: int) -> dict[int, int]:
    """Return, by fight, when the marked step was taken. Its revision would reveal how many steps are hidden."""
    query = (
        select(_c.encounter_id, steps.c.at)
        .select_from(read_marks)
        .join(steps, (steps.c.encounter_id == _c.encounter_id) & (steps.c.revision == _c.revision))
        .join(encounters, encounters.c.id == _c.encounter_id)
        .where(encounters.c.campaign_id == campaign_id, _c.user_id == user)
    )
    return {row.encounter_id: row.at for row in await db.execute(query)}


async def forget(db: AsyncConnection, guild: int, user: int) -> None:
    ours = select(encounters.c.id).where(encounters.c.guild_id == guild)
    await db.execute(delete(read_marks).where(_c.user_id == user, _c.encounter_id.in_(ours)))
