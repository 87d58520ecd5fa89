"""What a game's file says is the campaign's, and outlasts whoever wrote or played it."""

import pytest
from sqlalchemy import select

from bot.storage import tables
from tests.features.archives.test_archives import elsewhere
from tests.features.privacy.test_privacy import assert_it_imports, forget
from tests.features.privacy.test_texts import markers
from tests.files import archive_of, everything, filed
from tests.games_from_files import add_game, hp, joust, strike


async def stored_texts(table):
    async with table.bot.database.read() as db:
        return list(await db.scalars(select(tables.texts.c.value)))


async def play_a_round(table):
    table.dice(d20=[19, 1], d6=4, d2=1)
    await table.ana("/action use item:2 Spurs target:Squire")
    await table.ana("/turn end")
    await table.gm("/attack target:Bayard")
    await table.gm("/turn end")


async def test_attacks_store_no_text_of_the_game(table):
    await joust(table)
    before = await stored_texts(table)
    await play_a_round(table)
    await strike(table, table.ana)
    assert await stored_texts(table) == before
    assert not any(word in text for text in before for word in ("Lance", "Spurs", "herald"))


@pytest.mark.parametrize("moved", [False, True], ids=["here", "imported"])
async def test_a_player_s_words_go_and_the_game_s_stay(table, moved):
    await joust(table)
    for gear in (
        "weapon sheet:Bayard name:Ana's Mace damage:d8 [zqlabel] + vigueur",
        "weapon sheet:Bayard name:Flail damage:d8 - agilité",
        "weapon sheet:Bayard name:Torch damage:d4 zqreason type:melee",
        "ability sheet:Bayard name:Rally heal:d4 spends:2 élan",
    ):
        await table.gm(f"/sheet {gear}")
    await play_a_round(table)
    await strike(table, table.ana, "Ana's Mace")
    if moved:
        file, new = await archive_of(table.gm), elsewhere(table)
        await table.gm.click("Delete it", on=await table.gm("/campaign delete"))
        await (table := new).gm("/campaign import", file=file)

    await forget(table.ana)
    assert not markers(await everything(table))
    sheet = (await filed(table))["Bayard"]
    assert {weapon.name: weapon.damage for weapon in sheet.weapons} == {
        "Ana's Lance": "d4 [ash wood]",
        "Anon 2": "d8 + vigueur",
        "Flail": "d8 - agilité",
        "Torch": "d4",
    }
    assert {item.name: item.spends for item in sheet.items} == {"2 Spurs": "4 élan", "Rally": "2 élan"}
    assert set(sheet.issued) == {"Ana's Lance", "2 Spurs"}
    log = (await (await table.gm("/log export")).file()).decode()
    assert all(words in log for words in ("2 Falls", "Lance astray", "the charge", "herald", "4 vigueur", "4 élan"))
    await table.gm("/undo steps:5")
    await strike(table, table.gm)
    assert (await hp(table.gm))["Squire"] == (15, 20)
    await assert_it_imports(table)


async def test_a_changed_book_outlasts_its_gm_and_its_players(table):
    gm, ana = table.gm, table.ana
    await table.ronde(begin=False)
    await add_game(
        gm,
        'based_on = "ronde"\n[stats]\n"témérité" = 3\n[armour."2 plates"]\nstops = 0\nwear = 25\n'
        '[[results]]\nname = "Coup d\'éclat"\ndamage = "weapon + témérité"\n',
    )
    await gm("/sheet armour sheet:Léa name:Vest quality:2 plates")
    await gm("/init begin")
    await ana("/attack target:Merc say:zqplayer")
    await gm("/attack target:Léa say:zqmaster")
    await gm("/round next")
    await gm("/campaign gm", user=table.bob.actor)
    exported = await (await gm("/game export")).file()
    await forget(gm)
    await forget(ana)

    table.gm = gm = table.bob
    assert not markers(await everything(table))
    assert await (await gm("/game export")).file() == exported
    assert (await filed(table))["Léa"].armour[0].quality == "2 plates"
    log = (await (await gm("/log export")).file()).decode()
    assert log.count("Coup d'éclat") == 2 and "3 témérité" in log
    await gm("/attack unit:Léa target:Merc")
    await gm("/round next force:true")
    assert (await hp(gm))["Merc"] == (54, 100)
    await assert_it_imports(table)
