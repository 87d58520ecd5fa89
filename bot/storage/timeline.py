"""Walks back through the steps that stand (those not undone), one at a time, so that an undo reads little."""

from typing import Any

from sqlalchemy import Select, func, select, union_all

from bot.storage import steps as step_rows
from bot.storage.codec import Connection
from bot.storage.records import Step
from bot.storage.tables import encounters, steps

NOW = (1 << 63) - 1  # after every step's id
_KEYS = select(steps.c.encounter_id, steps.c.revision)
# Undos and free rolls show an earlier revision.
_STANDS = ~steps.c.voided & (steps.c.shows == steps.c.revision)


async def _newest(db: Connection, query: Select[*tuple[Any, ...]]) -> Step | None:
    row = (await db.execute(query.limit(1))).first()
    return await step_rows.at_revision(db, row.encounter_id, row.revision) if row else None


async def in_channel(db: Connection, channel: int, before: int) -> Step | None:
    """Return the last standing step that was typed in the channel, or taken in one of its fights."""
    earlier = select(steps.c.id).where(_STANDS, steps.c.id < before).correlate_except(steps).limit(1)
    typed = earlier.where(steps.c.channel_id == channel).order_by(steps.c.id.desc())
    fought = earlier.where(steps.c.encounter_id == encounters.c.id).order_by(steps.c.revision.desc())
    heads = union_all(
        select(typed.scalar_subquery()),
        select(fought.scalar_subquery()).select_from(encounters).where(encounters.c.channel_id == channel),
    )
    newest = max(filter(None, await db.scalars(heads)), default=0)
    return await _newest(db, _KEYS.where(steps.c.id == newest))


async def in_camps(db: Connection, channel: int, before: int) -> Step | None:
    """Return the last standing step that was typed in the channel, outside any fight."""
    query = _KEYS.join(encounters).where(
        _STANDS, steps.c.id < before, steps.c.channel_id == channel, encounters.c.status == "camp"
    )
    return await _newest(db, query.order_by(steps.c.id.desc()))


async def last_by(db: Connection, channel: int, user: int, after: int) -> Step | None:
    """Return the user's last step in the channel, whether it stands or not. `after` is a step's id."""
    query = _KEYS.where(steps.c.channel_id == channel, steps.c.id > after, steps.c.actor_id == user)
    return await _newest(db, query.order_by(steps.c.id.desc()))


async def posts_after(db: Connection, channel: int, step: Step) -> list[Step]:
    """Return the first few steps that others took in the channel after this one, and that `/undo` passes over."""
    others = steps.c.channel_id == channel, steps.c.id > step.id, steps.c.actor_id != step.actor
    query = select(steps.c.id).where(*others, steps.c.shows != steps.c.revision).order_by(steps.c.id).limit(50)
    return list(await step_rows.with_ids(db, list(await db.scalars(query))))


async def latest_id(db: Connection, campaign_id: int) -> int:
    """Return the id of a campaign's last step, whether it stands or not, or 0."""
    own = select(steps.c.id).where(steps.c.encounter_id == encounters.c.id).order_by(steps.c.revision.desc()).limit(1)
    query = select(func.max(own.scalar_subquery())).select_from(encounters)
    return await db.scalar(query.where(encounters.c.campaign_id == campaign_id)) or 0


async def stands(db: Connection, step_id: int) -> bool:
    return (await db.execute(_KEYS.where(_STANDS, steps.c.id == step_id))).first() is not None


async def in_fight(db: Connection, fight_id: int, before: int = NOW) -> Step | None:
    query = _KEYS.where(_STANDS, steps.c.id < before, steps.c.encounter_id == fight_id)
    return await _newest(db, query.order_by(steps.c.revision.desc()))


async def previous_of_command(db: Connection, campaign_id: int, step: Step) -> Step | None:
    """Return the step that the same command took just before this one, whether it stands or not."""
    if not step.record.follows:
        return None
    query = _KEYS.join(encounters).where(
        steps.c.id < step.id, steps.c.channel_id == step.channel, encounters.c.campaign_id == campaign_id
    )
    return await _newest(db, query.order_by(steps.c.id.desc()))
