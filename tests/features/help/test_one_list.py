"""`/help`, `/inbox`, `/catchup` and the desk agree on what waits."""

import pytest

from tests.table import buttons_of

PLAYERS = ("/help", "/inbox", "/catchup")
GMS = (*PLAYERS, "/gm desk")


async def lacking(player, commands, words):
    return [command for command in commands if words not in (await player(command)).text]


async def test_a_vanished_player_waits_for_the_gm_and_an_automatic_npc_does_not(table):
    await table.ronde(begin=False)
    await table.gm("/campaign pace style:brisk")
    await table.gm("/init begin")
    for _ in range(2):
        await table.gm("/round next force:true")
    assert await lacking(table.gm, GMS, "**Léa** has missed 2 moves") == []
    assert "**Merc** can now" not in (await table.gm("/help")).text


async def test_what_waits_in_another_channel_is_named_here(table):
    await table.cybersuit()
    await table.ana("/damage target:Aegis amount:5")
    tavern = await table.thread("Tavern")
    assert await lacking(table.ana.at(tavern), PLAYERS, f"{table.channel.mention} · your move with **Aegis**") == []
    assert await lacking(table.gm.at(tavern), PLAYERS, f"{table.channel.mention} · 1 decision waits") == []
    assert await lacking(table.gm, ("/help", "/catchup", "/gm desk"), "HP: 150 → 145") == []


async def test_a_wound_on_the_desk_is_in_the_others_too(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:70")
    await table.gm("/init end")
    assert await lacking(table.gm, PLAYERS, "1 sheet needs care or repairs") == []
    assert "grave wound" in (await table.gm.click("Open the desk", await table.gm("/inbox"))).text


@pytest.mark.parametrize("command", PLAYERS)
async def test_a_player_who_is_marked_away_is_told_so(table, command):
    await table.cybersuit()
    await table.gm("/away user:ana")
    answer = await table.ana(command)
    assert "away until" in answer.text and "Nothing waits" not in answer.text
    await table.ana.click("I am back", answer)
    assert "away until" not in (await table.ana("/inbox")).text


async def test_declare_stays_while_a_wing_has_no_order_and_the_gm_is_told_of_it(table):
    await table.fleet()
    await table.gm("/init set unit:Aube controller:bob wing:bombers")
    await table.ana("/attack target:Hydre using:fighters part:cannons")
    await table.ana("/action pass")
    await table.gm("/action pass unit:Hydre")
    notice, warning = table.last, "No order yet for **Aube** (bombers)"
    assert {"Next round", "Declare"} <= buttons_of(notice).keys() and warning in notice.content
    assert await lacking(table.gm, GMS, warning) == []
    await table.bob.submit(await table.bob.click("Declare", notice), bombers="Hold")
    assert "ready for the GM" in table.last.content and warning not in table.last.content
    assert "Declare" in buttons_of(table.last)


@pytest.mark.parametrize("line", ["/action hack target:Drone", "/action task what:Open the gate"])
async def test_an_outcome_that_is_the_gms_to_tell_reaches_them(table, line):
    await table.cybersuit()
    table.dice(d20=[20, 1])
    await table.ana(line)
    assert table.gm.id in [user.id for user in table.last.mentions]
    assert await lacking(table.gm, PLAYERS, "1 outcome to narrate") == []
    desk = await table.gm("/gm desk")
    await table.gm.submit(await table.gm.click("1. Narrate", desk), reason="The lights go out.")
    assert "tells what comes of it for **Aegis**" in table.last.content and "> The lights go out." in table.last.content
    assert "Nothing waits" in (await table.gm("/gm desk")).text


@pytest.mark.parametrize(("percent", "noted"), [("100", True), ("150", False)])
async def test_an_exceptional_success_that_deals_no_more_is_the_gms_to_tell(table, percent, noted):
    await table.ronde()
    await table.gm("/campaign set setting:exceptional value:200")
    await table.gm(f"/campaign set setting:exceptional value:{percent}")
    await table.ana("/attack target:Merc")
    table.dice(d10=10)
    await table.gm("/round next force:true")
    assert ("An outcome to narrate for **Léa**" in (await table.gm("/gm desk")).text) == noted
