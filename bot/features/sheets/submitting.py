"""A draft's Submit button, and the request that it makes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import lookup, pacing
from bot.core.computing import computed
from bot.core.fight import load_holder
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.play import steps
from bot.storage import fights, sheets
from bot.storage.records import Campaign, SheetRow
from bot.text.button_ids import ButtonId
from bot.text.markup import bold
from bot.text.post import Button, Post, lines, row
from bot.text.refusals import Refused
from bot.text.translator import N_
from rules.commands import Ask, Vouch
from rules.requests import outliers
from rules.roster.drafts import is_draft
from rules.sheet import Sheet
from rules.views import PUBLIC

COMPARED = 50  # the latest of the other sheets
OFFERED = 5  # drafts, in one row of buttons


class SubmitButton(ButtonId, verb="submit-sheet"):
    campaign: int
    sheet: int


class NotADraft(Refused):
    WORDS = N_("{name} is not a draft, so it can play already. Click Join in a fight.")
    name: str


async def with_offer(work: UnitOfWork, campaign: Campaign, post: Post, shown: Sequence[SheetRow]) -> Post:
    """Return the post with a line for each of these sheets that is a draft, and Submit where the caller may."""
    drafts = [filed for filed in shown if is_draft(filed.sheet, campaign.options.settings)][:OFFERED]
    if not drafts:
        return post
    requests = (request for fight in await fights.on_desk(work.db, campaign.id) for request in fight.state.requests)
    sent = {request.unit.id for request in requests if isinstance(request.petition, Vouch)}
    t, said, buttons = work.t, [], []
    for filed in drafts:
        name = filed.sheet.name
        if filed.number in sent:
            said.append("⏳ " + t("{name} is a draft, and waits for a GM's approval.", name=bold(name)))
            continue
        said.append("✏️ " + t("{name} is a draft. It can play once it is submitted and approved.", name=bold(name)))
        if filed.sheet.owner == work.actor or work.caller.runs(campaign):
            label = t("Submit") if len(drafts) == 1 else t("Submit {name}", name=name)
            buttons.append(Button(label, SubmitButton(campaign=campaign.id, sheet=filed.number).id, "success"))
    return replace(post, text=lines(post.text, said), rows=row(*buttons) + post.rows)


async def _peers(work: UnitOfWork, campaign: Campaign, draft: Sheet) -> list[Sheet]:
    """Return the party's sheets of the draft's kind, but for those whose numbers a fight keeps from its channel."""
    secret: set[int] = set()
    for fight in await fights.open_in(work.db, campaign.id):
        public = pacing.sight(fight, PUBLIC)
        secret |= {unit.id for unit in fight.state.units if not (unit.released or public.knows_unit(unit))}
    party = (filed.sheet for filed in await lookup.party(work, campaign) if filed.number not in secret)
    return [sheet for sheet in party if (sheet.KIND, sheet.system) == (draft.KIND, draft.system)][-COMPARED:]


async def submit(work: UnitOfWork, button: SubmitButton) -> Post | None:
    campaign = await work.campaign()
    if campaign.id != button.campaign or not await sheets.load(work.db, campaign, [button.sheet]):
        raise Stale()
    here = await load_holder(work, campaign, [button.sheet])
    sheet = here.unit(button.sheet).sheet
    if not is_draft(sheet, campaign.options.settings):
        raise Stale() if sheet.death or sheet.owner is None else NotADraft(name=sheet.name)
    best = await computed(outliers.best_of, await _peers(work, campaign, sheet))
    petition = Vouch(targets=(button.sheet,), best=best)
    # A GM's click asks too, since the sheet may have changed since their card was shown.
    return await steps.take(here, Ask(petition=petition, informed=True) if here.gm else petition)
