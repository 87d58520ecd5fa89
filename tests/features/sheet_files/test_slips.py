"""Imports that did more than their sender meant, and the buttons that mend them."""

import pytest

from rules.cybersuit.sheet import energy_rifle
from tests.files import filed, upload
from tests.prepared import prepared

BARE = upload("name,power,mobility,defense\nAegis,9,4,6")
ENEMIES = upload("name,weight\nThug,80\nGuard,85")


@prepared
async def seasoned(table):
    await table.cybersuit()
    await table.gm("/sheet weapon sheet:Aegis name:Blade damage:2d6 ammo:4")
    await table.gm("/sheet edit sheet:Aegis gear:Energy rifle field:mba value:5")
    await table.gm("/sheet edit sheet:Aegis field:level value:3")
    await table.gm("/damage target:Aegis amount:40")


async def veteran(table):
    await seasoned(table)
    return (await filed(table))["Aegis"]


async def test_what_a_replacement_wiped_is_named_and_can_be_undone(table):
    was = await veteran(table)
    answer = await table.gm("/sheet import replace:true", file=BARE)
    assert "**Aegis**: Level 3, HP lost 40, Energy rifle (MBA 5) and Blade" in answer.text
    aegis = (await filed(table))["Aegis"]
    assert (aegis.power, aegis.level, aegis.hp_lost, aegis.weapons) == (9, 1, 0, (energy_rifle(),))
    assert list(answer.buttons) == ["Undo"]
    await table.gm.click("Undo", answer)
    assert (await filed(table))["Aegis"] == was


async def test_a_players_replacement_is_a_request_that_replaces_once_approved(table):
    was = await veteran(table)
    answer = await table.ana("/sheet import replace:true", file=BARE)
    assert "Sent to a GM" in answer.text and "would wipe:\n- **Aegis**: Level 3" in answer.text
    assert (await filed(table))["Aegis"] == was
    await table.restart()
    await table.gm("/gm approve request:Aegis")
    aegis = (await filed(table))["Aegis"]
    assert (aegis.power, aegis.level, aegis.hp_lost, aegis.weapons) == (9, 1, 0, (energy_rifle(),))


@pytest.mark.parametrize("by_button", [True, False])
async def test_enemies_imported_as_the_gm_s_own_become_npcs(table, by_button):
    await table.ronde(begin=False)
    await table.gm("/sheet person name:Ally weight:50")
    answer = await table.gm("/sheet import", file=ENEMIES)
    assert "players can read them" in answer.text
    await table.gm("/init add sheet:Guard")
    await table.restart()
    done = await (
        table.gm.click("Make them NPCs", answer) if by_button else table.gm("/sheet import npc:true", file=ENEMIES)
    )
    assert "cannot read: **Thug** and **Guard**" in done.text and "unique NPC there" in done.text
    assert (await table.gm("/sheet list")).text.count("Thug") == 1
    sheets = await filed(table)
    assert [(sheets[name].owner, sheets[name].unique) for name in ("Thug", "Guard", "Ally")] == [
        (None, False),
        (None, True),
        (table.gm.id, False),
    ]
    assert (await table.unit("Guard"))["side"] == "enemy"
    assert "is gone" in await table.ana.refused("/sheet show sheet:Guard")
    await table.gm("/sheet import npc:true", file=upload("name,weight\nThug,81\nGuard,86"))
    assert (await table.unit("Guard"))["weight"] == 86


async def test_a_second_import_converts_and_updates_at_once_in_a_running_fight(table):
    await table.ronde()
    await table.gm("/sheet import", file=ENEMIES)
    await table.gm("/init add sheet:Guard")
    await table.gm("/sheet import npc:true", file=upload("name,weight\nThug,81\nGuard,86\nLéa,1"))
    assert ((await table.unit("Guard"))["weight"], (await filed(table))["Thug"].weight) == (86, 81)
    assert (await table.unit("Léa"))["weight"] == 60


async def test_no_warning_where_the_owner_is_stated(table):
    await table.gm("/campaign create name:Saga")
    assert list((await table.gm("/sheet import owner:gm", file=ENEMIES)).buttons) == ["Undo"]
    assert list((await table.ana("/sheet import", file=upload("name,weight\nLéa,60"))).buttons) == ["Undo"]
    both = upload(f"name,weight,owner\nThug,80,npc\nThug,80,<@{table.gm.id}>")
    await table.gm("/sheet import", file=both)
    assert (await table.gm("/sheet list")).text.count("Thug") == 2


async def test_the_gm_is_told_what_a_players_file_would_wipe(table):
    await veteran(table)
    await table.ana("/sheet import replace:true", file=BARE)
    assert "➖ **Blade**\nHP: 110 → 150" in table.last.content


async def test_a_file_says_that_it_leaves_a_templates_copies_alone(table):
    await table.cybersuit()
    answer = await table.gm("/sheet import", file=upload("name,power,mobility,defense\nDrone,9,9,8"))
    assert "copies already in this fight are unchanged" in answer.text


MIXED = upload("name,power,mobility,defense,weight\nAegis,9,4,6,\nIvo,,,,71\nNew,,,,50")


async def test_one_undo_takes_back_an_import_into_every_fight_and_game(table):
    await veteran(table)
    await table.bob("/sheet person name:Ivo weight:70 shield:20")
    was = await filed(table)
    await table.gm("/sheet import", file=MIXED)
    question = await table.gm("/undo")
    assert "New sheet: **New** · 📝 **Aegis**'s sheet is changed (likewise **Ivo**)" in question.text
    await table.gm.click("Undo and delete", question)
    assert await filed(table) == was
