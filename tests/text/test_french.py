import pytest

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
