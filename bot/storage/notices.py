"""Records which message shows each open request."""

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import fights
from bot.storage.tables import notices


async def record(db: AsyncConnection, fight: int, request: int, channel: int, message: int) -> None:
    """Record which message shows a request, in place of any earlier one, unless the fight is deleted."""
    await forget(db, fight, request)
    if await fights.exists(db, fight):
        await db.execute(
            insert(notices).values(encounter_id=fight, request=request, channel_id=channel, message_id=message)
        )


async def find(db: AsyncConnection, fight: int, request: int) -> tuple[int, int] | None:
    """Return the request's notice as (channel, message), or None."""
    row = (await db.execute(select(notices).filter_by(encounter_id=fight, request=request))).first()
    return (row.channel_id, row.message_id) if row else None


async def of_fight(db: AsyncConnection, fight: int) -> list[tuple[int, int]]:
    """Return the notices of the fight's requests, as (channel, message)."""
    rows = await db.execute(select(notices).filter_by(encounter_id=fight))
    return [(row.channel_id, row.message_id) for row in rows]


async def forget(db: AsyncConnection, fight: int, request: int) -> None:
    await db.execute(delete(notices).filter_by(encounter_id=fight, request=request))
