"""Replacing many sheets at once. It is worked out ahead of the write lock, which other tables wait for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.core import steps
from bot.core.fight import FightContext, load_fight, load_holder
from bot.core.filing import Papers
from bot.core.permissions import authorise
from bot.core.work import UnitOfWork
from bot.features.sheets.service import by_holder
from bot.storage import sheets
from bot.storage.aside import aside
from bot.storage.records import Campaign, Fight, Filed
from rules.commands import Batch, Refit
from rules.engine import Outcome, apply
from rules.forms import Part


@dataclass(frozen=True)
class Draft:
    """The step that one fight or camp will take."""

    here: FightContext
    parts: dict[int, tuple[Part, ...]]  # by sheet
    stored: Sequence[Any]  # those sheets, when this was worked out
    outcome: Outcome[Any]
    papers: Papers


async def _draft(here: FightContext, parts: dict[int, tuple[Part, ...]]) -> Draft:
    refits = (Refit(targets=(number,), do="replace", parts=each) for number, each in parts.items())
    command = await authorise(here, Batch(commands=tuple(refits)))
    outcome = await aside(apply, here.game, here.state, command, await steps.context(here, command))
    papers = await aside(steps.draw_up, here, (outcome.stages or (outcome,))[0])
    return Draft(here, parts, await sheets.as_stored(here.work.db, here.fight.campaign.id, parts), outcome, papers)


async def drafts(work: UnitOfWork, campaign: Campaign, new: Iterable[tuple[Filed, tuple[Part, ...]]]) -> list[Draft]:
    """`new` is each sheet, with what is to replace it."""
    pairs = {filed.number: (filed, parts) for filed, parts in new}
    return [
        await _draft(here, {filed.number: pairs[filed.number][1] for filed in group})
        async for here, group in by_holder(work, campaign, (filed for filed, _ in pairs.values()))
    ]


async def carry_out(work: UnitOfWork, draft: Draft) -> Fight:
    """Returns the fight or camp as it was before the step."""
    here = await load_fight(work, draft.here.fight.id)
    campaign = here.fight.campaign
    # Forgetting a person changes both without a step.
    stored = await sheets.as_stored(work.db, campaign.id, draft.parts)
    if (here.fight.state, stored) == (draft.here.fight.state, draft.stored):
        here.state, here.filed = draft.here.state, draft.here.filed
    else:
        here = await load_holder(work, campaign, draft.parts)
        draft = await _draft(here, draft.parts)
    await steps.conclude(here, draft.outcome, papers=draft.papers, answer=False)
    return here.fight
