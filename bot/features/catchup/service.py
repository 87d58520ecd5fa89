from dataclasses import replace

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.work import UnitOfWork
from bot.features.catchup import messages
from bot.features.help.service import situation
from bot.features.log import service as record
from bot.storage import steps
from bot.text.post import Post

CATCH_UP = 100


async def catch_up(work: UnitOfWork) -> Post:
    here = FightContext(work, await record.last_fight(work))
    fight = here.fight
    last = await steps.last_by(work.db, fight.id, work.caller.user)
    missed = await steps.latest(work.db, [fight.id], min(fight.revision - last, CATCH_UP))
    then = replace(fight, state=await steps.state_at(work.db, fight.id, last, fight.state.system)) if last else fight
    passages = record.Log([here]).passages([step for step in reversed(missed) if not step.voided])
    return messages.catch_up(work.t, situation(here), pacing.fight_view(work.games, then, here.viewer).view, passages)
