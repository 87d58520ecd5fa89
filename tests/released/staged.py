"""A fight with a portrait, posts, abilities, zones and a whole turn ahead, a scene, a private lobby and game files."""

import json

from tests.games_from_files import add_game
from tests.pictures import picture
from tests.released.mid_fight import seat


async def write(table, folder):
    """Round 1 in the dock: Aegis is due, then Kestrel, who has posted ahead, then the Warden."""
    channels = seat(table)
    gm, ana, bob = table.gm, table.ana, table.bob
    for line in (
        "/campaign create name:Saga",
        "/condition define name:Enraged attack:2 ac:-2",
        "/sheet suit name:Aegis power:8 mobility:4 defense:6 owner:ana",
        "/sheet suit name:Kestrel power:6 mobility:7 defense:4 owner:bob",
        "/sheet weapon sheet:Kestrel name:Blade damage:(1d10+1)*2 type:melee mba:1",
        "/sheet suit name:Warden power:2 mobility:2 defense:8 shield:0 npc:true",
        "/sheet ability sheet:Warden name:Missiles damage:2d6 mba:2 targets:2 cooldown:1",
        "/sheet ability sheet:Warden name:Fury when:half condition:Enraged",
        "/sheet mod sheet:Warden name:Mirror plating resist:energy",
        "/init start system:cybersuit name:Dock",
        "/zone add name:Quay",
        "/zone add name:Crane cover:2",
        "/init add sheet:Warden place:Crane",
        "/init save name:Ambush",
    ):
        await gm(line)
    await add_game(gm)
    await ana("/sheet create name:Bayard stats:vigueur 4 game:Joust")
    await gm("/game set rule:figures.hp value:80 game:ronde")
    await ana("/sheet portrait sheet:Aegis", image=picture("teal"))
    await ana("/init join")
    await bob("/init join")
    table.dice(d20=[1, 20, 10], d6=4)
    await gm("/init begin")
    await gm("/narrate text:Rain on the dock.", image=picture("grey"))
    await ana("/say text:I count [[d6]] lights.")
    await bob("/orders set target:Warden weapon:Blade to:Crane say:Kestrel climbs.")
    await gm.at(channels["street"])("/campaign link campaign:Saga")
    await gm.at(channels["street"])("/init start scene:Ambush private:true")
    (folder / "log.json").write_text(json.dumps(await table.state(), ensure_ascii=False) + "\n", encoding="utf-8")
