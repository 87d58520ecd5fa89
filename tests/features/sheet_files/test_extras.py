"""Notes and counters in sheet files."""

import pytest

BIO = '=Born on "Ceres"; in 2201,\n\n- and left'


async def campaign(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Léa weight:60")


async def card(table, name):
    return (await table.gm(f"/sheet show sheet:{name}")).text


def csv(text):
    return "sheets.csv", text.encode()


@pytest.mark.parametrize("form", ["toml", "csv"])
async def test_an_export_reads_back_whole_and_a_secret_stays_out_of_another_player_s(table, form):
    await campaign(table)
    await table.ana("/sheet note sheet:Léa name:Bio", text=BIO)
    await table.ana("/sheet note sheet:Léa name:Past text:Saboteur secret:true")
    await table.gm("/counter sheet:Léa name:Crédits set:12345")
    exported = await (await table.gm(f"/sheet export format:{form}")).file()
    theirs = await (await table.bob(f"/sheet export sheet:Léa format:{form}")).file()
    assert b"Saboteur" in exported and b"Saboteur" not in theirs and b"Ceres" in theirs
    assert "Unchanged" in (await table.gm("/sheet import", file=(f"a.{form}", exported))).text
    await table.gm("/sheet delete sheet:Léa")
    assert "left out" not in (await table.gm("/sheet import", file=(f"a.{form}", exported))).text
    assert await (await table.gm(f"/sheet export format:{form}")).file() == exported


async def test_a_player_s_file_asks_for_its_counters(table):
    await campaign(table)
    toml = '[[sheet]]\nname = "Max"\nweight = 70\n[sheet.counters]\nGold = 9000\n[sheet.notes]\nBio = "Tall"'
    answer = await table.ana("/sheet import", file=("a.toml", toml.encode()))
    assert "counters wait" in answer.text and "Tall" in await card(table, "Max")
    assert "Gold" not in await card(table, "Max")
    await table.gm.click("Approve")
    assert "Gold **9000**" in await card(table, "Max")


async def test_a_file_updates_a_counter_in_any_language_and_is_undone(table):
    await campaign(table)
    answer = await table.gm("/sheet import", file=csv("Nom;Nom du compteur;Niveau du compteur\nLéa;XP;1 200\n;Or;3"))
    assert "Updated" in answer.text and "XP **1200** · Or **3**" in await card(table, "Léa")
    await table.gm.click("Undo", on=answer)
    assert "XP" not in await card(table, "Léa")


async def test_one_click_keeps_the_columns_that_were_left_out(table):
    await campaign(table)
    rows = f"name,weight,Gold,Faction,Epic\nLéa,60,12,Red Hand,{'x' * 2001}\nMax,70,0,7,"
    answer = await table.gm("/sheet import", file=csv(rows))
    for told in ("As counters: Gold", "the GMs read: Faction", "too many to keep: Epic"):
        assert told in answer.text
    assert "Kept on 2 sheets" in (await table.gm.click("Keep those columns", on=answer)).text
    assert "Gold **12**" in await card(table, "Léa") and "Red Hand" in (await table.ana("/sheet show")).text
    assert "Red Hand" not in (await table.bob("/sheet show sheet:Léa")).text


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("name,counter_name,counter_level\nLéa,XP,-4", "Row 2"),
        ("name,counter_name,counter_level\nLéa,weight,4", "no counter"),
        ("name,note_name,note_text\nLéa,,Tall", "note"),
    ],
)
async def test_a_bad_one_refuses_the_file(table, rows, cause):
    await campaign(table)
    assert cause in await table.gm.refused("/sheet import", file=csv(rows))
