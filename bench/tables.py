"""What the benchmarks share: a Discord each, the fights that they play, and the figures that they give."""

import statistics
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback import Loopback, loopback, until
from tests.loopback.stored import stored

TABLES = 20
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


async def drained(discord: Loopback) -> None:
    await until(lambda: not stored(discord.folder, "select id from outbox limit 1"), 60)


def p99(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=100)[98]
