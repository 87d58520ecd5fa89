"""A wreck's craft, by commands and buttons."""

import pytest

from tests.prepared import prepared


@pytest.fixture
@prepared
async def wrecked(table):
    await table.fleet()
    await table.gm("/damage target:Aube amount:1000")
    await table.gm("/gm approve request:Aube")
    return table


async def test_they_surrender_and_the_fight_is_won(wrecked):
    told = (await wrecked.ana("/action surrender")).text
    assert "**Aube**'s craft surrender" in told
    assert "Only one side can still fight" in told
    assert "still flying" not in wrecked.tracker


async def test_they_flee_from_the_chooser_and_never_by_the_forms_default(wrecked):
    ana = wrecked.ana
    assert "self" not in (await ana.click("Declare")).fields
    await ana.submit(await ana.pick("Flee", await ana.click("More…")))
    assert "**Aube**'s craft flee" in (await wrecked.gm("/round next force:true")).text
    assert (await wrecked.unit("Aube"))["status"] == "dead"
