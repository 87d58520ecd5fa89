"""A player who is marked away knows it, and comes back with one click."""

import pytest

from tests.stale import deliver


async def is_away(table):
    return "Away" in (await table.gm("/campaign show")).text


async def test_a_player_whom_a_gm_marks_away_is_pinged_and_only_their_click_counts(table):
    await table.cybersuit()
    await table.gm("/away", user=table.bob.actor)
    notice = table.last
    assert [user.id for user in notice.mentions] == [table.bob.id]
    assert "nothing has changed" in (await table.ana.click("I am back", notice)).text
    assert await is_away(table)
    assert "Welcome back" in (await table.bob.click("I am back", notice)).text
    assert not await is_away(table)
    assert "nothing has changed" in (await table.bob.click("I am back", notice)).text


@pytest.mark.parametrize("line", ["/say text:Still here.", "/action move to:the door say:Go.", "/action pass"])
async def test_a_post_or_a_move_brings_the_notice_once_and_in_private(table, line):
    await table.ronde()
    await table.ana("/away")
    answer = await table.ana(line)
    (notice,) = [message for message in answer.messages if "marked away until" in (message.content or "")]
    assert notice.ephemeral
    await table.ana.click("I am back", notice)
    assert "marked away" not in (await table.ana("/say text:Back.")).text


async def test_the_button_is_for_its_own_campaign(table):
    await table.gm("/campaign create name:Saga")
    other = table.gm.at(table.server.channel("annex"))
    await other("/campaign create name:Tale")
    await table.ana("/away")
    assert "still away in another campaign" in (await deliver(table.ana, "rk:back:1")).text
    assert (await is_away(table), "Away" in (await other("/campaign show")).text) == (False, True)
    assert (await deliver(table.second_server().ana, "rk:back:2")).refused
