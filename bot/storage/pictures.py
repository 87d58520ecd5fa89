"""A campaign's pictures, each under the digest of its bytes, and which of them is each sheet's portrait."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import encounters, pictures, portraits

_c = pictures.c


@dataclass(frozen=True)
class Picture:
    data: bytes  # WebP
    uploader: int
    shown: int = 0  # by how many posts

    @property
    def digest(self) -> str:
        return digest_of(self.data)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


async def add(db: AsyncConnection, campaign: int, picture: Picture) -> None:
    """Store the picture or, if the campaign already has it, only count that a post shows it again."""
    key = {"campaign_id": campaign, "digest": picture.digest}
    if not await db.scalar(select(_c.digest).filter_by(**key)):
        await db.execute(
            insert(pictures), key | {"uploader_id": picture.uploader, "shown": picture.shown, "data": picture.data}
        )
    elif picture.shown:
        await add_to_shown(db, campaign, picture.digest)


async def add_to_shown(db: AsyncConnection, campaign: int, digest: str, more: int = 1) -> None:
    await db.execute(update(pictures).filter_by(campaign_id=campaign, digest=digest).values(shown=_c.shown + more))


async def release(db: AsyncConnection, campaign: int, digest: str) -> None:
    """Count one post fewer as showing the picture, and erase it if nothing uses it any more."""
    await add_to_shown(db, campaign, digest, -1)
    await _erase_if_unused(db, campaign, digest)


async def _erase_if_unused(db: AsyncConnection, campaign: int, digest: str) -> None:
    on_sheets = select(portraits.c.digest).where(portraits.c.campaign_id == campaign)
    unused = delete(pictures).where(_c.shown <= 0, _c.digest.not_in(on_sheets))
    await db.execute(unused.filter_by(campaign_id=campaign, digest=digest))


async def total(db: AsyncConnection, campaign: int) -> tuple[int, int]:
    """Return the number of the campaign's pictures, and their size in bytes."""
    query = select(func.count(), func.sum(func.length(_c.data))).where(_c.campaign_id == campaign)
    count, size = (await db.execute(query)).one()
    return count, size or 0


async def _load_where(db: AsyncConnection, *conditions: ColumnElement[bool]) -> dict[str, Picture]:
    rows = await db.execute(select(pictures).where(*conditions).order_by(_c.digest))
    return {row.digest: Picture(row.data, row.uploader_id, row.shown) for row in rows}


async def load(db: AsyncConnection, campaign: int, digests: Collection[str]) -> dict[str, Picture]:
    return await _load_where(db, _c.campaign_id == campaign, _c.digest.in_(digests))


async def in_fight(db: AsyncConnection, fight: int, digest: str) -> bytes | None:
    campaign = select(encounters.c.campaign_id).where(encounters.c.id == fight).scalar_subquery()
    found = await _load_where(db, _c.campaign_id == campaign, _c.digest == digest)
    return found[digest].data if found else None


async def anywhere(db: AsyncConnection, digests: Collection[str]) -> set[str]:
    return set(await db.scalars(select(_c.digest).where(_c.digest.in_(digests))))


async def portraits_of(db: AsyncConnection, campaign: int, numbers: Collection[int] | None = None) -> dict[int, str]:
    """Return the digests of portraits, by sheet number."""
    query = select(portraits).where(portraits.c.campaign_id == campaign)
    rows = await db.execute(query if numbers is None else query.where(portraits.c.number.in_(numbers)))
    return {row.number: row.digest for row in rows}


async def set_portrait(db: AsyncConnection, campaign: int, number: int, digest: str | None) -> None:
    """Set or clear a sheet's portrait. The old one is erased, unless a post has shown it or another sheet has it."""
    old = await portraits_of(db, campaign, [number])
    await db.execute(delete(portraits).filter_by(campaign_id=campaign, number=number))
    if digest:
        await db.execute(insert(portraits).values(campaign_id=campaign, number=number, digest=digest))
    if old:
        await _erase_if_unused(db, campaign, old[number])


async def of_person(db: AsyncConnection, campaign: int, user: int, numbers: Collection[int]) -> list[str]:
    """Return the digests of the pictures that the user uploaded, and of the portraits of these sheets."""
    on_sheets = (await portraits_of(db, campaign, numbers)).values()
    theirs = (_c.uploader_id == user) | _c.digest.in_([*on_sheets])
    return list(await db.scalars(select(_c.digest).where(_c.campaign_id == campaign, theirs)))


async def sizes(db: AsyncConnection, campaign: int) -> dict[str, int]:
    """Return the size in bytes of each of the campaign's pictures, by digest."""
    query = select(_c.digest, func.length(_c.data)).where(_c.campaign_id == campaign).order_by(_c.digest)
    return {row[0]: row[1] for row in await db.execute(query)}


async def erase(db: AsyncConnection, campaign: int, digests: Collection[str]) -> None:
    for table in (pictures, portraits):
        await db.execute(delete(table).where(table.c.campaign_id == campaign, table.c.digest.in_(digests)))
