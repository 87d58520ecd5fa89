"""Saving the caller's draft for a button, and loading it again."""

from typing import TypeVar

from bot.core.work import UnitOfWork
from bot.storage import drafts
from bot.storage.codec import Codec
from bot.text.refusals import Refused
from bot.text.translator import N_

T = TypeVar("T")


class DraftLost(Refused):
    WORDS = N_("The bot no longer has that draft. Start again, and copy your post from its refusal.")


async def save(work: UnitOfWork, codec: Codec[T], value: T) -> int:
    """Store the value, and return the id for its button."""
    caller = work.caller
    assert caller.interaction
    await drafts.save(work.db, caller.guild, caller.user, caller.interaction, codec.dumps(value), work.now)
    return caller.interaction


async def load(work: UnitOfWork, codec: Codec[T], draft: int) -> T:
    if (data := await drafts.load(work.db, work.caller.guild, work.caller.user, draft, work.now)) is None:
        raise DraftLost()
    return codec.loads(data)


async def pop(work: UnitOfWork, codec: Codec[T], draft: int) -> T:
    """Return the draft and delete it, so that a second click does nothing."""
    value = await load(work, codec, draft)
    await discard(work, draft)
    return value


async def discard(work: UnitOfWork, draft: int) -> None:
    await drafts.remove(work.db, work.caller.guild, work.caller.user, draft)
