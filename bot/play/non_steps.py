"""The last change in a channel that was not a step. `/undo` cannot reach it, and so asks before undoing a step.

One is kept for the GMs and one for the players, so that the note names nobody.
"""

from typing import Literal, NamedTuple

from bot.core.work import UnitOfWork
from bot.storage import notes, timeline
from bot.storage.records import Campaign

Kind = Literal["absence", "pause", "other"]


class NonStep(NamedTuple):
    kind: str
    after: int  # the id of the campaign's latest step at the time


def _key(work: UnitOfWork, campaign: Campaign) -> str:
    who = "gm" if work.caller.runs(campaign) else "player"
    return f"{notes.non_step_prefix(campaign.id)}{work.caller.channel}:{who}"


async def record(work: UnitOfWork, campaign: Campaign, kind: Kind = "other") -> None:
    await notes.write(work.db, _key(work, campaign), f"{kind} {await timeline.latest_id(work.db, campaign.id)}")


async def last(work: UnitOfWork, campaign: Campaign) -> NonStep | None:
    kind, _, after = (await notes.read(work.db, _key(work, campaign)) or "").partition(" ")
    return NonStep(kind, int(after)) if kind else None
