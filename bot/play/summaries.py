"""The closing summary of a fight of any length, and the progress of long work."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import pacing
from bot.core.registry import Registry
from bot.narration.summary import Tally, closing_view
from bot.storage import fights, steps
from bot.storage.codec import Connection
from bot.storage.database import Database
from bot.storage.records import Fight, Step
from bot.storage.workers import run_in_worker, yield_to_others
from rules.views import PUBLIC

SHORT_FIGHT, SHORT_BYTES = 300, 300_000  # of steps


@dataclass
class JobProgress:
    """The progress of a long job, which is shown to whoever waits for it."""

    done: int = 0
    total: int = 0

    @property
    def percent(self) -> int:
        return min(100 * self.done // max(self.total, 1), 99)


def add_to_tally(tally: Tally, fight: Fight, log: Sequence[Step]) -> None:
    public = pacing.sight(fight, PUBLIC)
    for step in log:
        yield_to_others()
        if not step.voided:
            tally.add(public.reports(step.record.events))


def summary(games: Registry, fight: Fight, tally: Tally, ended_at: int) -> str:
    view = closing_view(games.of(fight), fight.state, pacing.sight(fight, PUBLIC))
    return tally.told(games.translator_for(fight.campaign), view, ended_at - fight.started_at)


async def is_short(db: Connection, fight: Fight) -> bool:
    """Return whether the fight can be summed up under the write lock. A longer one is, when its end is delivered."""
    return fight.revision <= SHORT_FIGHT and not await steps.cutoff_id(db, [fight.id], SHORT_FIGHT, SHORT_BYTES)


async def long_summary(database: Database, games: Registry, fight_id: int) -> str:
    """Return a long fight's summary, without the write lock. It is empty if the fight was deleted or its end undone."""
    async with database.snapshot() as db:
        fight = await fights.by_id(db, fight_id)
        if fight is None or fight.state.phase != "ended":
            return ""
        ids, last = await steps.ids_in(db, [fight_id]), await steps.at_revision(db, fight_id, fight.shows)
    tally = Tally(games.of(fight))
    async for piece in steps.batches(database, ids):
        async with database.read() as db:
            batch = await steps.with_ids(db, piece)
        if len(batch) < len(piece):
            return ""
        await run_in_worker(add_to_tally, tally, fight, batch)
    return summary(games, fight, tally, last.at)
