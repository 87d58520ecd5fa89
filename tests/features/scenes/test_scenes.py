"""Private lobbies, and scenes that are saved and opened again."""

import pytest

from tests.prepared import prepared
from tests.table import text_of

SECRETS = ("Vault", "Warden", "Heist", "Trapdoor")
LOOKS = (
    "/status",
    "/map",
    "/help",
    "/inbox",
    "/log show",
    "/log show of:campaign",
    "/catchup",
    "/campaign show",
    "/sheet list",
    "/init join",
    "/init open",
    "/init start",
    "/init end",
    "/scene list",
    "/undo steps:9",
    "/attack target:Warden",
)


async def prepare(table):
    gm = table.gm
    await gm("/sheet suit name:Warden power:2 mobility:5 defense:8 npc:true")
    await gm("/init start private:true name:Heist")
    await gm("/zone add name:Vault cover:2")
    await gm("/zone add name:Hall")
    await gm("/init add sheet:Warden count:2 place:Vault")
    await gm("/init add sheet:Warden hidden:true")
    await gm("/orders set unit:Warden 2 aim:spread say:Halt!")


@pytest.fixture
@prepared
async def camp(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet suit name:Aegis power:8 mobility:4 defense:6")
    await table.ana("/catchup")
    return table


async def seen(table):
    answers = [(await table.ana.tries(line)).text for line in LOOKS]
    asked = (("attack", "target"), ("action move", "to"), ("init start", "scene"), ("log show", "fight"))
    return answers, [await table.ana.suggestions(*pair) for pair in asked], len(table.public())


async def test_a_player_reads_the_same_with_a_private_lobby_as_without(camp):
    before = await seen(camp)
    await prepare(camp)
    await camp.gm("/init save name:Heist")
    await camp.gm("/zone add name:Trapdoor")
    await camp.gm("/undo")
    assert await seen(camp) == before
    await camp.gm("/init end")
    await camp.gm("/undo")
    await camp.gm("/init end")
    assert await seen(camp) == before
    assert not camp.channel.pinned_messages()


async def test_the_gm_still_speaks_rolls_and_heals_in_public(camp):
    await prepare(camp)
    for line in ("/narrate text:Night falls.", "/roll dice:d6", "/damage target:party amount:5"):
        await camp.gm(line)
    assert all(map(camp.said, ("Night falls.", "rolls", "**Aegis** takes")))
    for line in ("/init begin", "/init add sheet:Aegis"):
        assert "`/init open`" in await camp.gm.refused(line)
    assert "`/init open`" in await camp.gm.refused("/init set unit:Warden 1", controller=camp.ana.actor)
    assert "being prepared here" in await camp.gm.refused("/init start")
    assert (await camp.gm("/status")).text.startswith("Heist · Private lobby")


async def test_opening_shows_what_stands_and_nothing_of_the_drafts(camp):
    gm = camp.gm
    await prepare(camp)
    await gm("/sheet suit name:Boss power:2 mobility:5 defense:8 npc:true")
    await gm("/sheet edit sheet:Boss field:unique value:yes")
    await gm("/init add sheet:Boss")
    await gm("/damage target:Warden 1 amount:50")
    await gm("/zone add name:Trapdoor")
    await gm("/zone remove name:Trapdoor")
    await gm.click("Open it to the players", await gm("/status"))
    assert "Vault" in text_of(camp.last) and "**Warden 2**" in camp.tracker
    await camp.ana.click("Join")
    state = await camp.ana.state()
    assert [unit["name"] for unit in state["units"]] == ["Warden 1", "Warden 2", "Boss", "Aegis"]
    assert "Trapdoor" not in str(state)
    assert (await camp.unit("Warden 1"))["hp"] == 150
    await gm("/undo steps:2")
    assert "Private lobby" in (await gm("/status")).text
    assert "no fight" in await camp.ana.refused("/status")
    await gm("/init open")
    await camp.ana("/init join")
    await gm("/init begin")
    assert (await camp.unit("Boss"))["place"] == "Hall"


async def test_a_private_lobby_is_forecast_against_the_party_who_are_not_told(camp, short_forecasts):
    await prepare(camp)
    steps = await camp.steps()
    assert "**Aegis**: dies" in (await camp.gm("/forecast")).text
    assert await camp.steps() == steps


async def test_a_scene_keeps_places_orders_and_hiding_through_a_renaming(camp):
    gm = camp.gm
    await prepare(camp)
    assert "2 zones · Warden ×3 · 1 hidden" in (await gm("/init save name:Bank job")).text
    assert "replaces" in (await gm.click("Replace the scene", await gm("/init save name:bank job"))).text
    await gm("/init end")
    await gm("/sheet edit sheet:Warden field:name value:Keeper")
    assert "Cybersuit scene" in await gm.refused("/init start scene:bank system:ronde")
    await gm("/init start scene:bank")
    units = [(unit["name"], unit["place"], "hidden" in unit) for unit in (await camp.state())["units"]]
    assert units == [("Keeper 1", "Vault", False), ("Keeper 2", "Vault", False), ("Keeper A", "Hall", True)]
    assert "least attacked" in (await gm("/orders show unit:Keeper 2")).text
    assert not camp.said("bank job")


async def test_a_scene_says_which_sheet_is_missing_and_takes_a_namesake(camp):
    gm = camp.gm
    await prepare(camp)
    await gm("/init save name:Heist")
    await gm("/init end")
    await gm("/sheet delete sheet:Warden")
    assert "no longer an NPC: **Warden**" in (await gm("/scene list")).text
    assert "no longer an NPC: **Warden**" in (await gm("/init start scene:Heist private:true")).text
    await gm("/init end")
    await gm("/sheet suit name:Warden power:9 mobility:5 defense:8 npc:true")
    await gm("/init start scene:Heist")
    assert len((await camp.state())["units"]) == 3
    await gm.click("Delete the scene", await gm("/scene delete name:Hei"))
    assert "Heist" not in (await gm("/scene list")).text


async def test_scenes_and_a_private_lobby_travel_in_an_archive_and_stay_private(camp):
    await prepare(camp)
    await camp.gm("/init save name:Heist")
    archive, there = await (await camp.gm("/campaign export")).file(), camp.second_server()
    await there.gm("/campaign import", file=("saga.roundkeeper.gz", archive))
    assert "Warden ×3" in (await there.gm("/scene list")).text
    assert "Private lobby" in (await there.gm("/status")).text
    assert not any(map(there.said, SECRETS))
    await there.gm("/init open")
    assert there.said("Vault")


async def test_a_gm_who_is_forgotten_leaves_no_line_in_a_scene(camp):
    await prepare(camp)
    await camp.gm("/init save name:Heist")
    assert b'"scenes"' in await (await camp.gm("/privacy export")).file()
    question = await camp.gm("/privacy forget")
    await camp.gm.click(next(iter(question.buttons)), question)
    async with camp.bot.database.read() as db:
        stored = (await db.exec_driver_sql("select data from scenes")).scalar_one()
    assert ("Halt!" in stored, str(camp.gm.id) in stored, "spread" in stored) == (False, False, True)


async def test_the_number_of_scenes_is_bounded(camp, monkeypatch):
    monkeypatch.setattr("rules.limits.SCENES", 1)
    await camp.gm("/init start")
    assert "has neither" in await camp.gm.refused("/init save name:One")
    await camp.gm("/zone add name:Pit")
    await camp.gm("/init save name:One")
    assert "1 scenes at most" in await camp.gm.refused("/init save name:Two")


@pytest.mark.parametrize(
    ("typed", "hero"),
    [
        ("Raid on", "suit name:Aegis power:8 mobility:4 defense:6"),
        ("Abordagem ao cargueiro", "person name:Léa weight:60"),
    ],
)
@pytest.mark.parametrize("language", ["en", "fr", "pt-BR"])
async def test_each_ready_scene_plays_with_no_preparation(table, typed, hero, language):
    await table.gm("/campaign create name:Saga")
    await table.gm.tries(f"/campaign set setting:language value:{language}")
    assert "Left out" not in (await table.gm(f"/init start scene:{typed}")).text
    await table.ana(f"/sheet {hero}")
    await table.ana("/init join")
    await table.gm("/init begin")
    state = await table.state()
    assert (len(state["zones"]), len(state["units"]), sum("hidden" in u for u in state["units"])) == (4, 5, 1)
    await table.gm(f"/init set unit:{hero.split()[1][5:]} place:{state['zones'][2]['name']}")
    await table.gm("/round next force:true")
    assert (await table.unit(hero.split()[1][5:]))["band"] < 5
