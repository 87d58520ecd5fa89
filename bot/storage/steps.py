"""The log. Each step holds the whole state that it led to, so nothing is ever replayed."""

import asyncio
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, func, insert, select, update

from bot.storage import codec
from bot.storage.codec import Connection
from bot.storage.records import Step
from bot.storage.tables import encounters, steps
from rules.encounter import Encounter, Request

QUICK = 50  # steps; more are unpacked off the event loop
_STEPS = select(*(column for column in steps.c if column.name != "state"))
_APPEND = insert(steps).inline()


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
        "state": db.codecs.state(state.system).pack(state),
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
    """For words that their author has changed. Nothing else in the log ever does."""
    values = {"state": db.codecs.state(state.system).pack(state), "record": codec.RECORD.pack(step.record)}
    await db.execute(update(steps).where(steps.c.id == step.id).values(values))


async def _in_order(db: Connection, *conditions: ColumnElement[bool]) -> list[Step]:
    rows = (await db.execute(_STEPS.where(*conditions).order_by("id"))).all()
    unpacked = map(_from_row, rows)
    return list(unpacked) if len(rows) <= QUICK else await asyncio.to_thread(lambda: list(unpacked))


async def whole_log(db: Connection, fight_ids: Collection[int], after: int = 0) -> list[Step]:
    """`after` is a revision."""
    return await _in_order(db, steps.c.encounter_id.in_(fight_ids), steps.c.revision > after)


async def taken_by(db: Connection, fight_id: int, user: int) -> list[Step]:
    return await _in_order(db, steps.c.encounter_id == fight_id, steps.c.actor_id == user)


async def latest(db: Connection, fight_ids: Collection[int], count: int, before: int | None = None) -> list[Step]:
    """Newest first. `before` is a step's id."""
    ids = select(steps.c.id).where(steps.c.encounter_id.in_(fight_ids))
    ids = ids if before is None else ids.where(steps.c.id < before)
    # One fight's steps are already in order in its index.
    newest = list(
        await db.scalars(ids.order_by(steps.c["revision" if len(fight_ids) == 1 else "id"].desc()).limit(count))
    )
    return [
        _from_row(row) for row in await db.execute(_STEPS.where(steps.c.id.in_(newest)).order_by(steps.c.id.desc()))
    ]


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
