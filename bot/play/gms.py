"""Keeping track of a campaign's GMs: who runs each fight, who holds the GM role, and who is only a player for now."""

from collections.abc import Callable
from dataclasses import replace

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.work import UnitOfWork
from bot.storage import campaigns
from bot.storage.records import CampaignOptions, Fight

REMEMBERED = 10  # holders of the GM role


async def _amend(work: UnitOfWork, fight: Fight, change: Callable[[CampaignOptions], CampaignOptions]) -> Fight:
    """Change the campaign's options, read afresh since the command may already have changed them."""
    campaign = await campaigns.by_id(work.db, fight.campaign.guild, fight.campaign.id) or fight.campaign
    await campaigns.save(work.db, campaign := replace(campaign, options=change(campaign.options)))
    return replace(fight, campaign=campaign)


async def make_a_player(work: UnitOfWork, fight: Fight, gm: int) -> Fight:
    """Have a GM be only a player in the fight's channel, until it ends."""
    channel = fight.channel or 0
    return await _amend(work, fight, lambda o: o.with_own(channel, playing_gms=(*o.own_in(channel).playing_gms, gm)))


async def after_step(here: FightContext, fight: Fight) -> Fight:
    """Return the fight with the GM to call next: the one who has just acted in it, unless they play in it."""
    work, options, user = here.work, fight.campaign.options, here.work.actor
    if user and here.gm:
        if user not in (*options.gms, *options.role_gms):
            fight = await _amend(work, fight, lambda o: replace(o, role_gms=(user, *o.role_gms)[:REMEMBERED]))
        if user != fight.gm and not any(user in unit.players for unit in fight.state.units):
            fight = replace(fight, gm=user)
    if (
        fight.state.phase == "ended"
        and options.own_in(channel := fight.channel or 0).playing_gms
        and here.state.phase != "ended"
    ):
        fight = await _amend(work, fight, lambda o: o.with_own(channel, playing_gms=()))
    return fight if (gm := pacing.gm_to_call(fight, work.now)) == fight.gm else replace(fight, gm=gm)
