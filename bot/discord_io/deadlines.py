"""Gives up on a request to Discord without cancelling it.

While discord.py waits out a rate limit it holds a gate or a lock, and a cancellation leaves that shut for good. So a
late request keeps its task, and is stopped by an ordinary error just before it would be sent again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")


@dataclass
class _Request:
    retries: bool
    abandoned: bool = False


_current: ContextVar[_Request | None] = ContextVar("request", default=None)
on_request: ContextVar[Callable[[], None] | None] = ContextVar("on_request", default=None)  # as each is sent
_running: set[asyncio.Task[object]] = set()  # the event loop keeps only a weak reference to a task


async def within(seconds: float, call: Awaitable[T], *, retries: bool = True) -> T:
    """Await a call of discord.py's, or raise TimeoutError. Use it in place of `asyncio.timeout`.

    Without `retries`, a 429 or a 5xx is raised at once. That is for a webhook, whose other requests would wait while
    discord.py pauses between tries.
    """
    request = _Request(retries)

    async def run() -> T:
        _current.set(request)
        return await call

    task = asyncio.create_task(run())
    _running.add(task)
    task.add_done_callback(_finished)
    try:
        await asyncio.wait([task], timeout=seconds)
    finally:
        request.abandoned = not task.done()
    if request.abandoned:
        raise TimeoutError
    return task.result()


def _finished(task: asyncio.Task[object]) -> None:
    _running.discard(task)
    if not task.cancelled():
        task.exception()  # or asyncio would log that nobody read it


async def _before_try(*_: object) -> None:
    if (request := _current.get()) and request.abandoned:
        raise TimeoutError
    if notify := on_request.get():
        notify()


async def _after_try(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
    request, response = _current.get(), ended.response
    if request is None or request.retries:
        return
    if response.status == 429:
        raise discord.RateLimited(float(response.headers.get("Retry-After", 0)))
    if response.status >= 500:
        raise discord.DiscordServerError(response, None)


def http_trace() -> aiohttp.TraceConfig:
    """Return the hooks that `within` needs, for the client's option of the same name."""
    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(_before_try)
    trace.on_request_end.append(_after_try)
    return trace
