"""Time offline does not count: on the bot's return, every wait is put back by as long as it was away."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from bot.core import pacing
from bot.storage import uptime, waits
from bot.storage.claims import Shard
from bot.storage.database import Database
from bot.storage.records import Campaign, Wait
from bot.storage.waits import Timed

SHORTEST = 60  # seconds. Discord asks for a reconnection several times a day, which must not edit every tracker
BATCH = 100
TRACKERS_A_SECOND = 10  # of the 50 requests that Discord allows


async def make_up(database: Database, shard: Shard, now: int) -> None:
    """For the time since the last heartbeat. If it is cut short, the next call counts nothing twice."""
    async with database.read() as db:
        beats = await uptime.last_beats(db)
        if not beats or now - beats.get(shard, 0) < SHORTEST:
            return
        servers = await waits.by_server(db, (shard[1], [shard[0]]))
    slots = (now + place // TRACKERS_A_SECOND for place in count())
    for guild, fights in servers.items():
        left = max((at for other, at in beats.items() if uptime.serves(other, guild)), default=now)
        for start in range(0, len(fights), BATCH):
            async with database.write(guild) as db:
                timed = await waits.load(db, fights[start : start + BATCH])
                await waits.save(db, [_put_back(each, left, now, slots) for each in timed])
    async with database.write() as db:
        left = max((at for other, at in beats.items() if other == shard or other[1] != shard[1]), default=now)
        await uptime.add_outage(db, shard, left, now)
        await uptime.beat(db, shard, now)


def _put_back(timed: Timed, left: int, back: int, slots: Iterator[int]) -> Timed:
    campaign = timed.campaign
    later = {key: _later(campaign, wait, left, back) for key, wait in timed.waits.items()}
    due = pacing.next_timer(campaign, later)
    shown = any(pacing.deadline_at(campaign, key, wait) for key, wait in later.items())
    if due is None or shown or timed.due_at != pacing.next_timer(campaign, timed.waits):
        # A timer that rings early has the tracker edited, and sets itself again. They take turns, to spare Discord.
        slot = next(slots)
        due = min(due or slot, slot)
    return replace(timed, waits=later, due_at=due)


def _later(campaign: Campaign, wait: Wait, left: int, back: int) -> Wait:
    began = pacing.since(campaign, wait)
    lost = max(back - max(left, began, wait.made_up_to), 0)
    grace = wait.grace_until and wait.grace_until + lost
    return replace(wait, counts_from=began + lost, made_up_to=back, grace_until=grace)
