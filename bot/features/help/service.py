"""Finding one's place: where the fight stands, what was missed, what waits, what can be done."""

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.messages import tracker
from bot.core.refusals import NoCampaign
from bot.core.work import UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.features.help import messages
from bot.features.log import service as record
from bot.features.scenes import service as scenes
from bot.storage import campaigns as campaign_rows
from bot.storage import fights
from bot.storage import scenes as scene_rows
from bot.text.post import Post
from rules.views import Viewer

INBOX = 200
UNITS_IN_HELP = 3


async def status(work: UnitOfWork, typed: str | None) -> Post:
    here = FightContext(work, await record.last_fight(work))
    shown = here.fight_view()
    unit = shown.view.unit(here.named(typed).id) if typed else None
    return tracker.unit_card(work.t, shown.game, shown.view, unit) if unit else tracker.tracker(work.t, shown)


def situation(here: FightContext) -> messages.Situation:
    own, due = [unit for unit in here.own_units if here.work.actor in unit.players], here.own_waiting()
    first = list({unit.id: unit for unit in (*due, *own)}.values())[:UNITS_IN_HELP]
    can = [(unit, here.outline(unit)) for unit in first]
    lent = [u.name for u in here.units if u.sheet.owner == here.work.actor != u.controller and u.status != "dead"]
    return messages.Situation(
        here.fight_view(), here.gm, [u.id for u in own], [u.id for u in due], can, here.work.actor, lent
    )


async def inbox(work: UnitOfWork, page: int = 0) -> Post:
    user, runs = work.caller.user, [campaign.id for campaign in await campaigns.run_by_caller(work)]
    entries = []
    for fight in await fights.awaiting(work.db, work.caller.guild, user, runs, INBOX, plans=True):
        gm = fight.campaign.id in runs
        since = min((wait.since for wait in fight.waits.values()), default=None)
        shown = pacing.fight_view(work.games, fight, Viewer(user, gm))
        entries.append(messages.inbox_entry(work.t, shown, fight.channel, fight.campaign.name, user, since, gm=gm))
    return messages.inbox(work.t, list(filter(None, entries)), page)


async def help_(work: UnitOfWork) -> Post:
    if fight := await work.fight_here():
        return messages.help_in_fight(work.t, situation(FightContext(work, fight)))
    covering = await campaign_rows.covering(work.db, work.caller.scope)
    for camp in await fights.camps(work.db, covering[0].id) if covering else ():
        if any(work.actor in unit.players for unit in camp.state.units):  # dying between fights
            return Post(*messages.what_now(work.t, situation(FightContext(work, camp))))
    gm = bool(covering and work.caller.runs(covering[0]))
    saved = await scene_rows.names(work.db, covering[0].id) if covering and gm else []
    on_desk = await fights.on_desk(work.db, covering[0].id) if covering and gm else []
    ready, waiting = scenes.ready_scenes(work, work.t), sum(len(each.state.requests) for each in on_desk)
    return messages.help_at_rest(work.t, ready, saved, waiting, campaign=covering is not None, gm=gm)


async def commands(work: UnitOfWork) -> Post:
    """Where there is no campaign, anyone may become its GM."""
    try:
        gm = work.caller.runs(await work.campaign())
    except NoCampaign:
        gm = True
    return messages.commands(work.t, gm=gm)
