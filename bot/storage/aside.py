"""Where long computing is done: in threads that take turns, with a share for each person.

More threads would compute no faster, and each would take its part of the interpreter from the event loop. So one
computes at a time. A job that calls `give_way` as it goes lets the others in; one that does not is joined by the next
after `LONGEST_TURN`. No job ever waits for another to finish, unless both are the same person's. While commands are
being answered, a job also pauses where it gives way.
"""

import asyncio
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from time import perf_counter, sleep
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

EACH = 2  # jobs that one person has running, and as many again for their transactions. Their others wait
TURN, LONGEST_TURN = 0.02, 0.2  # seconds
BRIEF = 0.005  # seconds for which the event loop itself waits for a job
PAUSE, MOST_PAUSED = 0.002, 3  # seconds at a time; and in all, as a multiple of the time spent computing
AROUND_A_COMMAND = 0.01  # seconds that it is given to reach the write lock, and to be answered after it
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
    """The thread's job. One that must not wait keeps these defaults, and so does the event loop."""

    resumed = turn_ends = float("inf")


class _Commands:
    """What the event loop has in hand."""

    def __init__(self) -> None:
        self.writing: set[asyncio.Task[Any] | None] = set()
        self._busy_until = 0.0

    def note(self) -> None:
        self._busy_until = perf_counter() + AROUND_A_COMMAND

    @property
    def busy(self) -> bool:
        return bool(self.writing) or perf_counter() < self._busy_until


_threads = ThreadPoolExecutor(sys.maxsize, "aside")  # it never queues: the shares bound it
_turns, _job, _commands = _Turns(), _Job(), _Commands()
_shares: WeakValueDictionary[tuple[asyncio.AbstractEventLoop, int, bool], asyncio.Semaphore] = WeakValueDictionary()
_people: WeakKeyDictionary[asyncio.Task[Any], int] = WeakKeyDictionary()


def working_for(user: int) -> None:
    """Count the running task's jobs against this person's share."""
    _commands.note()
    if task := asyncio.current_task():
        _people[task] = user


@contextmanager
def holding_the_write_lock() -> Iterator[None]:
    """Meanwhile the running task's jobs wait for no share and no turn."""
    _commands.writing.add(task := asyncio.current_task())
    try:
        yield
    finally:
        _commands.writing.discard(task)
        _commands.note()


def give_way() -> None:
    """Let commands and other jobs go first, now and then. It costs next to nothing, and does nothing on the loop."""
    if (spent := (now := perf_counter()) - _job.resumed) < PAUSE:
        return
    if spent > TURN:  # perhaps in one call of compiled code, during which no command could even be read
        sleep(PAUSE)
    while _commands.busy and perf_counter() < now + MOST_PAUSED * min(spent, LONGEST_TURN):
        sleep(PAUSE)
    if now > _job.turn_ends:
        _turns.leave()
        _turns.take()
        _job.turn_ends = perf_counter() + TURN
    _job.resumed = perf_counter()


async def aside(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Call the function in a thread, in its turn."""
    if asyncio.current_task() in _commands.writing:
        return await asyncio.get_running_loop().run_in_executor(_threads, function, *arguments)
    return await _queued(_share(at_once=False), lambda: function(*arguments))


async def start_at_once(function: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
    """Start a job that is most often brief, and return its future. It queues only once it has had a first turn."""
    loop, results, over = asyncio.get_running_loop(), list[T](), threading.Event()
    if (share := _share(at_once=True)).locked():
        return asyncio.create_task(_queued(share, lambda: function(*arguments)))

    def call() -> T:
        try:
            results.append(function(*arguments))
        finally:
            over.set()
        return results[0]

    await share.acquire()
    job = loop.run_in_executor(_threads, _giving_way, call, TURN)
    # Under load, going round the event loop for the result would take far longer than most jobs do.
    if over.wait(BRIEF) and results:
        share.release()
        job = loop.create_future()
        job.set_result(results[0])
    else:
        job.add_done_callback(lambda _: share.release())
    return job


def _share(*, at_once: bool) -> asyncio.Semaphore:
    task = asyncio.current_task()
    person = _people.get(task, BACKGROUND) if task else BACKGROUND
    return _shares.setdefault((asyncio.get_running_loop(), person, at_once), asyncio.Semaphore(EACH))


async def _queued(share: asyncio.Semaphore, call: Callable[[], T]) -> T:
    def in_turn() -> T:
        _turns.take()
        return _giving_way(call, 0)

    async with share:
        return await asyncio.get_running_loop().run_in_executor(_threads, in_turn)


def _giving_way(call: Callable[[], T], head_start: float) -> T:
    _job.resumed, _job.turn_ends = perf_counter() + head_start, perf_counter() + TURN
    try:
        return call()
    finally:
        _job.resumed = _job.turn_ends = float("inf")
        _turns.leave()


def pieces(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
