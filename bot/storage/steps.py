"""The log. Each step holds the whole state that it led to, so nothing is ever replayed."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, func, insert, select, update

from bot.storage import codec
from bot.storage.codec import Connection
from bot.storage.cursors import BRIEF
from bot.storage.records import Step
from bot.storage.tables import encounters, steps
from rules.encounter import Encounter, Request

QUICK = 50  # steps; more are unpacked off the event loop
BATCH = 200  # steps in memory at once, where a whole log is gone through
PAGE = 2000  # of their ids
_STEPS = select(*(column for column in steps.c if column.name != "state"))
_APPEND = insert(steps).inline().prefix_with(BRIEF)


def _from_row(row: Any) -> Step:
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
        record=codec.RECORD.unpack(row.record),
    )


async def append(db: Connection, step: Step, state: Encounter[Any], interaction: int | None) -> None:
    packed = db.codecs.state(state.system).pack(state)
    db.codecs.at_hand[packed] = state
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
        "state": packed,
        "record": codec.RECORD.pack(step.record),
    }
    await db.execute(_APPEND, values)


async def already_taken(db: Connection, interaction: int) -> bool:
    return await db.scalar(select(steps.c.id).where(steps.c.interaction_id == interaction)) is not None


async def at_revision(db: Connection, fight_id: int, revision: int) -> Step:
    query = _STEPS.where(steps.c.encounter_id == fight_id, steps.c.revision == revision)
    return _from_row((await db.execute(query)).one())


async def state_at(db: Connection, fight_id: int, revision: int, system: str) -> Encounter[Any]:
    query = select(steps.c.state).where(steps.c.encounter_id == fight_id, steps.c.revision == revision)
    return db.codecs.state(system).unpack((await db.execute(query)).scalar_one())


async def void(db: Connection, fight_id: int, revisions: Collection[int]) -> None:
    undone = (steps.c.encounter_id == fight_id) & steps.c.revision.in_(revisions)
    await db.execute(update(steps).where(undone).values(voided=True))


async def rewrite(db: Connection, step: Step, state: Encounter[Any]) -> None:
    """For words that their author has changed. Only that and an erasure alter what a step holds."""
    values = {"state": db.codecs.state(state.system).pack(state), "record": codec.RECORD.pack(step.record)}
    await db.execute(update(steps).where(steps.c.id == step.id).values(values))


async def with_ids(db: Connection, ids: Collection[int]) -> list[Step]:
    """In the order that they were taken."""
    rows = (await db.execute(_STEPS.where(steps.c.id.in_(ids)).order_by("id"))).all()
    unpacked = map(_from_row, rows)
    return list(unpacked) if len(rows) <= QUICK else await asyncio.to_thread(lambda: list(unpacked))


async def packed(db: Connection, ids: Collection[int]) -> Sequence[Any]:
    """Whole rows, in the order that they were taken."""
    return (await db.execute(select(steps).where(steps.c.id.in_(ids)).order_by(steps.c.id))).all()


async def _walk(db: Connection, fight_id: int, query: Select[*tuple[Any, ...]], after: int = 0) -> AsyncIterator[Any]:
    """A page at a time, since rows are built on the event loop."""
    query = query.add_columns(steps.c.revision).where(steps.c.encounter_id == fight_id)
    while True:
        rows = (await db.execute(query.where(steps.c.revision > after).order_by(steps.c.revision).limit(PAGE))).all()
        for row in rows:
            yield row
        if len(rows) < PAGE:
            return
        after = rows[-1].revision


async def ids_in(db: Connection, fight_ids: Collection[int], *, after: int = 0, by: int | None = None) -> list[int]:
    """In the order that they were taken. `after` is a revision."""
    query = select(steps.c.id) if by is None else select(steps.c.id).where(steps.c.actor_id == by)
    return sorted([row.id for fight_id in fight_ids async for row in _walk(db, fight_id, query, after)])


class Outline(NamedTuple):
    """As much of a step as it takes to place it."""

    at: int
    id: int
    encounter: int
    channel: int | None


async def outlines(db: Connection, fight_ids: Collection[int]) -> list[Outline]:
    """Of the steps that were not undone, fight by fight."""
    query = select(steps.c.at, steps.c.id, steps.c.channel_id).where(~steps.c.voided)
    return [Outline(r.at, r.id, each, r.channel_id) for each in fight_ids async for r in _walk(db, each, query)]


async def actors(db: Connection, fight_ids: Collection[int]) -> dict[int, str]:
    """The latest name of each person who took a step."""
    query = select(steps.c.actor_id, steps.c.actor_name).where(steps.c.encounter_id.in_(fight_ids))
    query = query.group_by(steps.c.actor_id, steps.c.actor_name).order_by(func.max(steps.c.id))
    return {user: name for user, name in await db.execute(query) if user}


async def horizon(db: Connection, fight_ids: Collection[int], count: int) -> int:
    """The id that only the latest `count` steps come after, or 0 if there are no more than that."""
    query = select(steps.c.id).where(steps.c.encounter_id.in_(fight_ids)).order_by(steps.c.id.desc())
    return await db.scalar(query.offset(count).limit(1)) or 0


async def count(db: Connection, campaign_id: int) -> int:
    query = select(func.count()).select_from(steps.join(encounters))
    return await db.scalar(query.where(encounters.c.campaign_id == campaign_id)) or 0


async def channels(db: Connection, fight_ids: Collection[int]) -> list[int | None]:
    """Where their steps were typed."""
    return list(await db.scalars(select(steps.c.channel_id).where(steps.c.encounter_id.in_(fight_ids)).distinct()))


async def latest(db: Connection, fight_ids: Collection[int], count: int, before: int | None = None) -> list[Step]:
    """Newest first. `before` is a step's id."""
    ids = select(steps.c.id).where(steps.c.encounter_id.in_(fight_ids))
    ids = ids if before is None else ids.where(steps.c.id < before)
    # One fight's steps are already in order in its index.
    newest = list(
        await db.scalars(ids.order_by(steps.c["revision" if len(fight_ids) == 1 else "id"].desc()).limit(count))
    )
    return (await with_ids(db, newest))[::-1]


async def asked_in(db: Connection, fight_id: int, system: str, request: Request) -> int | None:
    """The channel of the step that filed the request."""
    query = select(steps.c.channel_id, steps.c.state).where(steps.c.encounter_id == fight_id, steps.c.at == request.at)
    for channel, state in await db.execute(query.order_by(steps.c.revision)):
        if any(filed.id == request.id for filed in db.codecs.state(system).unpack(state).requests):
            return None if channel is None else int(channel)
    return None


async def first_by(db: Connection, campaign_id: int, user: int) -> int | None:
    """The id of the user's first step in a campaign."""
    query = select(func.min(steps.c.id)).join_from(steps, encounters)
    first: int | None = await db.scalar(query.where(encounters.c.campaign_id == campaign_id, steps.c.actor_id == user))
    return first
