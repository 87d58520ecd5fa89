"""Reading `/zone add`'s options, and preparing the map."""

from bot.core import definitions, suggestions
from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext
from bot.core.matching import split
from bot.core.messages.buttons import MapButton
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.log import service as record
from bot.images import maps
from bot.narration import zones
from bot.text import terms
from bot.text.post import Post, lines
from bot.text.translator import N_
from rules.commands import SetZone
from rules.gear.modifiers import defined
from rules.names import fold

NONE = N_("none")


def set_zone(here: FightContext, name: str, next_to: str | None, cover: int | None, condition: str | None) -> SetZone:
    here.require_gm()
    t, campaign = here.work.t, here.fight.campaign
    says_none = condition and fold(condition) in terms.spellings(t, NONE, NONE)
    if condition and says_none and not defined(campaign.conditions_in(), condition):
        condition = ""
    elif condition:
        condition = definitions.for_gear(t, campaign, condition)
        definitions.offer_standard(here.work, campaign, condition)
        if (meant := defined(campaign.conditions_in(), condition)) and meant.stops in ("move", "all"):
            note = t("With that condition nobody can leave the zone, unless you move them with `/init set place`.")
            here.work.followups.append(Post(f"💡 {note}"))
    return SetZone(name=name, next_to=tuple(split(next_to)) if next_to else (), cover=cover, condition=condition)


async def suggest_conditions(work: UnitOfWork, _: Filled) -> Choices:
    every = (each.name for each in (await work.campaign_as_gm()).conditions_in())
    return [*suggestions.translated(work, every, work.t.words.conditions), (NONE, work.t(NONE))]


async def sketch(work: UnitOfWork, button: MapButton | None) -> tuple[maps.Sketch, str]:
    """Return the map of the fight that a button names, else of this channel's last, and its zones in words."""
    here = await load_for_button(work, button) if button else FightContext(work, await record.last_fight(work))
    shown = here.fight_view()
    words = lines(zones.zone_lines(work.t, shown.view.zones))
    return await maps.sketch(work.db, work.t, shown, here.fight.campaign.id), words
