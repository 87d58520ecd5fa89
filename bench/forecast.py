"""A forecast of three against four, and what it does to the other tables' answers."""

import asyncio
import re
import time
from statistics import median

from bench.tables import TABLES, Figure, drained, fresh_discord, meanwhile, open_table, p99, play
from tests.loopback import Loopback, until

REPEATS = 3
SHEETS = {
    "cybersuit": [
        "/sheet suit name:Hero power:8 mobility:6 defense:6 npc:true",
        "/sheet suit name:Foe power:6 mobility:5 defense:5 npc:true",
    ],
    "ronde": [
        "/sheet person name:Hero weight:80 shield:30 npc:true",
        "/sheet weapon sheet:Hero name:Rifle damage:40 type:ballistic",
        "/sheet person name:Foe weight:80 npc:true",
        "/sheet weapon sheet:Foe name:Pistol damage:30 type:ballistic",
    ],
}


async def _three_against_four(discord: Loopback, system: str) -> int:
    channel = await discord.new_channel()
    sides = "/init add sheet:Hero count:3 side:party", "/init add sheet:Foe count:4"
    await play(discord, channel, f"/init start system:{system}", *SHEETS[system], *sides)
    return channel


async def _forecast(discord: Loopback, channel: int, fights: list[int]) -> float:
    """The seconds until its chart is shown. How many fights it stands on is added to the list."""
    reply = await discord.slash("gm", channel, "/forecast")
    await until(lambda: reply.replies[-1].files, 60)
    fights.append(int(re.findall(r"from (\d+) fight", reply.text)[-1]))
    return time.perf_counter() - reply.sent_at


async def forecasts() -> list[Figure]:
    async with fresh_discord() as discord:
        await discord.start()
        tables = [await open_table(discord) for _ in range(TABLES)]
        figures, normal, during = [], list[float](), list[float]()
        for system in SHEETS:
            channel, seconds, fights = await _three_against_four(discord, system), list[float](), list[int]()
            await drained(discord)
            for _ in range(REPEATS):
                seconds.append(await meanwhile(discord, tables, during, _forecast(discord, channel, fights)))
                await meanwhile(discord, tables, normal, asyncio.sleep(seconds[-1], 0.0))
            figures.append(
                Figure(
                    f"Forecast, 3 against 4, {system.title()}",
                    median(seconds),
                    "s",
                    most=5,
                    detail=f"{median(fights)} fights",
                )
            )
    detail = f"{p99(during):.0f} against {p99(normal):.0f} ms, of {len(during)} and {len(normal)} answers"
    return [
        *figures,
        Figure("Other tables' p99 during a forecast", p99(during) / p99(normal), "×", most=2, detail=detail),
    ]
