"""Naming one of a campaign's fights, over or not."""

from bot.core.fight import fight_label
from bot.core.matching import pick
from bot.core.suggestions import MOST, Choices, Filled
from bot.core.work import UnitOfWork
from bot.play.readers import Reader
from bot.storage import fights
from bot.storage.records import Fight
from bot.text.markup import dotted
from bot.text.translator import Translator
from rules.names import fold


async def candidates(work: UnitOfWork, typed: str) -> list[Fight]:
    """Return the fights that the words may mean, whoever can read them."""
    every, number = await fights.of_campaign(work.db, (await work.campaign()).id), typed.rpartition("#")[2].strip()
    numbered = [fight for fight in every if number == str(fight.id)]
    return numbered or [fight for fight in every if fold(fight_label(work.t, fight)).startswith(fold(typed))]


async def named(t: Translator, reader: Reader, typed: str, found: list[Fight]) -> Fight:
    """Return the fight that the words mean, among those that the caller can read."""
    readable = await reader.fights(found)
    exact = [fight for fight in readable if fold(fight.state.name) == fold(typed)]
    if len(exact or readable) == 1:
        return (exact or readable)[0]
    return pick(typed, readable, lambda fight: fight_label(t, fight))


async def suggest(work: UnitOfWork, _: Filled) -> Choices:
    """Return the fights that the caller surely knows of. There is no time to ask Discord who can read what."""
    campaign, caller = await work.campaign(), work.caller
    return [
        (f"#{fight.id}", dotted(fight_label(work.t, fight), work.t.date(fight.started_at)))
        for fight in await fights.of_campaign(work.db, campaign.id, 4 * MOST)
        if caller.runs(campaign)
        or fight.channel == caller.channel
        or any(caller.user in unit.players for unit in fight.state.units)
    ]
