"""Imports that did more than their sender meant, and the buttons that mend them."""

from dataclasses import replace

import pytest

from bot.core.refusals import NoChange
from bot.features.sheet_files import keeping
from tests.files import filed, upload

BARE = upload("name,power,mobility,defense\nAegis,9,4,6")
ENEMIES = upload("name,weight\nThug,80\nGuard,85")


async def veteran(table):
    await table.cybersuit()
    await table.gm("/sheet weapon sheet:Aegis name:Blade damage:2d6 ammo:4")
    await table.gm("/sheet edit sheet:Aegis gear:Energy rifle field:mba value:5")
    await table.gm("/sheet edit sheet:Aegis field:level value:3")
    await table.gm("/damage target:Aegis amount:40")
    return (await filed(table))["Aegis"]


async def test_what_a_file_wiped_is_named_and_can_be_kept(table):
    was = await veteran(table)
    answer = await table.gm("/sheet import", file=BARE)
    assert "**Aegis**: Level 3, HP lost 40, Energy rifle (MBA 5) and Blade" in answer.text
    await table.restart()
    assert "Put back" in (await table.gm.click("Keep all that", answer)).text
    assert (await filed(table))["Aegis"] == replace(was, power=9)
    assert (await table.unit("Aegis"))["hp"] == 110


async def test_what_a_file_states_is_no_loss_unless_it_is_wear(table):
    await veteran(table)
    await table.gm("/sheet edit sheet:Aegis gear:Blade field:used value:3")
    file = upload("name,power,mobility,defense,level,hp_lost,weapon,damage,ammo,used\nAegis,8,4,6,1,10,Blade,3d6,4,1")
    await table.gm.click("Keep all that", await table.gm("/sheet import", file=file))
    aegis = (await filed(table))["Aegis"]
    assert (aegis.level, aegis.hp_lost, aegis.weapons[1].damage, aegis.weapons[1].used) == (1, 40, "3d6", 3)


async def test_kept_weapons_keep_their_order(table):
    await table.ronde()
    await table.gm("/sheet weapon sheet:Léa name:Sabre damage:25")
    answer = await table.gm("/sheet import", file=upload("name,weight,weapon,damage\nLéa,60,Sabre,30"))
    await table.gm.click("Keep all that", answer)
    assert (await filed(table))["Léa"].usual_weapon.damage == "30"


async def test_a_file_that_wipes_nothing_offers_only_undo(table):
    await table.cybersuit()
    assert list((await table.gm("/sheet import", file=BARE)).buttons) == ["Undo"]


async def test_one_button_serves_every_fight_and_game_and_spares_what_changed_since(table):
    await veteran(table)
    await table.bob("/sheet person name:Ivo weight:70 shield:20")
    file = upload("name,power,mobility,defense,weight\nAegis,9,4,6,\nIvo,,,,71\nNew,,,,50")
    answer = await table.gm("/sheet import", file=file)
    await table.gm("/damage target:Aegis amount:5")
    await table.gm("/init end")
    assert "not put back:\n- **Aegis**: HP lost 40" in (await table.gm.click("Keep all that", answer)).text
    sheets = await filed(table)
    assert (sheets["Aegis"].level, sheets["Aegis"].hp_lost, sheets["Ivo"].shield, sheets["Ivo"].weight) == (
        3,
        5,
        20,
        71,
    )


async def test_an_undone_import_has_nothing_to_keep(table):
    was = await veteran(table)
    answer = await table.gm("/sheet import", file=BARE)
    await table.gm("/undo")
    assert "undone" in (await table.gm.click("Keep all that", answer)).text
    assert (await filed(table))["Aegis"] == was


@pytest.mark.parametrize("between_fights", [False, True])
async def test_a_player_s_request_can_be_made_to_wipe_nothing(table, between_fights):
    was = await veteran(table)
    if between_fights:
        await table.gm("/init end")
    answer = await table.ana("/sheet import", file=BARE)
    assert "would wipe" in answer.text
    if between_fights:
        await table.gm("/init start")
        await table.ana("/init join")
    assert "wipes nothing" in (await table.ana.click("Keep all that", answer)).text
    await table.gm("/damage target:Aegis amount:5")
    await table.gm("/gm approve request:Aegis")
    aegis = (await filed(table))["Aegis"]
    assert (aegis.power, aegis.level, aegis.hp_lost, aegis.weapons) == (9, 3, 45, was.weapons)
    assert "Nothing waits" in await table.gm.refused("/gm approve request:Aegis")


async def test_a_request_already_approved_says_so(table):
    await veteran(table)
    answer = await table.ana("/sheet import", file=BARE)
    await table.gm("/gm approve request:Aegis")
    assert "no longer waits" in (await table.ana.click("Keep all that", answer)).text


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
    await table.ana("/sheet import", file=BARE)
    assert "This would give **Aegis** back 40 HP · Gear that it would remove: Blade" in table.last.content


async def test_a_file_says_that_it_leaves_a_templates_copies_alone(table):
    await table.cybersuit()
    answer = await table.gm("/sheet import", file=upload("name,power,mobility,defense\nDrone,9,9,8"))
    assert "copies already in this fight are unchanged" in answer.text


MIXED = upload("name,power,mobility,defense,weight\nAegis,9,4,6,\nIvo,,,,71\nNew,,,,50")


async def test_an_undo_names_every_sheet_that_an_import_and_its_keeping_changed(table):
    await veteran(table)
    await table.bob("/sheet person name:Ivo weight:70 shield:20")
    await table.gm.click("Keep all that", await table.gm("/sheet import", file=MIXED))
    _, keeping, importing, _ = (await table.gm("/undo steps:2")).text.split("\n")
    assert "**Ivo**'s sheet is changed (likewise **Aegis**)" in keeping
    assert "New sheet: **New** · 📝 **Aegis**'s sheet is changed (likewise **Ivo**)" in importing


async def test_an_import_can_still_be_undone_after_keeping(table):
    await veteran(table)
    await table.bob("/sheet person name:Ivo weight:70 shield:20")
    was = await filed(table)
    kept = await table.gm.click("Keep all that", await table.gm("/sheet import", file=MIXED))
    question = await table.gm.click("Undo the import", kept)
    assert "Take back 2 steps?" in question.text
    await table.gm.click("Undo and delete", question)
    assert await filed(table) == was


async def test_keeping_is_worked_out_again_if_someone_has_played_meanwhile(table, monkeypatch):
    await veteran(table)
    answer, prepare = await table.gm("/sheet import", file=BARE), keeping.prepare
    plans = []

    async def as_before_the_blow(work, button):
        plans.append(await prepare(work, button))
        if len(plans) == 1:
            raise NoChange()
        return plans[0] if len(plans) == 2 else plans[-1]

    monkeypatch.setattr(keeping, "prepare", as_before_the_blow)
    await table.gm.click("Keep all that", answer)
    await table.gm("/damage target:Aegis amount:5")
    await table.gm.click("Keep all that", answer)
    aegis = (await filed(table))["Aegis"]
    assert (aegis.level, aegis.hp_lost, len(plans)) == (3, 5, 3)
