"""A campaign caught in three fights at once: how a release plays it, and how a later version takes it over."""

import json
import shutil
from itertools import count
from unittest.mock import patch

import discord

from tests.prepared import allow_snapshots, is_untouched, migrated_database, prepared

# The database names its server, people and channels, so every run gives them the same ids. These never change.
GUILD = 100_000_000_000_001_000
PEOPLE = {"gm": 100_000_000_000_002_000, "ana": 100_000_000_000_003_000, "bob": 100_000_000_000_004_000}
CHANNELS = {"dock": 100_000_000_000_005_000, "street": 100_000_000_000_006_000, "orbit": 100_000_000_000_007_000}


def seat(table):
    """Moves the table to that server, and returns its channels by name."""

    def numbered(number, create, name, **options):
        with patch.object(table.env.backend, "snowflake", count(number).__next__):
            made = create(name, **options)
        assert made.id == number
        return made

    table.server.guild = table.env.create_guild("Saga", id=GUILD)
    table.server.members.clear()
    linking = table.server.guild.create_role("GM", permissions=discord.Permissions(manage_channels=True))
    table.gm = numbered(PEOPLE["gm"], table.player, "gm", roles=[linking])
    table.ana, table.bob = (numbered(PEOPLE[name], table.player, name) for name in ("ana", "bob"))
    channels = {name: numbered(number, table.server.channel, name) for name, number in CHANNELS.items()}
    table.channel = channels["dock"]
    return channels


async def dock(table):
    """Cybersuit, round 2: Aegis is due, then Kestrel, whose move is posted ahead, then the NPCs."""
    gm, ana, bob = table.gm, table.ana, table.bob
    await gm("/init start system:cybersuit name:Dock")
    await ana("/init join")
    await bob("/init join")
    await gm("/init add sheet:Drone count:2")
    await gm("/init add sheet:Sniper hidden:true")
    table.dice(d20=[20, 12, 6, 4, 1])
    await gm("/init begin")
    table.dice(d20=[15, 2, 2], d12=3)
    await ana("/attack target:Drone 1 end:true say:For the record.")
    await bob("/turn end")
    await gm("/gm run")
    await gm("/condition add unit:Aegis name:Jammed rounds:2 attack:-2")
    await bob("/orders set target:Drone 1 weapon:Blade say:Kestrel dives in.")
    await gm("/roll dice:1d6 secret:true")
    await gm("/damage target:Drone 2 amount:500")
    await bob("/damage target:Drone 1 amount:7 reason:A falling crate")


async def street(table):
    """Ronde, round 3: Léa has declared, under seal. Marc has dropped his knife, and the Merc's mishap waits."""
    gm, ana, bob = table.gm, table.ana, table.bob
    await gm("/init start system:ronde name:Street")
    await ana("/init join sheet:Léa")
    await bob("/init join sheet:Marc")
    await gm("/init add sheet:Merc")
    await gm("/init add sheet:Ghost hidden:true")
    await gm("/init begin")
    await gm("/round next force:true")
    await bob("/attack target:Merc weapon:Knife")
    await gm("/attack unit:Merc target:Léa")
    table.dice(d10=[1, 1], d6=[6, 1])
    await gm("/round next force:true")
    await gm("/damage target:Marc amount:45")
    await gm("/condition add unit:Léa name:Dazed rounds:1 attack:-1")
    await ana("/attack target:Merc say:Léa takes aim.")


async def orbit(table):
    """Ronde, round 3: both ships have wings out, and the Aube's bombers, which are Bob's, have their order."""
    gm, ana, bob = table.gm, table.ana, table.bob
    await gm("/init start system:ronde name:Orbit")
    await ana("/init join sheet:Aube")
    await gm("/init add sheet:Hydre")
    await gm("/init begin")
    await gm("/round next force:true")
    await ana("/deploy-fighters fighters:300 bombers:20")
    await gm("/deploy-fighters")
    await gm("/round next")
    await gm("/init set unit:Aube controller:bob wing:bombers")
    await bob("/attack target:Hydre using:bombers say:Bombs away.")


async def write(table, folder):
    channels = seat(table)
    await table.gm("/campaign create name:Saga")
    for line in (
        "/campaign set setting:declarations value:sealed",
        "/sheet suit name:Drone power:2 mobility:6 defense:4 shield:0 npc:true",
        "/sheet suit name:Sniper power:5 mobility:5 defense:2 npc:true",
        "/sheet person name:Merc weight:90 npc:true",
        "/sheet weapon sheet:Merc name:Rifle damage:40 type:ballistic",
        "/sheet person name:Ghost weight:70 npc:true",
        "/sheet ship name:Hydre fighters:200 npc:true",
        "/sheet person name:Ivo weight:75 owner:ana",
        "/damage target:Ivo amount:70",
        "/sheet suit name:Aegis power:8 mobility:4 defense:6 owner:ana",
        "/sheet weapon sheet:Aegis name:Lance damage:1d12 type:melee mba:2",
        "/sheet suit name:Kestrel power:6 mobility:7 defense:4 owner:bob",
        "/sheet weapon sheet:Kestrel name:Blade damage:1d10 type:melee mba:3",
        "/sheet weapon sheet:Kestrel name:Mortar damage:2d6 type:explosive ammo:3",
        "/sheet person name:Léa weight:60.5 owner:ana",
        "/sheet weapon sheet:Léa name:Pistol damage:20 type:ballistic ammo:6",
        "/sheet person name:Marc weight:95 owner:bob",
        "/sheet weapon sheet:Marc name:Shotgun damage:30 type:ballistic",
        "/sheet weapon sheet:Marc name:Knife damage:10 type:melee",
        "/sheet armour sheet:Marc name:Vest quality:average covers:ballistic maker:Acme",
        "/sheet item sheet:Marc name:Stim: mk2 heal:10 uses:2",
        "/sheet ship name:Aube fighters:400 bombers:20 owner:ana",
    ):
        await table.gm(line)
    for name in ("street", "orbit"):
        await table.gm.at(channels[name])("/campaign link campaign:Saga")
    for script in (dock, street, orbit):
        table.channel = channels[script.__name__]
        await script(table)
    for name, channel in channels.items():
        for viewer in PEOPLE:
            log = json.dumps(await getattr(table, viewer).at(channel).state(), ensure_ascii=False)
            (folder / f"{name}.{viewer}.json").write_text(log + "\n", encoding="utf-8")
    table.channel = channels["dock"]


def stored_log(folder, fight, viewer):
    return json.loads((folder / f"{fight}.{viewer}.json").read_text(encoding="utf-8"))


async def upgrade(table, folder, home, *, migrated=False):
    """Starts this version on the release's database, as it stands. `home` is the folder of the bot's own."""
    channels = seat(table)
    await table.wait(1)  # so that no new message or interaction has the id of a stored one
    await table.bot.database.close()
    for fresh in home.glob("roundkeeper.db*"):
        fresh.unlink()
    if migrated:
        (home / "roundkeeper.db").write_bytes(migrated_database(folder / "database.sqlite"))
    else:
        shutil.copy(folder / "database.sqlite", home / "roundkeeper.db")
    await table.restart()
    return channels


async def move(table, folder):
    """Imports the release's archive, and gives each fight its channel again."""
    untouched = is_untouched(table)
    channels = seat(table)
    await table.env.settle()
    if untouched:  # but for its seats, which are the same in every test
        allow_snapshots(table, table.folder)
    await _import(table, folder)
    return channels


@prepared
async def _import(table, folder):
    await table.gm("/campaign import", file=("campaign.gz", (folder / "campaign.roundkeeper.gz").read_bytes()))
    for name in ("street", "orbit"):
        await table.gm.at(table.server.guild.channels[name])(f"/campaign link fight:{name}")
