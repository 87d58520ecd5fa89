"""A zone's condition is the one that the list shows."""

import pytest

from tests.prepared import prepared


@pytest.fixture
@prepared
async def lava(table):
    """Léa stands in the Gate's lava, which deals 10."""
    await table.ronde(begin=False)
    await table.gm("/condition define name:Lava hurts:10")
    await table.gm("/zone add name:Gate condition:Lava")
    await table.gm("/zone add name:Hall")
    await table.gm("/init begin")
    return table


async def elsewhere(table):
    return table.gm.at(await table.thread("Office"))


async def burn(table):
    before = (await table.unit("Léa"))["hp"]
    await table.gm("/round next force:true")
    return before - (await table.unit("Léa"))["hp"]


async def test_a_running_fight_follows_a_new_definition_and_its_undo(lava):
    assert "holds at once in **Gate**" in (await lava.gm("/condition define name:lava hurts:3")).text
    assert "takes 3 damage" in lava.tracker
    await lava.gm("/undo")
    await lava.wait(0.01)
    assert "takes 10 damage" in lava.tracker
    assert await burn(lava) == 10


async def test_it_follows_from_another_channel_and_an_undo_of_play_does_not_bring_the_old_one_back(lava):
    await lava.ana("/action move to:Hall")
    await lava.gm("/round next force:true")
    await (await elsewhere(lava))("/condition define name:Lava hurts:3")
    await lava.gm("/undo steps:2")
    assert "takes 3 damage" in lava.last.content
    await lava.ana("/action pass")
    assert await burn(lava) == 3


async def test_a_fight_that_is_reopened_follows_too(lava):
    await lava.gm("/init end")
    await (await elsewhere(lava))("/condition define name:Lava hurts:3")
    await lava.gm("/undo")
    assert await burn(lava) == 3


async def test_a_unit_that_the_zone_now_stops_is_not_waited_for(table):
    await table.cybersuit(begin=False)
    await table.gm("/condition define name:Ice ac:1")
    await table.gm("/zone add name:Gate condition:Ice")
    await table.gm("/zone add name:Hall")
    table.dice(d20=[20, 1])
    await table.gm("/init begin")
    await table.gm("/condition define name:Ice stops:all")
    await table.wait(0.01)
    assert "**Drone** ▶️" in table.tracker


async def test_forgetting_is_refused_for_a_zone_and_a_scene_follows(lava):
    assert "still on Gate" in (await lava.gm.refused("/condition forget name:Lava")).replace("*", "")
    await lava.gm("/init save name:Volcano")
    await lava.gm("/zone add name:Gate condition:none")
    assert "Volcano" in await lava.gm.refused("/condition forget name:Lava")
    await lava.gm("/init end")
    await lava.gm("/condition define name:Lava hurts:3")
    await lava.gm("/init start scene:Volcano")
    await lava.ana("/init join")
    await lava.gm("/init begin")
    assert await burn(lava) == 3


async def test_a_private_lobby_holds_it_and_follows_it(table):
    await table.gm("/init start system:ronde private:true")
    await table.gm("/condition define name:Lava hurts:10")
    await table.gm("/zone add name:Gate condition:Lava")
    assert "Gate" in await table.gm.refused("/condition forget name:Lava")
    assert (await table.gm("/condition define name:Lava hurts:3")).private
    await table.gm("/init open")
    await table.ana("/sheet person name:Léa weight:60")
    await table.ana("/init join")
    await table.gm("/init begin")
    assert await burn(table) == 3
