"""Keeps time offline from counting: on the bot's return, every wait is extended by as long as it was away.

A clock that runs ahead looks like an outage, so once it is set right, the waits are brought forward again.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from bot.core import pacing
from bot.core.messages.settings import DEADLINE
from bot.storage import campaigns, uptime, waits
from bot.storage.claims import Shard
from bot.storage.database import Database
from bot.storage.records import Campaign, Wait
from bot.storage.waits import FightTimer

MIN_OUTAGE = 60  # seconds. Discord asks for a reconnection several times a day, which must not edit every tracker
BATCH = 100
TRACKERS_A_SECOND = 10  # of the 50 requests that Discord allows


async def make_up(database: Database, shard: Shard, now: int) -> None:
    """Extend the fights' waits by the time that the bot was offline, and record the outage."""
    async with database.read() as db:
        ahead = await uptime.latest_time(db, shard) - now
    if ahead >= MIN_OUTAGE:
        await _turn_back(database, shard, now, ahead)
    async with database.read() as db:
        beats = {other: at for other, at in (await uptime.last_beats(db)).items() if at < now + MIN_OUTAGE}
        if not beats or now - beats.get(shard, 0) < MIN_OUTAGE:
            return
        servers = await waits.by_server(db, (shard[1], [shard[0]]))
    slots = (now + place // TRACKERS_A_SECOND for place in count())
    for guild, fights in servers.items():
        offline_at = max((at for other, at in beats.items() if uptime.serves(other, guild)), default=now)
        for start in range(0, len(fights), BATCH):
            async with database.write(guild) as db:
                timed = await waits.load(db, fights[start : start + BATCH])
                await waits.save(db, [_extend_waits(each, offline_at, now, slots) for each in timed])
    async with database.write() as db:
        offline_at = max((at for other, at in beats.items() if other == shard or other[1] != shard[1]), default=now)
        await uptime.add_outage(db, shard, offline_at, now)
        await uptime.beat(db, shard, now)


def _extend_waits(timed: FightTimer, offline_at: int, back: int, slots: Iterator[int]) -> FightTimer:
    campaign = timed.campaign
    later = {key: _extend_wait(campaign, wait, offline_at, back) for key, wait in timed.waits.items()}
    due = pacing.next_timer(campaign, later)
    shown = any(pacing.deadline_at(campaign, key, wait) for key, wait in later.items())
    if due is None or shown or timed.due_at != pacing.next_timer(campaign, timed.waits):
        # A timer that rings early has the tracker edited, and sets itself again. They take turns, to spare Discord.
        slot = next(slots)
        due = min(due or slot, slot)
    return replace(timed, waits=later, due_at=due)


def _extend_wait(campaign: Campaign, wait: Wait, offline_at: int, back: int) -> Wait:
    began = pacing.since(campaign, wait)
    lost = max(back - max(offline_at, began, wait.made_up_to), 0)
    grace = wait.grace_until and wait.grace_until + lost
    return replace(wait, counts_from=began + lost, made_up_to=back, grace_until=grace)


async def _turn_back(database: Database, shard: Shard, now: int, ahead: int) -> None:
    """Bring back every time that lies in the future, so that each wait has as long left as it had."""
    async with database.read() as db:
        servers = await waits.by_server(db, (shard[1], [shard[0]]), untimed=True)
    slots = (now + place // TRACKERS_A_SECOND for place in count())
    for guild, fights in servers.items():
        async with database.write(guild) as db:
            for campaign in await campaigns.of_guild(db, guild):
                if (options := campaign.options).resumed_at > now:
                    options = replace(options, resumed_at=_corrected_time(options.resumed_at, now, ahead))
                    await campaigns.save(db, replace(campaign, options=options))
        for start in range(0, len(fights), BATCH):
            async with database.write(guild) as db:
                timed = await waits.load(db, fights[start : start + BATCH], untimed=True)
                await waits.save(db, [_correct_waits(each, now, ahead, next(slots)) for each in timed if each.waits])
    async with database.write() as db:
        await uptime.turn_back(db, shard, now, ahead)


def _corrected_time(at: int, now: int, ahead: int) -> int:
    return at if at <= now else min(at - ahead, now)


def _correct_waits(timed: FightTimer, now: int, ahead: int, due_at: int) -> FightTimer:
    """Return the fight's waits, with a timer that rings early to correct its tracker and set itself again."""

    def longest(wait: Wait) -> int:
        return now + (DEADLINE.seconds(timed.campaign.options.at(wait.channel).settings) or wait.allowed)

    sooner = {
        key: replace(
            wait,
            since=_corrected_time(wait.since, now, ahead),
            counts_from=_corrected_time(wait.counts_from, now, ahead),
            made_up_to=_corrected_time(wait.made_up_to, now, ahead),
            grace_until=wait.grace_until and min(wait.grace_until, longest(wait)),
        )
        for key, wait in timed.waits.items()
    }
    return replace(timed, waits=sooner, due_at=due_at)
