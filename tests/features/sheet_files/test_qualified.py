"""Abilities and modifiers in files, beside columns that were always somebody's own."""

import pytest


async def imported(table, text, name="sheets.csv"):
    return (await table.gm.tries("/sheet import npc:true", file=(name, text.encode()))).text


@pytest.mark.parametrize("form", ["csv", "toml"])
@pytest.mark.parametrize("game", ["cybersuit", "ronde"])
async def test_an_export_reads_back_unchanged(table, game, form):
    await getattr(table, game)(begin=False)
    hero = "Aegis" if game == "cybersuit" else "Léa"
    await table.gm.click("Load sample NPCs", await table.gm("/help"))
    await table.gm(f"/sheet weapon sheet:{hero} name:Taser damage:1 condition:stunned rounds:1")
    await table.gm(f"/sheet item sheet:{hero} name:Kit heal:5")
    await table.gm(f"/sheet ability sheet:{hero} name:Aura cost:free heal:0 uses:1 per-fight:true")
    await table.gm(
        f"/sheet mod sheet:{hero} name:Hide damage:-1 only:melee immune:all resist:energy, fire hurts:1 stops:move"
    )
    await table.gm(f"/condition add unit:{hero} name:Limp attack:-1 heals:1 lasting:true")
    content = await (await table.gm(f"/sheet export format:{form}")).file()
    answer = (await table.gm("/sheet import", file=(f"sheets.{form}", content))).text
    assert "Unchanged" in answer and "Updated" not in answer and "left out" not in answer


async def test_qualified_headings_are_read_in_any_language(table):
    await table.gm("/init start system:ronde")
    await imported(
        table,
        "Nom;Poids;Capacité;Dégâts de la capacité;Cibles capacité;État infligé capacité\nBoss;90;Salve;30;3;étourdi\n",
    )
    assert (
        "**Salve**: 30 damage, leaving stunned on up to three targets"
        in (await table.gm("/sheet show sheet:Boss")).text
    )


async def test_columns_that_were_notes_are_still_notes(table):
    await table.gm("/init start system:ronde")
    answer = await imported(
        table,
        "name,weight,item,cost,item "
        "cost,when,ability,armour,quality,condition\nMerc,90,Rope,12,5,Monday,Flight,Vest,poor,80\n",
    )
    assert "left out: cost, item cost, when and ability" in answer
    sheet = (await table.gm("/sheet show sheet:Merc")).text
    assert "80%" in sheet and "Flight" not in sheet
    assert "left out: cost" in await imported(
        table, '[[sheet]]\nname="Bo"\nweight=9\n[[sheet.item]]\nname="Rope"\ncost=12', "a.toml"
    )


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("ability,ability condition\nMerc,90,Net,tangled", "no condition called **tangled**"),
        ("mod,mod actions\nMerc,90,Twin,1", "no use for `actions`"),
    ],
)
async def test_bad_data_is_named(table, columns, cause):
    await table.gm("/init start system:ronde")
    answer = await imported(table, f"name,weight,{columns}\n")
    assert "Nothing was imported" in answer and cause in answer
