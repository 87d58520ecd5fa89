"""Which steps are news to a reader."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.core.computing import computed
from bot.core.fight import FightContext
from bot.core.messages.telling import Role
from bot.core.work import UnitOfWork
from bot.narration.events import Created, Narrated, Said
from bot.narration.narration import teller_of
from bot.narration.preliminaries import BEFORE_THE_FIRST_SHOT, is_routine
from bot.play import readers
from bot.play.readers import LocatedStep, Reader
from bot.storage import steps
from bot.storage.records import Step
from rules.event_types import ConditionEnded, Prose, RoundOpened, Spoke, WordsReturned, ZoneSet
from rules.views import Report


@dataclass(frozen=True)
class Entry:
    """A step, with what there is to tell of it."""

    located: LocatedStep
    reports: Sequence[Report]
    undone: Sequence[LocatedStep] = ()  # what it took back
    past: bool = False  # from before the reader's last move
    lines: list[str] = field(default_factory=list, init=False, compare=False)  # in words, once it has been measured

    @property
    def step(self) -> Step:
        return self.located.step

    @property
    def empty(self) -> bool:
        return not (self.reports or self.undone)


async def entry(work: UnitOfWork, located: LocatedStep) -> Entry:
    """Return a step's entry. A step that was undone is told only under its undo."""
    step, undone = located.step, []
    here, revision = FightContext(work, located.here.fight), step.parent
    while revision > step.shows:
        voided = await steps.at_revision(work.db, step.encounter, revision)
        undone.append(await readers.locate(here, voided))
        revision = voided.parent
    small = steps.is_small(step.record)
    reports: Sequence[Report] = (
        () if step.voided else await computed(readers.own_reports, located.here.sight, step, small=small)
    )
    reports = await _worth_reading(work, located, reports)
    return Entry(located, reports, undone[::-1])


async def _worth_reading(work: UnitOfWork, located: LocatedStep, reports: Sequence[Report]) -> list[Report]:
    """Return the reports without the small print, the setting of the stage, and declarations that have been played."""
    now, game = located.here.state, located.here.presenter

    def wordless(report: Report, *roles: Role) -> bool:
        return teller_of(game, report).role in roles and not (report.read(Prose).say or report.read(Prose).reason)

    def stages(report: Report) -> bool:
        return is_routine(work.t, report) or report.is_a(ZoneSet, Created)

    kept = [r for r in reports if not wordless(r, Role.DETAIL, Role.FILLER) or r.is_a(Said, Narrated, ConditionEnded)]
    if any(stages(report) or wordless(report, Role.INTENT) for report in kept):
        then = await steps.state_at(work.db, located.here.fight, located.step.revision)
        early = then.phase in BEFORE_THE_FIRST_SHOT
        played = now.phase == "ended" or now.round > then.round or any(report.is_a(RoundOpened) for report in reports)
        kept = [r for r in kept if not ((early and stages(r)) or (played and wordless(r, Role.INTENT)))]
    return kept


async def readable(reader: Reader, entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries whose steps the reader may see, without the undone steps that they may not."""
    every = [located for each in entries for located in (each.located, *each.undone)]
    allowed = {located.step.id for located in await reader.steps(every)}
    return [
        replace(each, undone=[gone for gone in each.undone if gone.step.id in allowed and gone.reports])
        for each in entries
        if each.step.id in allowed
    ]


async def since(here: FightContext, revision: int, horizon: int) -> tuple[list[Entry], LocatedStep | None]:
    """Return an entry for each step after the revision, and the reader's last move among them.

    An entry is empty if the reader knows the step: it came before their last move, or answered their own command.
    A post that was handed back is always told. `horizon` is the id of the last step that is too old to be news.
    """
    work = here.work
    ids = [each for each in await steps.ids_in(work.db, [here.fight.id], after=revision) if each > horizon]
    found = await steps.with_ids(work.db, ids)
    moved, entries = await _last_move(here, found), list[Entry]()
    for step in found:
        if len(entries) % steps.BATCH == 0 or not steps.is_small(step.record):
            await asyncio.sleep(0)  # other tables' turn
        located = await readers.locate(here, step)
        answered = step.actor == work.actor and step.channel in (located.channel, None)
        if step.revision > moved and not answered:
            entries.append(await entry(work, located))
        else:
            entries.append(_known_entry(located, past=step.revision <= moved))
    return entries, next((each.located for each in entries if each.step.revision == moved), None)


def _known_entry(located: LocatedStep, *, past: bool) -> Entry:
    """Return the entry of a step that the reader knows: only a post that was handed back, and not replaced."""
    step, here = located.step, located.here
    returned = [event for event in step.record.events if event.kind == WordsReturned.KIND]
    own = step.record.events if step.actor == here.work.actor else ()
    rewritten = {e.unit.id for e in own if e.unit and e.kind != WordsReturned.KIND and Prose.read(e.seen).say}
    unsaid = (event for event in returned if not (event.unit and event.unit.id in rewritten))
    return Entry(located, () if step.voided else here.sight.reports(unsaid), past=past)


def after_moves(entries: Sequence[Entry], moves: Sequence[LocatedStep]) -> list[Entry]:
    """Return the entries, with what led up to the reader's moves marked as known. A parallel fight is still news."""

    def led_to(each: LocatedStep, move: LocatedStep) -> bool:
        earlier = each.here.state.phase in ("camp", "ended") and each.step.at < move.here.fight.started_at
        return each.step.id < move.step.id and (earlier or each.channel == move.channel)

    return [
        _known_entry(each.located, past=True) if any(led_to(each.located, move) for move in moves) else each
        for each in entries
    ]


async def _last_move(here: FightContext, found: Sequence[Step]) -> int:
    for step in reversed(found):
        if step.actor == here.work.actor and not step.voided and await _is_move(here, step):
            return step.revision
    return 0


async def _is_move(here: FightContext, step: Step) -> bool:
    """Return whether the fight waited for the step and was changed by it, unlike a roll, a reaction or a plan."""
    first = next((event for event in step.record.events if event.kind != WordsReturned.KIND), None)
    if not (first and first.unit and step.parent) or first.kind == Spoke.KIND or Prose.read(first.seen).say is None:
        return False
    before, after = [
        await steps.state_at(here.work.db, here.fight, revision) for revision in (step.parent, step.revision)
    ]
    if before.phase != "running" or (before.units, before.moment) == (after.units, after.moment):
        return False
    return any(unit.id == first.unit.id for unit in here.game.waiting(before, {u.id: u for u in before.units}))
