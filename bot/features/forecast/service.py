from bot.core.fight import load_fight
from bot.core.work import UnitOfWork
from bot.features.forecast.job import Job
from bot.features.forecast.messages import ForecastOneSide
from bot.storage import fights

PACE_FROM = 5  # recent fights
SHORTEST_PACE = 600  # rounds quicker than this were a trial, not play by post


async def prepare(work: UnitOfWork) -> Job:
    here = await load_fight(work)
    here.require_gm()
    if len({unit.side for unit in here.state.units if unit.fighting}) < 2:
        raise ForecastOneSide()
    seconds, rounds = await fights.pace(work.db, here.fight.campaign.id, PACE_FROM)
    pace = seconds / rounds if rounds and seconds / rounds >= SHORTEST_PACE else None
    options = here.fight.campaign.options
    return Job(here.game, here.state, options.settings, pace, conditions=options.conditions)
