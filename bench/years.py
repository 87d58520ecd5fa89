"""A campaign of years. Two fights are played, then their rows are copied."""

import random
import sqlite3
from contextlib import closing
from dataclasses import dataclass

from bench.book import WORDS
from bench.scale import copy_rows
from bench.tables import drained, play
from bot.storage.records import TEXTS_PER_STEP
from tests.loopback import Loopback

PLAYED = 200  # steps, in each of the two


@dataclass(frozen=True)
class Saga:
    channel: int
    campaign: int
    steps: int


async def _fight(discord: Loopback, channel: int, rng: random.Random) -> None:
    """Ten units in two zones. The player speaks, and the GM does the rest."""
    await play(discord, channel, "/init start system:cybersuit", "/zone add name:Quay", "/zone add name:Crane")
    await discord.slash("ana", channel, "/init join")
    await play(discord, channel, "/init add sheet:Drone count:9", "/init begin")
    for number in range(PLAYED - 6):
        prose = " ".join(rng.choices(WORDS, k=30))
        if number % 3:
            await play(discord, channel, f"/damage target:Drone {rng.randint(1, 9)} amount:d6 reason:{prose[:60]}")
        else:
            await discord.slash("ana", channel, f"/say text:{prose}")


async def saga(discord: Loopback, steps: int) -> Saga:
    """In the folder's SQLite file: half of it in fights of 200 steps, and half in one that is still running."""
    bot, channel, rng = await discord.start(), await discord.new_channel(), random.Random(1)
    await play(
        discord,
        channel,
        "/campaign create name:Saga",
        "/sheet suit name:Drone power:4 mobility:4 defense:1000 npc:true",
    )
    await discord.slash("ana", channel, "/sheet suit name:Ana power:4 mobility:4 defense:1000")
    await _fight(discord, channel, rng)
    await play(discord, channel, "/init end")
    await _fight(discord, channel, rng)
    await drained(discord)
    await bot.terminate()
    with closing(sqlite3.connect(discord.folder / "bot.db")) as db, db:
        ended, running = [row for (row,) in db.execute("select id from encounters where status = 'public' order by id")]
        for _ in range(steps // PLAYED // 2 - 1):
            copy = copy_rows(db, "encounters", f"id = {ended}")
            copy_rows(db, "steps", f"encounter_id = {ended}", encounter_id=copy, interaction_id=None)
            copy_rows(db, "texts", f"encounter_id = {ended}", encounter_id=copy)
        last, revision = db.execute(
            "select max(id), max(revision) from steps where encounter_id = ?", [running]
        ).fetchone()
        missing = steps - db.execute("select count(*) from steps").fetchone()[0]
        for n in range(1, missing + 1):
            numbers = {"revision": revision + n, "parent": revision + n - 1, "shows": revision + n}
            back = (missing - n) % (PLAYED - 10)
            copy_rows(db, "steps", f"id = {last - back}", interaction_id=None, **numbers)
            # The copy still refers to its original's prose. This row is so that an erasure has as many to change.
            prose = f"encounter_id = {running} and number = {(revision - back) * TEXTS_PER_STEP} and sheet is null"
            copy_rows(db, "texts", prose, number=(revision + n) * TEXTS_PER_STEP)
        return Saga(channel, db.execute("select id from campaigns").fetchone()[0], steps)
