"""Importing an archive. The campaign is stored a batch at a time, and one transaction then makes it active."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from bot.core.fight import fight_label, require_no_fight
from bot.core.transactions import Transactions
from bot.core.work import Caller, UnitOfWork
from bot.features.archives import archive, unpacking
from bot.features.archives.messages import ImportInterrupted
from bot.features.archives.unpacking import ImportedFight, RowBatch, Unpacked
from bot.features.campaigns import resuming
from bot.features.campaigns import service as campaigns
from bot.storage import campaigns as campaign_rows
from bot.storage import fights, game_files, inactive_campaigns, moving, pictures, scenes, sheet_notes, sheets, texts
from bot.storage.records import Campaign
from bot.storage.workers import chunks, run_in_worker
from bot.text import terms
from bot.text.markup import bold, mention
from bot.text.post import Post, lines
from rules import limits
from rules.encounter import Encounter
from rules.names import fold

SHEET_BATCH = 100


@dataclass
class Staged:
    """A campaign that is stored, but not yet active."""

    unpacked: Unpacked
    campaign: Campaign
    ids: dict[int | None, int] = field(default_factory=dict)  # of its fights, by key
    labels: dict[int, str] = field(default_factory=dict)  # of those that go on, by key
    due_at: list[int | None] = field(default_factory=list)


async def admit(work: UnitOfWork) -> None:
    """Refuse the import wherever `/campaign create` would be refused."""
    caller = work.caller
    await require_no_fight(work)
    await campaigns.require_free(work, caller.home, caller.scope, manages=caller.manages_channel)


@asynccontextmanager
async def staging(transactions: Transactions, caller: Caller, lines: Iterator[archive.Line]) -> AsyncIterator[Staged]:
    """Store the archive's campaign as inactive, and yield it. It is deleted unless the block calls `activate`."""
    unpacked = await run_in_worker(unpacking.read_campaign, transactions.games, lines)
    async with transactions.write(caller) as work:
        gms = tuple(dict.fromkeys((caller.user, *unpacked.options.gms)))
        options = replace(unpacked.options, gms=gms, role=None, role_gms=(), channels={}, resumed_at=work.now)
        staged = Staged(unpacked, await inactive_campaigns.start_import(work.db, caller.guild, unpacked.name, options))
    try:
        await _store_all(transactions, caller, staged, unpacking.read_batches(transactions.games, unpacked, lines))
        yield staged
    except Exception:
        await inactive_campaigns.delete_rows(transactions.database, staged.campaign.id, caller.guild)
        raise
    await inactive_campaigns.delete_rows(transactions.database, staged.campaign.id, caller.guild)


async def _store_all(transactions: Transactions, caller: Caller, staged: Staged, batches: Iterator[RowBatch]) -> None:
    unpacked, campaign_id = staged.unpacked, staged.campaign.id
    while batch := await run_in_worker(lambda: next(batches, None)):
        async with transactions.write(replace(caller, guild=inactive_campaigns.NO_SERVER)) as work:
            await _store_batch(work, staged, batch)
    for some in chunks(unpacked.sheets, SHEET_BATCH):
        async with transactions.write(caller) as work:
            await sheets.add(work.db, campaign_id, [replace(f, encounter=staged.ids.get(f.encounter)) for f in some])
    for scene in unpacked.scenes:
        async with transactions.write(caller) as work:
            await scenes.save(work.db, campaign_id, scene)
    for key in [key for key, imported in unpacked.fights.items() if imported.live]:
        async with transactions.read(caller) as reading:
            if (fight := await fights.being_imported(reading.db, staged.ids[key])) is None:
                raise ImportInterrupted()
        await run_in_worker(unpacking.check_live, transactions.games, unpacked, key, fight)
        async with transactions.write(caller) as work:
            if not fight.is_camp:
                await moving.set_open(work.db, fight.id, is_open=True)
                staged.labels[key] = fight_label(work.t, fight)
            staged.due_at.append((await resuming.restart_waits(work, fight)).due_at)


async def _store_batch(work: UnitOfWork, staged: Staged, batch: RowBatch) -> None:
    db, campaign, caller = work.db, staged.campaign, work.caller
    await game_files.add_texts(db, campaign.id, batch.games)
    for line in batch.fights:
        empty: Encounter[Any] = Encounter(system=line.system, phase="camp" if line.camp else "lobby")
        fight = await fights.create(db, campaign, None, caller.user, empty, line.started_at)
        staged.ids[line.key] = fight.id
        if not line.camp:
            await moving.set_open(db, fight.id, is_open=False)
    for row in batch.steps:
        channel = caller.channel if row.pop("here") and caller.channel else None
        row |= {"encounter_id": staged.ids[row.pop("fight")], "channel_id": channel}
    await moving.add_steps(db, batch.steps)
    await texts.add(db, [row for key, new in batch.texts for row in texts.to_rows(staged.ids[key], new)])
    await sheet_notes.save(db, campaign.id, batch.notes)
    for picture, numbers in batch.pictures:
        await pictures.add(db, campaign.id, picture)
        for number in numbers:
            await pictures.set_portrait(db, campaign.id, number, picture.digest)


async def activate(work: UnitOfWork, staged: Staged) -> Campaign:
    """Make the campaign active, under a name that no campaign of the server has."""
    guild, name = work.caller.guild, staged.unpacked.name
    taken = set(map(fold, (await campaign_rows.names(work.db, guild)).values()))
    names = (name if n == 1 else f"{name[: limits.NAME - 5].strip()} {n}" for n in count(1))
    campaign = replace(staged.campaign, name=next(name for name in names if fold(name) not in taken))
    if not await inactive_campaigns.finish_import(work.db, campaign):
        raise ImportInterrupted()
    await campaign_rows.save(work.db, campaign)
    for due_at in staged.due_at:
        work.wake_at(due_at)
    return campaign


def _precedence(imported: ImportedFight) -> tuple[bool, bool, bool, int]:
    return imported.live, not imported.private, imported.line.here, imported.last_step


async def finish(work: UnitOfWork, staged: Staged) -> None:
    """Activate the campaign in the caller's channel, resume one of its fights there, and say what is left to do."""
    await admit(work)
    campaign, caller, every = await activate(work, staged), work.caller, staged.unpacked.fights.values()
    displaced = await campaign_rows.covering(work.db, caller.scope)
    await campaign_rows.unlink(work.db, caller.channel)  # a thread's own link would hide the new one
    await campaign_rows.link(work.db, caller.home, campaign.id)
    if last := max(every, key=lambda imported: imported.last_step, default=None):
        # So that a command delivered twice imports once.
        await moving.set_interaction(work.db, staged.ids[last.line.key], last.revision, caller.interaction)
        work.stepped = True

    t = work.games.translator_for(campaign)
    arrival = t("{actor} brings the campaign {name} here.", actor=mention(caller.user), name=bold(campaign.name))
    work.say(caller.channel, Post(f"📚 {arrival}"))
    placeable = (a for a in every if a.shows and not a.line.camp and (a.live or not a.private))
    if first := max(placeable, key=_precedence, default=None):
        await resuming.move_here(work, await work.fight(staged.ids[first.line.key]))
        staged.labels.pop(first.line.key, "")
    waiting = terms.short_list(work.t, [*map(bold, staged.labels.values())])
    advice = work.t(
        "Still without a channel: {names}. Use `/campaign link fight:` in the channel where each should go on.",
        names=waiting,
    )
    gms = work.t("You are its only GM. `/campaign gm` appoints others, and `/campaign link` adds channels.")
    if others := campaign.options.gms[1:]:
        gms = work.t(
            "Its GMs are you and {names}. `/campaign gm` changes that, and `/campaign link` adds channels.",
            names=terms.short_list(work.t, [*map(mention, others)]),
        )
    way_back = displaced and "📚 " + work.t(
        "This channel belonged to {name}, which keeps its sheets and scenes. To go back to it, or to give it another "
        "channel, use `/campaign link campaign:` there.",
        name=bold(displaced[0].name),
    )
    renamed = campaign.name != staged.unpacked.name and "📚 " + work.t(
        "This server already has a campaign called {name}, so this one is {new}.",
        name=bold(staged.unpacked.name),
        new=bold(campaign.name),
    )
    work.followups.append(Post(lines(renamed or "", way_back or "", f"🎩 {gms}", f"🚧 {advice}" if waiting else "")))
