"""What the channel, the cards and the commands say once a campaign has changed a book."""

import pytest

from bot.features.game_files import editions
from bot.features.game_files.messages import NOTES
from tests.games_from_files import toml
from tests.table import GAMES


async def change(table, system, text):
    await table.gm("/game import", file=toml(f'based_on = "{system}"\n{text}'))


@pytest.mark.parametrize("system", ["cybersuit", "ronde"])
def test_each_heading_of_a_book_has_a_note_for_its_export(system):
    headings = {key.partition(".")[0] for key in GAMES[system].rules.game_file.keys if "." in key}
    assert headings <= {*NOTES, *GAMES[system].key_notes}


def test_joins_form_starts_within_the_campaigns_bounds():
    file = editions.read(GAMES, 'based_on = "cybersuit"\nstats = { power.max = 5, defense = 3 }').shown
    assert GAMES.under("cybersuit", file).starter(GAMES.languages["en"]) == {
        "power": "5",
        "mobility": "4",
        "defense": "3",
    }


def test_joins_hints_quote_the_campaigns_formulas():
    text = 'based_on = "cybersuit"\nfigures.hp = "9 * defense"\nresults = [{ name = "Hit", damage = "weapon * power" }]'
    game, t = GAMES.under("cybersuit", editions.read(GAMES, text).shown), GAMES.languages["en"]
    assert game.hint(t, "power") == "A hit deals weapon's damage × Power"
    assert game.hint(t, "defense") == "HP are 9 × Defense; for example 6"


async def test_the_sheet_commands_follow_the_campaigns_defaults_and_bounds(table):
    await table.gm("/campaign create name:Stars")
    await change(table, "cybersuit", "stats = { power.max = 5, level = 3, luck = 2 }")
    await change(table, "ronde", 'figures.hp = "weight + 50"\nship = { hull = 600, cannons = 2, cannon_damage = 40 }')
    assert "5" in await table.ana.refused("/sheet suit name:Aegis power:8 mobility:4 defense:6")
    suit = (await table.ana("/sheet suit name:Aegis power:5 mobility:4 defense:6")).text
    assert all(each in suit for each in ("Level **3**", "Attack bonus **4**", "luck **2**"))
    assert "110/110 HP" in (await table.ana("/sheet person name:Léa weight:60")).text
    ship = (await table.ana("/sheet ship name:Aube")).text
    assert all(each in ship for each in ("600/600", "Cannons **2/2**", "Damage per cannon **40**"))


async def test_a_task_is_checked_with_a_stat_that_the_campaign_added(table):
    await table.cybersuit()
    await change(table, "cybersuit", '[stats]\n"Sang froid" = 3')
    assert "sang_froid" in await table.ana.suggestions("action task", "check")
    assert "`sang_froid`" in await table.ana.refused("/action task check:charm")
    table.dice(d20=10)
    assert "Sang froid: d20 (10) + 3 = 13" in (await table.ana("/action task check:sang froid")).text


async def test_a_suits_attack_is_worked_out_by_the_campaigns_formulas(table):
    await table.cybersuit()
    await change(table, "cybersuit", 'rolls.attack = "d20 + power"')
    await table.gm("/campaign set setting:language value:fr")
    table.dice(d20=7, d8=5)
    text = (await table.ana("/attack target:Drone end:true")).text
    assert "d20 (7) + 8 Puissance = 15" in text
    assert "(d8 (5) + 8 Puissance) × 4 MBA = 52" in text
    assert "11" not in text
    table.dice(d20=14, d8=5)
    text = (await table.gm("/attack target:Aegis")).text
    assert "attaque 16" in text
    assert not any(secret in text for secret in ("Puissance", "MBA", "(14)"))


async def test_a_roll_with_no_dice_shows_none(table):
    await table.cybersuit()
    await change(table, "cybersuit", 'hack.roll = "scanner + power"')
    text = (await table.ana("/action hack target:Drone")).text
    assert "9 against" in text
    assert "d20" not in text


async def test_a_round_of_ronde_is_worked_out_by_the_campaigns_formulas(table):
    await table.ronde()
    await change(table, "ronde", 'rolls.attack = "d6 + weight / 30"')
    await table.gm("/campaign set setting:language value:pt-BR")
    await table.gm("/campaign set setting:lighter value:first")
    await table.ana("/attack target:Merc")
    await table.gm("/attack target:Léa")
    table.dice(d6=[5, 6])
    text = (await table.gm("/round next")).text
    assert "d6 (5) + 60 Peso / 30 = 7" in text
    assert "*De raspão*" in text
    assert "20 / 2 = 10" in text
    assert "90 Peso" not in text
    assert (await table.unit("Léa"))["hp"] == 60
