"""Queries on a campaign's sheets."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.codec import Connection
from bot.storage.records import Campaign, SheetRow, SheetSummary
from bot.storage.tables import sheets
from bot.storage.workers import run_in_worker

MAX_INLINE = 100  # sheets; more are unpacked off the event loop
_c = sheets.c


def _from_row(db: Connection, campaign: Campaign, row: Any) -> SheetRow:
    return SheetRow(row.number, campaign.with_its_game(db.codecs.sheet(row.kind).loads(row.data)), row.encounter_id)


async def listing(db: Connection, campaign_id: int) -> list[SheetSummary]:
    query = select(_c.number, _c.name, _c.kind, _c.owner_id, _c.lasting, _c.dead, _c.encounter_id, _c.system)
    return [
        SheetSummary(*row) for row in await db.execute(query.where(_c.campaign_id == campaign_id).order_by(_c.number))
    ]


async def load(db: Connection, campaign: Campaign, numbers: Collection[int] | None = None) -> dict[int, SheetRow]:
    """Return the sheets with those numbers, or all, by number."""
    query = select(sheets).where(_c.campaign_id == campaign.id).order_by(_c.number)
    rows = (await db.execute(query if numbers is None else query.where(_c.number.in_(numbers)))).all()
    unpacked = ((row.number, _from_row(db, campaign, row)) for row in rows)
    return dict(unpacked) if len(rows) <= MAX_INLINE else await run_in_worker(lambda: dict(unpacked))


async def as_stored(db: Connection, campaign_id: int, numbers: Collection[int]) -> Sequence[Any]:
    """Return the sheets' raw rows, which tell whether they have changed without being decoded."""
    query = select(_c.number, _c.encounter_id, _c.data).where(_c.campaign_id == campaign_id, _c.number.in_(numbers))
    return (await db.execute(query.order_by(_c.number))).all()


async def wounded(db: Connection, campaign: Campaign) -> list[SheetRow]:
    query = select(sheets).where(_c.campaign_id == campaign.id, _c.wounded).order_by(_c.number)
    return [_from_row(db, campaign, row) for row in await db.execute(query)]


def _columns(db: Connection, filed: SheetRow, encoded: Mapping[int, str] | None) -> dict[str, Any]:
    sheet = filed.sheet
    return {
        "kind": sheet.KIND,
        "system": "" if sheet.system in db.codecs.books else sheet.system,
        "name": sheet.name,
        "owner_id": sheet.owner,
        "lasting": sheet.lasting,
        "dead": sheet.death is not None,
        "wounded": sheet.lasting and (sheet.wound is not None or sheet.status == "disabled") and sheet.death is None,
        "encounter_id": filed.encounter,
        "data": encoded[filed.number] if encoded else db.codecs.sheet(sheet.KIND).dumps(sheet),
    }


async def add(
    db: Connection, campaign_id: int, filed: Collection[SheetRow], encoded: Mapping[int, str] | None = None
) -> None:
    """Insert the sheets. `encoded` has their JSON by number, if it is already made."""
    if filed:
        await db.execute(
            insert(sheets), [{"campaign_id": campaign_id, "number": f.number} | _columns(db, f, encoded) for f in filed]
        )


async def save(
    db: Connection, campaign_id: int, filed: Collection[SheetRow], encoded: Mapping[int, str] | None = None
) -> None:
    if filed:
        own = update(sheets).where(_c.campaign_id == campaign_id, _c.number == bindparam("sheet"))
        await db.execute(own, [{"sheet": f.number} | _columns(db, f, encoded) for f in filed])


async def remove(db: Connection, campaign_id: int, *numbers: int) -> None:
    if numbers:
        await db.execute(delete(sheets).where(_c.campaign_id == campaign_id, _c.number.in_(numbers)))


async def naming(db: AsyncConnection, campaign_id: int, user: int) -> set[int]:
    """Return the sheets that hold the user's id, such as in a crew."""
    query = select(sheets.c.number).where(sheets.c.campaign_id == campaign_id, sheets.c.data.contains(str(user)))
    return set(await db.scalars(query))
