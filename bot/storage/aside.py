"""Where long computing is done: off the event loop, in pieces that take turns."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# One thread: more would compute no faster, and each would take its share of the interpreter from the event loop.
_WORKER = ThreadPoolExecutor(1, "aside")


async def aside(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return await asyncio.get_running_loop().run_in_executor(_WORKER, function, *arguments)


def pieces(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
