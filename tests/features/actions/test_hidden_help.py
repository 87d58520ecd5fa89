"""A hidden NPC's help leaves no line in the channel."""

import pytest


async def add_medic(table, sheet, effect):
    await table.gm(f"/sheet {sheet} name:Medic npc:true")
    await table.gm(f"/sheet ability sheet:Medic name:Patch {effect}")
    await table.gm("/init add sheet:Medic hidden:true")


@pytest.mark.parametrize("effect", ["heal:5", "heal:50", "heal:5 temporary:true", "shield:1"])
async def test_in_cybersuit(table, effect):
    await table.cybersuit()
    await add_medic(table, "suit power:1 mobility:1 defense:1", effect)
    await table.gm("/damage target:Drone amount:50")
    before = len(table.public())
    answer = await table.gm("/action use item:Patch target:Drone unit:Medic")
    assert (answer.private, "Drone" in answer.text, len(table.public())) == (True, True, before)


async def test_in_ronde(table):
    await table.ronde()
    await add_medic(table, "person weight:70", "heal:5")
    await table.gm("/damage target:Merc amount:50")
    await table.gm("/action use item:Patch target:Merc unit:Medic")
    await table.gm("/round next force:true")
    assert [line for line in table.last.content.splitlines() if line.startswith("**Merc**")] == []
    assert "Round 2" in table.last.content
    assert (await table.unit("Merc"))["hp"] == 55


async def test_a_player_learns_that_their_own_hp_changed(table):
    await table.cybersuit()
    await add_medic(table, "suit power:1 mobility:1 defense:1", "heal:5")
    before = len(table.public())
    await table.gm("/action use item:Patch target:Aegis unit:Medic")
    assert len(table.public()) == before
    await table.gm("/damage target:Aegis amount:50")
    await table.gm("/action use item:Patch target:Aegis unit:Medic")
    assert ("105/150" in table.last.content, table.said("Medic")) == (True, 0)
