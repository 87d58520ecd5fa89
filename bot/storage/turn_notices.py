"""A fight's messages that carry turn buttons, or text that must be shortened once their wait is over."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.cursors import BRIEF
from bot.storage.tables import encounters, turn_notices

_c = turn_notices.c
# Only while its fight is stored, which may be deleted while its last messages are on their way.
_GIVEN = select(*(bindparam(each.name, type_=each.type) for each in _c)).where(
    encounters.c.id == bindparam("encounter_id")
)
_ADD = insert(turn_notices).inline().from_select(list(_c), _GIVEN).prefix_with(BRIEF)
_REMOVE = (
    delete(turn_notices)
    .filter_by(encounter_id=bindparam("encounter_id"), message_id=bindparam("message_id"))
    .prefix_with(BRIEF)
)


@dataclass(frozen=True)
class TurnNotice:
    encounter_id: int
    message_id: int
    channel_id: int
    buttons: int  # a checksum of the turn buttons that it carries; 0 for none
    spent: str  # its text once its wait is over; empty if that is the same


async def save(db: AsyncConnection, notice: TurnNotice) -> None:
    await db.execute(_REMOVE, {"encounter_id": notice.encounter_id, "message_id": notice.message_id})
    if notice.buttons or notice.spent:
        await db.execute(_ADD, vars(notice))


async def of_fight(db: AsyncConnection, fight: int) -> list[TurnNotice]:
    """Return the fight's turn notices, oldest first."""
    rows = await db.execute(select(turn_notices).where(_c.encounter_id == fight).order_by(_c.message_id))
    return [TurnNotice(*row) for row in rows]


async def drop_texts(db: AsyncConnection, fight_ids: Collection[int]) -> None:
    await db.execute(update(turn_notices).where(_c.encounter_id.in_(fight_ids)).values(spent=""))
