"""The button that keeps what an import wiped, or asks to wipe. All that it needs is in the import's own steps."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core import filing, steps
from bot.core.fight import FightContext, as_it_stands, load_fight, load_holder
from bot.core.refusals import NoChange, Stale
from bot.core.work import UnitOfWork
from bot.features.sheet_files import losses, messages, refusals
from bot.features.sheet_files.messages import KeepButton
from bot.features.sheets import service as sheets
from bot.storage import moving
from bot.storage import sheets as sheet_rows
from bot.storage import steps as step_rows
from bot.storage.records import Campaign, Record, Step
from bot.text.post import Post, lines
from bot.text.refusals import explain
from rules.commands import Batch, Refit
from rules.event_types import Asked, Edited
from rules.events import Who
from rules.forms import Part
from rules.sheet import Sheet

Late = list[tuple[Sheet, list[losses.Loss]]]


async def _steps(work: UnitOfWork, campaign: Campaign, button: KeepButton) -> list[Step]:
    found = [await step_rows.at_revision(work.db, button.fight, button.revision)]
    if button.steps > 1:  # one command's steps follow one another, since a server has one writer
        every = [row.id for row in await moving.fights_of(work.db, campaign.id)]
        found += await step_rows.latest(work.db, every, button.steps - 1, before=found[0].id)
    if any(step.voided or step.actor != work.actor for step in found):
        raise refusals.ImportGone()
    return found


def _replacements(step: Step, kind: str) -> Iterator[tuple[Who, tuple[Part, ...]]]:
    for event in step.record.events:
        facts = event.seen | event.own
        if event.kind == kind and event.unit and facts["do"] == "replace":
            yield event.unit, tuple(Part(**part) for part in facts["parts"])


async def _put_back(work: UnitOfWork, campaign: Campaign, step: Step) -> tuple[list[str], Late]:
    fight = await work.fight(step.encounter)
    written = {unit.id: parts for unit, parts in _replacements(step, Edited.KIND)}
    before = {c.number: filing.from_copy(work, fight, c.number, c.before) for c in step.record.sheets}
    current = await sheet_rows.load(work.db, campaign.id, written)
    game, kept, late = work.games[fight.state.system].rules, {}, []
    for number, filed in current.items():
        if old := before.get(number):
            was, now = as_it_stands(work, campaign, old), as_it_stands(work, campaign, filed)
            sheet, left = losses.restored(now, was, losses.lost(game, was, written[number]))
            late += [(sheet, left)] if left else []
            if sheet.status == "dying" and now.status != "dying":
                raise refusals.KeptTooMuch(name=sheet.name)
            if sheet != now:
                kept[number] = sheet
    async for here, group in sheets.by_holder(work, campaign, (current[number] for number in kept)):
        refits = (Refit(targets=(f.number,), do="replace", parts=tuple(kept[f.number].parts())) for f in group)
        await steps.take_many(here, Batch(commands=tuple(refits)))
    return [sheet.name for sheet in kept.values()], late


async def _ask_for_less(work: UnitOfWork, campaign: Campaign, origin: FightContext, asked: Refit) -> str:
    """Swaps a request to replace the sheet for one that writes the file over whatever the sheet then holds."""
    here = await load_holder(work, campaign, asked.targets)
    sheet = here.unit(asked.targets[0]).sheet
    if not (lost := losses.lost(here.game, sheet, asked.parts)):
        return ""
    left = tuple(request for request in origin.state.requests if request.petition != asked)
    if here.fight.id == origin.fight.id:
        here.state = replace(here.state, requests=left)
    else:  # it has joined a fight since
        await steps.write(origin, replace(origin.state, requests=left), Record())
    await steps.take(here, replace(asked, do="set", parts=losses.without(asked.parts, lost)))
    return sheet.name


async def keep(work: UnitOfWork, button: KeepButton) -> Post:
    fight = await work.fight(button.fight)
    if not 0 < button.revision <= fight.revision:
        raise Stale()
    campaign, kept, asked, late, decided = fight.campaign, [], [], [], []
    for step in await _steps(work, campaign, button):
        names, left = await _put_back(work, campaign, step)
        kept += names
        late += left
        for unit, parts in _replacements(step, Asked.KIND):
            origin, petition = (
                await load_fight(work, step.encounter),
                Refit(targets=(unit.id,), do="replace", parts=parts),
            )
            if all(request.petition != petition for request in origin.state.requests):
                decided.append(unit.name)
            elif name := await _ask_for_less(work, campaign, origin, petition):
                asked.append(name)
    if not (kept or asked or late):
        raise refusals.ImportDecided(names=decided) if decided else NoChange()
    post = messages.kept(work.t, kept, asked, late)
    return replace(
        post, text=lines(post.text, explain(work.t, refusals.ImportDecided(names=decided)) if decided else "")
    )
