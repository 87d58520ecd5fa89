"""Finds and erases what a person has left in fights, their texts and the outbox."""

from collections.abc import Callable, Collection

from pydantic_core import from_json
from sqlalchemy import ColumnElement, bindparam, delete, func, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.fights import asked_marker
from bot.storage.records import NOBODY, Text
from bot.storage.tables import encounters, outbox, steps, texts
from bot.storage.texts import BATCH, dumps, from_row, mark_changed

_PROSE = texts.c.kind.in_(("post", "prose"))
_ERASED = {"value": texts.c.residue, "author_id": None}


def _of_campaign(campaign_id: int) -> ColumnElement[bool]:
    return texts.c.encounter_id.in_(select(encounters.c.id).filter_by(campaign_id=campaign_id))


async def names(db: AsyncConnection, guild: int, user: int) -> list[str]:
    query = select(steps.c.actor_name).join(encounters).where(encounters.c.guild_id == guild, steps.c.actor_id == user)
    return sorted(await db.scalars(query.distinct()))


async def steps_taken(db: AsyncConnection, guild: int, user: int) -> int:
    query = select(func.count()).select_from(steps.join(encounters))
    return await db.scalar(query.where(encounters.c.guild_id == guild, steps.c.actor_id == user)) or 0


async def fights_played(db: AsyncConnection, campaign_id: int, user: int) -> list[int]:
    query = select(encounters.c.id).join(steps).where(encounters.c.campaign_id == campaign_id, steps.c.actor_id == user)
    return sorted(await db.scalars(query.distinct()))


async def fights_naming(db: AsyncConnection, campaign_id: int, user: int) -> list[int]:
    """Return the fights that hold the person's id, names or prose."""
    query = select(texts.c.encounter_id).where(_of_campaign(campaign_id), texts.c.author_id == user)
    return list(await db.scalars(query.distinct()))


async def labels_of(db: AsyncConnection, campaign_id: int, user: int) -> list[Text]:
    """Return the names and labels that have been on the person's sheets, oldest first."""
    query = select(texts).where(_of_campaign(campaign_id), texts.c.author_id == user, texts.c.sheet.is_not(None))
    return [from_row(row) for row in await db.execute(query.order_by(texts.c.encounter_id, texts.c.number))]


async def names_starting(db: AsyncConnection, campaign_id: int, start: str) -> list[str]:
    query = select(texts.c.value).where(_of_campaign(campaign_id), texts.c.sheet.is_not(None))
    query = query.where(texts.c.value.istartswith(f'"{start}'))
    return [from_json(value) for value in await db.scalars(query.distinct())]


async def rename(
    db: AsyncConnection, campaign_id: int, sheets: Collection[int], new_name: Callable[[str, int | None, str], str]
) -> None:
    """Replace each name about these sheets by `new_name(kind, sheet, name)`."""
    rows = await db.execute(select(texts).where(_of_campaign(campaign_id), texts.c.sheet.in_(sheets)))
    renamed = ((row, dumps(new_name(row.kind, row.sheet, from_json(row.value)))) for row in rows)
    if changes := [{"fight": r.encounter_id, "text": r.number, "value": new} for r, new in renamed if new != r.value]:
        await db.execute(update(texts).filter_by(encounter_id=bindparam("fight"), number=bindparam("text")), changes)


async def erase_some_prose(db: AsyncConnection, campaign_id: int, user: int) -> bool:
    """Erase a batch of the person's prose. Return whether there was any."""
    key = texts.c.encounter_id, texts.c.number
    some = select(*key).where(_of_campaign(campaign_id), texts.c.author_id == user, _PROSE).limit(BATCH)
    erased = update(texts).where(tuple_(*key).in_(some.correlate(None))).values(_ERASED)
    if changed := set(await db.scalars(erased.returning(texts.c.encounter_id))):
        await mark_changed(db, encounters.c.id.in_(changed))
    return bool(changed)


async def erase_texts(db: AsyncConnection, campaign_id: int, user: int) -> None:
    """Erase the person's id and what is left of their prose. The names that they gave stay, unsigned."""
    own = update(texts).where(_of_campaign(campaign_id))
    await db.execute(own.where(texts.c.author_id == user, texts.c.sheet.is_(None)).values(_ERASED))
    await db.execute(own.where(texts.c.author_id == user).values(author_id=None))
    await db.execute(own.where(texts.c.editor_id == user).values(editor_id=NOBODY))
    await mark_changed(db, encounters.c.campaign_id == campaign_id)


async def unsign_steps(db: AsyncConnection, ids: Collection[int]) -> None:
    await db.execute(
        update(steps).where(steps.c.id.in_(ids)).values(actor_id=NOBODY, actor_name="", interaction_id=None)
    )


async def release_fights(db: AsyncConnection, campaign_id: int, user: int, gm: int | None) -> None:
    """Hand the user's fights in the campaign to `gm`, and stop listing the user as awaited in any."""
    ours = encounters.c.campaign_id == campaign_id
    await db.execute(update(encounters).where(ours, encounters.c.gm_id == user).values(gm_id=gm))
    awaited = func.replace(func.replace(encounters.c.awaited, f" {user} ", " "), f" {asked_marker(user)} ", " ")
    await db.execute(update(encounters).where(ours).values(awaited=awaited))


async def drop_unsent(db: AsyncConnection, guild: int, user: int, fight_ids: Collection[int]) -> None:
    """Delete the unsent messages that name the person or are of these fights. Finished text cannot be redacted."""
    theirs = outbox.c.post.contains(str(user)) | outbox.c.encounter_id.in_(fight_ids)
    await db.execute(delete(outbox).where(outbox.c.guild_id == guild, outbox.c.post.is_not(None), theirs))
