"""Keeps costly computing out of transactions, which hold the write lock or one of few connections.

A transaction gives what it computes a moment. If that is not enough, it is rolled back while the computing goes on,
and is then attempted again with the result at hand.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, TypeVar, TypeVarTuple, cast

from bot.storage.workers import run_in_worker, start_at_once

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

WAIT_SECONDS = 0.03  # for one attempt, in all. After the first, it waits only for what is very brief
MAX_STALE_ATTEMPTS = 5  # with an outdated result. The next one waits, so that a busy fight cannot stall a move


class ResultNotReady(Exception):
    """Rolls back an attempt whose result is not ready. The next attempt begins once `ready` is done."""

    def __init__(self, ready: asyncio.Future[Any]) -> None:
        self.ready = ready


@dataclass
class _Attempts:
    """The calls to `computed` of one command, in their order."""

    calls: list[tuple[object, asyncio.Future[Any]]] = field(default_factory=list)
    made: int = 0  # of those, by the attempt under way
    waited: float = 0
    stale: int = 0
    postponed: bool = False

    async def result(self, function: Callable[..., T], arguments: tuple[object, ...], *, in_place: bool = False) -> T:
        call, index = (function, arguments), self.made
        self.made += 1
        if index < len(self.calls) and self.calls[index][0] != call:
            del self.calls[index:]
            self.stale += 1
        if self.stale >= MAX_STALE_ATTEMPTS:
            return await run_in_worker(function, *arguments)
        if index == len(self.calls) and in_place:
            self.calls.append((call, done := asyncio.get_running_loop().create_future()))
            try:
                done.set_result(function(*arguments))
            except Exception as error:
                done.set_exception(error)
        elif index == len(self.calls):
            began, job = perf_counter(), await start_at_once(function, *arguments)
            self.calls.append((call, job))
            if not (job.done() or self.postponed):
                await asyncio.wait([job], timeout=max(WAIT_SECONDS - self.waited, 0))
            self.waited += perf_counter() - began
            if not job.done() or self.waited > 2 * WAIT_SECONDS:
                self.postponed = True
                raise ResultNotReady(job)
        return cast(T, self.calls[index][1].result())


_attempts_by_task: dict[asyncio.Task[Any] | None, _Attempts] = {}


async def computed(
    function: Callable[[*Arguments], T], *arguments: *Arguments, small: bool = False, rolls: bool = False
) -> T:
    """Call a function that input can make long, off the event loop.

    In a transaction it must change nothing, and depend only on its arguments and on dice. A later attempt reuses the
    result if the function and the arguments are equal, so none may be a lambda. What is `small` is called in place,
    and its result is kept for a later attempt only if it `rolls` dice.
    """
    if (rolls or not small) and (attempts := _attempts_by_task.get(asyncio.current_task())):
        return await attempts.result(function, arguments, in_place=small)
    return function(*arguments) if small else await run_in_worker(function, *arguments)


async def until_computed(attempt: Callable[[], Awaitable[T]]) -> T:
    """Await the attempt, which opens a transaction, again and again until it no longer raises `ResultNotReady`."""
    attempts = _attempts_by_task[task := asyncio.current_task()] = _Attempts()
    try:
        while True:
            attempts.made, attempts.waited = 0, 0
            try:
                return await attempt()
            except ResultNotReady as postponed:
                ready = postponed.ready
            await asyncio.wait([ready])
    finally:
        del _attempts_by_task[task]
        for _, job in attempts.calls:
            job.add_done_callback(lambda done: done.cancelled() or done.exception())  # or asyncio would log it
