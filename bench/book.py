"""A campaign of 10,000 posts, bound as a book in each format."""

import random
import sqlite3
import time
from contextlib import closing

from bench.scale import MANY, copy_rows
from bench.tables import Figure, drained, fresh_discord, play
from tests.loopback import until
from tests.loopback.server import Loopback

KINDS = 200  # of post that are played, before their rows are copied
WORDS = [
    "the",
    "rifle",
    "hums",
    "against",
    "her",
    "shoulder",
    "while",
    "sparks",
    "fall",
    "from",
    "a",
    "torn",
    "gantry",
    "and",
    "nobody",
    "dares",
    "to",
    "breathe",
]
MIB = 1 << 20
DUEL = (
    "/init start system:cybersuit",
    "/sheet suit name:Aegis power:4 mobility:40 defense:1000 npc:true",
    "/sheet suit name:Kestrel power:4 mobility:4 defense:1000 npc:true",
    "/init add sheet:Aegis side:party",
    "/init add sheet:Kestrel",
    "/init begin",
)


async def _export(discord: Loopback, channel: int, form: str) -> Figure:
    reply = await discord.slash("gm", channel, f"/story export format:{form}")
    await until(lambda: reply.replies[-1].files, 60)
    seconds, answer = time.perf_counter() - reply.sent_at, reply.replies[-1]
    detail = f"{len(answer.files[0]) / MIB:.1f} MiB{', and a second part' if answer.buttons else ', whole'}"
    return Figure(f"The book of 10,000 posts, {form}", seconds, "s", most=10, detail=detail)


async def book() -> list[Figure]:
    async with fresh_discord() as discord:
        bot = await discord.start()
        channel, rng = await discord.new_channel(), random.Random(1)
        await play(discord, channel, *DUEL)
        for number in range(KINDS):
            prose = f"*{' '.join(rng.choices(WORDS, k=10))}* {' '.join(rng.choices(WORDS, k=80))}"
            attack = f"/attack target:{'Kestrel' if number % 4 == 1 else 'Aegis'} end:true say:"
            await play(discord, channel, (attack if number % 2 else "/say as:Aegis text:[[2d6]] ") + prose)
        await drained(discord)
        await bot.terminate()
        with closing(sqlite3.connect(discord.folder / "bot.db")) as db, db:
            last, revision = db.execute("select max(id), max(revision) from steps").fetchone()
            for n in range(1, MANY - KINDS + 1):
                numbers = {"revision": revision + n, "parent": revision + n - 1, "shows": revision + n}
                copy_rows(db, "steps", f"id = {last - n % KINDS}", interaction_id=n, **numbers)
        await bot.start()
        return [await _export(discord, channel, form) for form in ("html", "markdown", "bbcode")]
