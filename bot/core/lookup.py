"""Finding a sheet, or a unit wherever it is, by a name that the caller may know."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core.fight import FightContext, load_holder
from bot.core.matching import pick, split
from bot.core.messages.presenter import GamePresenter
from bot.core.refusals import DifferentFights, EmptyGroup, IsTemplate, NoParty, NotYourSheet
from bot.core.work import UnitOfWork
from bot.storage import sheets
from bot.storage.records import Campaign, SheetRow, SheetSummary
from bot.text import terms
from rules.encounter import PARTY
from rules.names import fold, loose, same
from rules.refusal import Refusal

NPC_MARK = " (NPC)"  # tells an NPC from a player's sheet of the same name


async def known_sheets(work: UnitOfWork, campaign: Campaign) -> list[SheetSummary]:
    """Return the sheets that the caller may know of. A player knows of no NPC's."""
    every = await sheets.listing(work.db, campaign.id)
    played = [sheet for sheet in every if sheet.owner is not None]
    if not work.caller.runs(campaign):
        return played
    names = {fold(sheet.name) for sheet in played}
    return [replace(s, name=s.name + NPC_MARK) if s.owner is None and fold(s.name) in names else s for s in every]


def named_sheet(work: UnitOfWork, campaign: Campaign, typed: str, listing: Sequence[SheetSummary]) -> SheetSummary:
    gone = [name for name in campaign.options.gone if work.caller.runs(campaign) or not name.secret]
    return pick(typed, listing, lambda sheet: sheet.name, gone)


def own_sheet(work: UnitOfWork, campaign: Campaign, typed: str, listing: Sequence[SheetSummary]) -> SheetSummary:
    """Return the named sheet, or refuse a caller who is neither its owner nor a GM."""
    sheet = named_sheet(work, campaign, typed, listing)
    if sheet.owner != work.actor and not work.caller.runs(campaign):
        raise NotYourSheet(name=sheet.name)
    return sheet


def named_sheets(
    work: UnitOfWork, campaign: Campaign, typed: str, listing: Sequence[SheetSummary]
) -> list[SheetSummary]:
    """Return the named sheet or, for `party` and `all`, the current game's living characters who are in no fight."""
    try:
        return [named_sheet(work, campaign, typed, listing)]
    except Refusal:
        if not (terms.means_everyone(typed) or terms.side(work.t, typed) == PARTY):
            raise
    free = (sheet for sheet in listing if sheet.owner is not None and not sheet.dead and sheet.encounter is None)
    if party := [sheet for sheet in free if work.games.system_of(sheet) == campaign.options.system]:
        return party
    raise EmptyGroup(text=typed.strip())


async def party(work: UnitOfWork, campaign: Campaign) -> list[SheetRow]:
    """Return the players' living sheets that are vouched for, in a fight or not."""
    living = [s.number for s in await sheets.listing(work.db, campaign.id) if s.owner and not s.dead]
    return [filed for filed in (await sheets.load(work.db, campaign, living)).values() if filed.sheet.vouched_for]


async def listed_sheets(
    work: UnitOfWork, campaign: Campaign, typed: str, fit: Callable[[SheetRow], bool] = lambda _: True
) -> list[SheetRow]:
    """Return the sheets of a list of names. `party` stands for those of the party that are `fit`, or else all of it."""
    listing, numbers = await known_sheets(work, campaign), list[int]()
    for name in dict.fromkeys(split(typed)):
        means_party = terms.means_everyone(name) or terms.side(work.t, name) == PARTY
        if same(name, (sheet.name for sheet in listing)) or not means_party:
            numbers.append(named_sheet(work, campaign, name, listing).number)
        elif found := await party(work, campaign):
            numbers += (filed.number for filed in [*filter(fit, found)] or found)
        else:
            raise NoParty()
    loaded = await sheets.load(work.db, campaign, numbers)
    return [loaded[number] for number in dict.fromkeys(numbers)]


async def _context_holding(here: FightContext, targets: Sequence[int]) -> FightContext:
    """Return the fight itself, unless the targets are out of it and their sheets are free."""
    left = [here.unit(target).released for target in targets]
    if not any(left):
        return here
    if not all(left):
        raise DifferentFights()
    if any(here.unit(target).npc for target in targets):
        here.work.keep_private()
    return await load_holder(here.work, here.fight.campaign, targets)


async def locate(work: UnitOfWork, typed: str) -> tuple[FightContext, tuple[int, ...]]:
    """Return the fight or camp that holds the named units or sheets, and their ids."""
    fight = await work.fight_here()
    campaign = fight.campaign if fight else await work.campaign()
    if fight:
        here = FightContext(work, fight)
        wanted = {loose(name) for name in split(typed)}
        # A sheet outside the fight is reached by its exact name, which beats a prefix of one inside.
        if wanted <= {loose(unit.name) for unit in here.units} or not wanted <= {
            loose(sheet.name) for sheet in await known_sheets(work, campaign) if sheet.lasting
        }:
            try:
                targets = here.named_ids(typed)
            except Refusal:
                if not here.state.private:  # which has no party in it
                    raise
            else:
                return await _context_holding(here, targets), targets
    listing = await known_sheets(work, campaign)
    entries = [entry for name in split(typed) for entry in named_sheets(work, campaign, name, listing)]
    for entry in entries:
        if not entry.lasting:
            raise IsTemplate(name=entry.name)
    numbers = tuple(dict.fromkeys(entry.number for entry in entries))
    here = await load_holder(work, campaign, numbers)
    if any(entry.owner is None for entry in entries):
        work.keep_private()
    return here, numbers


async def game_meant(work: UnitOfWork, campaign: Campaign | None, typed: str | None) -> GamePresenter:
    """Return the named game, by default that of this channel's fight, else the one that the campaign last played."""
    if typed:
        games = work.games.all_of(campaign)
        by_id = [game for game in games if game.rules.id == typed.strip()]
        return by_id[0] if by_id else pick(typed, games, lambda game: game.title)
    if fight := await work.fight_here():
        return work.games.of(fight)
    return work.games.of_campaign(campaign) if campaign else work.games.default
