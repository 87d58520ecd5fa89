"""Modifiers and cover shift the d10, but never down to a critical failure."""

import pytest

from tests.rules.table import brawl


@pytest.mark.parametrize(
    ("face", "bonus", "result"),
    [(3, -2, "miss"), (2, -9, "miss"), (1, 0, "fumble"), (1, -2, "fumble"), (1, 1, "miss"), (7, -2, "miss")],
)
def test_only_a_natural_1_is_a_critical_failure(face, bonus, result):
    table = brawl()
    table.attack("Léa", "Guard", bonus=bonus)
    table.resolve(face, *[3] * (result == "fumble"))
    assert (table.told("shot")["result"], table["Léa"].has("prone")) == (result, result == "fumble")


async def test_the_line_shows_cover_as_subtracted_whoever_shoots(table):
    await table.ronde(begin=False)
    await table.gm("/zone add name:Gate cover:1")
    await table.gm("/zone add name:Hall cover:2")
    await table.gm("/init begin")
    await table.ana("/attack target:Merc")
    await table.gm("/attack target:Léa")
    table.dice(d10=[3, 6])
    told = (await table.gm("/round next")).text
    assert "d10 (3) − 2 cover = 1 → 2 miss" in told
    assert "d10 − 1 cover → 5 miss" in told
    assert "cover +" not in told
