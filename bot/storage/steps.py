"""Queries on the log of steps. Each step holds the whole state that it led to, so nothing is ever replayed."""

from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import Select, func, insert, select, update

from bot.storage import codec, extraction, texts
from bot.storage.attempts import computed
from bot.storage.codec import Codecs, Connection
from bot.storage.cursors import BRIEF
from bot.storage.database import Database
from bot.storage.extraction import PackedStep
from bot.storage.records import Fight, Record, Step, Text, TextIndex
from bot.storage.tables import encounters, steps
from bot.storage.texts import Texts
from bot.storage.workers import chunks, run_in_worker, yield_to_others
from rules.encounter import Encounter, Request
from rules.game_file import GameFile

INLINE_STEPS, INLINE_BYTES = 50, 20_000  # of steps; more are unpacked off the event loop
INLINE_STATE_BYTES = 2500  # packed bytes, which is a few dozen units
BATCH, BATCH_BYTES = 200, 400_000  # of steps in memory at once, where a whole log is gone through
PAGE = 2000  # ids fetched at once
_STEPS = select(*(column for column in steps.c if column.name != "state"))
_APPEND = insert(steps).inline().prefix_with(BRIEF)


def _from_row(row: Any, record: str) -> Step:
    yield_to_others()
    return Step(
        id=row.id,
        encounter=row.encounter_id,
        revision=row.revision,
        parent=row.parent,
        shows=row.shows,
        voided=row.voided,
        actor=row.actor_id,
        actor_name=row.actor_name,
        channel=row.channel_id,
        at=row.at,
        record=codec.RECORD.loads(record),
    )


def _decompressed(rows: Sequence[Any]) -> list[tuple[int, str]]:
    return [(row.encounter_id, texts.decompress(row.record)) for row in rows]


def _from_rows(rows: Sequence[Any], stored: Sequence[tuple[int, str]], found: Mapping[int, Texts]) -> list[Step]:
    records = (texts.expand_record(record, found[fight_id]) for fight_id, record in stored)
    return list(map(_from_row, rows, records))


async def _unpacked(db: Connection, rows: Sequence[Any]) -> list[Step]:
    quick = len(rows) <= INLINE_STEPS and sum(len(row.record) for row in rows) <= INLINE_BYTES
    stored = await computed(_decompressed, rows, small=quick)
    found = await texts.load_by_fight(db, await computed(texts.references_by_fight, stored, small=quick))
    return list(await computed(_from_rows, rows, stored, found, small=quick))


def is_small(record: Record) -> bool:
    """Return whether the record is small enough to be packed and narrated on the event loop."""
    # One post can roll 12,000 dice.
    return max(len(record.events), len(record.sheets)) <= 100 and len(record.faces) <= 12_000


def pack(codecs: Codecs, state: Encounter[Any], step: Step, before: TextIndex, file: GameFile | None) -> PackedStep:
    # New zones can turn a place that was prose into a zone's name.
    earlier = {id(unit) for unit in before.state.units} if before.state and before.state.zones == state.zones else ()
    unchanged = {place: unit for place, unit in enumerate(state.units) if id(unit) in earlier}
    changed = replace(state, units=tuple(unit for unit in state.units if id(unit) not in earlier))
    plain = codecs.state(state.system).dumps(changed), codec.RECORD.dumps(step.record)
    return extraction.extract(*plain, before, step.revision, step.actor, unchanged, file)


def unpack_state(codecs: Codecs, system: str, packed: bytes, found: Texts) -> Encounter[Any]:
    return codecs.state(system).loads(texts.expand(texts.decompress(packed), found))


async def text_index(db: Connection, fight_id: int, state: bytes, version: int = 0) -> TextIndex:
    stored = texts.decompress(state)
    return extraction.index_of(stored, await texts.load(db, fight_id, texts.references(stored)), version)


async def append(
    db: Connection,
    step: Step,
    state: Encounter[Any],
    interaction: int | None,
    before: TextIndex,
    file: GameFile | None = None,
) -> TextIndex:
    """Store a step, given the texts of the one before it. Return those of the new state."""
    if step.shows not in (step.revision, step.parent) and step.shows:
        restored = await text_index(db, step.encounter, await _packed_state(db, step.encounter, step.shows))
        before = before.with_waiting(restored.waiting)
    packed = await computed(pack, db.codecs, state, step, before, file, small=is_small(step.record))
    index, version = replace(packed.index, state=state), (step.revision, before.version)
    db.codecs.cached_states[step.encounter] = version, index
    db.codecs.cached_indexes[step.encounter] = version, index.bare()
    values = {
        "encounter_id": step.encounter,
        "revision": step.revision,
        "parent": step.parent,
        "shows": step.shows,
        "voided": step.voided,
        "interaction_id": interaction,
        "actor_id": step.actor,
        "actor_name": step.actor_name,
        "channel_id": step.channel,
        "at": step.at,
        "state": packed.state,
        "record": packed.record,
    }
    await db.execute(_APPEND, values)
    await texts.add(db, texts.to_rows(step.encounter, packed.new))
    return index


async def already_taken(db: Connection, interaction: int) -> bool:
    return await db.scalar(select(steps.c.id).where(steps.c.interaction_id == interaction)) is not None


async def at_revision(db: Connection, fight_id: int, revision: int) -> Step:
    query = _STEPS.where(steps.c.encounter_id == fight_id, steps.c.revision == revision)
    return (await _unpacked(db, [(await db.execute(query)).one()]))[0]


async def _packed_state(db: Connection, fight_id: int, revision: int) -> bytes:
    query = select(steps.c.state).where(steps.c.encounter_id == fight_id, steps.c.revision == revision)
    return bytes((await db.execute(query)).scalar_one())


async def state_at(db: Connection, fight: Fight, revision: int) -> Encounter[Any]:
    """Return an earlier state of the fight, under the rules that it has now."""
    packed, system = await _packed_state(db, fight.id, revision), fight.state.system
    found = await texts.load(db, fight.id, texts.references(texts.decompress(packed)))
    state = await computed(unpack_state, db.codecs, system, packed, found, small=len(packed) <= INLINE_STATE_BYTES)
    return state.under(fight.game_file)


async def post_text(db: Connection, step: Step, event: int) -> Text | None:
    """Return the row of an event's words. There is none if they were erased before they had one."""
    stored = texts.decompress((await db.execute(select(steps.c.record).filter_by(id=step.id))).scalar_one())
    number = texts.number_of(from_json(stored)[1]["events"][event]["seen"].get("say"))
    return (await texts.load(db, step.encounter, [number]))[number] if number else None


async def void(db: Connection, fight_id: int, revisions: Collection[int]) -> None:
    undone = (steps.c.encounter_id == fight_id) & steps.c.revision.in_(revisions)
    await db.execute(update(steps).where(undone).values(voided=True))


async def with_ids(db: Connection, ids: Collection[int]) -> list[Step]:
    """Return the steps with these ids, in the order that they were taken."""
    return await _unpacked(db, (await db.execute(_STEPS.where(steps.c.id.in_(ids)).order_by("id"))).all())


async def _split_by_size(db: Connection, ids: Sequence[int]) -> list[list[int]]:
    """Split the ids, in their order, wherever their records have reached `BATCH_BYTES`."""
    query = select(steps.c.id, func.length(steps.c.record)).where(steps.c.id.in_(ids))
    sizes, bytes_left = {row[0]: row[1] for row in await db.execute(query)}, BATCH_BYTES
    found: list[list[int]] = [[]]
    for each in ids:
        if bytes_left <= 0:
            found.append([])
            bytes_left = BATCH_BYTES
        found[-1].append(each)
        bytes_left -= sizes.get(each, 0)
    return found


async def batches(database: Database, ids: Sequence[int]) -> AsyncIterator[Sequence[int]]:
    """Yield the ids in their order, in batches whose steps may be in memory at once."""
    for piece in chunks(ids, BATCH):
        async with database.read() as db:
            found = await _split_by_size(db, piece)
        for batch in found:
            yield batch


async def as_json(db: Connection, ids: Collection[int]) -> Iterator[tuple[Any, str, str]]:
    """Return whole rows in the order that they were taken, each with the JSON of its state and of its record.

    The result does its work as it is iterated, which belongs off the event loop.
    """
    rows = (await db.execute(select(steps).where(steps.c.id.in_(ids)).order_by(steps.c.id))).all()
    stored = await run_in_worker(
        lambda: [(row, texts.decompress(row.state), texts.decompress(row.record)) for row in rows]
    )
    by_fight = ((row.encounter_id, text) for row, *both in stored for text in both)
    found = await texts.load_by_fight(db, await run_in_worker(texts.references_by_fight, by_fight))
    return (
        (row, texts.expand(state, found[row.encounter_id]), texts.expand_record(record, found[row.encounter_id]))
        for row, state, record in stored
    )


async def _paged(db: Connection, fight_id: int, query: Select[*tuple[Any, ...]], after: int = 0) -> AsyncIterator[Any]:
    """Yield a fight's rows in order. They are fetched a page at a time, since rows are built on the event loop."""
    query = query.add_columns(steps.c.revision).where(steps.c.encounter_id == fight_id)
    while True:
        rows = (await db.execute(query.where(steps.c.revision > after).order_by(steps.c.revision).limit(PAGE))).all()
        for row in rows:
            yield row
        if len(rows) < PAGE:
            return
        after = rows[-1].revision


async def ids_in(db: Connection, fight_ids: Collection[int], *, after: int = 0, by: int | None = None) -> list[int]:
    """Return the ids of the fights' steps in the order taken. `after` is a revision, and `by` a user."""
    query = select(steps.c.id) if by is None else select(steps.c.id).where(steps.c.actor_id == by)
    return sorted([row.id for fight_id in fight_ids async for row in _paged(db, fight_id, query, after)])


class Outline(NamedTuple):
    """When, where and by whom a step was taken."""

    at: int
    id: int
    encounter: int
    channel: int | None
    actor: int | None


async def outlines(db: Connection, fight_ids: Collection[int]) -> list[Outline]:
    """Return the outlines of the steps that were not undone, fight by fight."""
    query = select(steps.c.at, steps.c.id, steps.c.channel_id, steps.c.actor_id).where(~steps.c.voided)
    return [
        Outline(row.at, row.id, each, row.channel_id, row.actor_id)
        for each in fight_ids
        async for row in _paged(db, each, query)
    ]


async def actors(db: Connection, fight_ids: Collection[int]) -> dict[int, str]:
    """Return the latest name of each person who took a step, by id."""
    query = select(steps.c.actor_id, steps.c.actor_name).where(steps.c.encounter_id.in_(fight_ids))
    query = query.group_by(steps.c.actor_id, steps.c.actor_name).order_by(func.max(steps.c.id))
    return {user: name for user, name in await db.execute(query) if user}


async def cutoff_id(db: Connection, fight_ids: Collection[int], count: int, size: int) -> int:
    """Return the id of the newest step that has `count` steps or `size` bytes of records after it, or 0."""
    latest = select(steps.c.id).where(steps.c.encounter_id.in_(fight_ids)).order_by(steps.c.id.desc()).limit(count + 1)
    query = select(steps.c.id, func.length(steps.c.record)).where(steps.c.id.in_(latest)).order_by(steps.c.id.desc())
    for place, (step, length) in enumerate(await db.execute(query)):
        if place == count or size <= 0:
            return int(step)
        size -= length
    return 0


async def count(db: Connection, campaign_id: int) -> int:
    query = select(func.count()).select_from(steps.join(encounters))
    return await db.scalar(query.where(encounters.c.campaign_id == campaign_id)) or 0


async def channels(db: Connection, fight_ids: Collection[int], by: int | None = None) -> list[int | None]:
    """Return the channels in which the fights' steps were typed, or those of one person."""
    query = select(steps.c.channel_id).where(steps.c.encounter_id.in_(fight_ids)).distinct()
    return list(await db.scalars(query.where(steps.c.actor_id == by) if by else query))


async def latest_by(db: Connection, user: int, channel: int, count: int) -> list[Step]:
    """Return a person's last steps in a channel that were not undone, newest first."""
    ids = select(steps.c.id).where(steps.c.channel_id == channel, steps.c.actor_id == user, ~steps.c.voided)
    newest = list(await db.scalars(ids.order_by(steps.c.id.desc()).limit(count)))
    return (await with_ids(db, (await _split_by_size(db, newest))[0]))[::-1]


async def latest(db: Connection, fight_ids: Collection[int], count: int, before: int | None = None) -> list[Step]:
    """Return the last `count` steps, newest first, or fewer if they are large. `before` is a step's id."""
    ids = select(steps.c.id).where(steps.c.encounter_id.in_(fight_ids))
    ids = ids if before is None else ids.where(steps.c.id < before)
    # One fight's steps are already in order in its index.
    newest = list(
        await db.scalars(ids.order_by(steps.c["revision" if len(fight_ids) == 1 else "id"].desc()).limit(count))
    )
    return (await with_ids(db, (await _split_by_size(db, newest))[0]))[::-1]


async def asked_in(db: Connection, fight_id: int, request: Request) -> int | None:
    """Return the channel of the step that filed the request."""
    query = select(steps.c.channel_id, steps.c.state).where(steps.c.encounter_id == fight_id, steps.c.at == request.at)
    for channel, state in await db.execute(query.order_by(steps.c.revision)):
        if any(filed["id"] == request.id for filed in from_json(texts.decompress(state))[1]["requests"]):
            return None if channel is None else int(channel)
    return None


async def first_by(db: Connection, campaign_id: int, user: int) -> int | None:
    """Return the id of the user's first step in a campaign."""
    query = select(func.min(steps.c.id)).join_from(steps, encounters)
    first: int | None = await db.scalar(query.where(encounters.c.campaign_id == campaign_id, steps.c.actor_id == user))
    return first
