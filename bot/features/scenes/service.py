"""Saving a scene, and finding its NPCs again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext, load_fight
from bot.core.matching import pick
from bot.core.refusals import NoCampaign, Stale
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.scenes import messages
from bot.features.scenes.messages import DeleteSceneButton, ReadySceneButton, ReplaceSceneButton, SavedSceneButton
from bot.features.sheets import samples
from bot.play import non_steps
from bot.storage import scenes as scene_rows
from bot.storage import sheets
from bot.storage.records import Campaign, SheetSummary
from bot.text.markup import bold, dotted, small
from bot.text.paging import paged
from bot.text.post import Post, lines
from bot.text.translator import N_, Translator
from rules import limits
from rules.names import fold, valid_name
from rules.roster import scenes
from rules.roster.scenes import Role, Scene


def ready_scenes(work: UnitOfWork, t: Translator) -> list[Scene]:
    return [scene for game in work.games if (scene := game.sample_scene(t))]


def _ready_scene_of(work: UnitOfWork, campaign: Campaign, button: ReadySceneButton) -> Scene:
    ready = (game.sample_scene(work.games.translator_for(campaign)) for game in work.games.all_of(campaign))
    if scene := next((scene for scene in ready if scene and messages.game_key(scene) == button.game), None):
        return scene
    raise Stale()


async def find(work: UnitOfWork, campaign: Campaign, typed: str | ReadySceneButton | SavedSceneButton) -> Scene:
    """Return a saved scene, else a ready one by its name in any language. A ready one has no sheets yet."""
    if isinstance(typed, ReadySceneButton):
        return _ready_scene_of(work, campaign, typed)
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


def _recast(work: UnitOfWork, scene: Scene, listing: Sequence[SheetSummary], *, now: bool) -> tuple[Scene, list[str]]:
    """Give each role its own sheet, even if renamed, else the NPC of its name. Also return the names left out."""
    npcs = [s for s in listing if s.owner is None and work.games.system_of(s) == scene.system]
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


async def with_available_sheets(work: UnitOfWork, campaign: Campaign, scene: Scene) -> Scene:
    """Return the scene with only the roles whose sheets are free, and report the rest. Store any samples it needs."""
    if not all(role.sheet for role in scene.cast):
        needed = [zone.condition.name for zone in scene.zones if zone.condition]
        await samples.provide(
            work, campaign, work.games.of_campaign(campaign, scene.system), {role.name for role in scene.cast}, needed
        )
    scene, missing = _recast(work, scene, await sheets.listing(work.db, campaign.id), now=True)
    if missing:
        work.followups.append(Post(messages.left_out(work.t, missing)))
    return scene


async def save(work: UnitOfWork, typed: str) -> Post:
    """Save the channel's fight as a scene, or ask first if that would replace another."""
    here = await load_fight(work)
    here.require_gm()
    scene, campaign = scenes.of(here.state, valid_name(typed), work.actor), here.fight.campaign.id
    if not (scene.zones or scene.cast):
        raise messages.NothingToSave()
    for old in await scene_rows.load(work.db, campaign, scene.name):
        return messages.ask_to_replace(work.t, here.fight.id, old, replace(scene, name=old.name))
    if len(await scene_rows.names(work.db, campaign)) >= limits.SCENES:
        raise messages.TooManyScenes(limit=limits.SCENES)
    return await _store(here, scene, N_("{name} is saved."))


async def _by_checksum(work: UnitOfWork, campaign_id: int, checksum: int) -> Scene:
    for scene in await scene_rows.load(work.db, campaign_id):
        if messages.checksum(scene) == checksum:
            return scene
    raise messages.SceneChanged()


async def save_over(work: UnitOfWork, button: ReplaceSceneButton) -> Post:
    here = await load_for_button(work, button)
    here.require_gm()
    scene = scenes.of(here.state, (await _by_checksum(work, here.fight.campaign.id, button.old)).name, work.actor)
    if messages.checksum(scene) != button.new:
        raise messages.SceneChanged()
    return await _store(here, scene, N_("{name} replaces the scene of that name."))


async def _store(here: FightContext, scene: Scene, head: str) -> Post:
    work, t = here.work, here.work.t
    await scene_rows.save(work.db, here.fight.campaign.id, scene)
    await non_steps.record(work, here.fight.campaign)
    advice = t(
        "`/init start scene` opens it. Its NPCs come afresh from their sheets, without the wounds, conditions or "
        "edits of this fight's copies."
    )
    aimed = {target for role in scene.cast if role.orders for step in role.orders.steps for target in step.targets}
    targets = [unit.name for unit in here.units if unit.id in aimed and not unit.npc]
    kept = messages.aimed_at(t, targets) if targets else ""
    return Post(lines("🎬 " + t(head, name=bold(scene.name)), messages.summary(t, scene), kept, small(advice)))


async def index(work: UnitOfWork, page: int = 0) -> Post:
    campaign, t = await work.campaign_as_gm(), work.t
    listing, saved = await sheets.listing(work.db, campaign.id), await scene_rows.load(work.db, campaign.id)
    rows = [messages.entry(t, *_recast(work, scene, listing, now=False), ready=False) for scene in saved]
    rows += (messages.entry(t, scene, (), ready=True) for scene in ready_scenes(work, t))
    rows.append(small(t("`/init start scene` opens one, and `/init save` keeps another.")))
    return paged(t("Scenes"), rows, messages.ScenesPage, page)


async def ask_to_delete(work: UnitOfWork, typed: str) -> Post:
    campaign = await work.campaign_as_gm()
    scene = await find(work, campaign, typed)
    if not await scene_rows.load(work.db, campaign.id, scene.name):
        raise messages.ReadySceneStays(name=scene.name)
    return messages.ask_to_delete(work.t, campaign.id, scene)


async def delete(work: UnitOfWork, button: DeleteSceneButton) -> Post:
    if (campaign := await work.campaign_as_gm()).id != button.campaign:
        raise messages.SceneChanged()
    scene = await _by_checksum(work, campaign.id, button.scene)
    await scene_rows.remove(work.db, campaign.id, scene.name)
    await non_steps.record(work, campaign)
    return Post("🗑️ " + work.t("The scene {name} is deleted.", name=bold(scene.name)))


async def suggest_saved(work: UnitOfWork, _: Filled) -> Choices:
    return [(name, name) for name in await scene_rows.names(work.db, (await work.campaign_as_gm()).id)]


async def suggest(work: UnitOfWork, filled: Filled) -> Choices:
    ready = [(scene.name, dotted(scene.name, work.t.words.games[scene.system])) for scene in ready_scenes(work, work.t)]
    with suppress(NoCampaign):
        return [*await suggest_saved(work, filled), *ready]
    return ready
