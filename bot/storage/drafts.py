"""Drafts: what a person typed and the bot did not take. Only its author can have one back."""

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import drafts

LIFETIME = 7 * 24 * 3600
PER_PERSON = 20  # on one server; the oldest gives way


async def save(db: AsyncConnection, guild: int, user: int, draft: int, data: str, now: int) -> None:
    """Store a draft, and delete all expired ones and the user's oldest beyond their limit."""
    theirs = select(drafts.c.id).filter_by(guild_id=guild, user_id=user)
    oldest = theirs.order_by(drafts.c.id.desc()).offset(PER_PERSON - 1)
    await db.execute(delete(drafts).where(drafts.c.id.in_(oldest) | (drafts.c.id == draft)))
    await remove_expired(db, now)
    row = {"id": draft, "guild_id": guild, "user_id": user, "expires_at": now + LIFETIME, "data": data}
    await db.execute(insert(drafts), row)


async def load(db: AsyncConnection, guild: int, user: int, draft: int, now: int) -> str | None:
    query = select(drafts.c.data).filter_by(id=draft, guild_id=guild, user_id=user).where(drafts.c.expires_at > now)
    return (await db.scalars(query)).first()


async def remove(db: AsyncConnection, guild: int, user: int, draft: int | None = None) -> None:
    """Delete one of the person's drafts, or all of them."""
    theirs = delete(drafts).filter_by(guild_id=guild, user_id=user)
    await db.execute(theirs if draft is None else theirs.filter_by(id=draft))


async def remove_expired(db: AsyncConnection, now: int) -> None:
    await db.execute(delete(drafts).where(drafts.c.expires_at <= now))
