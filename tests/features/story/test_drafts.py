from bot.storage.tables import drafts
from tests.stale import deliver

BACK, LATER, LOST = "Back to the form", "Do it when my turn comes", "no longer has that draft"


async def test_a_refused_form_opens_again_as_it_was_filled_in(table):
    await table.cybersuit(drones=2)
    refused = await table.ana.submit(await table.ana.click("Attack"), self="Drone 2", say="*Fires* [[2d]]")
    assert refused.refused and "[[2d]]" in refused.text
    again = await table.ana.click(BACK, refused)
    assert again.fields["say"] == "*Fires* [[2d]]"
    assert [label[:8] for label in again.fields["self"] if label.startswith("*")] == ["*Drone 2"]
    await table.ana.submit(again, say="*Fires*")
    assert table.posts()[-1].content == "*Fires*" and "Drone 2" in table.posts()[-1].embeds[0].description


async def test_a_refused_form_outlives_a_restart_for_its_author_alone_and_then_expires(table):
    await table.cybersuit()
    refused = await table.ana.submit(await table.ana("/say"), say="Hello [[2d]]")
    await table.restart()
    assert (await table.ana.click(BACK, refused)).fields["say"] == "Hello [[2d]]"
    assert LOST in (await deliver(table.bob, refused.buttons[BACK])).text
    await table.wait(hours=7 * 24)
    assert LOST in (await deliver(table.ana, refused.buttons[BACK])).text


async def test_an_action_that_came_too_soon_outlives_a_restart_whole_and_is_taken_once(table):
    await table.cybersuit(drones=2)
    await table.ana("/turn end")
    prose = "`target` Drone 1\n>>> " + "word " * 790
    early = await table.ana.tries("/attack target:Drone 2 bonus:3 to:the crane", say=prose.strip())
    await table.restart()
    assert "move · the crane, then attack **Drone 2**" in (await deliver(table.ana, early.buttons[LATER])).text
    assert LOST in (await deliver(table.ana, early.buttons[LATER])).text
    assert (await table.ana("/orders show")).text.count("word") == 790


async def test_a_person_keeps_only_their_latest_drafts(table, monkeypatch):
    monkeypatch.setattr("bot.storage.drafts.PER_PERSON", 2)
    await table.cybersuit()
    await table.ana("/turn end")
    first, second, _ = [(await table.ana.tries(f"/action move to:{place}")).buttons[LATER] for place in "ABC"]
    assert LOST in (await deliver(table.ana, first)).text
    assert "move · B" in (await deliver(table.ana, second)).text


async def test_a_form_that_is_mended_and_sent_cannot_be_sent_again(table):
    await table.cybersuit()
    refused = await table.ana.submit(await table.ana("/say"), say="Oops [[1d0]]")
    await table.ana.click(BACK, refused)  # and closed unsent
    await table.ana.submit(await table.ana.click(BACK, refused), say="Mended")
    assert LOST in (await deliver(table.ana, refused.buttons[BACK])).text


async def test_an_expired_draft_is_deleted_though_no_other_is_made(table):
    await table.cybersuit()
    await table.ana.submit(await table.ana("/say"), say="Oops [[1d0]]")
    await table.wait(hours=7 * 24)
    await table.restart()
    async with table.bot.database.read() as db:
        assert (await db.execute(drafts.select())).all() == []


async def test_a_pick_up_that_names_no_weapon_is_told_without_one(table):
    await table.cybersuit()
    await table.ana("/turn end")
    table.dice(d20=[20, 1])
    await table.gm("/action manoeuvre kind:disarm target:Aegis")
    assert (await table.ana.click(LATER, await table.ana.tries("/action pickup"))).text.endswith("next move: Pick up")
