"""Rows, columns and tabs that are not what they first seem."""

import pytest

from tests.workbooks import xlsx


@pytest.fixture
async def send(table):
    await table.gm("/campaign create name:Saga")

    async def send(content):
        if isinstance(content, dict):
            file = (
                "foes.xlsx",
                xlsx({tab: [row.split("|") for row in text.split("\n")] for tab, text in content.items()}),
            )
        else:
            file = "foes.csv", content.encode()
        return await table.gm.tries("/sheet import npc:true", file=file)

    return send


async def shown(table, name):
    return (await table.gm("/sheet show", sheet=name)).text


async def test_tabs_of_equipment_are_left_out(send):
    answer = await send(
        {
            "Ameaças": "Ameaça|ND|Defesa|PV|Peso\nLobo|1|14|14|40",
            "Town": "Name|Weight\nBaker|80",
            "Found": "Name|Price|Weight\nRope|1|5",
            "Weapons": "Name|Damage|Weight (lb)\nLongsword|1d8|3",
            "Armas": "Nome|Preço|Dano|Peso|Categoria\nMachado|10|1d8|2|Marcial",
            "Dex": "Pokemon|HP|Weight\nPikachu|35|6",
        }
    )
    assert "New NPCs: **Lobo** and **Baker**\n" in answer.text
    assert "equipment were left out: **Found**, **Weapons** and **Armas**" in answer.text
    assert "no column of names were left out: **Dex**" in answer.text
    assert "No HP were read for **Baker**, so the default of 100" in answer.text


async def test_sections_and_summaries_are_left_out(send):
    answer = await send("Name,HP,Weight,Damage\nUNDEAD,,,\nZombie,22,70,5\nSubtotal (undead),22,70,\nAverage,22,70,5")
    assert "New NPCs: **Zombie**\n" in answer.text
    assert "left out: Subtotal (undead), Average and UNDEAD" in answer.text.replace("\\", "")


async def test_hp_are_read_or_said_to_be_the_default(table, send):
    await send("Name,Avg HP,Weight\nOrc,15,90")
    assert "15/15" in await shown(table, "Orc")
    assert "default of 100" in (await send("Name,Wounds,Weight\nOgre,15,90")).text
    assert "default of 100" not in (await send("Name,Weight\nTroll,90")).text


async def test_beside_a_character_a_name_is_the_players(send):
    answer = await send("Name,Character,HP,Weight\nBob,Thorin,40,80")
    assert "New NPCs: **Thorin**" in answer.text
    assert "from `Character`, and not from `Name`" in answer.text


async def test_weapons_get_names_that_make_sense(table, send):
    answer = await send("Nome;Peso;Ataque;Dano\nGoblin;25;Adaga;1d4\nDragão;900;+30;4d12")
    assert "+30” was left out" in answer.text
    assert "**Ataque** · 4d12" in await shown(table, "Dragão")
    await send("Name,Weight,Melee,Damage,Ranged,Damage\nOrc,90,Axe,1d12,Bow,1d6\nWolf,40,Bite,2d4,,")
    assert all(part in text for text in [await shown(table, "Orc")] for part in ("**Axe** · 1d12", "**Bow** · 1d6"))
    await send("Name,Weight,Left,Damage,Right,Damage\nCrab,9,Claw,1d4,Claw,1d6")
    assert "**Damage 2** · 1d6" in await shown(table, "Crab")


async def test_armour_with_no_quality_is_left_out(send):
    assert "left out: Armor" in (await send("Name,Armor,HP,Weight\nGoblin,leather,7,20")).text
    assert "left out: Armure" in (await send("Nom;Puissance;Mobilité;Défense;Armure\nLynx;5;7;4;Lourde")).text


async def test_a_missing_column_is_named_as_missing(send):
    for content in ("Pokemon,HP,Weight\nPikachu,35,6", "Bicho;PV;Peso\nLobo;14;40", {"A": "Pokemon|Weight\nMew|4"}):
        assert "No column of names" in (await send(content)).text
    answer = await send("Name,Weight,Weapon\nOrc,90,Axe")
    assert "column `Weapon`: This needs a column `damage`, which the file lacks" in answer.text


async def test_undo_says_why_it_cannot(table, send):
    first, second = await send("Name,Weight\nOrc,90"), await send("Name,Weight\nElk,90")
    third = await send("Name,Weight\nYak,90")
    assert "That import is no longer the last step" in (await table.gm.click("Undo", first)).text
    for answer in (third, second, first):
        assert not (await table.gm.click("Undo", answer)).refused
        assert "That import is already undone." in (await table.gm.click("Undo", answer)).text
