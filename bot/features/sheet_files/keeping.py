"""The button that keeps what an import wiped, or asks to wipe. All that it needs is in the import's own steps."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from bot.core import filing, steps
from bot.core.fight import FightContext, as_it_stands, load_fight, load_holder
from bot.core.messages.buttons import UndoImportButton
from bot.core.refusals import NoChange, Stale
from bot.core.work import UnitOfWork
from bot.features.sheet_files import losses, messages, refitting, refusals
from bot.features.sheet_files.messages import KeepButton
from bot.features.sheet_files.service import last_step
from bot.storage import moving
from bot.storage import sheets as sheet_rows
from bot.storage import steps as step_rows
from bot.storage.aside import aside
from bot.storage.records import Campaign, Fight, Filed, Record, Step
from bot.text.post import Button, Post, lines, row
from bot.text.refusals import explain
from rules.commands import Refit
from rules.event_types import Asked, Edited
from rules.events import Who
from rules.forms import Part
from rules.sheet import Sheet


@dataclass
class Plan:
    campaign: Campaign
    last_step: int  # the campaign's, when this was worked out
    import_step: int
    kept: dict[int, tuple[Filed, tuple[Part, ...]]] = field(default_factory=dict)  # by sheet
    late: list[tuple[Sheet, list[losses.Loss]]] = field(default_factory=list)
    asked: list[tuple[int, str, Refit]] = field(default_factory=list)  # in which fight, for whom, and what
    drafts: list[refitting.Draft] = field(default_factory=list)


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


def _weigh(work: UnitOfWork, plan: Plan, fight: Fight, step: Step, current: Mapping[int, Filed]) -> None:
    """Adds what the step wiped, and what it asked to."""
    written = {unit.id: parts for unit, parts in _replacements(step, Edited.KIND)}
    game = work.games[fight.state.system].rules
    for change in step.record.sheets:
        old, filed = filing.from_copy(work, fight, change.number, change.before), current.get(change.number)
        if old and filed and filed.number in written:
            was, now = as_it_stands(work, plan.campaign, old), as_it_stands(work, plan.campaign, filed)
            sheet, left = losses.restored(now, was, losses.lost(game, was, written[filed.number]))
            plan.late += [(sheet, left)] if left else []
            if sheet.status == "dying" and now.status != "dying":
                raise refusals.KeptTooMuch(name=sheet.name)
            if sheet != now:
                plan.kept[filed.number] = filed, tuple(sheet.parts())
    for unit, parts in _replacements(step, Asked.KIND):
        plan.asked.append((fight.id, unit.name, Refit(targets=(unit.id,), do="replace", parts=parts)))


async def prepare(work: UnitOfWork, button: KeepButton) -> Plan:
    """Most of the work, which needs no lock."""
    fight = await work.fight(button.fight)
    if not 0 < button.revision <= fight.revision:
        raise Stale()
    campaign = fight.campaign
    found = await _steps(work, campaign, button)
    plan = Plan(campaign, await last_step(work, campaign), found[0].id)
    for step in found:
        current = await sheet_rows.load(work.db, campaign.id, [change.number for change in step.record.sheets])
        await aside(_weigh, work, plan, await work.fight(step.encounter), step, current)
    plan.drafts = await refitting.drafts(work, campaign, plan.kept.values())
    return plan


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


async def keep(work: UnitOfWork, button: KeepButton, plan: Plan) -> Post:
    campaign = (await work.fight(button.fight)).campaign
    if (plan.campaign, plan.last_step) != (campaign, await last_step(work, campaign)):
        plan = await prepare(work, button)  # someone has played since
    for draft in plan.drafts:
        await refitting.carry_out(work, draft)
    kept, asked, decided = [filed.sheet.name for filed, _ in plan.kept.values()], [], []
    for fight_id, name, petition in plan.asked:
        origin = await load_fight(work, fight_id)
        if all(request.petition != petition for request in origin.state.requests):
            decided.append(name)
        elif name := await _ask_for_less(work, campaign, origin, petition):
            asked.append(name)
    if not (kept or asked or plan.late):
        raise refusals.ImportDecided(names=decided) if decided else NoChange()
    post = messages.kept(work.t, kept, asked, plan.late)
    return replace(
        post,
        text=lines(post.text, explain(work.t, refusals.ImportDecided(names=decided)) if decided else ""),
        # This answer takes the place of the import's, and so of its button.
        rows=row(Button(work.t("Undo the import"), UndoImportButton(step=plan.import_step).id)),
    )
