"""Gathering what `/status`, `/inbox` and `/help` show."""

from bot.core.fight import FightContext
from bot.core.refusals import NoCampaign
from bot.core.work import UnitOfWork
from bot.features.help import messages
from bot.features.help.inbox import inbox_page
from bot.features.log import service as record
from bot.features.waiting.service import waiting_for
from bot.narration import tracker
from bot.storage import campaigns, fights
from bot.storage import scenes as scene_rows
from bot.storage.records import Campaign
from bot.text.post import Post

UNITS_IN_HELP = 3


async def status(work: UnitOfWork, typed: str | None) -> Post:
    here = FightContext(work, await record.last_fight(work))
    shown = here.fight_view()
    unit = shown.view.unit(here.named(typed).id) if typed else None
    return tracker.unit_card(work.t, shown.game, shown.view, unit) if unit else tracker.tracker(work.t, shown)


def situation(here: FightContext) -> messages.Situation:
    shown, own = here.fight_view(), [unit for unit in here.own_units if here.work.actor in unit.players]
    automatic = shown.npcs_wait and shown.stage == "players"
    due = [unit for unit in here.own_waiting() if unit.controller is not None or not automatic]
    first = list({unit.id: unit for unit in (*due, *own)}.values())[:UNITS_IN_HELP]
    can = [(unit, here.brief_repertoire(unit)) for unit in first]
    lent = [u.name for u in here.units if u.sheet.owner == here.work.actor != u.controller and u.status != "dead"]
    return messages.Situation(shown, here.gm, [u.id for u in own], [u.id for u in due], can, here.work.actor, lent)


async def _campaign_here(work: UnitOfWork) -> Campaign | None:
    try:
        return await work.campaign()
    except NoCampaign:
        return None


async def inbox(work: UnitOfWork, page: int = 0) -> Post:
    waiting = await waiting_for(work, await campaigns.of_guild(work.db, work.caller.guild))
    waiting.sort(key=lambda item: item.place.channel != work.caller.channel)
    campaign = await _campaign_here(work)
    others, known = await fights.servers_awaiting(work.db, work.caller.user) - {work.caller.guild}, work.caller.channels
    servers = sorted(filter(None, map(known.server_name, others))) if known else []
    return inbox_page(work.t, waiting, page, campaign.id if campaign else None, servers)


async def help_(work: UnitOfWork) -> Post:
    campaign = await _campaign_here(work)
    waiting = await waiting_for(work, [campaign]) if campaign else []
    if fight := await work.fight_here():
        return messages.help_in_fight(work.t, situation(FightContext(work, fight)), waiting)
    for camp in await fights.camps(work.db, campaign.id) if campaign else ():
        if any(work.actor in unit.players for unit in camp.state.units):  # dying between fights
            return messages.what_now(work.t, situation(FightContext(work, camp)), waiting)
    gm = bool(campaign and work.caller.runs(campaign))
    saved = await scene_rows.names(work.db, campaign.id) if campaign and gm else []
    games = sorted(
        work.games.all_of(campaign), key=lambda game: not campaign or game.rules.id != campaign.options.system
    )
    ready = [(game.title, scene) for game in games if (scene := game.sample_scene(work.t))]
    return messages.help_at_rest(
        work.t, ready, saved, waiting, campaign=campaign, gm=gm, own_games=work.games.own is not None
    )


async def commands(work: UnitOfWork) -> Post:
    """Return the list of commands, with a GM's too where there is no campaign, since anyone may start one."""
    campaign = await _campaign_here(work)
    return messages.commands(work.t, gm=campaign is None or work.caller.runs(campaign))
