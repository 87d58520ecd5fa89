"""An undo tells nobody of a step that they could not see."""

import pytest

from tests.features.undo.test_undo import stored
from tests.prepared import prepared


@pytest.fixture
@prepared
async def ambush(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:deadline value:2h")
    await table.gm("/init add sheet:Drone hidden:true")
    return table


async def readable(table, player):
    return [m.content for m in table.public()], table.tracker, await player.state(), (await player("/log show")).text


async def test_undoing_a_hidden_step_leaves_no_trace_and_the_gm_is_told(ambush):
    table = ambush
    before, seen = await stored(table), await readable(table, table.ana)
    await table.gm("/damage target:Drone A amount:7")
    await table.wait(hours=1.5)
    answer = await table.gm("/undo")
    assert answer.private and "**Drone A** takes **7** damage" in answer.text
    assert await stored(table) == before
    assert await readable(table, table.ana) == seen
    assert "takes back 1 step" in (await table.gm("/log show")).text
    await table.wait(hours=0.5)
    assert (await table.state())["turn"] == "Drone"


async def test_the_channel_counts_only_what_it_saw(ambush):
    table = ambush
    await table.gm("/damage target:Aegis amount:5")
    await table.gm("/damage target:Drone A amount:7")
    answer = await table.gm("/undo steps:2")
    assert answer.private and "2 steps" in answer.text and "🔒 💥 **Drone A**" in answer.text
    assert "takes back 1 step\n" in table.last.content and "Drone A" not in table.last.content
    events = (await table.ana.state())["events"]
    assert [event["facts"] for event in events if event["kind"] == "undone"] == [{"steps": 1}]


@pytest.mark.parametrize("secret", ["/damage target:Drone A amount:7", "/orders set unit:Drone do:pass when:late"])
async def test_a_player_takes_back_their_step_from_under_a_secret_one(ambush, secret):
    table = ambush
    before = await stored(table)
    await table.ana("/turn end")
    plain = await table.ana("/undo")
    await table.ana("/turn end")
    await table.gm(secret)
    hidden = await table.unit("Drone A")
    assert (await table.ana("/undo")).text == plain.text
    assert ((await table.state())["turn"], await table.unit("Drone A")) == ("Aegis", hidden)
    assert await stored(table) != before
    await table.gm("/undo")
    assert await stored(table) == before


async def test_a_refusal_is_the_same_with_or_without_a_hidden_step(ambush):
    table = ambush
    await table.ana("/attack target:Drone")
    plain = [await player.refused("/undo") for player in (table.ana, table.bob)]
    await table.gm("/damage target:Drone A amount:7")
    assert [await player.refused("/undo") for player in (table.ana, table.bob)] == plain


async def test_the_gms_work_on_npcs_is_not_there_for_a_player(table):
    await table.gm("/campaign create name:Saga")
    plain = await table.ana.refused("/undo")
    await table.gm("/sheet person name:Boss weight:90 npc:true")
    assert await table.ana.refused("/undo") == plain
    await table.gm.click("Undo and delete", await table.gm("/undo"))
    assert not table.said("takes back")


async def test_a_plan_is_taken_back_in_private_and_its_prose_handed_back(table):
    await table.cybersuit()
    await table.ana("/turn end")
    seen = await readable(table, table.bob)
    await table.ana("/orders set target:Drone say:For the fallen!")
    answer = await table.ana("/undo")
    assert answer.private and "> For the fallen!" in answer.text
    assert await readable(table, table.bob) == seen


async def test_the_author_finds_a_sealed_post_that_a_gm_took_back(table):
    await table.ronde()
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.ana("/attack target:Merc say:For the fallen!")
    await table.gm("/undo steps:1")
    assert "here it is again:\n> For the fallen!" in (await table.ana("/log show")).text
    assert "fallen" not in str(await readable(table, table.bob))
