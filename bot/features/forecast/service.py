"""Preparing a forecast's job from the channel's fight."""

from dataclasses import replace
from typing import Any

from bot.core.fight import FightContext, load_fight, rested_sheet
from bot.core.work import UnitOfWork
from bot.features.forecast.job import Job
from bot.features.forecast.messages import ForecastNoParty, ForecastOneSide
from bot.storage import fights, sheets
from rules import limits
from rules.encounter import PARTY, Encounter
from rules.roster import new_unit

PACE_FROM = 5  # how many recent fights the pace is measured on
SHORTEST_PACE = 600  # rounds quicker than this were a trial, not play by post


async def _with_the_party(here: FightContext) -> Encounter[Any]:
    """Return the state with the campaign's living characters added. Nothing is written."""
    work, campaign = here.work, here.fight.campaign
    listing = await sheets.listing(work.db, campaign.id)
    living = [s.number for s in listing if s.owner and not s.dead and work.games.system_of(s) == here.game.id]
    filed = (await sheets.load(work.db, campaign, living)).values()
    party = [new_unit(here.game, each.number, rested_sheet(work, campaign, each)) for each in filed]
    # Units of different kinds are no match for each other.
    kinds = {unit.sheet.KIND for unit in here.state.units}
    party = [unit for unit in party if unit.able and unit.sheet.KIND in kinds]
    return replace(here.state, units=(*here.state.units, *party[: limits.UNITS - len(here.state.units)]))


async def prepare(work: UnitOfWork) -> Job:
    """Return the job that forecasts this channel's fight, or refuse a player, or a fight with only one side."""
    here = await load_fight(work)
    here.require_gm()
    state = await _with_the_party(here) if here.state.private else here.state
    if len(sides := {unit.side for unit in state.units if unit.fighting}) < 2:
        raise ForecastNoParty() if state.private and sides - {PARTY} else ForecastOneSide()
    seconds, rounds = await fights.pace(work.db, here.fight.campaign.id, PACE_FROM)
    pace = seconds / rounds if rounds and seconds / rounds >= SHORTEST_PACE else None
    options = here.fight.options
    return Job(here.game, state, options.settings, pace, conditions=here.fight.conditions)
