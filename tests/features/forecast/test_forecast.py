import re

from bot.features.forecast.report import margin


async def test_a_forecast_changes_nothing_and_says_what_it_assumes(table):
    await table.cybersuit()
    for _ in range(2):
        await table.wait(48)
        await table.gm("/round next force:true")
    await table.ana.refused("/forecast")
    before = await table.steps(), table.dice.rolled
    answer = await table.gm("/forecast")
    assert (await table.steps(), table.dice.rolled) == before
    assert answer.private
    party, enemy = map(float, re.findall(r"Win for \w+: \*\*([\d.]+)%\*\* \(± [\d.]+\)", answer.text))
    assert (party > 85, round(party + enemy)) == (True, 100)
    rounds, days = re.search(r"\*\*(\d+) rounds.*pace: \*\*([\d.]+)", answer.text, re.DOTALL).groups()
    assert float(days) == 2 * int(rounds)
    for words in ("from 1000 fights", "**Aegis**: dies", "Everyone attacks whoever hit them last"):
        assert words in answer.text
    assert (await answer.file()).startswith(b"\x89PNG")
    assert "Win for party" in answer.message.message.attachments[0].description


async def test_a_forecast_of_a_fight_that_cannot_end_says_so(table):
    await table.gm("/init start system:ronde")
    await table.ana("/sheet person name:Léa weight:60")
    await table.ana("/init join")
    assert "two sides" in await table.gm.refused("/forecast")
    await table.gm("/sheet ship name:Hydre npc:true")
    await table.gm("/init add sheet:Hydre")
    assert "cannot finish each other: **100%**" in (await table.gm("/forecast")).text


def test_the_margin_of_error_is_wilsons():
    assert [round(100 * margin(share, 1000), 1) for share in (0, 0.5, 1)] == [0.4, 3.1, 0.4]
