"""Lists and erases what the bot holds, for a host who has been asked to."""

from collections.abc import Callable
from datetime import UTC, datetime

from bot.core.registry import Registry
from bot.core.work import Caller
from bot.features.privacy.forgetting import Forgetter
from bot.hosting.backups import Backups
from bot.hosting.offline import opened
from bot.storage import people, servers
from bot.storage.errors import StorageError

Confirm = Callable[[str], object]  # raises unless the host agrees


def day(at: int | None) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}" if at else "never"


async def listing(url: str, games: Registry, server: int | None) -> list[str]:
    """Return a line for each server and campaign or, of one server, for its people too."""
    async with opened(url, games) as transactions, transactions.database.snapshot() as db:
        held, removed = await servers.holdings(db), await servers.removed(db)
        persons = await servers.people(db, server) if server else []
    lines = dict[str, None]()
    for guild, number, name, steps, last in (row for row in held if server in (None, row[0])):
        lines[f"server {guild}" + (f", which removed the bot by {day(removed[guild])}" if guild in removed else "")] = (
            None
        )
        lines[f"  campaign {number} {name!r}: {steps} steps, last played {day(last)}"] = None
    return [*lines, *(f"  user {user} {name!r}: {steps} steps" for user, name, steps in persons)] or [
        "Nothing is held."
    ]


async def erase_campaigns(
    backups: Backups, games: Registry, server: int | None, campaign: int | None, confirm: Confirm
) -> str:
    """Erase one campaign, or else a whole server, after a backup."""
    async with opened(backups.url, games, alone=True) as transactions:
        database = transactions.database
        async with database.read() as db:
            found = [
                row for row in await servers.holdings(db) if server in (None, row[0]) and campaign in (None, row[1])
            ]
        if not found:
            raise StorageError("There is no such server or campaign here. `roundkeeper list` shows what there is.")
        confirm(f"Erase {', '.join(repr(row[2]) for row in found)}, with {sum(row[3] for row in found)} steps?")
        backup = await backups.take("before-erasure")
        await (
            servers.erase_campaign(database, campaign, found[0][0])
            if campaign
            else servers.erase(database, found[0][0])
        )
    return f"Erased. Until it is rotated out or you delete it, {backup} still has it."


async def forget(url: str, games: Registry, user: int, server: int | None, confirm: Confirm) -> str:
    """Do as `/privacy forget` does, on one server or on all, for someone who can no longer type it."""
    async with opened(url, games, alone=True) as transactions:
        async with transactions.database.read() as db:
            every = await servers.all_ids(db)
            guilds = sorted(every if server is None else every & {server})
            steps = sum([await people.steps_taken(db, guild, user) for guild in guilds])
        if not guilds:
            raise StorageError("There is no such server here. `roundkeeper list` shows what there is.")
        confirm(f"Forget user {user}, who has taken {steps} steps? This cannot be undone.")
        forgetter = Forgetter(transactions, None, lambda _: None)  # its messages go out at the bot's next start
        for guild in guilds:
            await forgetter.request(Caller(guild=guild, user=user))
        await forgetter.finish_all()
    return "Forgotten. Older backups still have their data."
