"""Runs long computations in worker threads that take turns, with a quota of jobs for each person.

More threads would compute no faster, and each would take its part of the interpreter from the event loop. So one
computes at a time. A job that calls `yield_to_others` as it goes lets the others in; one that does not is joined by the
next after `LONGEST_TURN`. No job ever waits for another to finish, unless both are the same person's. While commands
are being answered, a job also pauses where it yields.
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

JOBS_PER_USER = 2  # jobs that one person has running, and as many again for their transactions. Their others wait
TURN, LONGEST_TURN = 0.02, 0.2  # seconds
BLOCKING_WAIT = 0.005  # seconds for which the event loop itself waits for a job
PAUSE, MAX_PAUSE_RATIO = 0.002, 3  # seconds at a time; and in all, as a multiple of the time spent computing
COMMAND_MARGIN = 0.01  # seconds that a command is given to reach the write lock, and to be answered after it
BACKGROUND = 0  # stands for a person, in work that no command waits for


class _TurnLock:
    """A first-come, first-served lock, which expires after `LONGEST_TURN`."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: deque[int] = deque()
        self._holder, self._expires_at = 0, 0.0

    def acquire(self) -> None:
        with self._changed:
            self._queue.append(me := threading.get_ident())
            while self._queue[0] != me:
                self._changed.wait()
            self._changed.wait_for(lambda: not self._holder, self._expires_at - perf_counter())
            self._holder, self._expires_at = self._queue.popleft(), perf_counter() + LONGEST_TURN
            self._changed.notify_all()

    def release(self) -> None:
        with self._changed:
            if self._holder == threading.get_ident():
                self._holder = 0
                self._changed.notify_all()


class _Job(threading.local):
    """The times of the thread's job. The event loop, and a job that must not wait, keep these defaults."""

    resumed = turn_ends = float("inf")


class _CommandActivity:
    """Tracks whether the event loop is answering commands."""

    def __init__(self) -> None:
        self.writing: set[asyncio.Task[Any] | None] = set()
        self._busy_until = 0.0

    def touch(self) -> None:
        self._busy_until = perf_counter() + COMMAND_MARGIN

    @property
    def busy(self) -> bool:
        return bool(self.writing) or perf_counter() < self._busy_until


_threads = ThreadPoolExecutor(sys.maxsize, "aside")  # it never queues: the quotas bound it
_turn_lock, _job, _commands = _TurnLock(), _Job(), _CommandActivity()
_quotas: WeakValueDictionary[tuple[asyncio.AbstractEventLoop, int, bool], asyncio.Semaphore] = WeakValueDictionary()
_user_of_task: WeakKeyDictionary[asyncio.Task[Any], int] = WeakKeyDictionary()


def working_for(user: int) -> None:
    """Count the running task's jobs against this person's quota."""
    _commands.touch()
    if task := asyncio.current_task():
        _user_of_task[task] = user


@contextmanager
def holding_the_write_lock() -> Iterator[None]:
    """Mark the running task as a writer, whose jobs wait for no quota and no turn."""
    _commands.writing.add(task := asyncio.current_task())
    try:
        yield
    finally:
        _commands.writing.discard(task)
        _commands.touch()


def yield_to_others() -> None:
    """Let commands and other jobs go first, now and then. It costs next to nothing, and does nothing on the loop."""
    if (spent := (now := perf_counter()) - _job.resumed) < PAUSE:
        return
    if spent > TURN:  # perhaps in one call of compiled code, during which no command could even be read
        sleep(PAUSE)
    while _commands.busy and perf_counter() < now + MAX_PAUSE_RATIO * min(spent, LONGEST_TURN):
        sleep(PAUSE)
    if now > _job.turn_ends:
        _turn_lock.release()
        _turn_lock.acquire()
        _job.turn_ends = perf_counter() + TURN
    _job.resumed = perf_counter()


async def run_in_worker(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Call the function in a worker thread, when its turn comes."""
    if asyncio.current_task() in _commands.writing:
        return await asyncio.get_running_loop().run_in_executor(_threads, function, *arguments)
    return await _run_queued(_quota(at_once=False), lambda: function(*arguments))


async def start_at_once(function: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
    """Start a job that is most often brief, and return its future. It queues only once it has had a first turn."""
    loop, results, finished = asyncio.get_running_loop(), list[T](), threading.Event()
    if (quota := _quota(at_once=True)).locked():
        return asyncio.create_task(_run_queued(quota, lambda: function(*arguments)))

    def call() -> T:
        try:
            results.append(function(*arguments))
        finally:
            finished.set()
        return results[0]

    await quota.acquire()
    job = loop.run_in_executor(_threads, _run_job, call, TURN)
    # Under load, going round the event loop for the result would take far longer than most jobs do.
    if finished.wait(BLOCKING_WAIT) and results:
        quota.release()
        job = loop.create_future()
        job.set_result(results[0])
    else:
        job.add_done_callback(lambda _: quota.release())
    return job


def _quota(*, at_once: bool) -> asyncio.Semaphore:
    task = asyncio.current_task()
    person = _user_of_task.get(task, BACKGROUND) if task else BACKGROUND
    return _quotas.setdefault((asyncio.get_running_loop(), person, at_once), asyncio.Semaphore(JOBS_PER_USER))


async def _run_queued(quota: asyncio.Semaphore, call: Callable[[], T]) -> T:
    def in_turn() -> T:
        _turn_lock.acquire()
        return _run_job(call, 0)

    async with quota:
        return await asyncio.get_running_loop().run_in_executor(_threads, in_turn)


def _run_job(call: Callable[[], T], head_start: float) -> T:
    _job.resumed, _job.turn_ends = perf_counter() + head_start, perf_counter() + TURN
    try:
        return call()
    finally:
        _job.resumed = _job.turn_ends = float("inf")
        _turn_lock.release()


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
