"""When each shard was last known to be online, and its latest outages. Both are kept in the `notes` table."""

import json

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import notes, tables
from bot.storage.claims import Shard

OUTAGES_KEPT = 20


def _key(what: str, shard: Shard) -> str:
    return f"{what}:{shard[0]}/{shard[1]}"


async def _by_shard(db: AsyncConnection, what: str) -> dict[Shard, str]:
    """Return one kind of note for every shard there has been: a change of count moves servers between shards."""
    found = {}
    for key, value in await db.execute(select(tables.notes).where(tables.notes.c.key.startswith(f"{what}:"))):
        index, count = key.partition(":")[2].split("/")
        found[int(index), int(count)] = value
    return found


def serves(shard: Shard, guild: int) -> bool:
    return (guild >> 22) % shard[1] == shard[0]


async def beat(db: AsyncConnection, shard: Shard, now: int) -> None:
    await notes.write(db, _key("online", shard), str(now))


async def last_beats(db: AsyncConnection) -> dict[Shard, int]:
    return {shard: int(value) for shard, value in (await _by_shard(db, "online")).items()}


async def add_outage(db: AsyncConnection, shard: Shard, left: int, back: int) -> None:
    earlier = json.loads(await notes.read(db, _key("outages", shard)) or "[]")
    await notes.write(db, _key("outages", shard), json.dumps([*earlier, (left, back)][-OUTAGES_KEPT:]))


async def latest_time(db: AsyncConnection, shard: Shard) -> int:
    """Return the latest time that the shard has recorded, or 0."""
    outages = json.loads(await notes.read(db, _key("outages", shard)) or "[]")
    return max([int(await notes.read(db, _key("online", shard)) or 0), *(int(back) for _, back in outages)])


async def turn_back(db: AsyncConnection, shard: Shard, now: int, ahead: int) -> None:
    """Correct the shard's recorded outages and heartbeat, after its clock ran `ahead` by so many seconds."""
    outages = json.loads(await notes.read(db, _key("outages", shard)) or "[]")
    mended = [(left, back if back <= now else max(back - ahead, left)) for left, back in outages if left <= now]
    await notes.write(db, _key("outages", shard), json.dumps(mended))
    await beat(db, shard, min(int(await notes.read(db, _key("online", shard)) or now), now))


async def offline_since(db: AsyncConnection, guild: int, since: int) -> int:
    """Return for how many seconds the bot has been offline for this server, since that time."""
    logs = (json.loads(value) for shard, value in (await _by_shard(db, "outages")).items() if serves(shard, guild))
    return sum(max(back - max(left, since), 0) for outages in logs for left, back in outages)
