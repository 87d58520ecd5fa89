"""The sheets that count as approved with no request."""

from collections import defaultdict

from bot.core.fight import load_holder
from bot.core.work import UnitOfWork
from bot.play import steps
from bot.storage import sheets
from bot.storage.records import Campaign
from rules.commands import Vouch
from rules.roster.drafts import is_draft


async def approve_existing(work: UnitOfWork, campaign: Campaign) -> None:
    """Approve the sheets that a change of setting would have made drafts, in one step wherever some are."""
    played = [each.number for each in await sheets.listing(work.db, campaign.id) if each.owner is not None]
    places = defaultdict(list)
    for filed in (await sheets.load(work.db, campaign, played)).values():
        if is_draft(filed.sheet, campaign.options.settings):
            places[filed.encounter, work.games.system_of(filed.sheet)].append(filed.number)
    for numbers in places.values():
        await steps.take(await load_holder(work, campaign, numbers), Vouch(targets=tuple(numbers)))
