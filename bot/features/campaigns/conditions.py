"""Changing the conditions that a campaign defines, as a step that can be undone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.core import definitions
from bot.core.fight import load_camp
from bot.core.work import UnitOfWork
from bot.features.campaigns import service
from bot.features.campaigns.refusals import TooManyDefinitions
from bot.narration.events import ConditionDefined, ConditionForgotten
from bot.play import steps
from bot.storage import fights
from bot.storage.records import Campaign, Record
from bot.text.post import Post
from rules import limits
from rules.encounter.zones import zones_with
from rules.gear.modifiers import Definition, defined


def missing(campaign: Campaign, wanted: Iterable[Definition]) -> dict[str, Definition | None]:
    return {each.name: each for each in wanted if not defined(campaign.conditions_in(), each.name)}


async def change(work: UnitOfWork, campaign: Campaign, changes: Mapping[str, Definition | None]) -> Post | None:
    """Define these conditions, and forget each that maps to None. Zones follow when their fight is next loaded."""
    before = campaign.options.conditions
    if len(after := definitions.with_changes(before, changes)) > limits.DEFINITIONS:
        raise TooManyDefinitions(limit=limits.DEFINITIONS)
    campaign = await service.amend(work, campaign, conditions=after)
    for fight in await fights.open_in(work.db, campaign.id):
        if any(zones_with(fight.state.zones, name) for name in changes):
            work.refresh_tracker(fight)
            if fight.state.phase == "running":  # a unit that the zone now stops is no longer waited for
                await fights.save(work.db, fight, replace(fight, due_at=work.now))
                work.wake_at(work.now)
    events = (
        ConditionDefined(condition=name, modifiers=meaning.modifiers) if meaning else ConditionForgotten(condition=name)
        for name, meaning in changes.items()
    )
    was = Record(conditions={name: defined(before, name) for name in changes})
    return await steps.store_events(await load_camp(work, campaign), *(event.about() for event in events), was=was)
