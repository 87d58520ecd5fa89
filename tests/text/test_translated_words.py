import pytest

from bot.features.game_files.translations import key_meant
from bot.text.terms import rule_key
from tests.table import GAMES


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Le Téméraire", "du **Téméraire**"),
        ("Les Ombres", "des **Ombres**"),
        ("Aube", "d’**Aube**"),
        ("Léa", "de **Léa**"),
    ],
)
def test_de_joins_a_name_as_french_does(name, told):
    assert told in GAMES.languages["fr"]("{unit}'s hull gives way", unit=f"**{name}**")


async def test_a_quality_is_taken_in_french(table):
    await table.ronde(begin=False)
    await table.ana("/sheet armour sheet:Léa name:Gilet quality:bonne")
    assert "good" in (await table.ana("/sheet show")).text


@pytest.mark.parametrize("language", ["fr", "pt-BR"])
@pytest.mark.parametrize("system", ["cybersuit", "ronde"])
def test_each_key_of_a_book_is_taken_as_it_is_shown(system, language):
    file = GAMES[system].rules.game_file
    shown = {key: rule_key(GAMES.languages[language], key) for key in file.keys if "." in key}
    assert {key: typed for key, typed in shown.items() if key_meant(GAMES, file, typed) != key} == {}
