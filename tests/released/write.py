"""`python -m tests.released.write VERSION` stores what this version writes, for every later one to open."""

import asyncio
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.demo.server import SETTLE_SECONDS, simulated_bot
from tests.released import mid_fight, staged, world
from tests.table import LoadedDice, Table


async def play(table):
    """A finished Cybersuit fight with a death, then a Ronde fight under way with one of everything."""
    await table.cybersuit(drones=2)
    await table.gm("/sheet mod sheet:Aegis name:Sights attack:1")
    await table.ana("/attack target:Drone 1 end:true say:For the record.")
    await table.gm("/gm run")
    await table.gm("/damage target:Aegis amount:500")
    await table.gm("/gm approve request:Aegis")
    await table.gm("/init end")
    await table.fleet()
    await table.gm("/campaign set setting:declarations value:sealed")
    for line in (
        "/sheet person name:Léa weight:60.5 shield:10 owner:bob",
        "/sheet weapon sheet:Léa name:Pistol damage:2d10+9 type:ballistic ammo:6",
        "/sheet armour sheet:Léa name:Vest quality:average covers:ballistic maker:Acme",
        "/sheet item sheet:Léa name:Stim heal:10 uses:2",
        "/sheet person name:Ghost weight:70 npc:true",
        "/init add sheet:Léa",
        "/init add sheet:Ghost hidden:true",
        "/condition add unit:Léa name:Dazed rounds:2 attack:-1",
        "/init set unit:Aube controller:bob wing:bombers",
    ):
        await table.gm(line)
    await table.ana("/attack target:Hydre say:Fire!")
    await table.bob("/orders set when:late do:pass unit:Léa")
    await table.bob("/damage target:Hydre amount:7")
    await table.gm("/damage target:Léa amount:45")


async def play_both_games(table, folder):
    await play(table)
    (folder / "log.json").write_text(json.dumps(await table.state(), ensure_ascii=False), encoding="utf-8")


async def store(folder, script):
    """The script plays and writes its logs; the campaign's files and the database follow."""
    if folder.exists():
        print(f"{folder} is kept: what a release stored is never written again")
        return
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        dice = LoadedDice()
        bot = simulated_bot(Path(scratch), dice)
        async with simcord.run(bot, settle_timeout=SETTLE_SECONDS) as env:
            await script(table := Table(env, dice, {}, None), folder)
            for name, line in (
                ("sheets.toml", "/sheet export format:toml"),
                ("sheets.csv", "/sheet export format:csv"),
                ("campaign.roundkeeper.gz", "/campaign export"),
            ):
                (folder / name).write_bytes(await (await table.gm(line)).file())
        await bot.database.close()
        with closing(sqlite3.connect(Path(scratch) / "roundkeeper.db")) as database:
            database.execute("vacuum into ?", [str(folder / "database.sqlite")])


async def main(folder):
    await store(folder, play_both_games)
    await store(folder / "mid-fight", mid_fight.write)
    await store(folder / "staged", staged.write)
    await store(folder / "world", world.write)
    if not (folder / "snowballs").exists():
        shutil.copytree("examples/snowballs", folder / "snowballs", ignore=shutil.ignore_patterns("__pycache__"))


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).with_name(sys.argv[1])))
