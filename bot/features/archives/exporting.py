"""Writing a campaign's archive from a snapshot, a batch at a time."""

import io
import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from typing import IO, Any

from bot.core.transactions import Transactions
from bot.core.work import Caller, UnitOfWork
from bot.features.archives import archive
from bot.features.archives.messages import ForTheHost
from bot.features.log.service import players_of
from bot.features.sheet_files.messages import file_name
from bot.play.readers import Reader
from bot.play.summaries import JobProgress
from bot.storage import codec, game_files, moving, notes, pictures, read_marks, scenes, sheet_notes, sheets, steps
from bot.storage.records import Campaign, SheetRow
from bot.storage.workers import chunks, run_in_worker
from bot.text.markup import bold
from bot.text.post import File, Post

PICTURE_BATCH = 20


@dataclass(frozen=True)
class Places:
    """What the channels meant, since an archive holds no channel ids."""

    here: int = 0  # where the export was asked for
    shared: Collection[int] = ()  # all the players can read them
    asker: int = 0  # whose place as GM goes to whoever imports it


async def _places(work: UnitOfWork, campaign: Campaign) -> Places:
    rows = await moving.fights_of(work.db, campaign.id)
    players = await players_of(work, campaign)
    channels = {*(row.channel_id for row in rows), *await steps.channels(work.db, [row.id for row in rows])}
    shared = await Reader(work.caller).shared_by({*players, work.caller.user}, channels)
    return Places(work.caller.channel, sorted(shared), work.caller.user)


async def places_noted(work: UnitOfWork, campaign_id: int) -> Places | None:
    """Return the places saved by a GM's export that was too large. The command line cannot ask Discord for them."""
    noted = await notes.read(work.db, notes.export_key(campaign_id))
    return Places(**json.loads(noted)) if noted else None


async def export(transactions: Transactions, caller: Caller, progress: JobProgress) -> Post:
    out = io.BytesIO()
    async with transactions.snapshot(caller) as work:
        campaign = await work.campaign_as_gm()
        places = await _places(work, campaign)
        fitted = await write(work, campaign, places, out, progress, caller.file_limit)
    if not fitted:
        async with transactions.write(caller) as writing:
            await notes.write(writing.db, notes.export_key(campaign.id), json.dumps(asdict(places)))
        raise ForTheHost(campaign=campaign.id)
    message = work.t(
        "All of {name}, secrets included: keep it from the players. `/campaign import` opens it elsewhere.",
        name=bold(campaign.name),
    )
    return Post(f"📦 {message}", files=(File(file_name(campaign.name, archive.SUFFIX), out.getvalue()),))


async def write(
    work: UnitOfWork,
    campaign: Campaign,
    places: Places,
    out: IO[bytes],
    progress: JobProgress,
    limit: int | None = None,
) -> bool:
    """Write the archive. Return False as soon as it is over the limit, or too large to import through Discord."""
    db = work.db
    rows = {row.id: row for row in await moving.fights_of(db, campaign.id)}
    keys = {each.fight: key for key, each in enumerate(await read_marks.progress(db, campaign.id, 0), 1)}
    ids, portraits = await steps.ids_in(db, keys), await pictures.portraits_of(db, campaign.id)
    progress.total += len(ids)
    with closing(archive.Writer(out)) as writer:

        def too_large() -> bool:
            return limit is not None and (out.tell() > limit or writer.unpacked > archive.UNPACKED_LIMIT)

        await run_in_worker(writer.add, [_campaign_line(campaign, places)])
        await _add_games(work, campaign, writer)
        filed = await sheets.load(db, campaign)
        await run_in_worker(writer.add, _fights_and_sheets(work, places, rows, keys, filed))
        noted = (await sheet_notes.load(db, campaign.id)).items()
        await run_in_worker(writer.add, (archive.NotesLine(sheet=number, notes=own) for number, own in noted))
        for digests in chunks([*await pictures.sizes(db, campaign.id)], PICTURE_BATCH):
            found = (await pictures.load(db, campaign.id, digests)).items()
            await run_in_worker(
                writer.add, (archive.PictureLine.of(p, _sheets_with_portrait(portraits, digest)) for digest, p in found)
            )
            if too_large():
                return False
        saved = await scenes.load(db, campaign.id)
        await run_in_worker(
            writer.add, (archive.SceneLine(scene=json.loads(db.codecs.scene(s.system).dumps(s))) for s in saved)
        )
        for piece in chunks(ids, steps.BATCH):
            await run_in_worker(_add_steps, writer, await steps.as_json(db, piece), places, rows, keys)
            progress.done += len(piece)
            if too_large():
                return False
        writer.finish()
        fits = not too_large()
    return fits and (limit is None or out.tell() <= limit)


def _sheets_with_portrait(portraits: Mapping[int, str], digest: str) -> list[int]:
    return [number for number, portrait in portraits.items() if portrait == digest]


def _campaign_line(campaign: Campaign, places: Places) -> archive.CampaignLine:
    options = replace(
        campaign.options,
        role=None,
        role_gms=(),
        channels={},
        gms=tuple(gm for gm in campaign.options.gms if gm != places.asker),
    )
    return archive.CampaignLine(name=campaign.name, charter=json.loads(codec.OPTIONS.dumps(options)))


async def _add_games(work: UnitOfWork, campaign: Campaign, writer: archive.Writer) -> None:
    """Add every text that its games have had: each is what a step changed to, so an undo may need it."""
    digests, size = await game_files.digests(work.db, campaign.id), 0
    for some in chunks(digests, game_files.BATCH):
        found = await game_files.texts(work.db, campaign.id, some)
        size += sum(len(text.encode()) for text in found.values())
        archive.check_room_for_games(len(digests), size)
        await run_in_worker(writer.add, (archive.GameLine.of(digest, text) for digest, text in found.items()))


def _fights_and_sheets(
    work: UnitOfWork, places: Places, rows: Mapping[int, Any], keys: Mapping[int, int], filed: Mapping[int, SheetRow]
) -> Iterable[archive.Line]:
    for fight_id, key in keys.items():
        row = rows[fight_id]
        here = places.here in (row.channel_id, row.private_channel_id)
        yield archive.FightLine(
            key=key, system=row.system, camp=row.status == "camp", here=here, started_at=row.started_at
        )
    for each in filed.values():
        sheet = json.loads(work.games.codecs.sheet(each.sheet.KIND).dumps(each.sheet))
        yield archive.SheetLine(
            number=each.number, kind=each.sheet.KIND, fight=keys.get(each.encounter or 0), sheet=sheet
        )


def _add_steps(
    writer: archive.Writer,
    found: Iterable[tuple[Any, str, str]],
    places: Places,
    rows: Mapping[int, Any],
    keys: Mapping[int, int],
) -> None:
    for step, state, record in found:
        fight = rows[step.encounter_id]
        writer.add_step(
            fight=keys[step.encounter_id],
            revision=step.revision,
            parent=step.parent,
            shows=step.shows,
            voided=step.voided,
            here=step.channel_id == places.here,
            shared=(step.channel_id if fight.status == "camp" else fight.channel_id) in places.shared,
            actor=step.actor_id,
            actor_name=step.actor_name,
            at=step.at,
            state=state.encode(),
            record=record.encode(),
        )
