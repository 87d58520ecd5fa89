"""Each heavy command on a campaign of 100,000 steps, and what the other tables notice of it."""

import asyncio
import gzip
import hashlib
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.tables import (
    TABLES,
    Figure,
    ask,
    database,
    drained,
    fresh_discord,
    meanwhile,
    megabytes,
    open_table,
    p99,
    reset_peak,
)
from bench.years import Saga, saga
from bot.hosting.backups import url_of
from bot.hosting.transfer import move
from tests.loopback import Bot, Interaction, Loopback, until

FEW, MANY = 10_000, 100_000
PATIENCE = 890  # Discord's 15 minutes
SHORTEST = 6  # seconds over which a quick command is repeated, so that there are answers enough to judge by


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    waits: list[float]


@dataclass(frozen=True)
class Host:
    discord: Loopback
    bot: Bot
    url: str
    saga: Saga
    tables: list[int]

    async def finished(self, sent: Interaction, words: str) -> Interaction:
        await until(lambda: sent.replies and not sent.replies[-1].text.startswith("⏳"), PATIENCE)
        if words not in sent.text:
            raise RuntimeError(f"expected {words!r}, got {sent.text!r}")
        return sent

    async def slash(self, line: str, words: str, user: str = "gm", channel: int = 0) -> Interaction:
        return await self.finished(await self.discord.slash(user, channel or self.saga.channel, line), words)

    async def confirm(self, line: str, words: str, user: str = "gm") -> None:
        question = (await self.slash(line, "⚠️", user)).replies[-1]
        await self.finished(await self.discord.click(user, question, next(iter(question.buttons))), words)

    async def cli(self, *arguments: object) -> float:
        """Returns its peak memory."""
        command = (
            sys.executable,
            "-c",
            "from bot.cli import app; app()",
            *map(str, arguments),
            "--config",
            self.bot.config,
        )
        process, peak = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.DEVNULL), 0.0
        while process.returncode is None:
            with suppress(OSError, IndexError):  # it has just ended
                peak = megabytes(process.pid)
            await asyncio.sleep(0.02)
        if process.returncode:
            raise RuntimeError(f"{arguments} exited with {process.returncode}")
        return peak

    async def cost(self, work: Callable[[], Awaitable[object]], *, again: bool = False) -> Cost:
        async def timed() -> float:
            start, runs = time.perf_counter(), 0
            while not runs or (again and time.perf_counter() < start + SHORTEST):
                await work()
                runs += 1
            seconds = (time.perf_counter() - start) / runs
            await asyncio.sleep(max(start + SHORTEST / 2 - time.perf_counter(), 0))
            return seconds

        before, waits = reset_peak(self.bot.process.pid), list[float]()
        seconds = await meanwhile(self.discord, self.tables, waits, timed())
        return Cost(seconds, max(megabytes(self.bot.process.pid) - before, 0), waits)


@asynccontextmanager
async def hosting(steps: int) -> AsyncIterator[Host]:
    async with fresh_discord() as discord:
        made = await saga(discord, steps)
        with database(discord) as url:
            if url != (file := url_of(discord.folder / "bot.db")):
                await move(file, url)
            bot = await discord.start(database=url, config="[backups]\ndaily = false\n")
            yield Host(discord, bot, url, made, [await open_table(discord) for _ in range(TABLES)])
            await bot.terminate()


def _play_in(archive: Path) -> tuple[int, str]:
    """How many steps it holds, and a digest of their states and events."""
    digest, count = hashlib.sha256(), 0
    with gzip.open(archive) as lines:
        for line in lines:
            if line.startswith(b'{"line":"step"'):
                digest.update(line[line.index(b'"state":') :])
                count += 1
    return count, digest.hexdigest()


async def _round_trip(host: Host) -> tuple[Cost, Cost, float]:
    """The costs of writing the archive and of reading it, and the peak memory of the process that wrote it."""
    first, second, peaks = host.discord.folder / "first.gz", host.discord.folder / "second.gz", []

    async def export() -> None:
        peaks.append(await host.cli("export-campaign", host.saga.campaign, first))

    written = await host.cost(export)
    upload, channel = host.discord.upload(first.read_bytes()), await host.discord.new_channel()
    read = await host.cost(lambda: host.slash(f"/campaign import file:{upload}", "✅", channel=channel))
    await host.cli("export-campaign", await ask(host.url, "select max(id) from campaigns"), second)
    if not _play_in(first) == _play_in(second) or _play_in(first)[0] != host.saga.steps:
        raise RuntimeError("the campaign did not come back whole")
    return written, read, peaks[0]


def _crowd(weight: int) -> bytes:
    gear = "".join(f",,Gun {n},20\n" for n in range(2))
    return ("name,weight,weapon,damage\n" + "".join(f"Extra {n},{weight}\n{gear}" for n in range(990))).encode()


async def _commands(host: Host) -> AsyncIterator[tuple[str, Cost]]:
    discord, channel = host.discord, host.saga.channel

    async def end() -> None:
        await discord.slash("gm", channel, "/init end")
        await until(
            lambda: discord.said(channel, "Heaviest blow") + discord.said(channel, "**Damage**") > told, PATIENCE
        )

    async def forecast() -> None:
        sent = await discord.slash("gm", channel, "/forecast")
        await until(lambda: sent.replies[-1].files, PATIENCE)

    async def delete() -> None:
        await host.confirm("/campaign delete", "✅")
        while await ask(host.url, f"select count(*) from campaigns where id = {host.saga.campaign}"):
            await asyncio.sleep(0.1)

    told = discord.said(channel, "Heaviest blow") + discord.said(channel, "**Damage**")
    for line, words, user in (
        ("/log export", "📜", "gm"),
        ("/log export format:json", "📜", "gm"),
        ("/story export", "📖", "gm"),
        ("/privacy export", "🔒", "gm"),
        ("/campaign export", "too large to send", "gm"),  # it writes as much as Discord takes
        ("/map", "Quay", "ana"),
        ("/catchup", "What you missed", "bob"),
    ):
        yield f"`{line}`", await host.cost(partial(host.slash, line, words, user), again=True)
    yield "`/forecast`", await host.cost(forecast)
    yield "`roundkeeper backup`", await host.cost(lambda: host.cli("backup"))
    yield "`/init end`", await host.cost(end)
    for weight, what in ((60, "new"), (70, "changed")):
        line = f"/sheet import npc:true file:{discord.upload(_crowd(weight))}"
        yield f"`/sheet import`, 990 {what} sheets", await host.cost(partial(host.slash, line, "990"))
    yield "`/undo` of that import", await host.cost(lambda: host.slash("/undo of:campaign", "You took back"))
    for line, words, user in (
        ("/inbox", "Waiting on you", "ana"),
        ("/gm desk", "GM's desk", "gm"),
        ("/counter sheet:party name:XP change:1", "XP +1", "gm"),
        ("/counter sheet:party name:XP", "XP +1", "gm"),
    ):
        yield f"`{line}`", await host.cost(partial(host.slash, line, words, user), again=True)
    yield "`/game set`", await host.cost(lambda: host.slash("/game set game:ronde rule:figures.hp value:120", "120 HP"))
    yield "`/privacy forget`", await host.cost(lambda: host.confirm("/privacy forget", "✅", "ana"))
    yield "`/campaign delete`", await host.cost(delete)
    await drained(discord, host.url)


def _during(name: str, cost: Cost) -> Figure:
    detail = f"it takes {cost.seconds:.1f} s, and {cost.megabytes:.0f} MB more in the bot; {len(cost.waits)} answers"
    return Figure(f"… during {name}", p99(cost.waits), "ms", most=250, detail=detail)


async def heavy() -> AsyncIterator[Figure]:
    async with hosting(FEW) as host:
        small_export, small_import, small_peak = await _round_trip(host)
    async with hosting(MANY) as host:
        quiet = await host.cost(lambda: asyncio.sleep(20))
        export, import_, peak = await _round_trip(host)
        for name, small, large in (("Export", small_export, export), ("Import", small_import, import_)):
            ratio, detail = large.seconds / small.seconds, f"{large.seconds:.1f} against {small.seconds:.1f} s"
            yield Figure(f"{name}, 100,000 steps against 10,000", ratio, "×", most=12, detail=detail)
        yield Figure("More memory for that import", import_.megabytes, "MB", most=100, detail="and it came back whole")
        yield Figure("Other tables' p99, with no heavy command", p99(quiet.waits), "ms", most=250)
        yield _during("`roundkeeper export-campaign`", export)
        yield _during("`/campaign import`", import_)
        costs = {}
        async for name, cost in _commands(host):
            costs[name] = cost
            yield _during(name, cost)
        size = (host.discord.folder / "first.gz").stat().st_size / (1 << 20)
        more = max(peak - small_peak, costs["`/campaign export`"].megabytes)
        yield Figure("More memory for the export", more, "MB", most=100, detail=f"{size:.1f} MiB")
