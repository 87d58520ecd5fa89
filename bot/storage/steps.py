"""The log. Each step holds the whole state that it led to, so nothing is ever replayed."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import func, insert, select, update

from bot.storage import codec
from bot.storage.codec import Connection
from bot.storage.records import Step
from bot.storage.tables import steps
from rules.encounter import Encounter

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


async def whole_log(db: Connection, fight_ids: Collection[int]) -> list[Step]:
    return [
        _from_row(row) for row in await db.execute(_STEPS.where(steps.c.encounter_id.in_(fight_ids)).order_by("id"))
    ]


async def latest(db: Connection, fight_ids: Collection[int], count: int, before: int | None = None) -> list[Step]:
    """Newest first. `before` is a step's id."""
    found: list[Step] = []
    for fight_id in fight_ids:
        query = _STEPS.where(steps.c.encounter_id == fight_id).order_by(steps.c.revision.desc()).limit(count)
        found += map(_from_row, await db.execute(query if before is None else query.where(steps.c.id < before)))
    return sorted(found, key=lambda step: -step.id)[:count]


async def last_by(db: Connection, fight_id: int, user: int) -> int:
    """The revision of the user's last step, or 0."""
    query = select(func.max(steps.c.revision)).where(steps.c.encounter_id == fight_id, steps.c.actor_id == user)
    return await db.scalar(query) or 0
