"""Where long computing is done: in threads that take turns, with a share for each person.

More threads would compute no faster, and each would take its part of the interpreter from the event loop. So one
computes at a time. A job that calls `give_way` as it goes lets the others in; one that does not is joined by the next
after `LONGEST_TURN`. No job ever waits for another to finish, unless both are the same person's.
"""

import asyncio
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from time import perf_counter
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

EACH = 2  # jobs that one person has running. Their others wait
TURN, LONGEST_TURN = 0.02, 0.2  # seconds
BRIEF = 0.005  # seconds for which the event loop itself waits for a job
BACKGROUND = 0  # stands for a person, in work that no command waits for


class _Turns:
    """A lock that is handed on in order, and lapses."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: deque[int] = deque()
        self._holder, self._lapses = 0, 0.0

    def take(self) -> None:
        with self._changed:
            self._queue.append(me := threading.get_ident())
            while self._queue[0] != me:
                self._changed.wait()
            self._changed.wait_for(lambda: not self._holder, self._lapses - perf_counter())
            self._holder, self._lapses = self._queue.popleft(), perf_counter() + LONGEST_TURN
            self._changed.notify_all()

    def leave(self) -> None:
        with self._changed:
            if self._holder == threading.get_ident():
                self._holder = 0
                self._changed.notify_all()


class _Job(threading.local):
    turn_ends = float("inf")  # in a thread that runs no job, or whose job must not wait


_threads = ThreadPoolExecutor(sys.maxsize, "aside")  # it never queues: the shares bound it
_turns, _job = _Turns(), _Job()
_shares: WeakValueDictionary[tuple[asyncio.AbstractEventLoop, int], asyncio.Semaphore] = WeakValueDictionary()
_people: WeakKeyDictionary[asyncio.Task[Any], int] = WeakKeyDictionary()
_writing: set[asyncio.Task[Any] | None] = set()


def working_for(user: int) -> None:
    """Count the running task's jobs against this person's share."""
    if task := asyncio.current_task():
        _people[task] = user


@contextmanager
def holding_the_write_lock() -> Iterator[None]:
    """Meanwhile the running task's jobs wait for no share and no turn."""
    _writing.add(task := asyncio.current_task())
    try:
        yield
    finally:
        _writing.discard(task)


def give_way() -> None:
    """Let other jobs compute, if this one has had its turn. It costs next to nothing, and does nothing on the loop."""
    if perf_counter() > _job.turn_ends:
        _turns.leave()
        _turns.take()
        _job.turn_ends = perf_counter() + TURN


async def aside(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Call the function in a thread, in its turn."""
    if asyncio.current_task() in _writing:
        return await asyncio.get_running_loop().run_in_executor(_threads, function, *arguments)
    return await _queued(_share(), lambda: function(*arguments))


async def start_at_once(function: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
    """Start a job that is most often brief, and return its future. It queues only once it has had a first turn."""
    loop, results, over = asyncio.get_running_loop(), list[T](), threading.Event()
    if (share := _share()).locked():
        return asyncio.create_task(_queued(share, lambda: function(*arguments)))

    def call() -> T:
        try:
            results.append(function(*arguments))
        finally:
            over.set()
        return results[0]

    await share.acquire()
    job = loop.run_in_executor(_threads, _giving_way, call)
    job.add_done_callback(lambda _: share.release())
    # Under load, going round the event loop for the result would take far longer than most jobs do.
    if over.wait(BRIEF) and results:
        job = loop.create_future()
        job.set_result(results[0])
    return job


def _share() -> asyncio.Semaphore:
    task = asyncio.current_task()
    person = _people.get(task, BACKGROUND) if task else BACKGROUND
    return _shares.setdefault((asyncio.get_running_loop(), person), asyncio.Semaphore(EACH))


async def _queued(share: asyncio.Semaphore, call: Callable[[], T]) -> T:
    def in_turn() -> T:
        _turns.take()
        return _giving_way(call)

    async with share:
        return await asyncio.get_running_loop().run_in_executor(_threads, in_turn)


def _giving_way(call: Callable[[], T]) -> T:
    _job.turn_ends = perf_counter() + TURN
    try:
        return call()
    finally:
        _job.turn_ends = float("inf")
        _turns.leave()


def pieces(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
