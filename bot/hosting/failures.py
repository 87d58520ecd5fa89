"""Explains the errors that commonly stop the bot, each as one line and an exit code."""

import sqlite3
from typing import Literal, NamedTuple

import aiohttp
import discord
from sqlalchemy.exc import DBAPIError

from bot.config import ConfigError
from bot.discord_io.command_sync import CommandsRejectedError
from bot.hosting.logs import summary
from bot.storage.errors import InUse, StorageError

EXIT_TEMPORARY, EXIT_PERMANENT = 1, 2  # a supervisor should try again after the first only
NO_TOKEN = "discord.token: there is no token yet. Run `roundkeeper setup`, or set ROUNDKEEPER_DISCORD__TOKEN."
REJECTED = "discord.token: Discord rejected it. Reset the token in the developer portal, then run `roundkeeper setup`."
NO_INTENT = (
    "discord.read_messages: Discord has not granted this. In the developer portal, under Bot, turn on"
    " Message Content Intent; or set read_messages = false."
)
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
    """Return a line and an exit code for the error, or None if it is unexpected and so deserves its traceback."""
    match error:
        case InUse():
            return str(error), EXIT_TEMPORARY
        case ConfigError() | StorageError() | CommandsRejectedError():
            return str(error), EXIT_PERMANENT
        case discord.LoginFailure():
            return REJECTED, EXIT_PERMANENT
        case discord.PrivilegedIntentsRequired():
            return NO_INTENT, EXIT_PERMANENT
        case discord.ConnectionClosed(code=code) if code in CLOSE_CODES:
            return CLOSE_CODES[code], EXIT_PERMANENT
        case discord.DiscordServerError() | discord.RateLimited() | aiohttp.ClientError():
            return f"Could not reach Discord: {summary(error)}.", EXIT_TEMPORARY
        case DBAPIError(orig=BaseException() as cause):
            return explain(cause)
        case sqlite3.Error() if (code := getattr(error, "sqlite_errorcode", 0) & 0xFF) in SQLITE_CODES:
            return SQLITE_CODES[code], EXIT_PERMANENT
        case sqlite3.OperationalError():
            return f"The database failed: {error}.", EXIT_TEMPORARY
        case OSError(filename=str() as name):
            return f"{name}: {error.strerror}.", EXIT_TEMPORARY
        case OSError():
            return f"A connection or a write failed: {summary(error)}. Is the database's server up?", EXIT_TEMPORARY
    if state := getattr(error, "sqlstate", None):
        if state in SQL_STATES:
            return SQL_STATES[state], EXIT_PERMANENT
        return f"The database failed: {summary(error)}.", EXIT_TEMPORARY
    return None


class Finding(NamedTuple):
    """One line of `doctor`'s report."""

    level: Literal["ok", "warn", "FAIL"]
    text: str
    exit_code: int = 0
