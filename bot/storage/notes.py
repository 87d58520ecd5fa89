"""A small key-value store, for what belongs to the installation as a whole."""

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import notes


async def read(db: AsyncConnection, key: str) -> str | None:
    value: str | None = await db.scalar(select(notes.c.value).where(notes.c.key == key))
    return value


async def starting_with(db: AsyncConnection, prefix: str) -> dict[str, str]:
    return {row.key: row.value for row in await db.execute(select(notes).where(notes.c.key.startswith(prefix)))}


async def drop(db: AsyncConnection, key: str) -> None:
    await db.execute(delete(notes).where(notes.c.key == key))


async def write(db: AsyncConnection, key: str, value: str) -> None:
    await drop(db, key)
    await db.execute(insert(notes).values(key=key, value=value))


def export_key(campaign_id: int) -> str:
    return f"export:{campaign_id}"


def non_step_prefix(campaign_id: int) -> str:
    return f"non-step:{campaign_id}:"
