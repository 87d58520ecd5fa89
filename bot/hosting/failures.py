"""What commonly stops the bot, as one line and an exit code."""

import sqlite3

import aiohttp
import discord
from sqlalchemy.exc import DBAPIError

from bot.config import ConfigError
from bot.discord_io.command_sync import CommandsRejectedError
from bot.hosting.logs import summary
from bot.storage.errors import InUse, StorageError

MAY_PASS, NEEDS_A_PERSON = 1, 2  # a supervisor should try again after the first only
NO_TOKEN = "discord.token: there is no token yet. Run `roundkeeper setup`, or set ROUNDKEEPER_DISCORD__TOKEN."
REJECTED = "discord.token: Discord rejected it. Reset the token in the developer portal, then run `roundkeeper setup`."
CLOSE_CODES = {
    4004: REJECTED,
    4010: "sharding: Discord refused this shard. Check sharding.shard and sharding.count.",
    4011: "sharding.count: Discord wants more shards for this many servers. `roundkeeper doctor` says how many.",
}
SQL_STATES = {
    "28000": "database.url: PostgreSQL does not let that user in.",
    "28P01": "database.url: PostgreSQL refused that user or password.",
    "3D000": "database.url: PostgreSQL has no database of that name. Create it first.",
    "42501": "database.url: that user lacks a privilege. Make it the database's owner.",
}
SQLITE_CODES = {
    sqlite3.SQLITE_CANTOPEN: "database.url: cannot open that file. Does its folder exist, and is it writable?",
    sqlite3.SQLITE_READONLY: "database.url: this user may not write to that file or its folder.",
    sqlite3.SQLITE_NOTADB: "database.url: that file is not a database. If it was one, `roundkeeper restore` a backup.",
    sqlite3.SQLITE_CORRUPT: "The database is damaged. `roundkeeper restore` a backup.",
}


def explain(error: BaseException) -> tuple[str, int] | None:
    """None for what is unexpected, and so deserves its traceback."""
    match error:
        case InUse():
            return str(error), MAY_PASS
        case ConfigError() | StorageError() | CommandsRejectedError():
            return str(error), NEEDS_A_PERSON
        case discord.LoginFailure():
            return REJECTED, NEEDS_A_PERSON
        case discord.ConnectionClosed(code=code) if code in CLOSE_CODES:
            return CLOSE_CODES[code], NEEDS_A_PERSON
        case discord.DiscordServerError() | discord.RateLimited() | aiohttp.ClientError():
            return f"Could not reach Discord: {summary(error)}.", MAY_PASS
        case DBAPIError(orig=BaseException() as cause):
            return explain(cause)
        case sqlite3.Error() if (code := getattr(error, "sqlite_errorcode", 0) & 0xFF) in SQLITE_CODES:
            return SQLITE_CODES[code], NEEDS_A_PERSON
        case sqlite3.OperationalError():
            return f"The database failed: {error}.", MAY_PASS
        case OSError(filename=str() as name):
            return f"{name}: {error.strerror}.", MAY_PASS
        case OSError():
            return f"A connection or a write failed: {summary(error)}. Is the database's server up?", MAY_PASS
    if state := getattr(error, "sqlstate", None):
        if state in SQL_STATES:
            return SQL_STATES[state], NEEDS_A_PERSON
        return f"The database failed: {summary(error)}.", MAY_PASS
    return None
