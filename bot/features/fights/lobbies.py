"""A lobby that only GMs know of, and showing it to the players."""

from dataclasses import replace
from typing import Any

from bot.core.fight import FightContext
from bot.core.refusals import FightRunning
from bot.core.work import Exposure
from bot.features.campaigns import service as campaigns
from bot.features.fights.messages import lobby_advice
from bot.narration import tracker
from bot.narration.events import Started
from bot.play import steps
from bot.storage import fights
from bot.text.markup import small
from bot.text.post import Post, lines
from rules.commands import End
from rules.encounter import Encounter
from rules.engine import Outcome
from rules.event_types import Joined
from rules.refusals import DeathUndecided
from rules.roster import battlefield


def card(here: FightContext) -> Post:
    t, shown = here.work.t, here.fight_view()
    post = tracker.tracker(t, shown)
    return replace(post, text=lines(post.text, small(lobby_advice(t, shown.view))))


async def open_(lobby: FightContext) -> Post | None:
    """Make a private lobby public, as a new fight with the same units, so that its log shows no earlier drafts."""
    work, campaign, prepared = lobby.work, lobby.fight.campaign, lobby.state
    lobby.require_gm()
    if await fights.running(work.db, work.caller.channel):
        raise FightRunning()
    if prepared.requests:
        raise DeathUndecided(names=[request.unit.name for request in prepared.requests])
    await steps.take(lobby, End())
    campaign = await campaigns.amend(work, campaign, system=prepared.system)
    empty: Encounter[Any] = Encounter(system=prepared.system, name=prepared.name)
    here = FightContext(work, await fights.create(work.db, campaign, work.caller.channel, work.actor, empty, work.now))
    await here.fetch([unit.id for unit in prepared.units if unit.id > 0])
    events = (
        Started(system=here.game.name, name=prepared.name).about(),
        *(battlefield.described(zone).about() for zone in prepared.zones),
        *(Joined(side=unit.side, to=unit.place or None).about(unit.who) for unit in prepared.units),
    )
    work.exposure = Exposure.PUBLIC
    return await steps.store_outcome(here, Outcome(replace(prepared, private=False, gone=()), events, (), False, {}))
