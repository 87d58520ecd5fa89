"""Drafts, and a GM's approval of them."""

import pytest

from tests.games_from_files import toml
from tests.prepared import prepared
from tests.stale import deliver
from tests.table import buttons_of, text_of

APPROVED, FREE = (f"/campaign set setting:sheets value:{value}" for value in ("approved", "free"))
TITAN = "/sheet suit name:Titan power:30 mobility:4 defense:6"


@prepared
async def staffed(table):
    """Ana's Aegis waits in a lobby, and counts as approved. Bob's Titan is a draft."""
    await table.cybersuit(begin=False)
    await table.gm(APPROVED)
    await table.bob(TITAN)


async def submit(player, name="Titan"):
    return await player.click("Submit", await player(f"/sheet show sheet:{name}"))


async def units(table):
    return [unit["name"] for unit in (await table.state())["units"]]


async def test_a_draft_plays_only_once_it_is_approved_and_then_changes_by_request(table):
    await staffed(table)
    armed = await table.bob("/sheet weapon sheet:Titan name:Doom damage:100d10")
    assert "Submit" in (await table.bob("/init join")).buttons
    assert "is a draft" in await table.gm.refused("/init add sheet:Drone, Titan")
    assert await units(table) == ["Aegis", "Drone"]
    await table.bob.click("Submit", armed)
    notice = text_of(table.last)
    assert "🔎 Power: 30 (others: 8 at most)" in notice
    assert "🔎 **Doom** · Damage: 1000" in notice
    assert "Mobility: 4" in notice
    assert "🔎 Mobility" not in notice
    assert "already waits" in (await table.bob.click("Submit", armed)).text
    assert (await table.bob.click("Approve")).refused
    assert f"<@{table.bob.id}>" in (await table.gm.click("Approve")).text
    assert "GM" in (await table.bob("/sheet edit sheet:Titan field:defense value:90")).text
    await table.bob("/init join")
    assert (await table.unit("Titan"))["max_hp"] == 150


async def test_a_draft_is_sent_back_with_a_reason_and_submitted_again(table):
    await staffed(table)
    assert "Submit" not in (await table.ana("/sheet show sheet:Titan")).buttons
    card = await table.bob("/sheet show sheet:Titan")
    assert "Titan" in (refusal := await deliver(table.ana, card.buttons["Submit"])).text
    assert refusal.refused
    await submit(table.bob)
    await table.gm.submit(await table.gm.click("Send back"), reason="Power 10 at most")
    assert "sends **Titan** back" in text_of(table.last)
    assert "Power 10 at most" in text_of(table.last)
    await table.bob("/sheet edit sheet:Titan field:power value:10")
    await submit(table.bob)
    assert "🔎" not in text_of(table.last)


async def test_a_draft_that_is_edited_after_submit_is_shown_again(table):
    await staffed(table)
    await submit(table.bob)
    old, count = buttons_of(table.last)["Approve"], len(table.public())
    desk = await table.gm("/gm desk")
    await table.bob("/sheet edit sheet:Titan field:defense value:90")
    await table.bob("/sheet edit sheet:Titan field:name value:Mouse")
    assert len(table.public()) == count
    assert "**Mouse**" in text_of(table.last)
    assert "🔎 Defense: 90" in text_of(table.last)
    assert "Not approved yet" in (await table.gm("/gm approve request:Mouse")).text
    for stale in (old, desk.buttons["1. Approve"]):
        assert "Not approved yet" in (await deliver(table.gm, stale)).text
    assert "free to join" in (await table.gm.click("Approve", table.public()[count - 1])).text


async def test_approve_all_leaves_a_draft(table):
    await staffed(table)
    await submit(table.bob)
    await table.ana("/sheet edit sheet:Aegis field:level value:+1")
    assert not any(label.startswith("Approve all") for label in (await table.gm("/gm desk")).buttons)


async def test_the_join_form_makes_a_draft_and_hands_back_its_first_post(table):
    await staffed(table)
    made = await table.cid.submit(await table.cid.click("Join"), name="Nova", say="I land.")
    assert "Submit" in made.buttons
    assert "I land." in made.text
    assert (await units(table), table.said("I land.")) == (["Aegis", "Drone"], 0)


async def test_a_players_file_makes_a_draft_and_cannot_take_an_approval_away(table):
    await staffed(table)
    sheet = '[[sheet]]\nname = "{}"\nkind = "suit"\npower = 5\nmobility = 4\ndefense = 6\nfought = true\n'
    made = await table.cid("/sheet import", file=("a.toml", sheet.format("Nova").encode()))
    assert "Submit" in made.buttons
    await table.gm.refused("/init add sheet:Nova")
    await table.ana("/sheet import replace:true", file=("a.toml", sheet.format("Aegis").encode()))
    await table.gm("/gm approve request:Aegis")
    await table.gm("/init begin")


async def test_what_a_gm_makes_or_hands_out_is_approved_but_a_draft_that_changes_hands_is_not(table):
    await staffed(table)
    await table.gm(f"/sheet suit name:Gift power:1 mobility:1 defense:1 owner:<@{table.cid.id}>")
    await table.gm("/sheet suit name:Spare power:1 mobility:1 defense:1 npc:true")
    await table.gm(f"/sheet edit sheet:Spare, Titan field:owner value:<@{table.cid.id}>")
    await table.gm("/init add sheet:party")
    assert await units(table) == ["Aegis", "Drone", "Gift", "Spare"]
    assert "is a draft" in await table.gm.refused("/init add sheet:Titan")


async def test_setting_it_again_approves_what_exists_and_one_undo_takes_that_back(table):
    await staffed(table)
    await submit(table.bob)
    await table.gm(FREE)
    await table.gm(APPROVED)
    assert table.said("free to join a fight: **Titan**") == 1
    assert "Titan" not in (await table.gm("/gm desk")).text
    await table.gm("/undo steps:1")
    assert "Titan" in (await table.gm("/gm desk")).text
    await table.gm("/undo steps:1")
    await table.gm.refused("/init add sheet:Titan")


async def test_a_draft_that_an_undo_leaves_in_a_lobby_holds_up_begin_until_it_is_approved(table):
    await staffed(table)
    office = await table.thread("office")
    await table.gm("/init end")
    await table.gm.at(office)(FREE)
    await table.gm("/init start")
    await table.bob("/init join")
    await table.gm.at(office)("/undo steps:1")
    assert "**Titan** is a draft" in await table.gm.refused("/init begin")
    await submit(table.gm)
    await table.gm.click("Approve")
    await table.gm("/init begin")


async def test_an_undone_approval_leaves_a_draft(table):
    await staffed(table)
    await submit(table.bob)
    await table.gm.click("Approve")
    await table.gm("/undo steps:1")
    await table.gm.refused("/init add sheet:Titan")


async def test_a_game_from_a_file_compares_its_stats_and_its_named_dice(table):
    await table.gm("/campaign create name:Saga")
    await table.gm("/game import", file=toml('name = "Spar"\n[stats]\nmight = 1\n[figures]\nhp = 9\n'))
    await table.ana("/sheet create name:Nell stats:might 2")
    await table.ana("/sheet weapon sheet:Nell name:Club damage:d6 + might")
    await table.gm(APPROVED)
    await table.bob("/sheet create name:Ogre stats:might 3")
    await table.bob("/sheet weapon sheet:Ogre name:Tree damage:d6 + 10 * might")
    await submit(table.bob, "Ogre")
    assert [line for line in text_of(table.last).split("\n") if "🔎" in line] == [
        "🔎 **Tree** · Damage: 36 (others: 8 at most)"
    ]


@pytest.mark.parametrize(("side", "figures"), [("party", True), ("rivals", False)])
async def test_a_free_change_in_a_lobby_is_told_there_with_the_figures_that_it_may_read(table, side, figures):
    await table.cybersuit(begin=False)
    await table.bob(TITAN)
    await table.gm(f"/init add sheet:Titan side:{side}")
    await table.ana("/sheet edit sheet:Aegis field:portrait value:https://example.org/a.png")
    assert not table.said("before the fight")
    await table.ana("/sheet edit sheet:Aegis field:power value:50")
    assert "changes **Aegis** before the fight" in text_of(table.last)
    assert ("8 → 50" in text_of(table.last)) == figures
