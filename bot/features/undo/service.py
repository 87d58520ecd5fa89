"""Undo is a new revision that restores an old state. The steps it voids stay in the log, dice and all."""

from dataclasses import replace
from typing import Any

from bot.core import filing, pacing
from bot.core.fight import FightContext
from bot.core.messages.events import SettingChanged, Undone
from bot.core.messages.narration import headlines
from bot.core.refusals import Stale
from bot.core.steps import store
from bot.core.work import UnitOfWork
from bot.features.undo import messages
from bot.storage import campaigns, fights, sheets, steps
from bot.storage.records import Fight, Record, Step
from bot.text.markup import escape, small
from bot.text.post import Button, Post, lines, row
from rules.encounter import Encounter
from rules.refusals import OutOfRange
from rules.views import PUBLIC

MOST = 100
RECALLED = 10


async def _log(work: UnitOfWork, which: str | None, count: int) -> Fight:
    """Whichever was last used in this channel: its fight, or the campaign's log."""
    last = None if which == "campaign" else await fights.latest(work.db, work.caller.channel)
    running = last is not None and last.state.phase != "ended"
    if last and (which == "fight" or (running and count > 1)):
        return last
    camps = [] if which == "fight" else await fights.camps(work.db, (await work.campaign()).id)
    tops = [(await steps.at_revision(work.db, f.id, f.shows), f) for f in (*camps, *filter(None, [last])) if f.shows]
    if not tops:
        raise messages.NothingToUndo()
    # During a fight, other people's work on their sheets does not stand in the way.
    near = [
        (step, fight)
        for step, fight in tops
        if fight is last or (step.channel == work.caller.channel and (step.actor == work.actor or not running))
    ]
    return max(near or tops, key=lambda top: top[0].id)[1]


async def undo(work: UnitOfWork, count: int | None, which: str | None) -> Post | None:
    if count is not None and not 1 <= count <= MOST:
        raise OutOfRange(field="steps", low=1, high=MOST)
    here = FightContext(work, await _log(work, which, count or 1))
    undone = await _last_steps(here, count or 1)
    if count is None and undone[0].actor != work.actor:
        return _confirmation(here, undone[0])
    await _restore(here, undone)
    return None


async def confirm(work: UnitOfWork, fight_id: int, revision: int) -> None:
    here = FightContext(work, await work.fight(fight_id))
    channel = here.fight.channel
    last = await fights.latest(work.db, channel) if channel else here.fight
    if here.fight.revision != revision or last is None or last.id != fight_id:
        raise Stale()
    await _restore(here, await _last_steps(here, 1))


async def _last_steps(here: FightContext, count: int) -> list[Step]:
    undone: list[Step] = []
    revision = here.fight.shows
    while len(undone) < count:
        if not revision:
            raise messages.UndoTooFar(limit=len(undone)) if undone else messages.NothingToUndo()
        step = await steps.at_revision(here.work.db, here.fight.id, revision)
        if not here.gm and step.actor != here.work.actor:
            raise messages.UndoNotYours()
        if not here.gm and (step.record.faces or step.record.revealed):
            raise messages.UndoRolled()
        undone.append(step)
        revision = step.parent
    return undone


def _confirmation(here: FightContext, step: Step) -> Post:
    t, fight = here.work.t, here.fight
    told = headlines(t, here.presenter, here.sight.reports(step.record.events), step.actor)
    question = t("The last step was {name}'s. Take it back?", name=escape(step.actor_name)) if step.actor else ""
    text = lines(f"↩️ {question or t('The last step was automatic. Take it back?')}", told)
    return Post(
        text, row(Button(t("Undo it"), messages.UndoButton(fight=fight.id, revision=fight.revision).id, "danger"))
    )


async def _restore(here: FightContext, undone: list[Step]) -> None:
    work, fight = here.work, here.fight
    for step in undone:
        await _restore_sheets(work, fight, step)
        await _restore_settings(here, step)
    target, system = undone[-1].parent, fight.state.system
    state: Encounter[Any] = Encounter(system=system, phase="camp" if fight.channel is None else "ended")
    if target:
        state = await steps.state_at(work.db, fight.id, target, system)
    # Numbers are never handed out twice, so a button from the voided future can match nothing to come.
    state = replace(state, serial=fight.state.serial)
    await steps.void(work.db, fight.id, [step.revision for step in undone])
    t, public = work.games.translator_for(here.fight.campaign), pacing.sight(replace(here.fight, state=state), PUBLIC)
    recalled = (
        small(f"~~{line.removeprefix('-# ')}~~")
        for step in undone[:RECALLED]
        for line in headlines(t, here.presenter, public.reports(step.record.events), step.actor, most=1)
    )
    record = Record(events=(Undone(steps=len(undone)).about(),))
    # A player does not win time by ending a turn and taking it back.
    since = None if here.gm or not target else (await steps.at_revision(work.db, fight.id, target)).at
    await store(here, state, record, shows=target, coda=lines(recalled), since=since)


async def _restore_sheets(work: UnitOfWork, fight: Fight, step: Step) -> None:
    if not step.record.sheets:
        return
    current = await sheets.load(work.db, fight.campaign.id, [change.number for change in step.record.sheets])
    changes = []
    for change in step.record.sheets:
        left, before = (filing.from_copy(work, fight, change.number, copy) for copy in (change.after, change.before))
        if current.get(change.number) != left:
            raise messages.UndoSheetChanged(name=next(filed.sheet.name for filed in (left, before) if filed))
        changes.append((left, before))
    await filing.write(work, fight, changes)


async def _restore_settings(here: FightContext, step: Step) -> None:
    if not step.record.settings:
        return
    campaign, work = here.fight.campaign, here.work
    for change in (SettingChanged.read(e.seen) for e in step.record.events if e.kind == SettingChanged.KIND):
        if work.games.settings[change.setting].of(campaign.options.settings) != change.value:
            raise messages.UndoSettingChanged()
    options = replace(campaign.options, settings=campaign.options.settings | step.record.settings)
    here.fight = replace(here.fight, campaign=replace(campaign, options=options), due_at=work.now)
    await campaigns.save(work.db, here.fight.campaign)
    await fights.wake(work.db, campaign.id, work.now)
    work.wake_at(work.now)
