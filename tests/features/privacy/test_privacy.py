import gzip
import json

import discord

from tests.files import archive_of, everything, filed, upload
from tests.pictures import picture
from tests.table import text_of


async def forget(player):
    question = await player("/privacy forget")
    assert question.private
    assert "forgotten" in (await player.click("Forget me", on=question)).text
    return question.text


async def test_export_holds_one_s_own_data_and_no_secret(table):
    await table.ronde()
    await table.gm("/sheet person name:Lurker weight:777 npc:true")
    await table.gm("/init add sheet:Lurker hidden:true")
    await table.bob("/sheet person name:Marc weight:70")
    await table.ana("/attack target:Merc say:Take that")
    await table.ana("/away")
    answer = await table.ana("/privacy export")
    text = (await answer.file()).decode()
    (campaign,) = json.loads(text)["campaigns"]
    assert answer.private and [sheet["name"] for sheet in campaign["sheets"]] == ["Léa"]
    assert campaign["away_until"] and "Take that" in text
    assert not any(secret in text for secret in ("Lurker", "Marc", "Rifle", str(table.bob.id)))
    assert json.loads(await (await table.cid("/privacy export")).file())["campaigns"] == []


async def test_forget_leaves_no_id_name_or_prose_anywhere(table):
    gm, zed = table.gm, table.player("Zedekiah")
    await table.fleet()
    await zed("/sheet person name:Zedekiah the Bold weight:70")
    await zed("/sheet edit sheet:Zed field:portrait value:https://example.org/my-face.png")
    await zed("/init join")
    await gm("/gm approve request:Zed")
    await gm("/init set unit:Aube wing:fighters", controller=zed.actor)
    await zed("/orders set do:pass say:Standing words")
    await zed("/action pass say:Private thoughts")
    await table.ana("/action pass say:Hello, my friend")
    await gm("/round next force:true")
    await zed("/damage target:Hydre amount:5 reason:Personal grudge")
    await gm("/campaign gm", user=zed.actor)
    await zed("/sheet person name:Victim weight:50 owner:bob")
    await zed("/damage target:Victim amount:500")
    await zed("/gm approve request:Victim")
    await zed("/sheet edit sheet:Victim field:owner value:" + f"<@{zed.id}>")
    await zed("/away")
    await zed("/reminders on:false")
    await zed("/catchup")
    traces = [str(zed.id), "zedekiah", "my-face", "standing words", "private thoughts", "personal grudge"]
    stored = (await everything(table)).lower()
    assert all(trace in stored for trace in traces)

    assert "Zedekiah the Bold" in await forget(zed)
    stored = (await everything(table)).lower()
    assert [trace for trace in traces if trace in stored] == []
    assert "my friend" in stored and str(table.ana.id) in stored
    await gm("/gm approve request:Hydre")
    await table.second_server().gm("/campaign import", file=await archive_of(gm))
    await gm("/undo steps:12")
    assert str(zed.id) not in await everything(table)


async def test_the_fight_and_its_undo_go_on(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Aegis power:1 mobility:1 defense:1 npc:true")
    await table.gm("/damage target:Aegis amount:30")
    await forget(table.ana)
    sheets = await filed(table)
    assert (sheets["Aegis 2"].owner, sheets["Aegis 2"].unique, sheets["Aegis"].power) == (None, True, 1)
    assert "Over to the GM" in table.last.content and str(table.ana.id) not in table.tracker
    assert "not yours" in await table.ana.refused("/turn end unit:Aegis")
    await table.gm("/turn end")
    await table.gm("/undo steps:2")
    assert (await filed(table))["Aegis 2"].hp == 150
    assert "Aegis" in (await table.gm("/log show")).text


async def test_a_campaign_outlives_its_only_gm(table):
    await table.cybersuit()
    assert "only named GM of **table**" in await forget(table.gm)
    assert str(table.gm.id) not in await everything(table)
    await table.ana("/turn end")
    await table.bob("/sheet person name:Marc weight:70")
    await table.wait(hours=30)
    assert "Only a GM" in await table.gm.refused("/gm desk")
    await table.player("admin", discord.Permissions(manage_guild=True))("/campaign gm", user=table.cid.actor)
    await table.cid("/turn end")
    assert (await table.cid.state())["round"] == 2


async def test_asking_erases_nothing_and_other_servers_are_untouched(table):
    await table.cybersuit()
    before = await everything(table)
    await table.ana("/privacy forget")
    other = table.second_server()
    await other.gm("/campaign create name:Other")
    await forget(type(table.ana)(other, other.server.guild.add_member(table.ana.actor.user)))
    assert (await everything(table)).count(str(table.ana.id)) == before.count(str(table.ana.id)) > 0


async def events(player, of="fight"):
    return json.loads(await (await player(f"/log export format:json of:{of}")).file())["events"]


async def written(player, key, of="fight"):
    """Each piece of that kind of text that is left in the log, with who took its step."""
    return [(event["by"], event["facts"][key]) for event in await events(player, of) if event["facts"].get(key)]


async def assert_it_imports(table):
    await table.second_server().gm("/campaign import", file=await archive_of(table.gm))


async def test_an_npc_of_the_same_name_keeps_its_own(table):
    gm, hawk = table.gm, table.player("Hawk")
    await table.ronde(begin=False)
    await hawk("/sheet person name:Hawk weight:70")
    await hawk("/sheet weapon sheet:Hawk name:Hawk's bow damage:200 type:ballistic")
    await hawk("/init join")
    await gm("/sheet person name:Hawk weight:80 npc:true")
    await gm("/sheet weapon sheet:Hawk (NPC) name:Hawk's bow damage:5 type:ballistic")
    await gm("/init add sheet:Hawk (NPC)")
    await gm("/init begin")
    await hawk("/attack target:Merc")
    table.dice(d10=9)
    await gm("/round next force:true")
    await gm("/gm approve request:Merc")
    await hawk("/damage target:Léa, Hawk amount:1")
    await forget(hawk)

    sheets = await filed(table)
    assert {name: [w.name for w in sheet.weapons] for name, sheet in sheets.items() if sheet.weight in (70, 80)} == {
        "Anon 2": ["Anon 3"],
        "Hawk": ["Hawk's bow"],
    }
    assert [unit["name"] for unit in (await table.state())["units"]] == ["Léa", "Merc", "Anon 2", "Hawk 2"]
    assert await written(gm, "names") == [(None, ["Léa", "Anon 2"])]
    assert {weapon for _, weapon in await written(gm, "weapon")} == {"Anon 3"}
    stored = gzip.decompress((await archive_of(gm))[1]).decode()
    assert '"struck_by":"Anon 2"' in stored and '"struck_by":"Hawk"' not in stored
    await assert_it_imports(table)
    await gm("/undo steps:4")
    await assert_it_imports(table)


async def test_two_who_are_forgotten_get_two_names(table):
    await table.ronde()
    for name in ("Hawk", "Dove"):
        await table.player(name)(f"/sheet person name:{name} weight:70")
        await forget(table.player(name))
    assert sorted(await filed(table)) == ["Anon 2", "Anon 3", "Léa", "Merc"]
    await assert_it_imports(table)


async def test_others_words_stay_though_they_are_the_same_or_hold_the_name(table):
    gm, will = table.gm, table.player("Will")
    await table.cybersuit(begin=False)
    await will("/sheet suit name:Bastion power:5 mobility:5 defense:5")
    await will("/init join")
    table.dice(d20=[20, 1, 10])
    await gm("/init begin")
    await will("/orders set do:move to:the ridge say:Charge!")
    await table.ana("/action move to:the ridge say:Charge!")
    await table.ana("/action task what:I will cut the cable")
    await table.ana(f"/action speak say:Will you help, <@{will.id}>?")
    if (await table.state())["turn"] == "Aegis":
        await table.ana("/turn end")
    await gm("/action speak unit:Bastion say:Charge!")
    await gm("/turn end")
    await table.ana("/turn end")
    await will("/action task what:My own errand")
    await will("/roll dice:d1+4 reason:Luck")
    await table.ana("/roll dice:d1+4 reason:Luck")
    assert len(await written(gm, "say")) == 4
    await forget(will)

    assert await written(gm, "say") == [("ana", "Charge!"), ("ana", f"Will you help, <@{will.id}>?"), ("gm", "Charge!")]
    assert await written(gm, "what") == [("ana", "I will cut the cable")]
    assert await written(gm, "to") == [("ana", "the ridge")]
    assert await written(gm, "reason") == [("ana", "Luck")]
    assert [unit.get("place") for unit in (await table.state())["units"]] == ["the ridge", None, None]
    assert "errand" not in await everything(table)
    await assert_it_imports(table)


async def test_a_gm_who_is_forgotten_leaves_the_words_that_their_steps_played(table):
    gm = table.gm
    await table.ronde()
    await gm("/campaign set setting:declarations value:sealed")
    await gm("/campaign gm", user=table.cid.actor)
    await table.ana("/attack target:Merc say:Ana aims")
    await gm("/attack unit:Merc target:Léa say:The GM aims")
    await table.ana("/damage target:Merc amount:1 reason:Falling   rocks")
    await gm("/gm approve request:Merc reason:Fair enough")
    await gm("/undo steps:1")
    await gm("/gm approve request:Merc")
    table.dice(d10=[9, 9])
    await gm("/round next force:true")
    await forget(gm)
    assert await written(table.cid, "say") == [("ana", "Ana aims"), (None, "Ana aims")]
    assert [reason for _, reason in await written(table.cid, "reason")] == ["Falling   rocks", *["Falling rocks"] * 2]
    assert "GM aims" not in await everything(table)
    await forget(table.ana)
    stored = await everything(table)
    assert "aims" not in stored and "Falling" not in stored


async def test_two_who_crew_one_ship_keep_their_words_apart(table):
    await table.fleet()
    await table.gm("/init set unit:Aube wing:fighters", controller=table.bob.actor)
    await table.ana("/attack target:Hydre say:Fire!")
    await table.bob("/attack target:Hydre using:fighters part:cannons say:Fire!")
    await forget(table.ana)
    assert await written(table.gm, "say") == [("bob", "Fire!")]


async def test_export_holds_one_s_secret_roll_and_how_far_one_has_read(table):
    await table.ronde()
    await table.ana("/roll dice:d1+76 reason:My secret secret:true")
    assert "My secret" in (await (await table.ana("/privacy export")).file()).decode()
    await table.bob("/catchup")
    (campaign,) = json.loads(await (await table.bob("/privacy export")).file())["campaigns"]
    assert [bool(fight["caught_up_to"]) for fight in campaign["fights"]] == [True]
    await forget(table.bob)
    assert str(table.bob.id) not in await everything(table)


async def test_forgetting_reaches_what_a_plan_or_a_list_left_behind(table):
    await table.cybersuit()
    zelda = table.player("zelda")
    await zelda("/sheet suit name:Zelda power:1 mobility:1 defense:1")
    await zelda("/sheet weapon sheet:Zelda name:Zelda gun damage:1")
    await table.gm("/init add sheet:Zelda")
    await table.gm("/condition add unit:Zelda name:prone")
    await zelda("/sheet import", file=upload("name,power,mobility,defense\nZelda,2,1,1"))
    await zelda("/orders set target:Drone to:my attic")
    await table.gm("/damage target:Aegis amount:1")
    await table.gm("/heal target:Aegis, Zelda")
    await table.gm("/turn give unit:Zelda")
    assert table.said("no time to reach my attic")
    await forget(zelda)
    record = str(await table.state()) + (await table.gm("/gm desk")).text
    assert ("attic" in record, "zelda" in record.lower()) == (False, False)


async def test_a_forgotten_portrait_is_nowhere_in_the_database(table):
    await table.ronde()
    await table.ana("/sheet portrait sheet:Léa", image=picture())
    assert "WEBP" in await everything(table)
    await forget(table.ana)
    assert "WEBP" not in await everything(table)


async def test_whoever_was_forgotten_is_neither_mentioned_nor_pinged(table):
    gm = table.gm
    await table.ronde()
    await gm("/init set unit:Merc", controller=table.ana.actor)
    await table.ana("/damage target:Merc amount:5")
    await table.ana("/damage target:Léa amount:5")
    await forget(table.ana)
    before = len(table.public())
    desk, question, log = [await gm(line) for line in ("/gm desk", "/undo", "/log show")]
    assert "Request from someone" in desk.text and "now played by someone" in log.text
    assert "The last step was by someone who has been forgotten" in question.text
    await gm.click("Undo it", question)
    assert "Request from someone" in table.last.content
    await gm("/gm approve request:Merc")
    assert "approves" in table.last.content
    for text in (desk.text, log.text, (await table.bob("/catchup")).text, *map(text_of, table.public()[before:])):
        assert "<@1>" not in text


async def test_nor_as_the_gm_who_approved_a_death_or_changed_a_post(table):
    await table.ronde()
    await table.gm("/campaign gm", user=table.bob.actor)
    await table.ana("/say text:Farewell.")
    await table.bob.submit(await table.bob.menu("Edit post", table.posts()[0]), say="Adieu.")
    await table.bob("/damage target:Léa amount:500")
    await table.bob("/gm approve request:Léa")
    await forget(table.bob)
    assert "Approved by someone" in (await table.gm("/sheet show sheet:Léa")).text
    assert "Last changed by someone" in (await table.gm.menu("Who posted this", table.posts()[0])).text
    assert b"<@1>" not in await (await table.gm("/sheet export")).file()
