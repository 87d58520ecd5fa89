"""Changing many sheets at once. It is worked out ahead of the write lock, which other tables wait for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.core.fight import FightContext, load_fight, load_holder
from bot.core.work import UnitOfWork
from bot.features.sheets.service import grouped_by_fight
from bot.play import steps
from bot.play.permissions import authorise
from bot.play.sheet_changes import SheetChanges
from bot.storage import sheets
from bot.storage.records import Campaign, SheetRow
from bot.storage.workers import run_in_worker
from rules.commands import Ask, Batch, Refit
from rules.engine import Outcome, apply


@dataclass(frozen=True)
class PreparedStep:
    """The step that one fight or camp will take."""

    here: FightContext
    refits: dict[int, Refit]  # by sheet
    asked: set[int]  # the sheets whose change is a request to a GM
    stored: Sequence[Any]  # the sheets, when this was worked out
    outcome: Outcome[Any]
    sheet_changes: SheetChanges


async def _prepare_step(here: FightContext, refits: dict[int, Refit]) -> PreparedStep:
    allowed = {number: await authorise(here, refit) for number, refit in refits.items()}
    asked = {number for number, command in allowed.items() if isinstance(command, Ask)}
    command = Batch(commands=tuple(allowed.values()))
    outcome = await run_in_worker(apply, here.game, here.state, command, await steps.context(here, command))
    sheet_changes = await run_in_worker(steps.diff_sheets, here, (outcome.stages or (outcome,))[0])
    stored = await sheets.as_stored(here.work.db, here.fight.campaign.id, refits)
    return PreparedStep(here, refits, asked, stored, outcome, sheet_changes)


async def prepare(
    work: UnitOfWork, campaign: Campaign, changes: Iterable[tuple[SheetRow, Refit]]
) -> list[PreparedStep]:
    """Work out the steps that would make these edits, one for each fight or camp, for `take` to store."""
    pairs = {filed.number: (filed, refit) for filed, refit in changes}
    return [
        await _prepare_step(here, {filed.number: pairs[filed.number][1] for filed in group})
        async for here, group in grouped_by_fight(work, campaign, (filed for filed, _ in pairs.values()))
    ]


async def take(work: UnitOfWork, prepared: PreparedStep) -> set[int]:
    """Take the step, and return the sheets whose change became a request."""
    here = await load_fight(work, prepared.here.fight.id)
    campaign = here.fight.campaign
    # Forgetting a person changes both without a step.
    stored = await sheets.as_stored(work.db, campaign.id, prepared.refits)
    if (here.fight.state, stored) == (prepared.here.fight.state, prepared.stored):
        here.state, here.filed = prepared.here.state, prepared.here.filed
    else:
        here = await load_holder(work, campaign, prepared.refits)
        prepared = await _prepare_step(here, prepared.refits)
    await steps.store_outcome(here, prepared.outcome, sheets=prepared.sheet_changes, answer=False)
    return prepared.asked
