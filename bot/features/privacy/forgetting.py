"""Removing a person from everything that a server's campaigns hold, old revisions included."""

import asyncio
import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.core import pacing
from bot.core.messages import notices
from bot.core.work import UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.features.privacy import messages
from bot.features.privacy.authorship import Authorship
from bot.features.privacy.redaction import Redaction, dumps
from bot.storage import campaigns as campaign_rows
from bot.storage import fights, moving, people, pictures, read_marks, scenes, sheets, turn_notices
from bot.storage.records import NOBODY, Campaign, Fight, Wait
from bot.text.post import Post
from rules.commands import Orders


async def ask(work: UnitOfWork) -> Post:
    every, user = await campaign_rows.of_guild(work.db, work.caller.guild), work.caller.user
    own = [s.name for campaign in every for s in await sheets.listing(work.db, campaign.id) if s.owner == user]
    return messages.question(work.t, own, [campaign.name for campaign in every if campaign.options.gms == (user,)])


async def forget(work: UnitOfWork) -> Post:
    """Takes no step, since a step would be signed and could be undone."""
    guild, user = work.caller.guild, work.caller.user
    names = [work.caller.name, *await people.names(work.db, guild, user)]
    await campaign_rows.set_reminders(work.db, guild, user, wanted=True)
    await read_marks.forget(work.db, guild, user)
    await people.drop_unsent(work.db, guild, user, ())
    for campaign in await campaign_rows.of_guild(work.db, guild):
        await _forget_in(work, campaign, Redaction(user, names))
    return messages.forgotten(work.t)


def _texts(row: Any) -> list[str]:
    return [zlib.decompress(packed).decode() for packed in (row.state, row.record)]


def _learn(redaction: Redaction, rows: Sequence[Any]) -> bool:
    """Whether the person is in any of these steps."""
    found = False
    for row in rows:
        state, record = _texts(row)
        redaction.avoid(state + record)
        if row.actor_id == redaction.user or redaction.digits in state + record:
            redaction.learn_step(row.encounter_id, json.loads(state)[1], json.loads(record)[1])
            found = True
    return found


def _repacked(redaction: Redaction, authorship: Authorship, rows: Sequence[Any]) -> list[dict[str, Any]]:
    changed = []
    for row in rows:
        before = _texts(row)
        stored = [json.loads(text) for text in before]
        (_, state), (_, record) = stored
        authorship.erase(state, record, revision=row.revision, shows=row.shows, actor=row.actor_id)
        redaction.rewrite_step(row.encounter_id, state, record)
        if (after := [dumps(redaction.unsigned(each)) for each in stored]) != before:
            state, record = (zlib.compress(text.encode()) for text in after)
            changed.append({"step": row.id, "state": state, "record": record})
    return changed


async def _rewrite_sheets(work: UnitOfWork, campaign: Campaign, redaction: Redaction) -> None:
    filed, codec = await sheets.load(work.db, campaign.id), work.games.codecs.sheet
    texts = {number: codec(f.sheet.KIND).dumps(f.sheet) for number, f in filed.items()}
    for number, text in texts.items():
        redaction.learn_sheet(number, json.loads(text)[1])
    npcs = {number: f.sheet.name for number, f in filed.items() if f.sheet.owner is None}
    redaction.choose_names(npcs, (f.sheet.name for f in filed.values()))
    for number, old in filed.items():
        if (sheet := codec(old.sheet.KIND).loads(redaction.sheet(number, texts[number]))) != old.sheet:
            await sheets.save(work.db, campaign.id, replace(old, sheet=sheet))


def _mute(orders: Orders | None) -> Orders | None:
    return orders and replace(orders, say="", then=_mute(orders.then))


async def _rewrite_scenes(work: UnitOfWork, campaign: Campaign, redaction: Redaction) -> None:
    """The lines that they gave its NPCs go, and so do the old names of their sheets."""
    names = {sheet.number: sheet.name for sheet in await sheets.listing(work.db, campaign.id)}
    for old in await scenes.load(work.db, campaign.id):
        cast = tuple(replace(r, name=names.get(r.sheet, "?")) if r.sheet in redaction.sheets else r for r in old.cast)
        scene = replace(old, cast=cast)
        if old.author == redaction.user:
            scene = replace(scene, author=None, cast=tuple(replace(r, orders=_mute(r.orders)) for r in cast))
        if scene != old:
            await scenes.save(work.db, campaign.id, scene)


async def _forget_in(work: UnitOfWork, campaign: Campaign, redaction: Redaction) -> None:
    db, user, options = work.db, redaction.user, campaign.options
    gms = tuple(gm for gm in options.gms if gm != user)
    before = await fights.open_in(db, campaign.id)
    if user in options.gms or user in options.away:
        await campaigns.amend(work, campaign, gms=gms, away={u: at for u, at in options.away.items() if u != user})

    fight_ids, involved = [row.id for row in await moving.fights_of(db, campaign.id)], set()
    async for rows in people.packed_steps(db, fight_ids):
        if await asyncio.to_thread(_learn, redaction, rows):
            involved.add(rows[0].encounter_id)
    if theirs := await pictures.of_person(db, campaign.id, user, redaction.sheets):
        await pictures.erase(db, campaign.id, [*theirs])
        work.erased_pictures = True
    await _rewrite_sheets(work, campaign, redaction)
    await _rewrite_scenes(work, campaign, redaction)
    # A sheet that was once theirs may have fought since, without them.
    for fight_id in fight_ids if redaction.renames else sorted(involved):
        authorship = Authorship(user)
        async for rows in people.packed_steps(db, [fight_id]):
            await people.repack(db, await asyncio.to_thread(_repacked, redaction, authorship, rows))
    await people.unsign(db, campaign.id, user, NOBODY, next(iter(gms), None))
    await people.drop_unsent(db, campaign.guild, user, involved)
    await turn_notices.drop_texts(db, involved)
    for old_fight, fight in zip(before, await fights.open_in(db, campaign.id), strict=True):
        if (old_fight.state, old_fight.gm) != (fight.state, fight.gm):
            await _carry_on(work, old_fight, fight)


async def _carry_on(work: UnitOfWork, before: Fight, fight: Fight) -> None:
    """What waited on the person now waits on the GM."""
    shown = pacing.fight_view(work.games, fight)
    after = pacing.scheduled(fight, shown, Wait(work.now, work.caller.channel))
    await fights.save(work.db, fight, after)
    work.wake_at(after.due_at)
    if fight.channel and fight.state.phase == "running" and pacing.fight_view(work.games, before).stage != shown.stage:
        work.say(
            fight.channel,
            notices.turn_notice(work.games.translator_for(fight.campaign), pacing.fight_view(work.games, after)),
            fight.id,
        )
    work.refresh_tracker(after)
