"""Whether anything grows with what is stored. One fight is played, then its rows are copied."""

import random
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from bench.tables import Figure, answer_time, drained, fresh_discord, megabytes, open_table, play, ratio
from tests.loopback import Bot, Loopback
from tests.loopback.world import Channel, snowflake

FEW, MANY = 100, 10_000
SERVERS, SAMPLES, STARTS = 200, 300, 9
LONG_FIGHTS = 15


@dataclass(frozen=True)
class Site:
    discord: Loopback
    bot: Bot
    channels: list[int]


def copy_rows(db: sqlite3.Connection, table: str, where: str, **changes: object) -> int:
    columns = [name for _, name, *_ in db.execute(f"pragma table_info({table})") if name != "id"]
    values = ", ".join(f":{name}" if name in changes else name for name in columns)
    query = f"insert into {table} ({', '.join(columns)}) select {values} from {table} where {where}"
    return db.execute(query, changes).lastrowid or 0


def _multiply(file: Path, played: int, channels: list[Channel], steps: int) -> None:
    """Gives each channel a campaign and a fight like the one played, with a log of so many steps."""
    with closing(sqlite3.connect(file)) as db, db:
        fight, campaign = db.execute("select id, campaign_id from encounters where channel_id = ?", [played]).fetchone()
        (last,) = db.execute("select max(id) from steps").fetchone()
        for channel in channels:
            place = {"guild_id": channel.guild, "channel_id": channel.id, "tracker_id": None, "pinned": False}
            ours = copy_rows(db, "campaigns", f"id = {campaign}", **place)
            copy = copy_rows(db, "encounters", f"id = {fight}", campaign_id=ours, **place)
            copy_rows(db, "links", f"channel_id = {played}", campaign_id=ours, **place)
            copy_rows(db, "sheets", f"campaign_id = {campaign}", campaign_id=ours)
            copy_rows(db, "texts", f"encounter_id = {fight}", encounter_id=copy)
            for n in range(1, steps + 1):
                numbers = {"revision": n, "parent": n - 1, "shows": n, "interaction_id": copy * MANY + n}
                copy_rows(db, "steps", f"id = {last}", encounter_id=copy, **numbers)


@asynccontextmanager
async def site(channels: int, fights: int, steps: int) -> AsyncIterator[Site]:
    async with fresh_discord() as discord:
        bot = await discord.start()
        played = await open_table(discord)
        await play(discord, played, "/damage target:Drone 1 amount:d6")
        await bot.terminate()
        servers = [snowflake() for _ in range(min(SERVERS, channels))]
        places = [Channel(servers[number % len(servers)]) for number in range(channels)]
        discord.world.guilds += servers
        discord.world.channels |= {channel.id: channel for channel in places}
        _multiply(discord.folder / "bot.db", played, places[:fights], steps)
        await bot.start()
        yield Site(discord, bot, [channel.id for channel in random.sample(places[:fights], min(fights, FEW))])


async def _completion_time(discord: Loopback, channel: int) -> float:
    start = time.perf_counter()
    if not await discord.suggest("gm", channel, "/attack target:Dr"):
        raise RuntimeError("no suggestions")
    return (time.perf_counter() - start) * 1000


async def _compare(what: str, small: Site, large: Site) -> list[Figure]:
    """One request at a time, to each in turn, so that both meet the same noise."""
    measures: dict[str, Callable[[Loopback, int], Awaitable[float]]]
    measures, figures = {"A command": answer_time, "Autocomplete": _completion_time}, []
    for name, measure in measures.items():
        times: tuple[list[float], list[float]] = [], []
        for number in range(SAMPLES):
            for each, taken in zip((small, large), times, strict=True):
                taken.append(await measure(each.discord, each.channels[number % len(each.channels)]))
        figures.append(ratio(f"{name}, {what}", *times, "ms"))
        await drained(small.discord)
        await drained(large.discord)
    return figures


async def long_logs() -> list[Figure]:
    async with site(LONG_FIGHTS, LONG_FIGHTS, FEW) as small, site(LONG_FIGHTS, LONG_FIGHTS, MANY) as large:
        return await _compare("10,000 steps against 100", small, large)


async def many_fights() -> list[Figure]:
    """Both see the same 10,000 channels, so that only what is stored differs."""
    async with site(MANY, FEW, 4) as small, site(MANY, MANY, 4) as large:
        figures = await _compare("10,000 open fights against 100", small, large)
        few, many = megabytes(small.bot.process.pid), megabytes(large.bot.process.pid)
        starts: tuple[list[float], list[float]] = [], []
        for _ in range(STARTS):
            for each, taken in zip((small, large), starts, strict=True):
                await each.bot.terminate()
                start = time.perf_counter()
                await each.bot.start()
                await answer_time(each.discord, each.channels[0])
                taken.append(time.perf_counter() - start)
    return [
        *figures,
        Figure("Peak memory, 10,000 open fights", many, "MB", most=130, detail=f"{few:.0f} MB with 100"),
        ratio("Start to first answer, 10,000 open fights against 100", *starts, "s"),
    ]
