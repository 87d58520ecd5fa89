"""Every column that can hold a person's id or name."""

from collections.abc import AsyncIterator, Collection, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import encounters, outbox, steps

BATCH = 200


async def names(db: AsyncConnection, guild: int, user: int) -> list[str]:
    query = select(steps.c.actor_name).join(encounters).where(encounters.c.guild_id == guild, steps.c.actor_id == user)
    return sorted(await db.scalars(query.distinct()))


async def fights_played(db: AsyncConnection, campaign_id: int, user: int) -> list[int]:
    query = select(encounters.c.id).join(steps).where(encounters.c.campaign_id == campaign_id, steps.c.actor_id == user)
    return sorted(await db.scalars(query.distinct()))


async def packed_steps(db: AsyncConnection, fight_ids: Collection[int]) -> AsyncIterator[Sequence[Any]]:
    """A few at a time, however long the campaign."""
    for fight_id in fight_ids:
        query = select(steps).where(steps.c.encounter_id == fight_id).order_by(steps.c.revision).limit(BATCH)
        after = 0
        while rows := (await db.execute(query.where(steps.c.revision > after))).all():
            yield rows
            after = rows[-1].revision


async def repack(db: AsyncConnection, rows: Sequence[dict[str, Any]]) -> None:
    """Each has its `step` id, and its new `state` and `record`."""
    if rows:
        await db.execute(update(steps).where(steps.c.id == bindparam("step")), rows)


async def unsign(db: AsyncConnection, campaign_id: int, user: int, nobody: int, gm: int | None) -> None:
    ours = encounters.c.campaign_id == campaign_id
    own = update(steps).where(steps.c.actor_id == user, steps.c.encounter_id.in_(select(encounters.c.id).where(ours)))
    await db.execute(own.values(actor_id=nobody, actor_name="", interaction_id=None))
    await db.execute(update(encounters).where(ours, encounters.c.gm_id == user).values(gm_id=gm))
    await db.execute(
        update(encounters).where(ours).values(awaited=func.replace(encounters.c.awaited, f" {user} ", " "))
    )


async def drop_unsent(db: AsyncConnection, guild: int, user: int, fight_ids: Collection[int]) -> None:
    """Messages are finished text, from which a person's words can no longer be told apart."""
    theirs = outbox.c.post.contains(str(user)) | outbox.c.encounter_id.in_(fight_ids)
    await db.execute(delete(outbox).where(outbox.c.guild_id == guild, outbox.c.post.is_not(None), theirs))
