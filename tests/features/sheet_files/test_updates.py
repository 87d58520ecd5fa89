"""A file changes only what it states, and a player's file does no more than their commands could."""

from dataclasses import replace

import pytest

from rules.gear import Weapon
from tests.files import filed, upload
from tests.prepared import prepared


@prepared
async def wear_out(table):
    await table.ronde()
    for line in (
        "/sheet weapon sheet:Léa name:Sabre damage:25 type:melee ammo:4",
        "/sheet edit sheet:Léa gear:Sabre field:used value:3",
        "/sheet armour sheet:Léa name:Vest quality:good covers:melee",
        "/damage target:Léa amount:50",
        "/sheet edit sheet:Léa field:shield value:20",
        "/init end",
    ):
        await table.gm(line)


@pytest.fixture
async def lea(table):
    """A wounded veteran with worn gear, between fights."""
    await wear_out(table)
    sheet = (await filed(table))["Léa"]
    assert (sheet.hp, sheet.shield, len(sheet.gear)) == (50, 20, 3)
    return sheet


async def test_what_a_file_does_not_state_stays(table, lea):
    for text, changes in (
        ("name,weight\nlea,95", {"weight": 95}),
        ("name,weight,hp,shield,hp_lost,weapon,damage\nLéa,96,,n/a,NaN,,", {"weight": 96}),
        ("name,shield\nLéa,none", {"shield": 0}),
        ("name,hp\nLéa,80", {"normal_hp": 80}),
        ("name,current hp\nLéa,20", {"hp_lost": 60}),
        ("name,hp\nLéa,25/120", {"normal_hp": 120, "hp_lost": 95}),
        ("name,DEF,weight,fought,treated\nLéa,3,61,no,yes", {"weight": 61}),
        ('[[sheet]]\nname = "Léa"\nshield = 5', {"shield": 5}),
    ):
        answer = await table.gm("/sheet import", file=upload(text, "a.txt"))
        lea = replace(lea, **changes)
        assert (await filed(table))["Léa"] == lea, text
        assert "Updated: **Léa**" in answer.text and "wiped" not in answer.text and "`replace:True`" in answer.text


async def test_gear_is_amended_or_added_by_name(table, lea):
    pistol, sabre = lea.weapons
    await table.gm("/sheet import", file=upload("name,weapon,damage,ammo\nLéa,sabre,,9\n,Bow,12,"))
    assert (await filed(table))["Léa"].weapons == (pistol, replace(sabre, ammo=9), Weapon(name="Bow", damage="12"))
    toml = 'name = "Léa"\n[[weapon]]\nname = "Sabre"\nammo = "unlimited"\n[[armour]]\nname = "Vest"\ncovers = "all"'
    await table.gm("/sheet import", file=upload(toml, "a.toml"))
    sheet = (await filed(table))["Léa"]
    assert (sheet.weapons[1], sheet.armour) == (replace(sabre, ammo=None), (replace(lea.armour[0], covers=""),))
    assert "needs a column `damage`" in await table.gm.refused("/sheet import", file=upload("name,weapon\nLéa,Axe"))


async def test_a_lower_maximum_keeps_the_wound_and_never_kills(table, lea):
    assert "no HP left" in await table.gm.refused("/sheet import", file=upload("name,hp\nLéa,50"))
    await table.gm("/sheet import", file=upload("name,hp\nLéa,51"))
    assert (await filed(table))["Léa"].hp == 1


async def test_wear_that_a_file_lowers_is_named(table, lea):
    answer = await table.gm("/sheet import", file=upload("name,hp_lost,weapon,used\nLéa,0,Sabre,0"))
    assert "wiped:\n- **Léa**: HP lost 50 and Sabre (Used 3)" in answer.text


@pytest.mark.parametrize("form", ["csv", "toml"])
async def test_an_older_export_heals_and_disarms_only_with_replace(table, form):
    await table.ronde()
    was = (await filed(table))["Léa"]
    file = f"a.{form}", await (await table.gm(f"/sheet export sheet:Léa format:{form}")).file()
    await table.gm("/damage target:Léa amount:80")
    await table.gm("/sheet weapon sheet:Léa name:Sabre damage:25")
    assert "Unchanged: **Léa**" in (await table.ana("/sheet import", file=file)).text
    await table.gm("/sheet import replace:true", file=file)
    assert (await filed(table))["Léa"].parts() == was.parts()


async def test_a_request_takes_back_nothing_that_happens_while_it_waits(table, lea):
    answer = await table.ana("/sheet import", file=upload("name,weight,hp_lost,weapon,damage\nLéa,70,50,Sabre,30"))
    assert "Sent to a GM for approval: **Léa**" in answer.text
    await table.gm("/sheet edit sheet:Léa field:hp_lost value:55")
    await table.gm("/sheet edit sheet:Léa gear:Sabre field:used value:4")
    await table.gm("/gm approve request:Léa")
    sheet = (await filed(table))["Léa"]
    assert (sheet.weight, sheet.hp_lost, sheet.weapons[1]) == (70, 55, replace(lea.weapons[1], damage="30", used=4))


async def test_one_file_changes_one_sheet_and_asks_for_another(table, lea):
    await table.ana("/sheet person name:Ivo weight:70")
    answer = await table.ana("/sheet import", file=upload("name,weight\nLéa,61\nIvo,71"))
    assert "Updated: **Ivo**\nSent to a GM for approval: **Léa**" in answer.text
    sheets = await filed(table)
    assert (sheets["Léa"].weight, sheets["Ivo"].weight) == (60, 71)


async def test_a_suit_keeps_its_rifle_as_it_is_and_gets_no_new_one(table):
    await table.cybersuit(begin=False)
    await table.gm("/sheet edit sheet:Aegis field:hp_change value:10")
    await table.gm("/sheet import", file=upload("Nome;PV;Arma;MBA\nAegis;200;Rifle de energia;6"))
    aegis = (await filed(table))["Aegis"]
    assert (aegis.max_hp, [(w.name, w.damage, w.custom["mba"]) for w in aegis.weapons]) == (
        200,
        [("Energy rifle", "1d8", 6)],
    )
    await table.gm("/sheet drop sheet:Aegis name:Energy rifle")
    await table.gm("/sheet import", file=upload("name,level\nAegis,2"))
    assert (await filed(table))["Aegis"] == replace(aegis, level=2, weapons=())


async def test_a_file_cannot_change_a_sheets_kind(table, lea):
    for text in ("name,hull\nLéa,500", "name,power,mobility,defense\nLéa,1,1,1"):
        assert "Nothing was imported" in await table.gm.refused("/sheet import", file=upload(text))
    assert (await filed(table))["Léa"] == lea


async def test_a_partial_row_tells_a_player_nothing_of_an_npc(table, lea):
    for text in ("name,shield\n{},5", "name,current hp,owner\n{},9999,npc"):
        known, unknown = [
            await table.bob.refused("/sheet import", file=upload(text.format(n))) for n in ("Merc", "Zed")
        ]
        assert known.replace("Merc", "Zed") == unknown


async def test_a_players_file_gives_no_past_and_no_lasting_condition(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Ivo weight:70")
    plain = (await filed(table))["Ivo"]
    text = "name,weight,fought,treated,resting_since,lasting condition\nIvo,70,yes,yes,2020-01-01,Blessed\n"
    answer = await table.ana("/sheet import", file=upload(text + "Zoé,70,yes,yes,2020-01-01,Blessed"))
    assert "those of **Ivo** and **Zoé** were left out" in answer.text
    assert await filed(table) == {"Ivo": plain, "Zoé": replace(plain, name="Zoé")}
