"""Queries on the notes of a campaign's sheets."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import sheet_notes
from rules.notes import Note, Notes

_c = sheet_notes.c


async def load(db: AsyncConnection, campaign: int, numbers: Collection[int] | None = None) -> dict[int, Notes]:
    """Return the notes of those sheets, or of all, by the number of each sheet that has any."""
    query = select(sheet_notes).where(_c.campaign_id == campaign).order_by(_c.number, _c.place)
    found: dict[int, Notes] = {}
    for row in await db.execute(query if numbers is None else query.where(_c.number.in_(numbers))):
        found[row.number] = (*found.get(row.number, ()), Note(row.name, row.text, row.secret, row.author_id))
    return found


async def save(db: AsyncConnection, campaign: int, notes: Mapping[int, Sequence[Note]]) -> None:
    """Replace all the notes of these sheets."""
    if notes:
        await db.execute(delete(sheet_notes).where(_c.campaign_id == campaign, _c.number.in_(notes)))
    if rows := [
        {"number": number, "place": place, "name": n.name, "text": n.text, "secret": n.secret, "author_id": n.author}
        for number, own in notes.items()
        for place, n in enumerate(own)
    ]:
        await db.execute(insert(sheet_notes).values(campaign_id=campaign), rows)


async def erase(db: AsyncConnection, campaign: int, author: int) -> None:
    await db.execute(delete(sheet_notes).filter_by(campaign_id=campaign, author_id=author))
