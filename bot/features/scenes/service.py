"""Saving a scene, and finding its NPCs again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.fight import load_fight
from bot.core.matching import ECHO, pick
from bot.core.refusals import NearName, NoCampaign, Stale
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.scenes import messages
from bot.features.scenes.messages import ReadySceneButton, SavedSceneButton
from bot.features.sheets import samples
from bot.storage import scenes as scene_rows
from bot.storage import sheets
from bot.storage.records import Campaign, Listing
from bot.text.markup import bold, clip, dotted, small
from bot.text.paging import paged
from bot.text.post import Post, lines
from bot.text.translator import N_, Translator
from rules import limits, scenes
from rules.names import fold, same, valid_name
from rules.scenes import Role, Scene


def ready_scenes(work: UnitOfWork, t: Translator) -> list[Scene]:
    return [scene for game in work.games if (scene := game.sample_scene(t))]


def _of_button(work: UnitOfWork, t: Translator, button: ReadySceneButton) -> Scene:
    if scene := next((scene for scene in ready_scenes(work, t) if messages.key(scene) == button.game), None):
        return scene
    raise Stale()


async def find(work: UnitOfWork, campaign: Campaign, typed: str | ReadySceneButton | SavedSceneButton) -> Scene:
    """A saved one, else a ready one by its name in any language. That has no sheets yet."""
    if isinstance(typed, ReadySceneButton):
        return _of_button(work, work.games.translator_for(campaign), typed)
    saved, own = await scene_rows.names(work.db, campaign.id), ready_scenes(work, work.games.translator_for(campaign))
    if isinstance(typed, SavedSceneButton):
        if not (named := [name for name in saved if messages.name_key(name) == typed.name]):
            raise Stale()
        typed = named[0]
    ready = {
        each.name: scene for t in work.games.languages for each, scene in zip(ready_scenes(work, t), own, strict=True)
    }
    spoken = [scene.name for scene in ready_scenes(work, work.t)]
    known = [*saved, *(name for name in ready if name in spoken or fold(name) == fold(typed))]
    name = pick(typed, {fold(name): name for name in reversed(known)}.values(), str)
    return (await scene_rows.load(work.db, campaign.id, name))[0] if name in saved else ready[name]


def _recast(work: UnitOfWork, scene: Scene, listing: Sequence[Listing], *, now: bool) -> tuple[Scene, list[str]]:
    """Each role has its own sheet, whatever that is now called, else the NPC that has taken its name."""
    npcs = [s for s in listing if s.owner is None and work.games.of_kind[s.kind].rules.id == scene.system]
    by_number, by_name = {s.number: s for s in npcs}, {fold(s.name): s for s in npcs}
    cast, missing = list[Role](), list[str]()
    for role in scene.cast:
        sheet = by_number.get(role.sheet) or by_name.get(fold(role.name))
        taken = sheet and sheet.lasting and ((now and sheet.encounter) or any(r.sheet == sheet.number for r in cast))
        if sheet is None or sheet.dead or taken:
            missing.append(sheet.name if sheet else role.name)
        else:
            cast.append(replace(role, sheet=sheet.number, name=sheet.name))
    return replace(scene, cast=tuple(cast)), missing


async def staged(work: UnitOfWork, campaign: Campaign, scene: Scene) -> Scene:
    """With the sheets that can play it now. The caller is told of the others."""
    if not all(role.sheet for role in scene.cast):
        needed = [zone.condition.name for zone in scene.zones if zone.condition]
        await samples.provide(work, campaign, work.games[scene.system], {role.name for role in scene.cast}, needed)
    scene, missing = _recast(work, scene, await sheets.listing(work.db, campaign.id), now=True)
    if missing:
        work.followups.append(Post(messages.left_out(work.t, missing)))
    return scene


async def save(work: UnitOfWork, typed: str) -> Post:
    here, t = await load_fight(work), work.t
    here.require_gm()
    scene, campaign = scenes.of(here.state, valid_name(typed), work.actor), here.fight.campaign.id
    if not (scene.zones or scene.cast):
        raise messages.NothingToSave()
    saved = await scene_rows.names(work.db, campaign)
    replaces = fold(scene.name) in map(fold, saved)
    if not replaces and len(saved) >= limits.SCENES:
        raise messages.TooManyScenes(limit=limits.SCENES)
    await scene_rows.save(work.db, campaign, scene)
    head = N_("{name} replaces the scene of that name.") if replaces else N_("{name} is saved.")
    advice = t(
        "`/init start scene` opens it. Its NPCs come afresh from their sheets, without the wounds, conditions or "
        "edits of this fight's copies."
    )
    aimed = {target for role in scene.cast if role.orders for leg in role.orders.legs for target in leg.targets}
    hunted = [unit.name for unit in here.units if unit.id in aimed and not unit.npc]
    kept = messages.aimed_at(t, hunted) if hunted else ""
    return Post(lines("🎬 " + t(head, name=bold(scene.name)), messages.summary(t, scene), kept, small(advice)))


async def index(work: UnitOfWork, page: int = 0) -> Post:
    campaign, t = await work.own_campaign(), work.t
    listing, saved = await sheets.listing(work.db, campaign.id), await scene_rows.load(work.db, campaign.id)
    rows = [messages.entry(t, *_recast(work, scene, listing, now=False), ready=False) for scene in saved]
    rows += (messages.entry(t, scene, (), ready=True) for scene in ready_scenes(work, t))
    return paged(
        t("Scenes"),
        [*rows, small(t("`/init start scene` opens one, and `/init save` keeps another."))],
        messages.ScenesPage,
        page,
    )


async def delete(work: UnitOfWork, typed: str) -> Post:
    """By its whole name, since this cannot be undone."""
    campaign = await work.own_campaign()
    scene = await find(work, campaign, typed)
    if not await scene_rows.load(work.db, campaign.id, scene.name):
        raise messages.ReadySceneStays(name=scene.name)
    if not same(typed, [scene.name]):
        raise NearName(text=clip(typed, ECHO), name=scene.name)
    await scene_rows.remove(work.db, campaign.id, scene.name)
    return Post("🗑️ " + work.t("The scene {name} is deleted.", name=bold(scene.name)))


async def suggest_saved(work: UnitOfWork, _: Filled) -> Choices:
    return [(name, name) for name in await scene_rows.names(work.db, (await work.own_campaign()).id)]


async def suggest(work: UnitOfWork, filled: Filled) -> Choices:
    ready = [(scene.name, dotted(scene.name, work.t.words.games[scene.system])) for scene in ready_scenes(work, work.t)]
    with suppress(NoCampaign):
        return [*await suggest_saved(work, filled), *ready]
    return ready
