"""`GET /health` on 127.0.0.1, for a supervisor: 200 when a command could be served, else 503."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from bot.config import ConfigError
from bot.storage.database import Database
from bot.storage.tables import notes

TIMEOUT = 2


async def _is_reachable(database: Database) -> bool:
    try:
        async with asyncio.timeout(TIMEOUT), database.read() as db:
            await db.execute(select(notes.c.key).limit(1))
    except (SQLAlchemyError, OSError):
        return False
    return True


async def serve(port: int, database: Database, connected: Callable[[], bool]) -> web.AppRunner:
    """Serve `/health` on the loopback address, and return the runner that the caller must clean up."""

    async def health(_: web.Request) -> web.Response:
        checks = {"discord": connected(), "database": await _is_reachable(database)}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    app = web.Application()
    app.router.add_get("/health", health)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=TIMEOUT)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
    except OSError:
        await runner.cleanup()
        raise ConfigError(f"health.port: cannot listen on port {port}; choose another") from None
    return runner
