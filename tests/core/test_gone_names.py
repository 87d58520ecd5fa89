"""A name that is gone never falls through to another that is there."""

import pytest

from tests.prepared import prepared


@pytest.fixture
@prepared
async def court(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Drone King power:1 mobility:1 defense:9 npc:true")
    await table.gm("/init add sheet:Drone King")
    return table


async def test_a_number_is_never_the_start_of_another(table):
    await table.cybersuit(drones=10)
    await table.gm("/init remove unit:Drone 1")
    assert "is gone" in await table.gm.refused("/damage target:Drone 1 amount:30")
    await table.gm("/sheet suit name:Mk20 power:1 mobility:1 defense:1 npc:true")
    assert "Did you mean" in await table.gm.refused("/init add sheet:Mk2")


@pytest.mark.parametrize(
    "change",
    ["/init remove unit:Drone", "/init set unit:Drone hidden:true", "/sheet edit sheet:Drone field:name value:Wasp"],
)
async def test_a_unit_that_left_hid_or_was_renamed(court, change):
    await court.gm(change)
    await court.restart()
    assert "is gone" in await court.ana.refused("/attack target:drone")
    assert "Drone King" in (await court.ana("/attack target:Drone K")).text


async def test_an_undone_arrival_is_gone_too_and_a_return_is_not(court):
    await court.gm("/init remove unit:Drone")
    await court.gm("/init add sheet:Drone")
    assert "**Drone** takes" in (await court.gm("/damage target:Drone amount:1")).text
    await court.gm("/undo steps:2")
    assert "is gone" in await court.gm.refused("/damage target:Drone amount:1")


async def test_a_name_that_only_the_gm_knew_changes_nothing_for_a_player(court):
    await court.gm("/sheet suit name:Drone K power:1 mobility:1 defense:1 npc:true")
    await court.gm("/init add sheet:Drone K hidden:true")
    await court.gm("/init remove unit:Drone K")
    assert "is gone" in await court.gm.refused("/damage target:Drone K amount:1")
    assert "Drone King" in (await court.ana("/attack target:Drone K")).text


async def test_a_renamed_sheet_and_dropped_gear(court):
    await court.gm("/init end")
    await court.gm("/sheet edit sheet:Drone field:name value:Wasp")
    assert "is gone" in await court.gm.refused("/sheet edit sheet:Drone field:power value:9")
    for name in ("Laser", "Laser cannon"):
        await court.gm(f"/sheet weapon sheet:Wasp name:{name} damage:1")
    await court.gm("/sheet drop sheet:Wasp name:Laser")
    assert "is gone" in await court.gm.refused("/sheet drop sheet:Wasp name:Laser")


async def names(table):
    return sorted(unit["name"] for unit in (await table.state())["units"])


async def test_renaming_a_copy_and_then_its_template(table):
    await table.cybersuit(drones=3)
    await table.gm("/sheet edit sheet:Drone 2 field:name value:Boss")
    assert await names(table) == ["Aegis", "Boss", "Drone 1", "Drone 3"]
    await table.gm("/sheet edit sheet:Drone field:name value:Wasp")
    assert await names(table) == ["Aegis", "Boss", "Wasp 1", "Wasp 3"]


async def test_the_first_sniper_takes_its_number_when_the_second_appears(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Sniper power:1 mobility:1 defense:1 npc:true")
    await table.gm("/init add sheet:Sniper count:2 hidden:true")
    await table.gm("/init set unit:Sniper A hidden:false")
    assert table.said("**Sniper** appears") == 1
    await table.gm("/init set unit:Sniper B hidden:false")
    assert await names(table) == ["Aegis", "Drone", "Sniper 1", "Sniper 2"]
    assert table.said("**Sniper** is called **Sniper 1** from now on") == 1


async def test_a_newcomer_does_not_take_the_number_of_one_that_left(table):
    await table.cybersuit(drones=2)
    await table.gm("/init remove unit:Drone 1")
    await table.gm("/init add sheet:Drone")
    assert await names(table) == ["Aegis", "Drone 2", "Drone 3"]
