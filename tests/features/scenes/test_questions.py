"""No saved scene is lost without a question."""

import pytest

from tests.prepared import prepared
from tests.stale import deliver


@pytest.fixture
@prepared
async def gm(table):
    """Heist is saved with one zone, and the lobby now has two."""
    await table.cybersuit(begin=False)
    for line in ("/zone add name:Gate", "/init save name:Heist", "/zone add name:Vault"):
        await table.gm(line)
    return table.gm


async def heist(gm):
    return (await gm("/scene list")).text.partition("**Heist**\n")[2].partition("\n")[0]


async def test_saving_over_a_scene_shows_both_and_waits(gm):
    asked = await gm("/init save name:heist")
    assert ("1 zone" in asked.text, "2 zones" in asked.text, "1 zone" in await heist(gm)) == (True, True, True)
    await gm.click("Replace the scene", asked)
    assert "2 zones" in await heist(gm)


async def test_that_question_is_stale_once_the_fight_has_changed(gm):
    asked = await gm("/init save name:heist")
    await gm("/zone add name:Roof")
    assert (await gm.click("Replace the scene", asked)).refused
    assert "1 zone" in await heist(gm)


async def test_deleting_asks_and_is_stale_once_the_scene_is_another(table, gm):
    old = await gm("/scene delete name:Heist")
    assert (await deliver(table.ana, old.buttons["Delete the scene"])).refused
    await gm.click("Replace the scene", await gm("/init save name:Heist"))
    assert (await gm.click("Delete the scene", old)).refused
    assert "2 zones" in await heist(gm)
    await gm.click("Delete the scene", await gm("/scene delete name:Heist"))
    assert not await heist(gm)
