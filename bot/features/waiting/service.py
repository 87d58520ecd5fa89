"""Listing what waits for the caller, as a player and as a GM."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.core import pacing
from bot.core.fight import rested_sheet
from bot.core.work import UnitOfWork
from bot.features.waiting import duels, for_gms, for_players, questions
from bot.features.waiting.items import Item, Kind, Place
from bot.narration import away
from bot.play import requests
from bot.storage import fights, sheets
from bot.storage.records import Campaign, Fight
from rules.views import Viewer

FIGHTS = 200  # the most that are listed for one player


def place_of(work: UnitOfWork, fight: Fight) -> Place:
    viewer = Viewer(work.actor, work.caller.runs(fight.campaign, fight.channel))
    return Place(fight.campaign, fight, pacing.fight_view(work.games, fight, viewer))


async def _as_a_player(work: UnitOfWork, campaigns: Sequence[Campaign]) -> list[Item]:
    user, wanted, items = work.caller.user, {campaign.id for campaign in campaigns}, list[Item]()
    for fight in await fights.awaiting_user(work.db, work.caller.guild, user, (), FIGHTS, plans=True):
        if fight.campaign.id in wanted and (place := place_of(work, fight)).shown:
            items += for_players.of_fight(work.t, place, place.shown, user)
            items += questions.for_player(work.t, place, user)
            items += duels.for_player(work.t, place, user)
            await asyncio.sleep(0)  # let other commands run
    return items


async def _in_fight(work: UnitOfWork, fight: Fight) -> list[Item]:
    place = place_of(work, fight)
    assert place.shown
    items = [*for_gms.of_fight(work.t, place, place.shown), *questions.for_gm(work.t, place)]
    for review in await requests.reviews(work, fight, [each for each in fight.state.requests if not each.deciders]):
        await asyncio.sleep(0)
        if not requests.lapses(review):
            channel = fight.told_in(requests.asked_in(fight, review.request))
            item = for_gms.of_request(work.t, replace(place, asked_in=channel), place.shown, review)
            items.append(replace(item, asked_here=channel == work.caller.channel))
    return items


async def _as_a_gm(work: UnitOfWork, campaign: Campaign) -> list[Item]:
    ruled = (f for f in await fights.on_desk(work.db, campaign.id) if work.caller.runs(campaign, f.channel))
    items = [item for fight in ruled for item in await _in_fight(work, fight)]
    for filed in await sheets.wounded(work.db, campaign):
        sheet = rested_sheet(work, campaign, filed)
        urgent = sheet.wound == "grave" and not sheet.treated
        wounded = sheet.wound and sheet.status == "active" and (filed.encounter is None or urgent)
        if wounded or (sheet.status == "disabled" and filed.encounter is None and sheet.lasting):
            items.append(for_gms.of_wound(work.t, Place(campaign), filed.number, sheet))
    return items


async def waiting_for(work: UnitOfWork, campaigns: Sequence[Campaign], *, desk: bool = False) -> list[Item]:
    """Return all that waits for the caller in these campaigns, the most urgent first. The `desk` has a GM's part."""
    items = [
        Item(Kind.AWAY, Place(campaign), notice.text, notice.rows[0])
        for campaign in campaigns
        for notice in away.notice_if_away(work.t, campaign, work.caller.user, work.now)
    ]
    items += await _as_a_player(work, campaigns)
    for campaign in filter(work.caller.runs, campaigns):
        items += await _as_a_gm(work, campaign)
    wanted = (item for item in items if (item.for_gm if desk else item.kind is not Kind.ASKED))
    return sorted(wanted, key=lambda item: item.kind)
