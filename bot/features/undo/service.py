"""Taking steps back, after asking where the caller might be surprised."""

from dataclasses import replace

from bot.core.messages.buttons import UndoImportButton
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.features.undo import messages
from bot.features.undo.history import Line
from bot.features.undo.messages import RewindButton
from bot.features.undo.restoring import headline, restore, returned_words
from bot.features.undo.rewind import Rewind
from bot.narration.events import Narrated, Said
from bot.narration.narration import narrate
from bot.play import non_steps
from bot.storage import timeline
from bot.text.post import Post, lines
from rules.event_types import Rolled
from rules.refusals import OutOfRange

MOST = 100
FRESH = 24 * 3600  # seconds. An older step is shown before it is taken back


async def undo(work: UnitOfWork, count: int | None, which: str | None) -> Post | None:
    if count is not None and not 1 <= count <= MOST:
        raise OutOfRange(field="steps", low=1, high=MOST)
    line = Line(work, which)
    rewind = Rewind(work, line, await line.last(count or 1))
    await rewind.work_out()
    step = rewind.stops[0].step
    if count is None and (advice := await _out_of_reach(rewind)):
        question = _question(rewind, which)
        return replace(question, text=lines(f"💡 {advice}", question.text))
    unexpected = (step.actor != work.actor and not step.record.automatic) or work.now - step.at > FRESH
    if rewind.deleted or (count is None and unexpected):
        return _question(rewind, which)
    return await _carry_out(rewind)


async def _out_of_reach(rewind: Rewind) -> str:
    """Return advice if the caller may mean something that `/undo` does not reach, and else nothing."""
    db, caller, t, stop = rewind.work.db, rewind.work.caller, rewind.work.t, rewind.stops[0]
    other = await non_steps.last(rewind.work, stop.parts[0].here.fight.campaign)
    if other and not await timeline.last_by(db, caller.channel, caller.user, other.after):
        return messages.not_a_step(t, other.kind)
    last = await timeline.last_by(db, caller.channel, caller.user, stop.step.id)
    kinds = {event.kind for event in last.record.events} if last and not last.voided else set()
    if kinds & {Said.KIND, Narrated.KIND}:
        return t("`/undo` leaves your post: for that, use Delete post in its menu.")
    return t("`/undo` leaves your roll, which changed nothing.") if Rolled.KIND in kinds else ""


async def confirm(work: UnitOfWork, button: RewindButton) -> Post | None:
    line = Line(work, button.which)
    try:
        rewind = Rewind(work, line, await line.last(min(button.steps, MOST)))
    except (messages.NothingToUndo, messages.UndoTooFar, messages.UndoNotYours, messages.UndoNeedsGm):
        raise Stale() from None
    if _button(rewind, button.which) != button:
        raise Stale()
    await rewind.work_out()
    return await _carry_out(rewind)


async def take_back_import(work: UnitOfWork, button: UndoImportButton) -> Post | None:
    """Its button says what goes, so there is no question, unless a later step must go too."""
    if not await timeline.stands(work.db, button.step):
        raise messages.ImportUndone()
    for count in (1, 2):
        line = Line(work)
        try:
            stops = await line.last(count)
        except (messages.NothingToUndo, messages.UndoTooFar, messages.UndoNotYours, messages.UndoNeedsGm):
            break
        if stops[-1].step.actor != work.actor:
            break
        if any(part.step.id == button.step for part in stops[-1].parts):
            rewind = Rewind(work, line, stops)
            await rewind.work_out()
            return await _carry_out(rewind) if count == 1 else _question(rewind, None)
    raise messages.ImportNotLast()


def _button(rewind: Rewind, which: str | None) -> RewindButton:
    newest, oldest = rewind.stops[0].step, rewind.stops[-1].parts[-1].step
    return RewindButton(of=messages.LOGS.index(which), steps=len(rewind.stops), newest=newest.id, oldest=oldest.id)


def _listing(rewind: Rewind) -> list[str]:
    t, most = rewind.work.t, 3 if len(rewind.stops) == 1 else 1
    return [
        messages.entry(headline(t, stop, most=most), stop.step.actor_name, public=stop.public) for stop in rewind.stops
    ]


def _passed_over(rewind: Rewind) -> str:
    return messages.passed_over(rewind.work.t, [stop.step.actor_name for stop in rewind.line.passed_over])


def _question(rewind: Rewind, which: str | None) -> Post:
    work, step = rewind.work, rewind.stops[0].step
    head = messages.question(work.t, len(rewind.stops), None if step.actor == work.actor else step)
    warning = messages.deletes(work.t, [filed.sheet.name for filed in rewind.deleted])
    age = messages.played(work.t, step.at) if work.now - step.at > FRESH else ""
    button = messages.consent(work.t, _button(rewind, which), deletes=bool(warning))
    return Post(lines(head, _listing(rewind), age, _passed_over(rewind), warning), button)


async def _carry_out(rewind: Rewind) -> Post | None:
    await restore(rewind)
    work, stops = rewind.work, rewind.stops
    words = [
        block
        for fight in rewind.fights.values()
        for block in narrate(work.t, fight.here.presenter, fight.here.sight.reports(returned_words(fight)))
    ]
    # A public answer shows `steps` to everyone, and any of several steps might be a secret one.
    if len(stops) > 1 or not stops[0].public or words:
        head = messages.taken_back(work.t, len(stops), private=not all(stop.public for stop in stops))
        return Post(lines(head, _listing(rewind), _passed_over(rewind), words))
    if note := _passed_over(rewind):
        work.followups.append(Post(note))
    return None
