import json

import discord

from tests.files import archive_of, everything, filed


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
    await table.ana(f"/action pass say:Hello zedekiah, <@{zed.id}>, my friend")
    await gm("/round next force:true")
    await zed("/damage target:Hydre amount:5 reason:Personal grudge")
    await gm("/campaign gm", user=zed.actor)
    await zed("/sheet person name:Victim weight:50 owner:bob")
    await zed("/damage target:Victim amount:500")
    await zed("/gm approve request:Victim")
    await zed("/sheet edit sheet:Victim field:owner value:" + f"<@{zed.id}>")
    await zed("/away")
    await zed("/reminders on:false")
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
