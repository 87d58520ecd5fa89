"""Twenty tables at full speed, in turns with the baseline; and what one command costs in calls and bytes."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from statistics import median

from bench.tables import HIT, TABLES, Figure, answer_time, database, drained, fresh_discord, open_table, p99, play
from tests.loopback import Loopback
from tests.loopback.stored import stored

SECONDS, PAIRS = 6, 5  # a burst outlasts the longest wait for a tracker's edit, so that edits are part of it
VOLLEY = 20  # commands from each table: over before the trackers and the spent notices are edited
REST = 2  # seconds
ATTACKS = 300
ATTACK = "/attack target:Drone {} end:true say:She drops behind the wreck, counts the flashes, and comes up firing."


@dataclass(frozen=True)
class Burst:
    per_second: float
    times: list[float]


async def burst(discord: Loopback, channels: list[int]) -> Burst:
    times: list[float] = []
    start = time.perf_counter()

    async def table(channel: int) -> None:
        while time.perf_counter() < start + SECONDS:
            times.append(await answer_time(discord, channel))

    await asyncio.gather(*map(table, channels))
    return Burst(len(times) / (time.perf_counter() - start), times)


async def throughput() -> list[Figure]:
    async with AsyncExitStack() as opened:
        ours, theirs = [await opened.enter_async_context(fresh_discord()) for _ in range(2)]
        url = opened.enter_context(database(ours))
        await ours.start(database=url)
        await theirs.start(module="bench.baseline")
        tables = [await open_table(ours) for _ in range(TABLES)]
        channels = [await theirs.new_channel() for _ in range(TABLES)]
        await drained(ours, url)
        calls, pairs = ours.rest.calls["channels"], list[tuple[Burst, Burst]]()
        for _ in range(PAIRS):
            bot = await burst(ours, tables)
            await drained(ours, url)
            pairs.append((bot, await burst(theirs, channels)))
        calls = ours.rest.calls["channels"] - calls

    def compared(measure: Callable[[Burst], float], unit: str) -> tuple[float, str]:
        bot, baseline = (median(measure(pair[side]) for pair in pairs) for side in (0, 1))
        return median(measure(a) / measure(b) for a, b in pairs), f"{bot:.0f} against {baseline:.0f} {unit}"

    rate, rates = compared(lambda burst: burst.per_second, "commands/s")
    tail, tails = compared(lambda burst: p99(burst.times), "ms")
    times = [waited for bot, _ in pairs for waited in bot.times]
    return [
        Figure("Throughput beside the baseline", rate, "×", least=0.6, detail=rates),
        Figure("p99 answer time beside the baseline", tail, "×", most=3, detail=tails),
        Figure("Slowest answer", max(times), "ms", most=3000, detail=f"of {len(times)}"),
        Figure("Rate-limited calls a command, in a burst", calls / len(times), most=0.3),
    ]


async def _open_firing_range(discord: Loopback) -> int:
    """Nine suits, and a wall for them to shoot that takes no turn."""
    channel = await discord.new_channel()
    await play(
        discord,
        channel,
        "/init start system:cybersuit",
        "/sheet suit name:Drone power:4 mobility:4 defense:200 npc:true",
        "/sheet suit name:Wall power:1 mobility:0 defense:20000 shield:0 npc:true",
        "/init add sheet:Drone count:9",
        "/init add sheet:Wall",
        "/condition add unit:Wall name:stunned",
        "/init begin",
    )
    return channel


async def _volley(discord: Loopback, channels: list[int], line: str) -> float:
    """In commands a second."""
    await asyncio.sleep(REST)
    start = time.perf_counter()
    await asyncio.gather(*(play(discord, channel, *[line] * VOLLEY) for channel in channels))
    return VOLLEY * len(channels) / (time.perf_counter() - start)


async def attacks() -> list[Figure]:
    async with fresh_discord() as ours, fresh_discord() as theirs:
        await ours.start()
        await theirs.start(module="bench.baseline")
        tables = [await _open_firing_range(ours) for _ in range(TABLES)]
        channels, pairs = [await theirs.new_channel() for _ in range(TABLES)], list[tuple[float, float]]()
        for _ in range(2 * PAIRS):
            ours_rate = await _volley(ours, tables, "/attack target:Wall end:true")
            await drained(ours)
            pairs.append((ours_rate, await _volley(theirs, channels, HIT)))
    detail = "{:.0f} against {:.0f} commands/s".format(*map(median, zip(*pairs, strict=True)))
    return [Figure("Attacks beside the baseline", median(a / b for a, b in pairs), "×", least=0.5, detail=detail)]


async def lone_commands() -> list[Figure]:
    async with fresh_discord() as discord:
        await discord.start()
        channel, elsewhere = await open_table(discord), await discord.new_channel()
        await drained(discord)
        calls = {}
        for name, where, line in (
            ("public", channel, HIT),
            ("private with a public part", channel, "/init set unit:Drone 1 initiative:1"),
            ("opening a fight", elsewhere, "/init start"),
        ):
            before = discord.rest.calls["channels"]
            await play(discord, where, line)
            await drained(discord)
            calls[name] = discord.rest.calls["channels"] - before

        size = _kilobytes(discord)
        for number in range(ATTACKS):
            # A unit cannot attack itself.
            if (await discord.slash("gm", channel, ATTACK.format(number % 10 + 1))).refused:
                await play(discord, channel, ATTACK.format((number + 1) % 10 + 1))
        await drained(discord)
        each = (_kilobytes(discord) - size) / ATTACKS
    detail = ", ".join(f"{name} {count}" for name, count in calls.items())
    return [
        Figure("Rate-limited calls for a lone command", max(calls.values()), most=2, detail=detail),
        Figure("Storage a command, ten units", each, "KB", most=2),
    ]


def _kilobytes(discord: Loopback) -> float:
    (size,) = stored(discord.folder, "select page_count * page_size from pragma_page_count, pragma_page_size")
    return float(size) / 1000
