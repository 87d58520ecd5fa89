from pathlib import Path
from unittest.mock import patch

import discord
import pytest

from tests.files import filed, upload

TEMPLATES = Path(__file__).parents[3] / "docs" / "templates"


@pytest.mark.parametrize(
    ("name", "sheets"),
    [
        ("ronde.csv", {"Mercenary": 3, "Léa": 2, "Bystander": 0}),
        ("ships.csv", {"Corvette": 0, "Orbital fort": 0}),
        ("cybersuit.csv", {"Scout drone": 1, "Duellist": 3}),
        ("sheets.toml", {"Léa": 3, "Aegis": 2, "Orbital fort": 0}),
    ],
)
async def test_the_templates_import(table, name, sheets):
    await table.gm("/campaign create name:Saga")
    answer = await table.gm("/sheet import npc:true", file=(name, (TEMPLATES / name).read_bytes()))
    assert answer.private and "left out" not in answer.text
    assert {name: len(sheet.gear) for name, sheet in (await filed(table)).items()} == sheets
    assert not any(table.said(name) for name in sheets)


@pytest.mark.parametrize(("form", "locale"), [("toml", "en-US"), ("csv", "en-US"), ("csv", "fr")])
async def test_export_then_import_keeps_wear_and_death(table, form, locale):
    gm = table.gm
    await table.ronde()
    await gm("/sheet armour sheet:Léa name:=Vest quality:average")
    await gm("/sheet edit sheet:Léa gear:=Vest field:condition value:77.5")
    await gm("/damage target:Léa amount:95")
    await gm("/heal target:Léa amount:20")
    await gm("/init end")
    await table.bob("/sheet suit name:@Aegis power:1 mobility:1 defense:1")
    await table.bob("/sheet drop sheet:@Aegis name:Energy rifle")
    await gm("/damage target:@Aegis amount:500")
    await gm("/gm approve request:@Aegis")
    gm.speaks(locale)
    answer = await gm(f"/sheet export format:{form}")
    file = f"sheets.{form}", await answer.file()
    before, steps = await filed(table), await table.steps()
    assert answer.private and before["@Aegis"].death and before["Léa"].hp_lost and before["Léa"].treated

    await gm("/sheet import", file=file)
    assert await table.steps() == steps
    other = table.second_server()
    await other.gm("/campaign create name:Saga")
    await other.gm("/sheet import", file=file)
    assert await filed(other) == before


async def test_all_or_nothing_with_every_problem_named(table):
    await table.gm("/campaign create name:Saga")
    text = await table.gm.refused("/sheet import", file=upload("Nom;Poids;PV\nA;60;\nB;@everyone;\nC;70;1,5"))
    assert "Row 3, column `Poids`" in text and "Row 4, column `PV`" in text and "\\@everyone" in text
    assert await filed(table) == {}
    table.gm.speaks("pt-BR")
    many = await table.gm.tries("/sheet import", file=upload("name,weight\n" + "A,x\n" * 30))
    assert many.refused and "Linha 31, coluna Peso" in (await many.file()).decode()


async def test_columns_left_out_are_named(table):
    await table.gm("/campaign create name:Saga")
    answer = await table.ana("/sheet import", file=upload("name,weight,Backstory\nA,60,Long"))
    assert "left out: Backstory" in answer.text
    assert (await filed(table))["A"].owner == table.ana.id


async def test_a_sheet_that_has_fought_changes_only_with_approval(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:50")
    answer = await table.ana("/sheet import", file=upload("name,weight,fought\nLéa,40,no"))
    assert "Sent to a GM" in answer.text
    assert (await table.unit("Léa"))["hp"] == 50
    await table.gm("/gm approve request:Léa")
    lea = (await filed(table))["Léa"]
    assert (lea.weight, lea.hp, lea.fought) == (40, 50, True)


async def test_a_refusal_by_the_rules_takes_back_the_whole_file(table):
    await table.ronde()
    await table.ana("/sheet import", file=upload("name,weight\nLéa,40"))
    assert "already waits" in await table.ana.refused("/sheet import", file=upload("name,weight\nNew,50\nLéa,40"))
    assert "New" not in await filed(table)


async def test_a_file_neither_kills_nor_brings_back(table):
    await table.ronde()
    assert "cannot kill" in await table.gm.refused("/sheet import", file=upload("name,weight,dead\nLéa,60,yes"))
    assert "no HP" in await table.gm.refused("/sheet import", file=upload("name,weight,hp_lost\nLéa,60,100"))
    await table.gm("/damage target:Léa amount:500")
    alive = upload("name,hp_lost\nléa,0")
    assert "waits for a GM" in await table.ana.refused("/sheet import", file=alive)
    await table.gm("/gm approve request:Léa")
    for someone in (table.ana, table.gm):
        assert "is dead" in await someone.refused("/sheet import", file=alive)


async def test_a_player_neither_touches_nor_learns_of_other_sheets(table):
    await table.ronde(begin=False)
    bob = table.bob
    assert "already a sheet" in await bob.refused("/sheet import", file=upload("name,weight\nLéa,1"))
    assert "Only a GM" in await bob.refused("/sheet import npc:true", file=upload("name,weight\nX,1"))
    assert "Only a GM" in await bob.refused("/sheet import", file=upload("name,weight,owner\nMerc,1,npc"))
    assert "Only a GM" in await bob.refused("/sheet import", file=upload(f"name,weight,owner\nLéa,1,{table.ana.id}"))
    assert "Nothing here is called" in await bob.refused("/sheet export sheet:Merc")
    assert "no sheet" in await bob.refused("/sheet export")
    namesake = await bob("/sheet import", file=upload("name,weight\nMerc,1"))
    stranger = await bob("/sheet import", file=upload("name,weight\nOther,1"))
    assert namesake.text.replace("Merc", "Other") == stranger.text
    assert b"Rifle" not in await (await bob("/sheet export")).file()
    assert b"weight = 90" in await (await table.gm("/sheet export sheet:Merc (NPC)")).file()


async def test_a_gm_s_file_leaves_owners_as_they_are_and_can_be_undone(table):
    await table.ronde()
    await table.gm("/init end")
    before = await filed(table)
    await table.gm("/sheet import", file=upload("name,weight\nLéa,61\nMerc,91"))
    assert [(s.weight, s.owner) for s in (await filed(table)).values()] == [(61, table.ana.id), (91, None)]
    await table.gm("/undo")
    assert await filed(table) == before


async def test_limits(table):
    gm = table.gm
    await gm("/campaign create name:Saga")
    with patch.object(discord.Attachment, "read", side_effect=AssertionError("downloaded")):
        assert "1 MiB" in await gm.refused("/sheet import", file=("big.csv", b"a" * ((1 << 20) + 1)))
    assert "Save it again" in await gm.refused("/sheet import", file=("book.xlsx", b"PK\x03\x04\x14\x00"))

    def crowd(count, weight=60):
        return upload("name,weight,weapon,damage\n" + "".join(f"Extra {n},{weight},Gun,20\n" for n in range(count)))

    assert "1000" in await gm.refused("/sheet import npc:true", file=crowd(1001))
    assert "npc:True" in await gm.refused("/sheet import", file=crowd(26))
    await gm("/sheet import npc:true", file=crowd(1000))
    await gm("/sheet import npc:true", file=crowd(1000, 70))
    assert [sheet.weight for sheet in (await filed(table)).values()] == [70] * 1000


async def test_the_answer_tells_an_npc_from_a_player_s_sheet_of_that_name(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Goblin weight:60")
    assert "**Goblin (NPC)**" in (await table.gm("/sheet import npc:true", file=upload("name,weight\nGoblin,30"))).text
    assert "Updated: **Goblin (NPC)**" in (await table.gm("/sheet import", file=upload("name,weight\nGoblin,35"))).text
    assert "Updated: **Goblin**" in (await table.ana("/sheet import", file=upload("name,weight\nGoblin,65"))).text
