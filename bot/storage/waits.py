"""Reads and writes the timers of many fights at once, without their states."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import campaigns as campaign_rows
from bot.storage import codec
from bot.storage.fights import Shards, served
from bot.storage.records import Campaign, Wait
from bot.storage.tables import campaigns, encounters

_c = encounters.c


@dataclass(frozen=True)
class FightTimer:
    fight: int
    campaign: Campaign
    waits: dict[str, Wait]
    due_at: int | None


def _wanted(*, untimed: bool) -> ColumnElement[bool]:
    return _c.open if untimed else _c.due_at.is_not(None)


async def by_server(db: AsyncConnection, shards: Shards, *, untimed: bool = False) -> dict[int, list[int]]:
    """Return, by server, the fights that have a timer, the most urgent first. With `untimed`, all open fights."""
    query = select(_c.guild_id, _c.id).where(_wanted(untimed=untimed), served(_c.guild_id, shards))
    found: dict[int, list[int]] = {}
    for guild, fight in await db.execute(query.order_by(_c.due_at)):
        found.setdefault(guild, []).append(fight)
    return found


async def load(db: AsyncConnection, fights: Collection[int], *, untimed: bool = False) -> list[FightTimer]:
    """Return the fights' timers. An unreadable one is left out, so that it blocks no other; it is reported when due."""
    query = select(encounters, campaigns.c.name, campaigns.c.charter).join_from(encounters, campaigns)
    found = []
    for row in await db.execute(query.where(_c.id.in_(fights), _wanted(untimed=untimed)).order_by(_c.due_at)):
        try:
            found.append(FightTimer(row.id, campaign_rows.from_row(row), codec.WAITS.loads(row.waits), row.due_at))
        except ValueError:
            continue
    return found


async def save(db: AsyncConnection, timed: Collection[FightTimer]) -> None:
    if rows := [{"fight": t.fight, "waits": codec.WAITS.dumps(t.waits), "due_at": t.due_at} for t in timed]:
        await db.execute(update(encounters).where(_c.id == bindparam("fight")), rows)
