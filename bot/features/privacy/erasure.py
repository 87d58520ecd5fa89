"""Taking one person out of one campaign, old revisions included.

Rewritten steps are put aside, where nothing reads them. One transaction then changes all that is in play, and from
there on the rest can only be finished. The campaign takes no step from when the person is found in it until then.
"""

import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import from_json

from bot.core import pacing
from bot.core.transactions import Transactions
from bot.core.work import Caller, UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.features.privacy.authorship import Authorship
from bot.features.privacy.redaction import Redaction, dumps
from bot.narration import notices
from bot.play.history import Headway
from bot.storage import campaigns as campaign_rows
from bot.storage import fights, forgettings, notes, people, pictures, read_marks, scenes, sheets, steps, turn_notices
from bot.storage.aside import aside, pieces
from bot.storage.forgettings import Promise
from bot.storage.records import Campaign, Fight, Filed, Wait

PASSES = 3  # over the steps: to learn, to rewrite, and to put in place


class Erasure:
    def __init__(self, transactions: Transactions, promise: Promise, campaign_id: int, headway: Headway) -> None:
        self._transactions, self._promise, self._id, self._headway = transactions, promise, campaign_id, headway
        self._caller = Caller(guild=promise.guild, user=promise.user, scope=(promise.channel,))
        self._redaction = Redaction(promise.user, promise.names)
        self._ids = defaultdict[int, list[int]](list)  # by fight: those of the steps read so far
        self._involved: set[int] = set()

    async def run(self, announce: Callable[[UnitOfWork], None]) -> None:
        held, decided = self._transactions.held, self._promise.campaign == self._id
        if not decided:
            await self._learn()
            try:
                changed = []
                if self._involved:  # every sheet of theirs was filed by a step
                    async with self._transactions.write(self._caller):  # after any step that is under way
                        held.add(self._id)
                    await self._learn()
                    changed = await self._changed_sheets()
                    await self._stage()
                async with self._transactions.write(self._caller) as work:
                    await self._decide(work, changed)
            except BaseException:
                held.discard(self._id)
                raise
            announce(work)
        await self._empty(keeping=True)
        held.discard(self._id)

    async def _rows(self, ids: Sequence[int]) -> AsyncIterator[Sequence[Any]]:
        for piece in pieces(ids, steps.BATCH):
            async with self._transactions.read(self._caller) as work:
                rows = await steps.packed(work.db, piece)
            yield rows
            self._headway.done += len(piece)

    async def _learn(self) -> None:
        """From the steps that it has not yet read."""
        async with self._transactions.snapshot(self._caller) as work:
            every = await read_marks.progress(work.db, self._id, 0)
            new = {
                each.fight: await steps.ids_in(work.db, [each.fight], after=len(self._ids[each.fight]))
                for each in every
                if each.last_step not in self._ids[each.fight][-1:]
            }
        self._headway.total += PASSES * sum(map(len, new.values()))
        for fight_id, ids in new.items():
            self._ids[fight_id] += ids
            async for rows in self._rows(ids):
                if await aside(_learn, self._redaction, rows):
                    self._involved.add(fight_id)

    async def _changed_sheets(self) -> list[Filed]:
        async with self._transactions.read(self._caller) as work:
            filed = await sheets.load(work.db, self._id)
        return await aside(_changed_sheets, work, filed, self._redaction)

    async def _stage(self) -> None:
        await self._empty(keeping=False)  # what an earlier try left
        # A sheet that was once theirs may have fought since, without them.
        for fight_id in self._ids if self._redaction.renames else sorted(self._involved):
            authorship = Authorship(self._promise.user)
            async for rows in self._rows(self._ids[fight_id]):
                if changed := await aside(_repacked, self._redaction, authorship, rows):
                    async with self._transactions.write(self._caller) as work:
                        await forgettings.stage(work.db, self._id, changed)

    async def _empty(self, *, keeping: bool) -> None:
        while True:
            async with self._transactions.write(self._caller) as work:
                if not (ids := await forgettings.staged(work.db, self._id)):
                    await forgettings.set_campaign(work.db, self._promise, None)
                    return
                if keeping:
                    await forgettings.put_in_place(work.db, self._id, ids, self._promise.user)
                else:
                    await forgettings.discard(work.db, self._id, ids)
            self._headway.done += len(ids)

    async def _decide(self, work: UnitOfWork, changed: Sequence[Filed]) -> None:
        db, user, redaction = work.db, self._promise.user, self._redaction
        if (campaign := await campaign_rows.by_id(db, self._promise.guild, self._id)) is None:
            return
        options, before = campaign.options, await fights.open_in(db, campaign.id)
        gms = tuple(gm for gm in options.gms if gm != user)
        if user in options.gms or user in options.away:
            await campaigns.amend(work, campaign, gms=gms, away={u: at for u, at in options.away.items() if u != user})
        if theirs := await pictures.of_person(db, campaign.id, user, redaction.sheets):
            await pictures.erase(db, campaign.id, theirs)
            work.erased_pictures = True
        if redaction.digits in (await notes.read(db, key := notes.export_key(campaign.id)) or ""):
            await notes.drop(db, key)  # it says who asked for the export
        await sheets.save(db, campaign.id, changed)
        await _rewrite_scenes(work, campaign, redaction)
        await forgettings.set_campaign(db, self._promise, campaign.id)
        await forgettings.put_in_place(db, campaign.id, [i for f in before for i in self._ids[f.id][-1:]], user)
        await people.release_fights(db, campaign.id, user, next(iter(gms), None))
        await people.drop_unsent(db, campaign.guild, user, self._involved)
        await turn_notices.drop_texts(db, self._involved)
        for old_fight, fight in zip(before, await fights.open_in(db, campaign.id), strict=True):
            if (old_fight.state, old_fight.gm) != (fight.state, fight.gm):
                await _carry_on(work, old_fight, fight)


def _texts(row: Any) -> list[str]:
    return [zlib.decompress(packed).decode() for packed in (row.state, row.record)]


def _learn(redaction: Redaction, rows: Sequence[Any]) -> bool:
    """Whether the person is in any of these steps."""
    found = False
    for row in rows:
        state, record = _texts(row)
        redaction.avoid(state + record)
        if row.actor_id == redaction.user or redaction.digits in state + record:
            redaction.learn_step(row.encounter_id, from_json(state)[1], from_json(record)[1])
            found = True
    return found


def _repacked(redaction: Redaction, authorship: Authorship, rows: Sequence[Any]) -> list[dict[str, Any]]:
    changed = []
    for row in rows:
        before = _texts(row)
        stored = [from_json(text) for text in before]
        (_, state), (_, record) = stored
        authorship.erase(state, record, revision=row.revision, shows=row.shows, actor=row.actor_id)
        redaction.rewrite_step(row.encounter_id, state, record)
        redaction.unsign(stored)
        if (after := [*map(dumps, stored)]) != before or row.actor_id == redaction.user:
            state, record = (zlib.compress(text.encode()) for text in after)
            changed.append({"step_id": row.id, "state": state, "record": record})
    return changed


def _changed_sheets(work: UnitOfWork, filed: Mapping[int, Filed], redaction: Redaction) -> list[Filed]:
    codec = work.games.codecs.sheet
    texts = {number: codec(f.sheet.KIND).dumps(f.sheet) for number, f in filed.items()}
    for number, text in texts.items():
        redaction.learn_sheet(number, from_json(text)[1])
    npcs = {number: f.sheet.name for number, f in filed.items() if f.sheet.owner is None}
    redaction.choose_names(npcs, (f.sheet.name for f in filed.values()))
    after = (replace(old, sheet=codec(old.sheet.KIND).loads(redaction.sheet(n, texts[n]))) for n, old in filed.items())
    return [new for new in after if new != filed[new.number]]


async def _rewrite_scenes(work: UnitOfWork, campaign: Campaign, redaction: Redaction) -> None:
    """The lines that they gave its NPCs go, and so do the old names of their sheets."""
    names = {sheet.number: sheet.name for sheet in await sheets.listing(work.db, campaign.id)}
    for old in await scenes.load(work.db, campaign.id):
        cast = tuple(replace(r, name=names.get(r.sheet, "?")) if r.sheet in redaction.sheets else r for r in old.cast)
        scene = replace(old, cast=cast)
        if old.author == redaction.user:
            scene = replace(
                scene, author=None, cast=tuple(replace(r, orders=r.orders and r.orders.without_prose()) for r in cast)
            )
        if scene != old:
            await scenes.save(work.db, campaign.id, scene)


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
