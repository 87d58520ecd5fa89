"""Which channels' ordinary messages are read, how far, and who has asked for theirs to be left alone."""

from collections.abc import Iterable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import notes

_SINCE = "chat-since:"


async def read_channels(db: AsyncConnection) -> dict[int, int]:
    """Return, by channel, the id after which its messages are read. It is 0 where that has been turned off."""
    return {int(key.removeprefix(_SINCE)): int(at) for key, at in (await notes.starting_with(db, _SINCE)).items()}


async def read_from(db: AsyncConnection, channel: int, since: int) -> None:
    await notes.write(db, f"{_SINCE}{channel}", str(since))


async def last_read(db: AsyncConnection, channel: int) -> int:
    return int(await notes.read(db, f"chat-read:{channel}") or 0)


async def mark_read(db: AsyncConnection, channel: int, message: int) -> None:
    await notes.write(db, f"chat-read:{channel}", str(max(message, await last_read(db, channel))))


async def opted_out(db: AsyncConnection, guild: int, user: int) -> bool:
    return await notes.read(db, f"chat-out:{guild}:{user}") is not None


async def opt(db: AsyncConnection, guild: int, user: int, *, out: bool) -> None:
    key = f"chat-out:{guild}:{user}"
    await (notes.write(db, key, "") if out else notes.drop(db, key))


async def forget_channels(db: AsyncConnection, channels: Iterable[int]) -> None:
    for channel in channels:
        await notes.drop(db, f"{_SINCE}{channel}")
        await notes.drop(db, f"chat-read:{channel}")


async def forget_server(db: AsyncConnection, guild: int) -> None:
    for key in await notes.starting_with(db, f"chat-out:{guild}:"):
        await notes.drop(db, key)
