"""A whole campaign, to an archive and from one."""

import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from bot.core.fight import fight_label, require_no_fight
from bot.core.readers import Reader
from bot.core.registry import Registry
from bot.core.work import Caller, UnitOfWork
from bot.features.archives import archive
from bot.features.archives.unpacking import Arriving, PackedStep, Unpacked
from bot.features.campaigns import resuming
from bot.features.campaigns import service as campaigns
from bot.features.sheet_files.messages import file_name
from bot.storage import campaigns as campaign_rows
from bot.storage import codec, fights, moving, pictures, scenes, sheets
from bot.storage.pictures import Picture
from bot.storage.records import Campaign, Fight, Filed
from bot.text import terms
from bot.text.markup import bold, mention
from bot.text.post import File, Post, lines
from rules import limits
from rules.names import fold
from rules.scenes import Scene


@dataclass(frozen=True)
class Snapshot:
    games: Registry
    caller: Caller
    campaign: Campaign
    fights: Sequence[Any]
    sheets: list[Filed]
    steps: Sequence[Any]
    pictures: Mapping[str, Picture]
    portraits: Mapping[int, str]
    scenes: Sequence[Scene]
    shared: Collection[int] = ()  # channels that all the players can read


async def snapshot(work: UnitOfWork) -> Snapshot:
    """Under the write lock, so that no step falls between two of its queries."""
    campaign, db = await work.own_campaign(), work.db
    filed = list((await sheets.load(db, campaign.id)).values())
    return Snapshot(
        work.games,
        work.caller,
        campaign,
        await moving.fights_of(db, campaign.id),
        filed,
        await moving.steps_of(db, campaign.id),
        await pictures.load(db, campaign.id),
        await pictures.portraits_of(db, campaign.id),
        await scenes.load(db, campaign.id),
    )


async def with_readers(taken: Snapshot) -> Snapshot:
    """Channels stay behind, so the archive notes which steps belong in the players' story."""
    players = {filed.sheet.owner for filed in taken.sheets if filed.sheet.owner}
    channels = {row.channel_id for row in (*taken.fights, *taken.steps)}
    return replace(taken, shared=await Reader(taken.caller).shared_by({*players, taken.caller.user}, channels))


def _lines(taken: Snapshot) -> Iterator[archive.Line]:
    options = replace(taken.campaign.options, gms=(), role=None)
    yield archive.CampaignLine(name=taken.campaign.name, charter=archive.stored(codec.OPTIONS.dumps(options)))
    here, used = taken.caller.channel, {step.encounter_id for step in taken.steps}
    keys: dict[int | None, int] = {}
    for row in taken.fights:
        if row.id in used:
            key = keys[row.id] = len(keys) + 1
            camp = row.channel_id is None
            yield archive.FightLine(
                key=key,
                system=row.system,
                camp=camp,
                here=row.channel_id in (here, fights.backstage(here)),
                started_at=row.started_at,
            )
    for filed in taken.sheets:
        sheet = archive.stored(taken.games.codecs.sheet(filed.sheet.KIND).dumps(filed.sheet))
        yield archive.SheetLine(
            number=filed.number, kind=filed.sheet.KIND, fight=keys.get(filed.encounter), sheet=sheet
        )
    for digest, picture in taken.pictures.items():
        yield archive.PictureLine.of(picture, [number for number, worn in taken.portraits.items() if worn == digest])
    for scene in taken.scenes:
        yield archive.SceneLine(scene=archive.stored(codec.SCENE.dumps(scene)))
    homes = {row.id: row.channel_id for row in taken.fights}
    for step in taken.steps:
        yield archive.StepLine(
            fight=keys[step.encounter_id],
            revision=step.revision,
            parent=step.parent,
            shows=step.shows,
            voided=step.voided,
            here=step.channel_id == here,
            shared=(homes[step.encounter_id] or step.channel_id) in taken.shared,
            actor=step.actor_id,
            actor_name=step.actor_name,
            at=step.at,
            state=archive.stored(zlib.decompress(step.state)),
            record=archive.stored(zlib.decompress(step.record)),
        )


def export(taken: Snapshot) -> Post:
    """Slow for a long campaign, and needs no database."""
    t, name = taken.games.languages[taken.caller.language], taken.campaign.name
    file = File(file_name(name, archive.SUFFIX), archive.write(_lines(taken), taken.caller.upload_limit))
    message = t(
        "All of {name}, secrets included: keep it from the players. `/campaign import` opens it elsewhere.",
        name=bold(name),
    )
    return Post(f"📦 {message}", files=(file,))


async def admit(work: UnitOfWork) -> None:
    """The rule of `/campaign create`."""
    caller = work.caller
    await require_no_fight(work)
    await campaigns.require_free(work, caller.home, caller.scope, manages=caller.manages_channel)


async def _found(work: UnitOfWork, whole: Unpacked) -> Campaign:
    caller = work.caller
    taken = {fold(campaign.name) for campaign in await campaign_rows.of_guild(work.db, caller.guild)}
    names = (whole.name if n == 1 else f"{whole.name[: limits.NAME - 5].strip()} {n}" for n in count(1))
    campaign = await campaigns.found(work, next(name for name in names if fold(name) not in taken))
    await campaign_rows.unlink(work.db, caller.channel if caller.channel != caller.home else 0)
    campaign = replace(campaign, options=whole.options)
    return await campaigns.amend(work, campaign, gms=(caller.user,), role=None, resumed_at=work.now)


def _precedence(arriving: Arriving) -> tuple[bool, bool, bool, int]:
    return arriving.state.phase != "ended", not arriving.state.private, arriving.line.here, arriving.last_step


async def _add_steps(work: UnitOfWork, steps: Sequence[PackedStep], ids: Mapping[int | None, int]) -> None:
    for start in range(0, len(steps), moving.BATCH):
        rows = [step._asdict() for step in steps[start : start + moving.BATCH]]
        for row in rows:
            channel = work.caller.channel if row.pop("here") else None
            row |= {"encounter_id": ids[row.pop("fight")], "channel_id": channel, "interaction_id": None}
        if start + moving.BATCH >= len(steps):  # so that a command delivered twice imports once
            rows[-1]["interaction_id"], work.stepped = work.caller.interaction, True
        await moving.add_steps(work.db, rows)


async def import_(work: UnitOfWork, whole: Unpacked) -> None:
    await admit(work)
    campaign, caller = await _found(work, whole), work.caller
    made: dict[int | None, Fight] = {}
    for key, arriving in whole.fights.items():
        fight = await fights.create(work.db, campaign, None, caller.user, arriving.state, arriving.line.started_at)
        if not arriving.line.camp:
            await moving.place(work.db, fight.id, None, live=fight.state.phase != "ended")
            fight = replace(fight, channel=-fight.id, trouble="gone")
        made[key] = replace(fight, revision=arriving.revision, shows=arriving.shows)
    ids = {key: fight.id for key, fight in made.items()}
    await sheets.add(work.db, campaign.id, [replace(f, encounter=ids.get(f.encounter)) for f in whole.sheets])
    await _add_steps(work, whole.steps, ids)
    for picture, numbers in whole.pictures:
        await pictures.add(work.db, campaign.id, picture)
        for number in numbers:
            await pictures.set_portrait(work.db, campaign.id, number, picture.digest)
    for scene in whole.scenes:
        await scenes.save(work.db, campaign.id, scene)
    live = {key: await resuming.restart_waits(work, f) for key, f in made.items() if f.state.phase != "ended"}

    t = work.games.translator_for(campaign)
    arrival = t("{actor} brings the campaign {name} here.", actor=mention(caller.user), name=bold(campaign.name))
    work.say(caller.channel, Post(f"📚 {arrival}"))
    placeable = (a for a in whole.fights.values() if a.shows and not a.line.camp)
    if first := max((a for a in placeable if not a.state.private or a.line.key in live), key=_precedence, default=None):
        await resuming.settle(work, live.pop(first.line.key, made[first.line.key]))
    waiting = terms.some(work.t, [bold(fight_label(work.t, fight)) for fight in live.values() if fight.channel])
    advice = work.t(
        "Still without a channel: {names}. Use `/campaign link fight:` in the channel where each should go on.",
        names=waiting,
    )
    others = work.t("You are its only GM. `/campaign gm` appoints others, and `/campaign link` adds channels.")
    work.followups.append(Post(lines(f"🎩 {others}", f"🚧 {advice}" if waiting else "")))
