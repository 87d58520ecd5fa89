"""`roundkeeper playground`: a page on loopback, from which one visitor plays on the simulated server."""

import asyncio
import secrets
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

import discord
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.config import ConfigError
from bot.demo import screen
from bot.demo.scenes import SCENES
from bot.demo.slash import InputError
from bot.demo.stage import simulator, translator
from bot.demo.visit import Visit
from rules.dice import Dice

PAGE = Path(__file__).parent / "page"
LARGEST_REQUEST = 16 << 20  # Discord's 10 MiB upload, in base64
HEADERS = {"Content-Security-Policy": "default-src 'self'; img-src 'self' data:", "Referrer-Policy": "no-referrer"}


class Site:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._lock = visit, asyncio.Lock()

    def application(self, root: str) -> web.Application:
        app = web.Application(middlewares=[self._one_at_a_time], client_max_size=LARGEST_REQUEST)
        app.add_routes(
            [
                web.get(root, self._index),
                web.static(root + "page", PAGE),
                web.post(root + "do", self._do),
                web.get(root + "suggest", self._suggest),
                web.get(root + "story", self._story),
                web.get(root + "face/{key}", self._face),
                web.get(root + r"file/{id:\d+}", self._file),
            ]
        )
        return app

    @web.middleware
    async def _one_at_a_time(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Handle one request at a time, as simcord needs, and add the security headers."""
        async with self._lock:
            response = await handler(request)
        response.headers.update(HEADERS)
        return response

    async def _index(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(PAGE / "index.html")

    async def _do(self, request: web.Request) -> web.Response:
        try:
            action = await request.json()
        except ValueError:
            raise web.HTTPBadRequest(text="This takes JSON.") from None
        return web.json_response(await self._visit.answer(action))

    async def _suggest(self, request: web.Request) -> web.Response:
        found = await self._visit.suggest(request.query.get("line", ""))
        return web.json_response([asdict(each) for each in found])

    async def _story(self, _: web.Request) -> web.Response:
        try:
            return await _download(await self._visit.story())
        except InputError as mistake:
            raise web.HTTPConflict(text=str(mistake)) from None

    async def _file(self, request: web.Request) -> web.Response:
        if (file := self._visit.attachment(int(request.match_info["id"]))) is None:
            raise web.HTTPNotFound()
        return await _download(file)

    async def _face(self, request: web.Request) -> web.Response:
        for face in screen.faces(self._visit.stage).values():
            if screen.face_key(face) == request.match_info["key"]:
                return web.Response(body=face, content_type="image/png", headers={"Cache-Control": "max-age=86400"})
        raise web.HTTPNotFound()


async def _download(file: discord.Attachment) -> web.Response:
    disposition = f"attachment; filename*=UTF-8''{quote(file.filename)}"
    return web.Response(body=await file.read(), headers={"Content-Disposition": disposition})


@asynccontextmanager
async def playground(language: str, port: int | None = None, dice: Dice | None = None) -> AsyncIterator[str]:
    """Serve the playground, and yield its address. The secret in that keeps other open sites from playing."""
    root = f"/{secrets.token_urlsafe(12)}/"
    async with simulator(dice) as simulated:
        visit = Visit(simulated)
        await visit.open(next(iter(SCENES)), language)
        runner = web.AppRunner(Site(visit).application(root), access_log=None)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, "127.0.0.1", port or 0).start()
            except OSError as error:
                raise ConfigError(f"--port {port}: {error.strerror}") from None
            yield f"http://127.0.0.1:{runner.addresses[0][1]}{root}"
        finally:
            await runner.cleanup()


async def _serve(language: str, port: int | None, browser: bool) -> None:
    t = translator(language)
    async with playground(language, port) as url:
        print(t("The playground is open at {url}", url=url))
        print(t("Ctrl+C closes it, and nothing is kept."), flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, url)
        await asyncio.Event().wait()


def main(language: str, port: int | None, browser: bool) -> None:
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(language, port, browser))
    except ConfigError as error:
        print(error, file=sys.stderr)
        raise SystemExit(2) from None
