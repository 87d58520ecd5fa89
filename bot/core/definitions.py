"""The conditions that a campaign defines: what a typed name means, and who may read them."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from bot.core.matching import pick_exact
from bot.core.messages import effects
from bot.core.messages.buttons import DefineStandardButton
from bot.core.refusals import UnknownCondition
from bot.core.work import UnitOfWork
from bot.storage import fights, sheets
from bot.storage.records import Campaign
from bot.text import terms
from bot.text.markup import clip, small
from bot.text.post import Button, Post, lines, row
from bot.text.translator import Translator
from rules import limits
from rules.forms import Form
from rules.gear import Item, Weapon
from rules.gear.modifiers import STANDARD, Definition, defined
from rules.names import fold


def name_of(t: Translator, campaign: Campaign, typed: str) -> str:
    """Return a condition's name as the campaign or the rules spell it. Any other name stays as typed."""
    found = pick_exact(typed, campaign.conditions_in(), lambda each: each.name)
    return found.name if found else terms.condition(t, typed)


def close_match(t: Translator, campaign: Campaign, name: str) -> str:
    """Return the shown name of the defined condition that an undefined name may be a typo of, if any."""
    shown = {fold(effects.named(t, each.name)): effects.named(t, each.name) for each in campaign.conditions_in()}
    close = get_close_matches(fold(name[: limits.NAME]), shown, n=1, cutoff=0.8)
    return shown[close[0]] if close and not defined(campaign.conditions_in(), name) else ""


def for_gear(t: Translator, campaign: Campaign, typed: str) -> str:
    """Return the name of a condition that gear gives, or refuse an unknown one, which would do nothing."""
    name = name_of(t, campaign, typed)
    if not (name in t.words.conditions or defined(campaign.conditions_in(), name)):
        raise UnknownCondition(name=clip(typed, limits.NAME))
    return name


def given_by(pieces: Iterable[Form]) -> set[str]:
    """Return the folded names of the conditions that these pieces of gear give."""
    return {fold(piece.condition) for piece in pieces if isinstance(piece, Weapon | Item) and piece.condition}


def with_changes(held: Iterable[Definition], changes: Mapping[str, Definition | None]) -> tuple[Definition, ...]:
    """Return the definitions with the changes applied. A change to None removes one."""
    every = {fold(each.name): each for each in held} | {fold(name): each for name, each in changes.items()}
    return tuple(each for each in every.values() if each)


async def known(work: UnitOfWork, campaign: Campaign) -> list[Definition]:
    """Return the definitions that the caller may read. A GM reads all, since some may be an enemy's secret.

    A player reads the standard ones, those that their gear gives or their units are under, and zones' hazards.
    """
    every, file = campaign.conditions_in(), campaign.games.get(campaign.options.system)
    if work.caller.runs(campaign):
        return list(every)
    own = [sheet.number for sheet in await sheets.listing(work.db, campaign.id) if sheet.owner == work.actor]
    filed = (await sheets.load(work.db, campaign, own)).values() if own else ()
    given = given_by(piece for each in filed for piece in each.sheet.gear)
    given |= {fold(each.name) for each in (file.conditions if file else ())}  # anyone can read a game's file
    given |= {fold(held.name) for each in filed for held in each.sheet.afflictions}
    for state in (fight.state for fight in await fights.open_in(work.db, campaign.id) if not fight.state.private):
        given |= {fold(zone.condition.name) for zone in state.zones if zone.condition}
        given |= {fold(held.name) for unit in state.units if work.actor in unit.players for held in unit.all_conditions}
    return [each for each in every if fold(each.name) in given or defined(STANDARD, each.name)]


def standard_button(t: Translator, campaign: Campaign) -> Button:
    return Button(t("Define the three standard conditions"), DefineStandardButton(campaign=campaign.id).id, "primary")


def offer_standard(work: UnitOfWork, campaign: Campaign, name: str) -> None:
    """Offer to define the standard conditions, in an older campaign where this one is only a label."""
    if defined(STANDARD, name) and not defined(campaign.conditions_in(), name):
        t = work.t
        text = t(
            "In this campaign {condition} is only a label, and stops nothing, until a GM defines it.",
            condition=f"**{effects.named(t, name)}**",
        )
        meanings = (small(effects.defined(t, each)) for each in STANDARD)
        button = standard_button(t, campaign) if work.caller.runs(campaign) else None
        work.followups.append(Post(lines(f"💡 {text}", meanings), row(button)))
