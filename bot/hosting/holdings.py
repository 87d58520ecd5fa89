"""Lists and erases what the bot holds, for a host who has been asked to."""

from collections.abc import Callable
from datetime import UTC, datetime
from itertools import groupby

from bot.core.registry import Registry
from bot.core.work import Caller
from bot.features.privacy.forgetting import Forgetter
from bot.hosting.backups import Backups
from bot.hosting.offline import opened
from bot.storage import campaigns, servers, sheets
from bot.storage.codec import Connection
from bot.storage.errors import StorageError
from bot.storage.records import NOBODY

NO_SUCH = "No such {} is held. `roundkeeper list` shows what is, and with --server its people."
Confirm = Callable[[str], object]  # raises unless the host agrees


def day(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


async def _people(db: Connection, guild: int) -> dict[int, str]:
    """Return a line on each person who has acted on the server, owns a sheet there or is named as a GM."""
    acted = {user: (name, steps) for user, name, steps in await servers.people(db, guild)}
    every = await campaigns.of_guild(db, guild)
    gms = {gm for campaign in every for gm in (*campaign.options.gms, *campaign.options.role_gms)}
    owners = {sheet.owner for campaign in every for sheet in await sheets.listing(db, campaign.id)}
    return {
        user: f"user {user}"
        + (f" {acted[user][0]!r}: {counted(acted[user][1], 'step')}" if user in acted else "")
        + (", a GM" if user in gms else "")
        for user in (*acted, *gms, *owners)
        if user and user != NOBODY
    }


async def listing(url: str, games: Registry, server: int | None) -> list[str]:
    """Return a line for each server and campaign or, of one server, for its people too."""
    async with opened(url, games) as transactions, transactions.database.snapshot() as db:
        held, removed = await servers.holdings(db), await servers.removed(db)
        persons = await _people(db, server) if server else {}
    lines = []
    for guild, rows in groupby((row for row in held if server in (None, row[0])), key=lambda row: row[0]):
        lines.append(f"server {guild}" + (f", without the bot since {day(removed[guild])}" if guild in removed else ""))
        lines += (
            f"  campaign {number} {name!r}: {counted(steps, 'step')}" + (f", the last on {day(last)}" if last else "")
            for _, number, name, steps, last in rows
        )
    if server and not lines:
        raise StorageError(NO_SUCH.format("server"))
    return [*lines, *(f"  {line}" for line in persons.values())] or ["Nothing is held."]


async def erase_campaigns(
    backups: Backups, games: Registry, server: int | None, campaign: int | None, confirm: Confirm
) -> str:
    """Erase one campaign, or else a whole server, after a backup."""
    async with opened(backups.url, games, alone=True) as transactions:
        database = transactions.database
        async with database.read() as db:
            held = await servers.holdings(db)
        if not (found := [row for row in held if server in (None, row[0]) and campaign in (None, row[1])]):
            raise StorageError(NO_SUCH.format("campaign" if campaign else "server"))
        guild, named = found[0][0], (f"campaign {row[1]} {row[2]!r} ({counted(row[3], 'step')})" for row in found)
        confirm(f"{'On' if campaign else 'With all else that is held for'} server {guild}, erase {', '.join(named)}?")
        backup = await backups.take("before-erasure")
        await (servers.erase_campaign(database, campaign, guild) if campaign else servers.erase(database, guild))
    return f"Erased. Until it is rotated out or you delete it, {backup} still has it."


async def forget(url: str, games: Registry, user: int, server: int | None, confirm: Confirm) -> str:
    """Do as `/privacy forget` does, on one server or on all, for someone who can no longer type it."""
    async with opened(url, games, alone=True) as transactions:
        async with transactions.database.read() as db:
            guilds = sorted(each for each in await servers.all_ids(db) if server in (None, each))
            known = {guild: line for guild in guilds if (line := (await _people(db, guild)).get(user))}
            theirs = [each for guild in known for each in await campaigns.of_guild(db, guild)]
        if not known:
            raise StorageError(NO_SUCH.format("user"))
        orphans = (each.name for each in theirs if each.options.gms == (user,) and not each.options.role)
        question = (
            *(f"On server {guild}: {line}." for guild, line in known.items()),
            *(f"{name!r} will have no GM, until someone with Manage Server uses /campaign gm." for name in orphans),
            "Their sheets stay, as NPCs. No backup is taken, and this cannot be undone. Forget them?",
        )
        confirm("\n".join(question))
        forgetter = Forgetter(transactions, None, lambda _: None)  # its messages go out at the bot's next start
        for guild in guilds:
            await forgetter.request(Caller(guild=guild, user=user))
        await forgetter.finish_all()
    return "Forgotten. Older backups still have their data: after a restore, erase them again."
