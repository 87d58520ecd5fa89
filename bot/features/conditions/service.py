"""Conditions on units, wherever they are, and the campaign's definitions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.core import definitions, suggestions
from bot.core.fight import FightContext, fight_label
from bot.core.lookup import locate
from bot.core.matching import pick_word
from bot.core.messages import effects
from bot.core.refusals import NoChange, OneOptionNeeded, Stale
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.campaigns import conditions as campaign_conditions
from bot.features.conditions.messages import (
    ConditionInScene,
    ConditionInUse,
    ConditionInZone,
    ConditionOfTheGame,
    ConditionsPage,
)
from bot.features.sheets import remarks
from bot.features.sheets.service import find
from bot.play import steps
from bot.storage import fights, scenes, sheets
from bot.text import terms, values
from bot.text.markup import bold, small
from bot.text.paging import paged
from bot.text.post import Post, row
from rules.commands import Batch, PutCondition, RemoveCondition
from rules.encounter.zones import zones_with
from rules.forms import Value
from rules.gear.modifiers import STANDARD, Definition, defined
from rules.names import fold


async def put_on(
    work: UnitOfWork, units: str, typed: str, rounds: int | None, given: Mapping[str, Value], *, lasting: bool
) -> Post | None:
    """Put the condition named `typed` on the units, for a GM. `given` has the modifiers typed with it."""
    campaign = await work.campaign_as_gm()
    here, targets = await locate(work, units)
    name, modifiers = definitions.name_of(work.t, campaign, typed), values.read(work.t, Definition, given)
    if not modifiers:
        definitions.offer_standard(work, campaign, name)
    if defined(STANDARD, name) and (modifiers or not defined(campaign.conditions_in(), name)):
        name = typed  # it is only a label, and keeps its spelling
    answer = await steps.take(
        here, PutCondition(targets=targets, name=name, rounds=rounds, lasting=lasting, modifiers=modifiers)
    )
    if not modifiers and (meant := definitions.close_match(work.t, campaign, name)):
        hint = work.t(
            "{name} is only a label, and does nothing. If you meant {condition}, use `/undo` and put that on.",
            name=bold(name),
            condition=f"**{meant}**",
        )
        work.followups.append(Post(f"💡 {hint}"))
    return answer


async def take_off(work: UnitOfWork, units: str, typed: str) -> Post | None:
    """Remove a condition from those of the units that have it."""
    await work.campaign_as_gm()
    here, targets = await locate(work, units)
    held, spelt = _condition_names(here, targets), terms.condition(work.t, typed)
    wanted = spelt if spelt in held and fold(typed) not in map(fold, held) else typed
    name = pick_word(work.t, wanted, held, work.t.words.conditions)
    commands = tuple(RemoveCondition(unit=target, name=name) for target in targets if here.unit(target).has(name))
    return await steps.take(here, Batch(commands=commands))


def _condition_names(here: FightContext, targets: Iterable[int]) -> list[str]:
    return list(
        {fold(held.name): held.name for target in targets for held in here.unit(target).all_conditions}.values()
    )


async def suggest_held(work: UnitOfWork, filled: Filled) -> Choices:
    await work.campaign_as_gm()
    if fight := await work.fight_here():
        here = FightContext(work, fight)
        names = _condition_names(here, here.named_ids(filled.get("unit", "")))
    else:
        names = [held.name for held in (await find(work, filled.get("unit", ""))).afflictions]
    return suggestions.translated(work, names, work.t.words.conditions)


async def define(work: UnitOfWork, typed: str, given: Mapping[str, Value]) -> Post | None:
    """Define or redefine a condition of the campaign, for a GM. `given` has its modifiers."""
    campaign = await work.campaign_as_gm()
    name = definitions.name_of(work.t, campaign, typed)
    game = work.games.of_campaign(campaign).rules
    if game.game_file and defined(game.game_file.conditions, name):
        raise ConditionOfTheGame(name=name)
    sheet = game.sheets[0]
    meaning = sheet.written_under(game.game_file, Definition, {"name": name} | values.read(work.t, Definition, given))
    if not meaning.modifiers:
        raise OneOptionNeeded(choices=[blank.name for blank in Definition.blanks(sheet.CUSTOM)[1:]])
    sheet.require_supported(meaning)
    earlier = defined(campaign.options.conditions, name)
    if meaning == earlier:
        raise NoChange()
    open_fights = await fights.open_in(work.db, campaign.id)
    said = []
    if zones := dict.fromkeys(zone for fight in open_fights for zone in zones_with(fight.state.zones, name)):
        listed = terms.short_list(work.t, [bold(zone) for zone in zones])
        said.append(small(work.t("The new meaning holds at once in {zones}.", zones=listed)))
    if earlier or any(replace(unit, ground=None).has(name) for fight in open_fights for unit in fight.state.units):
        said.append(small(work.t("A unit that was already given it keeps its old meaning.")))
    return remarks.with_remarks(work, await campaign_conditions.change(work, campaign, {name: meaning}), said)


async def define_standard(work: UnitOfWork, campaign_id: int) -> Post | None:
    campaign = await work.campaign_as_gm()
    if campaign.id != campaign_id:
        raise Stale()
    if not (missing := campaign_conditions.missing(campaign, STANDARD)):
        raise NoChange()
    advice = small(work.t("For a unit that has one as a label, put it on again."))
    return remarks.with_remarks(work, await campaign_conditions.change(work, campaign, missing), [advice])


async def forget(work: UnitOfWork, typed: str) -> Post | None:
    """Delete a condition's definition, or refuse if gear, a zone or a saved scene still uses it."""
    campaign = await work.campaign_as_gm()
    name = pick_word(work.t, typed, (each.name for each in campaign.options.conditions), work.t.words.conditions)
    filed = (each.sheet for each in (await sheets.load(work.db, campaign)).values() if not each.sheet.death)
    if users := [sheet.name for sheet in filed if fold(name) in definitions.given_by(sheet.gear)]:
        raise ConditionInUse(names=users)
    for fight in await fights.open_in(work.db, campaign.id):
        if zones := zones_with(fight.state.zones, name):
            raise ConditionInZone(names=zones, fight=fight_label(work.t, fight))
    if saved := [scene.name for scene in await scenes.load(work.db, campaign.id) if zones_with(scene.zones, name)]:
        raise ConditionInScene(names=saved)
    return await campaign_conditions.change(work, campaign, {name: None})


async def index(work: UnitOfWork, page: int = 0) -> Post:
    campaign, t = await work.campaign(), work.t
    known = sorted(await definitions.known(work, campaign), key=lambda each: fold(effects.named(t, each.name)))
    rows = [effects.defined(t, each) for each in known] or [t("None yet. A GM makes one with `/condition define`.")]
    post = paged(t("Conditions"), rows, ConditionsPage, page)
    if work.caller.runs(campaign) and campaign_conditions.missing(campaign, STANDARD):
        return replace(post, rows=post.rows + row(definitions.standard_button(t, campaign)))
    return post
