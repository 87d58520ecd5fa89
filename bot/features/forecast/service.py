from bot.core import fight as scenes
from bot.core.work import Work
from bot.features.forecast.job import Job
from bot.storage import fights
from rules.refusal import Refusal

PACE_FROM = 5  # recent fights
SHORTEST_PACE = 600  # rounds quicker than this were a trial, not play by post


async def prepare(work: Work) -> Job:
    scene = await scenes.here(work)
    scene.require_gm()
    if len({unit.side for unit in scene.state.units if unit.able}) < 2:
        raise Refusal("forecast-one-side")
    seconds, rounds = await fights.pace(work.db, scene.fight.campaign.id, PACE_FROM)
    pace = seconds / rounds if rounds and seconds / rounds >= SHORTEST_PACE else None
    return Job(scene.state, scene.fight.campaign.charter.settings, work.caller.language, pace)
