"""A few NPC templates for each game, so that a first fight needs no preparation."""

from bot.core import definitions
from bot.core.lookup import NPC_MARK, known_sheets
from bot.core.refusals import NoChange
from bot.core.work import UnitOfWork
from bot.features.campaigns import conditions
from bot.features.sheets import service
from bot.text.markup import bold
from bot.text.post import Post, lines
from bot.text.terms import some
from rules.modifiers import STANDARD
from rules.names import fold


async def load(work: UnitOfWork) -> Post:
    """For the game that the campaign last played, named in its language."""
    campaign = await work.own_campaign()
    present = {fold(sheet.name.removesuffix(NPC_MARK)) for sheet in await known_sheets(work, campaign)}
    game, t = work.games[campaign.options.system], work.games.translator_for(campaign)
    new = [sheet for sheet in game.samples(t) if fold(sheet.name) not in present]
    if not new:
        raise NoChange()
    given = definitions.given_by(piece for sheet in new for piece in sheet.gear)
    needed = conditions.missing(
        campaign, (each for each in (*STANDARD, *game.sample_conditions(t)) if fold(each.name) in given)
    )
    answer = await conditions.change(work, campaign, needed) if needed else None
    await service.file_new(work, await work.campaign(), new)
    names = some(work.t, [bold(sheet.name) for sheet in new])
    loaded = "👾 " + work.t("Sample NPCs loaded: {names}. `/init add` puts them in a fight.", names=names)
    return Post(lines(loaded, answer.text if answer else ""))
