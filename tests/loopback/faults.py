"""Failures on demand."""

import asyncio
import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from aiohttp import web

How = int | Literal["reset", "hang", "slow", "spent"]


def answer(body: Any, status: int = 200) -> web.Response:
    # discord.py parses only this exact content type, and trusts a 429 only if it has a Via header.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status: int, code: int) -> web.Response:
    return answer({"code": code, "message": f"error {code}"}, status)


@dataclass
class Fault:
    method: str
    path: str  # a regular expression for the start of the path
    # A status; or the connection is `reset`; or it will `hang` until the fault is mended, and is then reset.
    # The others succeed: one that is `slow` answers once mended, and `spent` says that the rate limit is used up.
    how: How
    code: int = 0
    times: int | None = 1  # None for every time
    lands: bool = False  # the request takes effect all the same
    retry_after: float = 0.05
    everywhere: bool = False  # a 429 is of the global limit
    uploads: bool = False  # only requests that carry a file
    errors: Any = None  # the fields at fault, as in an invalid form body
    hits: int = 0
    _mended: asyncio.Event = field(default_factory=asyncio.Event)

    def mend(self) -> None:
        self._mended.set()

    def catches(self, method: str, path: str, files: list[bytes]) -> bool:
        if self._mended.is_set() or self.hits == self.times or (self.uploads and not files):
            return False
        return method == self.method and re.match(self.path, path) is not None

    async def strike(self, request: web.Request, serve: Callable[[], web.Response]) -> web.Response:
        self.hits += 1
        if self.how == "slow":
            await self._mended.wait()
            return serve()
        if self.how == "spent":
            response = serve()
            response.headers.update({"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": str(self.retry_after)})
            return response
        if self.lands:
            serve()
        if self.how == 429:
            limit = {"retry_after": self.retry_after, "global": self.everywhere}
            response = answer({"code": self.code, "message": "slow down"} | limit, 429)
            response.headers["Retry-After"] = str(math.ceil(self.retry_after))
            return response
        if self.errors:
            return answer({"code": self.code, "message": "Invalid Form Body", "errors": self.errors}, 400)
        if isinstance(self.how, int):
            return error(self.how, self.code)
        if self.how == "hang":
            await self._mended.wait()
        if request.transport:
            request.transport.abort()
        return web.Response()
