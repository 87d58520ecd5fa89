"""Why a channel's posts could not go out in character. A GM hears of each reason once."""

from collections.abc import Mapping

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import voice_troubles


async def load(db: AsyncConnection) -> dict[int, dict[str, bool]]:
    """Return whether a GM has been told, by channel and then by reason."""
    found: dict[int, dict[str, bool]] = {}
    for channel, reason, told in await db.execute(select(voice_troubles)):
        found.setdefault(channel, {})[reason] = told
    return found


async def save(db: AsyncConnection, channel: int, reasons: Mapping[str, bool]) -> None:
    await db.execute(delete(voice_troubles).filter_by(channel_id=channel))
    if reasons:
        rows = [{"channel_id": channel, "reason": reason, "told": told} for reason, told in reasons.items()]
        await db.execute(insert(voice_troubles), rows)
