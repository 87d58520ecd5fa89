"""Messages that are still to be sent. Rows are written with the step, and deleted once Discord has them."""

import secrets
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.cursors import BRIEF
from bot.storage.fights import Shards, served
from bot.storage.tables import encounters, outbox
from bot.storage.workers import chunks

_ADD = insert(outbox).inline().prefix_with(BRIEF)
_REMOVE = delete(outbox).where(outbox.c.id.in_(bindparam("ids", expanding=True)))
_BATCH = 1000  # both databases limit the values in one statement
_PROCESS = secrets.randbelow(1 << 10)  # tells apart the rows that two processes write in one microsecond
_last_tick = 0


@dataclass(frozen=True)
class OutboxItem:
    id: int
    guild: int
    channel: int
    fight: int | None
    post: str | None  # None asks for the fight's tracker to be brought up to date

    @property
    def age(self) -> float:
        return time.time() - (self.id >> 10) / 1e6


def item(guild: int, channel: int, fight: int | None, post: str | None) -> OutboxItem:
    """Return a new item. Its id comes from the clock, so it orders the rows and is a nonce without a query."""
    global _last_tick
    _last_tick = max(_last_tick + 1, time.time_ns() // 1000)
    return OutboxItem(_last_tick << 10 | _PROCESS, guild, channel, fight, post)


async def add(db: AsyncConnection, outgoing: Collection[OutboxItem]) -> None:
    rows = [
        {"id": p.id, "guild_id": p.guild, "channel_id": p.channel, "encounter_id": p.fight, "post": p.post}
        for p in outgoing
    ]
    await db.execute(_ADD, rows)


async def undelivered(db: AsyncConnection, shards: Shards) -> list[OutboxItem]:
    return [
        OutboxItem(*row)
        for row in await db.execute(select(outbox).where(served(outbox.c.guild_id, shards)).order_by("id"))
    ]


async def remove(db: AsyncConnection, ids: Sequence[int]) -> None:
    for piece in chunks(ids, _BATCH):
        await db.execute(_REMOVE, {"ids": piece})


async def in_play(db: AsyncConnection, guild: int, *, troubled: bool = False) -> list[tuple[int, int]]:
    """Return a server's open public fights, as (fight, channel). With `troubled`, only those that cannot post."""
    query = select(encounters.c.id, encounters.c.channel_id).where(
        encounters.c.guild_id == guild, encounters.c.open, encounters.c.status == "public"
    )
    rows = await db.execute(query.where(encounters.c.trouble != "") if troubled else query)
    return [(row.id, row.channel_id) for row in rows]
