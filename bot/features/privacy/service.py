"""What a server's campaigns hold about the caller, without anyone else's secrets."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from bot.core.fight import FightContext, rested_sheet
from bot.core.refusals import ExportTooLarge
from bot.core.registry import Registry
from bot.core.work import UnitOfWork
from bot.features.privacy import messages
from bot.features.sheet_files import cells, writing
from bot.features.sheet_files.headings import Headings
from bot.play.readers import Reader, own_reports
from bot.play.summaries import JobProgress
from bot.storage import (
    campaigns,
    chat,
    erasure_jobs,
    fights,
    people,
    pictures,
    read_marks,
    scenes,
    sheet_notes,
    sheets,
    steps,
)
from bot.storage.records import Campaign, SheetRow, Step
from bot.storage.workers import chunks, run_in_worker
from bot.text.post import Post
from bot.text.spool import Span, Spool, as_json, spooling
from rules.commands import Orders
from rules.encounter import Encounter
from rules.event_types import OrdersSet
from rules.sheet import Sheet

FORMAT = 1


def _step_json(here: FightContext, step: Step, state: Encounter[Any] | None) -> dict[str, Any]:
    """Return one of the caller's steps as JSON. Whoever took a step may read it, wherever it was typed."""
    events = [
        {"kind": r.kind, "unit": r.unit and r.unit.name, "target": r.target and r.target.name, "facts": r.facts}
        for r in own_reports(here.sight, step)
    ]
    told = {"at": cells.stamp(step.at), "undone": step.voided, "events": events}
    if state:
        # These words are published by a later step, which may be someone else's.
        ordered = _units_given_orders(step)
        plans = (orders for unit in state.units if unit.id in ordered for orders in (unit.queued, unit.standing))
        told["posted_ahead"] = [say for orders in plans for say in _prose_in(orders)]
    return told


def _prose_in(orders: Orders | None) -> list[str]:
    return [order.action.say for order in orders.steps if order.action.say] if orders else []


def _units_given_orders(step: Step) -> set[int]:
    return {event.unit.id for event in step.record.events if event.kind == OrdersSet.KIND and event.unit}


async def _spool_steps(here: FightContext, ids: Sequence[int], spool: Spool, progress: JobProgress) -> Span:
    db, span = here.work.db, spool.begin()
    for piece in chunks(ids, steps.BATCH):
        found = []
        for step in await steps.with_ids(db, piece):
            ordered = _units_given_orders(step)
            state = await steps.state_at(db, here.fight, step.revision) if ordered else None
            found.append((step, state))
        await run_in_worker(
            spool.add_items, span, (told for each in found if (told := _step_json(here, *each))["events"])
        )
        progress.done += len(piece)
    return span


async def _fights_json(
    work: UnitOfWork, campaign: Campaign, reader: Reader, spool: Spool, progress: JobProgress
) -> list[dict[str, Any]]:
    user, found = work.caller.user, []
    played = await people.fights_played(work.db, campaign.id, user)
    read = await read_marks.times(work.db, campaign.id, user)
    for fight_id in sorted({*played, *read, *(fight.id for fight in await fights.open_in(work.db, campaign.id))}):
        here = FightContext(work, await work.fight(fight_id))
        own = await steps.ids_in(work.db, [fight_id], by=user)
        units = [unit.name for unit in here.units if user in unit.players]
        reads = bool(own or units or fight_id in read) and await reader.reads(here.fight)
        if own or fight_id in read or (units and reads):
            found.append(
                {
                    "name": here.state.name if reads else "",
                    "system": here.game.name,
                    "phase": here.state.phase,
                    "units": units,
                    "requests": [{"kind": r.kind, "unit": r.unit.name} for r in here.state.requests if r.asker == user],
                    "steps": await _spool_steps(here, own, spool, progress),
                    "caught_up_to": cells.stamp(read[fight_id]) if fight_id in read else None,
                }
            )
    return found


async def _pictures_json(work: UnitOfWork, campaign: Campaign, own: Sequence[SheetRow]) -> list[dict[str, Any]]:
    """Return the caller's pictures as JSON, each with a key in place of its data until it is known which fit."""
    names = {filed.number: filed.sheet.name for filed in own}
    worn = await pictures.portraits_of(work.db, campaign.id, [*names])
    sizes = await pictures.sizes(work.db, campaign.id)
    return [
        {"portrait_of": [names[n] for n, each in worn.items() if each == digest], "webp": (size, campaign.id, digest)}
        for digest in sorted(await pictures.of_person(work.db, campaign.id, work.caller.user, [*names]))
        if (size := sizes.get(digest))
    ]


async def _notes_json(work: UnitOfWork, campaign: Campaign, own: Sequence[SheetRow]) -> list[dict[str, Any]]:
    """Return the notes on the caller's sheets, and those that they wrote on others and may still read."""
    names, gm = {filed.number: filed.sheet.name for filed in own}, work.caller.runs(campaign)
    return [
        {"sheet": names.get(number), "name": note.name, "text": note.text, "secret": note.secret}
        for number, notes in (await sheet_notes.load(work.db, campaign.id)).items()
        for note in notes
        if number in names or (note.author == work.actor and (gm or not note.secret))
    ]


def _sheets_json(games: Registry, own: Sequence[Sheet]) -> list[dict[str, Any]]:
    return [writing.as_table(games.derived(Headings), sheet) for sheet in own]


async def _campaign_json(
    work: UnitOfWork, campaign: Campaign, reader: Reader, spool: Spool, progress: JobProgress
) -> dict[str, Any]:
    user, options = work.caller.user, campaign.options
    own = [filed for filed in (await sheets.load(work.db, campaign)).values() if filed.sheet.owner == user]
    held = {
        "gm": user in options.gms,
        "away_until": cells.stamp(options.away[user]) if user in options.away else None,
        "sheets": await run_in_worker(_sheets_json, work.games, [rested_sheet(work, campaign, f) for f in own]),
        "fights": await _fights_json(work, campaign, reader, spool, progress),
        "pictures": await _pictures_json(work, campaign, own),
    }
    if notes := await _notes_json(work, campaign, own):
        held["notes"] = notes
    if saved := [scene for scene in await scenes.load(work.db, campaign.id) if scene.author == user]:
        said = ([say for role in scene.cast for say in _prose_in(role.orders)] for scene in saved)
        held["scenes"] = [{"name": scene.name, "lines": words} for scene, words in zip(saved, said, strict=True)]
    # `/away` marks every campaign of the server, even those whose names are not the caller's to know.
    known = held["gm"] or held["sheets"] or held["fights"] or held["pictures"] or notes or saved
    return {"name": campaign.name} | held if known else {"away_until": held["away_until"]} if held["away_until"] else {}


async def export(work: UnitOfWork, progress: JobProgress) -> Post:
    with spooling() as spool:
        data, short = await _all_json(work, spool, progress)
        file = await run_in_worker(lambda: spool.file("my-data.json", as_json(data), work.caller.file_limit, "gz"))
    if file is None:
        raise ExportTooLarge(limit=work.caller.file_limit >> 20)
    erasing = (work.caller.guild, work.caller.user) in {(j.guild, j.user) for j in await erasure_jobs.pending(work.db)}
    return messages.exported(work.t, file, short=short, erasing=erasing)


async def _all_json(work: UnitOfWork, spool: Spool, progress: JobProgress) -> tuple[dict[str, Any], bool]:
    """Return all the caller's data, and whether some pictures had to be left out."""
    guild, user = work.caller.guild, work.caller.user
    reader, progress.total = Reader(work.caller), await people.steps_taken(work.db, guild, user)
    every = await campaigns.of_guild(work.db, guild)
    found = [await _campaign_json(work, campaign, reader, spool, progress) for campaign in every]
    data = {
        "format": FORMAT,
        "user": str(user),
        "names": await people.names(work.db, guild, user),
        "reminders": not await campaigns.opted_out(work.db, guild, [user]),
        "messages_read": not await chat.opted_out(work.db, guild, user),
        "campaigns": [campaign for campaign in found if campaign],
    }
    room = work.caller.file_limit // 2
    for picture in sorted((each for held in found for each in held.get("pictures", ())), key=lambda p: p["webp"]):
        size, campaign_id, digest = picture["webp"]
        room -= size * 4 // 3
        fitting = await pictures.load(work.db, campaign_id, [digest]) if room >= 0 else {}
        picture["webp"] = b64encode(fitting[digest].data).decode() if fitting else None
    return data, room < 0
