"""What a person has left in fights and in the outbox. `forgettings` takes them out of the steps."""

from collections.abc import Collection

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import encounters, outbox, steps


async def names(db: AsyncConnection, guild: int, user: int) -> list[str]:
    query = select(steps.c.actor_name).join(encounters).where(encounters.c.guild_id == guild, steps.c.actor_id == user)
    return sorted(await db.scalars(query.distinct()))


async def steps_taken(db: AsyncConnection, guild: int, user: int) -> int:
    query = select(func.count()).select_from(steps.join(encounters))
    return await db.scalar(query.where(encounters.c.guild_id == guild, steps.c.actor_id == user)) or 0


async def fights_played(db: AsyncConnection, campaign_id: int, user: int) -> list[int]:
    query = select(encounters.c.id).join(steps).where(encounters.c.campaign_id == campaign_id, steps.c.actor_id == user)
    return sorted(await db.scalars(query.distinct()))


async def release_fights(db: AsyncConnection, campaign_id: int, user: int, gm: int | None) -> None:
    ours = encounters.c.campaign_id == campaign_id
    await db.execute(update(encounters).where(ours, encounters.c.gm_id == user).values(gm_id=gm))
    await db.execute(
        update(encounters).where(ours).values(awaited=func.replace(encounters.c.awaited, f" {user} ", " "))
    )


async def drop_unsent(db: AsyncConnection, guild: int, user: int, fight_ids: Collection[int]) -> None:
    """Messages are finished text, from which a person's words can no longer be told apart."""
    theirs = outbox.c.post.contains(str(user)) | outbox.c.encounter_id.in_(fight_ids)
    await db.execute(delete(outbox).where(outbox.c.guild_id == guild, outbox.c.post.is_not(None), theirs))
