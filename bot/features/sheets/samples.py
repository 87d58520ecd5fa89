"""A few NPC templates for each game, so that a first fight needs no preparation."""

from bot.core.lookup import NPC_MARK, known_sheets
from bot.core.refusals import NoChange
from bot.core.work import UnitOfWork
from bot.features.sheets import service
from bot.text.markup import bold
from bot.text.post import Post
from bot.text.terms import some
from rules.names import fold


async def load(work: UnitOfWork) -> Post:
    """For the game that the campaign last played, named in its language."""
    campaign = await work.own_campaign()
    present = {fold(sheet.name.removesuffix(NPC_MARK)) for sheet in await known_sheets(work, campaign)}
    samples = work.games[campaign.options.system].samples(work.games.translator_for(campaign))
    new = [sheet for sheet in samples if fold(sheet.name) not in present]
    if not new:
        raise NoChange()
    await service.file_new(work, campaign, new)
    names = some(work.t, [bold(sheet.name) for sheet in new])
    return Post("👾 " + work.t("Sample NPCs loaded: {names}. `/init add` puts them in a fight.", names=names))
