"""Where a gift is made, and how it reaches the parties that are not there: free sheets, and the fallen of a fight."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.core.fight import FightContext, load_camp, load_holder
from bot.core.refusals import BetweenFights, LootGone
from bot.core.work import UnitOfWork
from bot.storage import fights, sheets
from bot.storage.records import Campaign, Fight
from rules.commands import Give, Loot, Party
from rules.encounter import Unit
from rules.gifts import has_fallen
from rules.refusals import UnitGone
from rules.roster import new_unit


async def where_it_fell(work: UnitOfWork, campaign: Campaign, loot: Loot) -> tuple[Fight, Unit]:
    started = await fights.started_at(work.db, campaign.id, loot.fell_in)
    found = [(fight, unit) for fight in started for unit in fight.state.units if unit.id == loot.giver]
    if not found:
        raise LootGone()
    # Two fights can start in one second.
    return max(found, key=lambda each: (has_fallen(each[1]), any(p.name == loot.item for p in each[1].sheet.gear)))


async def holder(work: UnitOfWork, campaign: Campaign, gift: Give) -> FightContext:
    """Return the one fight that holds any of the gift's parties, else a camp. A copy is one of this channel's fight."""
    numbers = gift.targets if isinstance(gift, Loot) else gift.involved
    filed = list((await sheets.load(work.db, campaign, numbers)).values())
    held = [each for each in filed if each.encounter]
    others = [await work.fight()] if min(numbers) < 0 else []
    if isinstance(gift, Loot) and (fought := (await where_it_fell(work, campaign, gift))[0]).state.phase != "ended":
        others.append(fought)
    if len({*(each.encounter for each in held), *(fight.id for fight in others)}) > 1:
        raise BetweenFights()
    if others:
        return FightContext(work, others[0])
    if held:
        return await load_holder(work, campaign, [each.number for each in held])
    if not filed:
        raise UnitGone()
    return await load_camp(work, campaign, work.games.system_of(filed[0].sheet))


async def guests(here: FightContext, gifts: Iterable[Give]) -> dict[Party, Unit]:
    """Return the gifts' parties that this fight does not hold, or refuse if another does. An NPC's sheet is secret."""
    work, found = here.work, dict[Party, Unit]()
    inside = {unit.id for unit in here.state.units if not unit.released}
    for gift in gifts:
        free = await here.fetch([number for number in gift.involved if number > 0 and number not in inside])
        for number, sheet in free.items():
            unit = new_unit(work.games.of_sheet(sheet).rules, number, sheet)
            found[Party(number)] = replace(unit, hidden=unit.npc)
        if isinstance(gift, Loot):
            fight, fallen = await where_it_fell(work, here.fight.campaign, gift)
            if fallen.id in free:
                found[gift.parties[0]] = replace(fallen, sheet=free[fallen.id])
            elif fallen.id < 0 and fight.id != here.fight.id:
                if fight.state.phase != "ended":
                    raise BetweenFights()
                found[gift.parties[0]], here.looted[gift.fell_in] = fallen, fight
    return found


async def parties(here: FightContext, gift: Give) -> list[Unit]:
    """Return the giver, then the recipients."""
    outside = await guests(here, [gift])
    return [outside.get(party) or here.unit(party.unit) for party in gift.parties]


def looted(here: FightContext, changed: Mapping[Party, Unit]) -> list[tuple[Fight, tuple[Unit, ...]]]:
    """Return each ended fight whose fallen have lost something, with its units as they now are."""
    return [
        (fight, tuple(changed.get(Party(unit.id, start), unit) for unit in fight.state.units))
        for start, fight in here.looted.items()
        if any(party.fell_in == start for party in changed)
    ]
