"""What an attack costs in a game from a file, beside one in Cybersuit."""

import asyncio
import random

from bench.tables import Figure, answer_time, drained, fresh_discord, open_table, play, ratio
from rules import limits
from tests.loopback import Loopback, until

SAMPLES = 300
REST = 0.005  # seconds, so that what follows one answer is not counted in the next
ATTACK = "/attack target:Drone {} end:true"
# It does as much as Cybersuit does, and hits as often.
GAME = """\
stats = { power = 4, mobility = 4, defense = 1000, level = 1, scanner = 1 }
figures = { hp = "25 * defense", ac = "5 + mobility" }
counters.shield = { max = 1, refill = "turn" }
turns.initiative = "d20 + mobility"
rolls.attack = "d20 + level + scanner"
results = [
    { name = "Natural 1", when = "natural = 1" },
    { name = "Critical", when = "natural = 20", damage = "2 * (weapon + power) * 4" },
    { name = "Hit", when = "attack >= target.ac", damage = "(weapon + power) * 4" },
]
weapon = [{ name = "Rifle", damage = "1d8" }]
"""


def _at_the_limit(text: str) -> str:
    comment = "# " + "lore " * 20 + "\n"
    return text + comment * ((limits.GAME_FILE - len(text)) // len(comment))


async def _file_table(discord: Loopback, texts: list[str]) -> int:
    """Ten units, in the last of these games."""
    channel = await discord.new_channel()
    for number, text in enumerate(texts, 1):
        await play(discord, channel, f"/game import file:{discord.upload(text.encode())}")
        await until(lambda: discord.said(channel, "adds the game") == number)  # noqa: B023
    discord.world.uploads.clear()  # or each later command would carry them all
    lines = "/init start", "/sheet create name:Drone npc:true", "/init add sheet:Drone count:10", "/init begin"
    await play(discord, channel, *lines)
    return channel


async def _attack_time(discord: Loopback, channel: int) -> float:
    """In milliseconds."""
    await asyncio.sleep(REST)
    reply = await discord.slash("gm", channel, ATTACK.format(1))
    if reply.refused:  # a unit cannot attack itself
        return await answer_time(discord, channel, ATTACK.format(2))
    if reply.waited is None or reply.text.startswith("⚠️"):
        raise RuntimeError(reply.text)
    return reply.waited * 1000


async def game_files() -> list[Figure]:
    """One attack at a time, at each table in turn, so that all meet the same noise."""
    texts, rng = [f'name = "Game {number}"\n{GAME}' for number in range(limits.GAMES)], random.Random(1)
    async with fresh_discord() as discord:
        await discord.start()
        book, alone = await open_table(discord), await _file_table(discord, texts[:1])
        among_ten = await _file_table(discord, [*map(_at_the_limit, texts)])
        await drained(discord)
        times = {channel: list[float]() for channel in (book, alone, among_ten)}
        for _ in range(SAMPLES):
            for channel in rng.sample(list(times), len(times)):
                times[channel].append(await _attack_time(discord, channel))
    return [
        ratio("An attack in a file's game, against Cybersuit", times[book], times[alone], "ms"),
        ratio("The same, with ten games of 64 KiB", times[book], times[among_ten], "ms"),
    ]
