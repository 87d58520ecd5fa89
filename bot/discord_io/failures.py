"""Classifies the errors of Discord and of the database by what the failed work should do next."""

from enum import Enum, auto

import aiohttp
import discord
from sqlalchemy import exc

from bot.discord_io.refusals import DatabaseBusy, DiskFull
from rules.refusal import Refusal

CUT_OFF = (aiohttp.ClientError, OSError)
UNREACHABLE = (discord.HTTPException, discord.RateLimited, *CUT_OFF)
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, TOO_MANY_EDITS, ACKNOWLEDGED, ARCHIVED = 10003, 10008, 30046, 40060, 50083
NOT_PERMITTED, INVALID_BODY, TOO_MANY_WEBHOOKS = 50013, 50035, (30007, 30058)
EXPIRED = (10062, 10015, 50027)  # an interaction or a webhook, or its token
FILE_REFUSED = EXPLICIT, TOO_LARGE, UPLOADS_LIMITED = 20009, 40005, 400001
_LOCKED, _FILTERS = 160005, (200000, 200001, 240000)
# SQLite's names, and PostgreSQL's SQLSTATE classes. A full disk can also fail SQLite's write or flush.
_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC", "SQLITE_IOERR_SHMSIZE", "53100")
_BUSY = ("SQLITE_BUSY", "SQLITE_LOCKED", "08", "40", "53", "55P03", "57")


class Failure(Enum):
    PASSING = auto()  # worth another try; the request may or may not have landed
    LIMITED = auto()  # worth another try; it did not land
    BLOCKED = auto()  # until an admin does something
    GONE = auto()
    FILTERED = auto()  # by the server's AutoMod or Discord's link filter
    REJECTED = auto()  # the same request would fail again


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def failure(error: BaseException) -> Failure:
    status = error.status if isinstance(error, discord.HTTPException) else 0
    if status == 429 or isinstance(error, discord.RateLimited):
        return Failure.LIMITED
    if code(error) in _FILTERS:
        return Failure.FILTERED
    if code(error) == UNKNOWN_CHANNEL:
        return Failure.GONE
    if status == 403 or code(error) in (ARCHIVED, _LOCKED):
        return Failure.BLOCKED
    # A 401 is the bot's token: what is queued is sent once the host has given it a new one.
    return Failure.REJECTED if status in (400, 404, 405, 413) else Failure.PASSING


def is_temporary(error: BaseException) -> bool:
    return failure(error) in (Failure.PASSING, Failure.LIMITED)


def database_trouble(error: BaseException) -> Refusal | None:
    """Return the refusal for a database that is full, busy or out of reach, or None for any other error."""
    if not isinstance(error, exc.DBAPIError):
        return DatabaseBusy() if isinstance(error, exc.TimeoutError | ConnectionError) else None
    state = str(getattr(error.orig, "sqlite_errorname", "") or getattr(error.orig, "sqlstate", ""))
    if state.startswith(_FULL):
        return DiskFull()
    return DatabaseBusy() if error.connection_invalidated or state.startswith(_BUSY) else None


def brief(error: BaseException) -> str:
    """Describe the error for the log. Its own text may hold an interaction's token, or what a player wrote."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__
