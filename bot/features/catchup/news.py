"""Which steps are news to a reader."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import readers
from bot.core.fight import FightContext
from bot.core.readers import Located, Reader
from bot.core.work import UnitOfWork
from bot.storage import steps
from bot.storage.records import Step
from rules.event_types import Prose, Spoke, WordsReturned
from rules.views import Report


@dataclass(frozen=True)
class Entry:
    """A step, with what there is to tell of it."""

    located: Located
    reports: Sequence[Report]
    undone: Sequence[Located] = ()  # what it took back

    @property
    def step(self) -> Step:
        return self.located.step

    @property
    def empty(self) -> bool:
        return not (self.reports or self.undone)


async def entry(work: UnitOfWork, located: Located) -> Entry:
    """A step that was undone is told only under the undo."""
    step, undone = located.step, []
    here, revision = FightContext(work, located.here.fight), step.parent
    while revision > step.shows:
        voided = await steps.at_revision(work.db, step.encounter, revision)
        undone.append(await readers.locate(here, voided))
        revision = voided.parent
    return Entry(located, () if step.voided else located.reports, undone[::-1])


async def readable(reader: Reader, entries: Sequence[Entry]) -> list[Entry]:
    every = [located for each in entries for located in (each.located, *each.undone)]
    allowed = {located.step.id for located in await reader.steps(every)}
    return [
        replace(each, undone=[gone for gone in each.undone if gone.step.id in allowed and gone.reports])
        for each in entries
        if each.step.id in allowed
    ]


async def since(here: FightContext, revision: int, horizon: int) -> tuple[list[Entry], int]:
    """Every later step, and the revision of the reader's last move among them. What they know is left empty.

    They know what came before their last move, and what answered their own commands, but never a post handed back.
    `horizon` is the id of the last step that is too old to be news.
    """
    work = here.work
    ids = [each for each in await steps.ids_in(work.db, [here.fight.id], after=revision) if each > horizon]
    found = await steps.with_ids(work.db, ids)
    moved, entries = await _last_move(here, found), list[Entry]()
    for step in found:
        if len(entries) % steps.BATCH == 0:
            await asyncio.sleep(0)  # other tables' turn
        located = await readers.locate(here, step)
        answered = step.actor == work.actor and step.channel in (located.channel, None)
        if step.revision > moved and not answered:
            entries.append(await entry(work, located))
        else:
            returned = (event for event in step.record.events if event.kind == WordsReturned.KIND and not step.voided)
            entries.append(Entry(located, here.sight.reports(returned)))
    return entries, moved


async def _last_move(here: FightContext, found: Sequence[Step]) -> int:
    for step in reversed(found):
        if step.actor == here.work.actor and not step.voided and await _is_move(here, step):
            return step.revision
    return 0


async def _is_move(here: FightContext, step: Step) -> bool:
    """One that the fight waited for and that changed it, unlike a roll, a word, a reaction or a plan."""
    first = next((event for event in step.record.events if event.kind != WordsReturned.KIND), None)
    if not (first and first.unit and step.parent) or first.kind == Spoke.KIND or Prose.read(first.seen).say is None:
        return False
    before, after = [
        await steps.state_at(here.work.db, step.encounter, revision, here.state.system)
        for revision in (step.parent, step.revision)
    ]
    if before.phase != "running" or (before.units, before.moment) == (after.units, after.moment):
        return False
    return any(unit.id == first.unit.id for unit in here.game.waiting(before, {u.id: u for u in before.units}))
