"""Records which messages show each post, so that either can be found from the other."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import fights
from bot.storage.tables import post_messages

_c = post_messages.c


@dataclass(frozen=True)
class PostMessage:
    message_id: int
    channel_id: int
    webhook_id: int | None  # the only one that can edit it
    encounter_id: int
    revision: int
    event: int  # its index among the step's events
    card: bool  # it shows rolls or an outcome, which outlive the words


async def add(db: AsyncConnection, message: PostMessage) -> None:
    await remove(db, [message.message_id])  # a nonce brings the same message back
    if await fights.exists(db, message.encounter_id):
        await db.execute(insert(post_messages), asdict(message))


async def find(db: AsyncConnection, message: int) -> PostMessage | None:
    row = (await db.execute(select(post_messages).where(_c.message_id == message))).first()
    return PostMessage(*row) if row else None


async def of_post(db: AsyncConnection, fight: int, revision: int, event: int) -> list[PostMessage]:
    """Return the messages that show a post, in the channel's order."""
    query = select(post_messages).filter_by(encounter_id=fight, revision=revision, event=event)
    return [PostMessage(*row) for row in await db.execute(query.order_by(_c.message_id))]


async def known(db: AsyncConnection, messages: Collection[int]) -> set[int]:
    return set(await db.scalars(select(_c.message_id).where(_c.message_id.in_(messages))))


async def remove(db: AsyncConnection, messages: Collection[int]) -> None:
    await db.execute(delete(post_messages).where(_c.message_id.in_(messages)))


async def channels(db: AsyncConnection, fight_ids: Collection[int]) -> set[int]:
    """Return the channels in which the fights have posts."""
    query = select(post_messages.c.channel_id).where(post_messages.c.encounter_id.in_(fight_ids))
    return set(await db.scalars(query.distinct()))


async def of_step(db: AsyncConnection, fight: int, revision: int) -> list[PostMessage]:
    query = select(post_messages).filter_by(encounter_id=fight, revision=revision)
    return [PostMessage(*row) for row in await db.execute(query.order_by(_c.message_id))]


async def not_by_webhook(db: AsyncConnection, channel: int, first: int, last: int) -> set[int]:
    """Return the channel's messages from one id to another that show a post, and that no webhook of the bot's sent."""
    query = select(_c.message_id).where(_c.message_id.between(first, last), _c.webhook_id.is_(None))
    return set(await db.scalars(query.where(_c.channel_id == channel)))
