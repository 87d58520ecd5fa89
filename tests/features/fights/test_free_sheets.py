"""Whoever is out of a fight is free, and a lobby stops no healing."""

import pytest

from tests.files import archive_of

WAYS_OUT = {
    "fled": ["ana /action flee", "gm /round next force:true"],
    "surrendered": ["ana /action surrender"],
    "spared": ["gm /damage target:Léa amount:100", "gm /gm refuse request:Léa"],
}


async def leave(table, way):
    await table.ronde()
    await table.gm("/damage target:Léa amount:10")
    for line in WAYS_OUT[way]:
        name, command = line.split(" ", 1)
        await table.player(name)(command)
    docks = await table.thread("Docks")
    await table.gm.at(docks)("/init start system:ronde")
    return docks


@pytest.mark.parametrize("way", WAYS_OUT)
async def test_a_unit_that_is_out_can_join_elsewhere(table, way):
    docks = await leave(table, way)
    await table.ana.at(docks)("/init join")
    await table.gm.at(docks)("/heal target:Léa")
    assert (await table.unit("Léa"))["status"] == "out"
    assert await archive_of(table.gm)
    await table.gm("/init end")
    assert "100/100" in (await table.ana("/sheet show sheet:Léa")).text
    assert [unit["name"] for unit in (await table.gm.at(docks).state())["units"]] == ["Léa"]


async def test_a_ruling_in_its_old_fight_reaches_the_sheet(table):
    await leave(table, "fled")
    await table.gm("/damage target:Léa amount:5")
    assert "85/100" in (await table.ana("/sheet show sheet:Léa")).text
    assert "not in the same fight" in await table.gm.refused("/damage target:Léa, Merc amount:5")


async def test_an_undo_brings_it_back_unless_it_has_joined_elsewhere(table):
    docks = await leave(table, "surrendered")
    await table.ana("/undo")
    refusal = await table.ana.at(docks).refused("/init join")
    assert "**Léa** is in another fight: Ronde" in refusal and table.channel.mention in refusal
    await table.ana("/action surrender")
    await table.ana.at(docks)("/init join")
    await table.ana.refused("/undo")


async def test_a_light_wound_heals_in_a_lobby_and_after_a_flight(table):
    docks = await leave(table, "fled")
    await table.ana.at(docks)("/init join")
    await table.wait(23)
    assert "90/100" in (await table.ana("/sheet show sheet:Léa")).text
    await table.wait(2)
    assert "100/100" in (await table.ana("/sheet show sheet:Léa")).text
    await table.gm.at(docks)("/init begin")
    assert (await table.gm.at(docks).state())["units"][0]["hp"] == 100
