"""Taking steps back, after asking where the caller might be surprised."""

from dataclasses import replace

from bot.core.messages.buttons import UndoImportButton
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.features.undo import messages
from bot.features.undo.history import UndoHistory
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

MOST_STEPS = 100
ASK_AFTER = 24 * 3600  # seconds. An older step is shown before it is taken back
_CANNOT_UNDO = (messages.NothingToUndo, messages.UndoTooFar, messages.UndoNotYours, messages.UndoNeedsGm)


async def undo(work: UnitOfWork, count: int | None, which: str | None) -> Post | None:
    """Undo the last `count` steps, or ask first if that deletes a sheet or may not be what was meant."""
    if count is not None and not 1 <= count <= MOST_STEPS:
        raise OutOfRange(field="steps", low=1, high=MOST_STEPS)
    history = UndoHistory(work, which)
    rewind = Rewind(work, history, await history.last(count or 1))
    await rewind.compute()
    step = rewind.entries[0].step
    if count is None and (advice := await _advice(rewind)):
        question = _question(rewind, which)
        return replace(question, text=lines(f"💡 {advice}", question.text))
    unexpected = (step.actor != work.actor and not step.record.automatic) or work.now - step.at > ASK_AFTER
    if rewind.deleted or (count is None and unexpected):
        return _question(rewind, which)
    return await _carry_out(rewind)


async def _advice(rewind: Rewind) -> str:
    """Return advice if the caller may mean something that `/undo` does not reach, and else nothing."""
    db, caller, t, entry = rewind.work.db, rewind.work.caller, rewind.work.t, rewind.entries[0]
    other = await non_steps.last(rewind.work, entry.parts[0].here.fight.campaign)
    if other and not await timeline.last_by(db, caller.channel, caller.user, other.after):
        return messages.not_a_step(t, other.kind)
    last = await timeline.last_by(db, caller.channel, caller.user, entry.step.id)
    kinds = {event.kind for event in last.record.events} if last and not last.voided else set()
    if kinds & {Said.KIND, Narrated.KIND}:
        return t("`/undo` leaves your post: for that, use Delete post in its menu.")
    return t("`/undo` leaves your roll, which changed nothing.") if Rolled.KIND in kinds else ""


async def confirm(work: UnitOfWork, button: RewindButton) -> Post | None:
    history = UndoHistory(work, button.which)
    try:
        rewind = Rewind(work, history, await history.last(min(button.steps, MOST_STEPS)))
    except _CANNOT_UNDO:
        raise Stale() from None
    if _button(rewind, button.which) != button:
        raise Stale()
    await rewind.compute()
    return await _carry_out(rewind)


async def take_back_import(work: UnitOfWork, button: UndoImportButton) -> Post | None:
    """Undo an import if it is the last step, ask first if one step of the caller's follows it, and else refuse."""
    if not await timeline.stands(work.db, button.step):
        raise messages.ImportUndone()
    for count in (1, 2):
        history = UndoHistory(work)
        try:
            entries = await history.last(count)
        except _CANNOT_UNDO:
            break
        if entries[-1].step.actor != work.actor:
            break
        if any(part.step.id == button.step for part in entries[-1].parts):
            rewind = Rewind(work, history, entries)
            await rewind.compute()
            return await _carry_out(rewind) if count == 1 else _question(rewind, None)
    raise messages.ImportNotLast()


def _button(rewind: Rewind, which: str | None) -> RewindButton:
    newest, oldest = rewind.entries[0].step, rewind.entries[-1].parts[-1].step
    return RewindButton(of=messages.LOGS.index(which), steps=len(rewind.entries), newest=newest.id, oldest=oldest.id)


def _listing(rewind: Rewind) -> list[str]:
    t, most = rewind.work.t, 3 if len(rewind.entries) == 1 else 1
    return [
        messages.list_item(headline(t, entry, most=most), entry.step.actor_name, public=entry.public)
        for entry in rewind.entries
    ]


def _passed_over(rewind: Rewind) -> str:
    return messages.passed_over(rewind.work.t, [entry.step.actor_name for entry in rewind.history.passed_over])


def _question(rewind: Rewind, which: str | None) -> Post:
    work, step = rewind.work, rewind.entries[0].step
    head = messages.question(work.t, len(rewind.entries), None if step.actor == work.actor else step)
    warning = messages.deletes(work.t, [filed.sheet.name for filed in rewind.deleted])
    age = messages.age_note(work.t, step.at) if work.now - step.at > ASK_AFTER else ""
    button = messages.confirm_buttons(work.t, _button(rewind, which), deletes=bool(warning))
    return Post(lines(head, _listing(rewind), age, _passed_over(rewind), warning), button)


async def _carry_out(rewind: Rewind) -> Post | None:
    await restore(rewind)
    work, entries = rewind.work, rewind.entries
    words = [
        block
        for fight in rewind.fights.values()
        for block in narrate(work.t, fight.here.presenter, fight.here.sight.reports(returned_words(fight)))
    ]
    # A public answer shows `steps` to everyone, and any of several steps might be a secret one.
    if len(entries) > 1 or not entries[0].public or words:
        head = messages.taken_back(work.t, len(entries), private=not all(entry.public for entry in entries))
        return Post(lines(head, _listing(rewind), _passed_over(rewind), words))
    if note := _passed_over(rewind):
        work.followups.append(Post(note))
    return None
