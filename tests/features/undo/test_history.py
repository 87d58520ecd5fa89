"""One line of time for a channel."""

from tests.features.undo.test_undo import stored

BESTIARY = ("npcs.csv", b"name,weight\nBrute,120\nScout,55\n")


async def sheet_names(table):
    return {filed.sheet.name for filed in (await stored(table))[1].values()}


async def test_it_runs_through_the_end_of_a_fight_and_leaves_older_sheets_alone(table):
    await table.ronde()
    await table.gm("/sheet import npc:true", file=BESTIARY)
    await table.bob("/sheet person name:Spare weight:70")
    await table.gm("/damage target:Léa amount:20")
    await table.gm("/damage target:Merc amount:100")
    before = await stored(table)
    await table.gm("/gm approve request:Merc")
    await table.gm("/init end")
    await table.gm("/heal target:Léa")
    answer = await table.gm("/undo steps:3")
    assert await stored(table) == before
    (told,) = (message.content for message in table.public() if "takes back" in message.content)
    for text in (told, answer.text):
        assert "3 steps" in text
        assert text.index("regains") < text.index("fight is over") < text.index("is dead")


async def test_it_asks_before_deleting_and_names_every_sheet_and_step(table):
    await table.ronde()
    before = await stored(table)
    await table.gm("/sheet import npc:true", file=BESTIARY)
    await table.gm("/damage target:Léa amount:20")
    untouched = await stored(table), await table.steps()
    question = await table.gm("/undo steps:2")
    assert question.private and "takes **20** damage" in question.text
    assert "deletes 2 sheets for good: **Brute** and **Scout**" in question.text
    assert (await stored(table), await table.steps()) == untouched
    await table.gm.click("Undo and delete", question)
    assert await stored(table) == before


async def test_a_question_goes_stale_when_the_line_moves_but_not_for_a_free_roll(table):
    await table.ronde()
    await table.gm("/sheet person name:Typo weight:80 npc:true")
    question = await table.gm("/undo")
    await table.gm("/damage target:Léa amount:20")
    assert (await table.gm.click("Undo and delete", question)).refused
    await table.gm("/undo")
    question = await table.gm("/undo")
    await table.bob("/roll dice:d6")
    await table.gm.click("Undo and delete", question)
    assert "Typo" not in await sheet_names(table)


async def test_past_the_start_it_reopens_the_fight_before_with_its_tracker_and_deadline(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:deadline value:2h")
    before = await stored(table)
    for line in ("/init end", "/init start system:cybersuit", "/init add sheet:Aegis"):
        await table.gm(line)
    await table.wait(hours=5)
    assert "here is 2" in await table.gm.refused("/undo steps:3 of:fight")
    await table.gm("/undo steps:3")
    assert await stored(table) == before
    assert "Round 1" in table.tracker and table.said("takes back") == 1
    await table.wait(hours=1)
    assert (await table.state())["turn"] == "Aegis"
    await table.wait(hours=1)
    assert (await table.state())["turn"] == "Drone"
    assert "automatic" in (await table.gm("/undo")).text


async def test_every_one_of_a_hundred_steps_is_listed(table):
    await table.ronde()
    for n in range(100):
        await table.gm(f"/action move unit:Merc to:Room {n}.")
    await table.gm("/undo steps:100")
    told = "".join(line for m in table.public() for line in m.content.splitlines() if "~~" in line)
    assert all(f"Room {n}." in told for n in range(100))


async def test_an_import_that_makes_and_changes_sheets_is_one_step(table):
    await table.ronde()
    before = await stored(table)
    await table.gm("/sheet import", file=("party.csv", "name,weight\nLéa,75\nNew,55\n".encode()))
    assert await stored(table) != before
    question = await table.gm("/undo")
    assert "1 step" in question.text
    await table.gm.click("Undo and delete", question)
    assert await stored(table) == before


async def test_joining_with_a_new_sheet_is_one_step(table):
    await table.gm("/init start system:ronde")
    before = await stored(table)
    await table.ana.submit(await table.ana.click("Join"), name="Léa", weight="60")
    await table.ana.click("Undo and delete", await table.ana("/undo"))
    assert await stored(table) == before


async def test_a_request_that_moved_into_a_fight_goes_back_when_undone_from_there(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:50")
    await table.gm("/init end")
    await table.ana("/heal target:Léa")
    alley = await table.thread("Alley")
    await table.gm.at(alley)("/init start")
    await table.ana.at(alley)("/init join")
    assert f"The result goes to {alley.mention}" in (await table.gm("/gm approve request:Léa")).text
    assert table.said("This no longer waits for a decision") == 1
    await table.gm.at(alley)("/undo")
    assert (await table.gm.at(alley).state())["pending"] == []
    assert "**Léa**" in (await table.gm("/gm desk")).text
    await table.gm("/gm approve request:Léa")
    assert "100/100 HP" in (await table.ana("/sheet show sheet:Léa")).text


async def test_a_step_in_another_channels_fight_is_refused_once_that_has_moved_on(table):
    await table.cybersuit()
    office = table.gm.at(await table.thread("Office"))
    await table.ana("/damage target:Aegis amount:10")
    await office("/gm approve request:Aegis")
    await table.ana("/action move")
    assert "moved on" in await office.refused("/undo")
    await table.ana("/undo")
    await office("/undo")
    assert (await table.unit("Aegis"))["hp"] == 150


async def test_a_fight_does_not_reopen_under_another(table):
    await table.ronde()
    office = table.gm.at(await table.thread("Office"))
    await office("/init end encounter:Ronde")
    await table.gm("/init start")
    assert "another is running" in await office.refused("/undo")


async def test_each_channel_has_its_own_line_between_fights(table):
    await table.ronde()
    await table.gm("/init end")
    alley = await table.thread("Alley")
    await table.bob.at(alley)("/sheet person name:Marc weight:80")
    await table.gm("/damage target:Léa amount:100")
    await table.gm.at(alley)("/damage target:Marc amount:100")
    await table.gm("/undo")
    desk = (await table.gm("/gm desk")).text
    assert "Marc" in desk and "Léa" not in desk
    await table.gm.at(alley)("/undo")
    assert [filed.sheet.hp for filed in (await stored(table))[1].values()] == [100, 100, 100]
    assert "Léa" not in (await table.gm("/gm desk")).text
    await table.second_server().gm("/campaign import", file=await archive(table))


async def archive(table):
    return "campaign.gz", await (await table.gm("/campaign export")).file()


async def test_a_request_from_elsewhere_keeps_its_sheet_and_its_decision(table):
    await table.gm("/campaign create name:Saga")
    alley = await table.thread("Alley")
    await table.ana("/sheet person name:Léa weight:60")
    await table.ana.at(alley)("/damage target:Léa amount:5")
    assert "changed elsewhere" in await table.ana.refused("/undo")
    await table.gm("/gm refuse request:Léa")
    assert "dealt with" in await table.gm.at(alley).refused("/undo steps:1")


async def test_it_is_all_or_nothing(table):
    await table.ronde()
    await table.gm("/init end")
    await table.gm("/sheet edit sheet:Merc field:weight value:95")
    await table.gm.at(await table.thread("Alley"))("/damage target:Léa amount:5")
    before = await stored(table)
    assert "**Léa** has since changed" in await table.gm.refused("/undo steps:2")
    assert await stored(table) == before


async def test_during_a_fight_other_peoples_sheets_are_left_alone_and_the_gm_is_told(table):
    await table.cybersuit()
    await table.gm("/damage target:Drone amount:5")
    await table.ana("/action move")
    await table.bob("/sheet suit name:Spare power:1 mobility:1 defense:1")
    assert "bob" not in (await table.ana("/undo")).text
    assert "by bob" in (await table.gm("/undo")).text
    assert (await table.unit("Drone"))["hp"] == 100 and "Spare" in await sheet_names(table)
    await table.gm.click("Undo and delete", await table.gm("/undo of:campaign"))
    assert "Spare" not in await sheet_names(table)


async def test_approve_all_is_one_step_where_it_was_clicked_and_each_fights_own_elsewhere(table):
    await table.ronde()
    alley = await table.thread("Alley")
    await table.gm.at(alley)("/init start")
    await table.gm.at(alley)("/init add sheet:Merc")
    for gm in (table.gm, table.gm.at(alley)):
        await gm("/damage target:Merc amount:100")

    async def approve_all():
        desk = await table.gm("/gm desk")
        await table.gm.click(next(label for label in desk.buttons if label.startswith("Approve all")), desk)

    async def mercs():
        return [(await gm.state())["units"][-1]["status"] for gm in (table.gm, table.gm.at(alley))]

    await approve_all()
    assert await mercs() == ["dead", "dead"]
    await table.gm("/undo")
    assert await mercs() == ["dying", "dying"]
    assert any("takes back 1 step" in message.content for message in table.public(alley))
    await approve_all()
    await table.gm.at(alley)("/undo")
    assert await mercs() == ["dead", "dying"]
    await table.gm("/undo")
    assert await mercs() == ["dying", "dying"]
