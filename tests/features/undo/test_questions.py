"""`/undo` asks first wherever the caller may mean something other than the last step."""

import discord
import pytest

from tests.pictures import picture
from tests.prepared import prepared

MANAGES = discord.PermissionOverwrite(manage_channels=True)


async def hp(table):
    return (await table.unit("Drone"))["hp"]


@pytest.fixture
@prepared
async def gm(table):
    await table.cybersuit()
    await table.gm("/damage target:Drone amount:10")
    return table.gm


async def link(table):
    await table.gm("/campaign link", channel=table.server.channel("annex", overwrites={table.gm.actor: MANAGES}))


NON_STEPS = {
    "away": (lambda table: table.gm("/away", user=table.bob.actor), "`/away`"),
    "own absence": (lambda table: table.gm("/away"), "`/away`"),
    "pause": (lambda table: table.gm("/campaign pause"), "`/campaign resume`"),
    "roll": (lambda table: table.gm("/roll dice:d6"), "your roll"),
    "link": (link, "links"),
    "gm": (lambda table: table.gm("/campaign gm", user=table.bob.actor), "GMs"),
    "reminders": (lambda table: table.gm("/reminders on:false"), "reminders"),
    "scene": (lambda table: table.gm("/init save name:Heist"), "saved scenes"),
    "portrait": (lambda table: table.gm("/sheet portrait sheet:Drone", image=picture()), "portraits"),
}


@pytest.mark.parametrize("what", NON_STEPS)
async def test_after_what_is_no_step(table, gm, what):
    do, advice = NON_STEPS[what]
    await do(table)
    await table.restart()
    asked = await gm("/undo")
    assert (advice in asked.text, await hp(table)) == (True, 90)
    await gm.click("Undo it", asked)
    assert await hp(table) == 100


async def test_a_step_that_follows_it_goes_at_once(table, gm):
    await gm("/campaign pause")
    await gm("/damage target:Drone amount:5")
    await gm("/undo")
    assert await hp(table) == 90


async def test_what_a_player_did_does_not_hold_up_a_gm(table, gm):
    await table.bob("/away")
    await gm("/undo")
    assert await hp(table) == 100


async def test_an_old_step_is_shown_with_its_age_unless_steps_is_given(table, gm):
    await table.wait(5 * 24)
    assert ("That was <t:" in (await gm("/undo")).text, await hp(table)) == (True, 90)
    await gm("/undo steps:1")
    assert await hp(table) == 100


async def test_marking_a_player_away_takes_back_nothing_that_it_set_off(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:npc-turns value:auto")
    for _ in range(2):
        await table.gm("/turn skip unit:Aegis")
    await table.gm.click("Mark away")
    await table.wait(0.01)
    before = await table.state()
    assert "`/away`" in (await table.gm("/undo")).text
    assert await table.state() == before
