"""A few NPC templates for each game, so that a first fight needs no preparation."""

from collections.abc import Collection, Iterable

from bot.core import definitions
from bot.core.messages.presenter import GamePresenter
from bot.core.refusals import NoChange
from bot.core.work import UnitOfWork
from bot.features.campaigns import conditions
from bot.features.sheets import service
from bot.storage import sheets
from bot.storage.records import Campaign
from bot.text.markup import bold
from bot.text.post import Post, lines
from bot.text.terms import short_list
from rules.gear.modifiers import STANDARD
from rules.names import fold
from rules.sheet import Sheet


async def provide(
    work: UnitOfWork,
    campaign: Campaign,
    game: GamePresenter,
    names: Collection[str] | None = None,
    also: Iterable[str] = (),
) -> tuple[list[Sheet], Post | None]:
    """Store the samples that the campaign lacks, in its language. Define their conditions, and those in `also`."""
    present = {fold(sheet.name) for sheet in await sheets.listing(work.db, campaign.id) if sheet.owner is None}
    t = work.games.translator_for(campaign)
    new = [s for s in game.samples(t) if fold(s.name) not in present and (names is None or s.name in names)]
    given = definitions.given_by(piece for sheet in new for piece in sheet.gear) | {*map(fold, also)}
    needed = conditions.missing(
        campaign, (each for each in (*STANDARD, *game.sample_conditions(t)) if fold(each.name) in given)
    )
    answer = await conditions.change(work, campaign, needed) if needed else None
    await service.store_new(work, await work.campaign(), new)
    return new, answer


async def load(work: UnitOfWork) -> Post:
    """Load the samples of this fight's game, else of the one that the campaign last played."""
    campaign, fight = await work.campaign_as_gm(), await work.fight_here()
    new, answer = await provide(work, campaign, work.games.of(fight) if fight else work.games.of_campaign(campaign))
    if not new:
        raise NoChange()
    names = short_list(work.t, [bold(sheet.name) for sheet in new])
    loaded = "👾 " + work.t("Sample NPCs loaded: {names}. `/init add` puts them in a fight.", names=names)
    return Post(lines(loaded, answer.text if answer else ""))
