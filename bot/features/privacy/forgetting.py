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
from bot.features.privacy.redaction import NOBODY, Redaction
from bot.storage import campaigns as campaign_rows
from bot.storage import fights, moving, people, sheets
from bot.storage.records import Campaign, Fight, Wait
from bot.text.post import Post


async def ask(work: UnitOfWork) -> Post:
    every, user = await campaign_rows.of_guild(work.db, work.caller.guild), work.caller.user
    own = [s.name for campaign in every for s in await sheets.listing(work.db, campaign.id) if s.owner == user]
    return messages.question(work.t, own, [campaign.name for campaign in every if campaign.options.gms == (user,)])


async def forget(work: UnitOfWork) -> Post:
    """Takes no step, since a step would be signed and could be undone."""
    guild, user = work.caller.guild, work.caller.user
    names = [work.caller.name, *await people.names(work.db, guild, user)]
    await campaign_rows.set_reminders(work.db, guild, user, wanted=True)
    await people.drop_unsent(work.db, guild, user, ())
    for campaign in await campaign_rows.of_guild(work.db, guild):
        await _forget_in(work, campaign, Redaction(user, names))
    return messages.forgotten(work.t)


def _learn(redaction: Redaction, rows: Sequence[Any]) -> bool:
    """Whether the person is in any of these steps."""
    found = False
    for row in rows:
        for packed, own in ((row.state, False), (row.record, row.actor_id == redaction.user)):
            text = zlib.decompress(packed).decode()
            if own or redaction.digits in text:
                redaction.learn(json.loads(text), own_step=own)
                found = True
    return found


def _repacked(redaction: Redaction, rows: Sequence[Any]) -> list[dict[str, Any]]:
    changed = []
    for row in rows:
        before = [zlib.decompress(packed).decode() for packed in (row.state, row.record)]
        if (after := [*map(redaction.rewritten, before)]) != before:
            state, record = (zlib.compress(text.encode()) for text in after)
            changed.append({"step": row.id, "state": state, "record": record})
    return changed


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
    await people.unsign(db, campaign.id, user, NOBODY, next(iter(gms), None))
    await people.drop_unsent(db, campaign.guild, user, involved)

    filed = (await sheets.load(db, campaign.id)).values()
    texts = [work.games.codecs.sheet(f.sheet.KIND).dumps(f.sheet) for f in filed]
    if involved or any(redaction.digits in text for text in texts):
        redaction.learn([json.loads(text) for text in texts if redaction.digits in text])
        redaction.choose_names((f.sheet.name for f in filed if f.sheet.owner is None), (f.sheet.name for f in filed))
        for old, text in zip(filed, texts, strict=True):
            if (sheet := work.games.codecs.sheet(old.sheet.KIND).loads(redaction.rewritten(text))) != old.sheet:
                await sheets.save(db, campaign.id, replace(old, sheet=sheet))
        async for rows in people.packed_steps(db, fight_ids):
            await people.repack(db, await asyncio.to_thread(_repacked, redaction, rows))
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
