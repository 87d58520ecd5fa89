"""What the benchmarks share: a Discord each, the fights that they play, and the figures that they give."""

import asyncio
import gc
import random
import re
import statistics
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from bot.hosting.backups import url_of
from bot.storage.database import own_connection
from tests.hosting import postgres
from tests.loopback import Loopback, loopback

TABLES = 20
PAUSE = 1.0  # on average, between two commands of another table
T = TypeVar("T")
HIT = "/damage target:Drone 1 amount:1"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    most: float | None = None
    least: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        return (self.most is None or self.value <= self.most) and (self.least is None or self.value >= self.least)


@asynccontextmanager
async def fresh_discord() -> AsyncIterator[Loopback]:
    with TemporaryDirectory() as folder:
        async with loopback(Path(folder)) as discord:
            yield discord


@contextmanager
def database(discord: Loopback) -> Iterator[str]:
    """An empty one: on the server that TEST_POSTGRES names, else SQLite in the folder."""
    with postgres.new_database() if postgres.SERVER else nullcontext(url_of(discord.folder / "bot.db")) as url:
        yield url


async def ask(url: str, query: str) -> Any:
    async with own_connection(url) as db:
        return (await db.exec_driver_sql(query)).scalar()


def megabytes(pid: int, which: str = "VmHWM") -> float:
    """A process's peak resident size, or with VmRSS its present one."""
    return int(re.findall(rf"{which}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


def reset_peak(pid: int) -> float:
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    return megabytes(pid, "VmRSS")


async def answer_time(discord: Loopback, channel: int, line: str = HIT) -> float:
    """In milliseconds."""
    reply = await discord.slash("gm", channel, line)
    if reply.text.startswith(("🚫", "⚠️")) or reply.waited is None:
        raise RuntimeError(f"{line}: {reply.text}")
    return reply.waited * 1000


async def play(discord: Loopback, channel: int, *lines: str) -> None:
    for line in lines:
        await answer_time(discord, channel, line)


async def open_table(discord: Loopback, defense: int = 1000) -> int:
    """Ten suits, with HP enough that none falls."""
    channel = await discord.new_channel()
    suit = f"/sheet suit name:Drone power:4 mobility:4 defense:{defense} npc:true"
    await play(discord, channel, "/init start system:cybersuit", suit, "/init add sheet:Drone count:10", "/init begin")
    return channel


async def drained(discord: Loopback, url: str = "") -> None:
    async with asyncio.timeout(120):
        while True:
            if not await ask(url or url_of(discord.folder / "bot.db"), "select count(*) from outbox"):
                return
            await asyncio.sleep(0.05)


async def meanwhile(discord: Loopback, tables: list[int], times: list[float], work: Awaitable[T]) -> T:
    """Each of the tables sends about a command a second until the work is done. Their waits are added to `times`."""
    gc.collect()
    gc.freeze()  # or this process's pauses, which grow with all that it has heard, would count as the bot's
    task = asyncio.ensure_future(work)

    async def table(channel: int) -> None:
        while not (await asyncio.wait([task], timeout=random.expovariate(1 / PAUSE)))[0]:
            times.append(await answer_time(discord, channel))

    await asyncio.gather(*map(table, tables))
    return await task


def p99(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[98]


def ratio(name: str, small: list[float], large: list[float], unit: str) -> Figure:
    """The second median may be a fifth over the first."""
    detail = f"{statistics.median(large):.3g} against {statistics.median(small):.3g} {unit}"
    return Figure(name, statistics.median(large) / statistics.median(small), "×", most=1.2, detail=detail)
