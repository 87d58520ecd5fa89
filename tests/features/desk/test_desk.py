async def test_the_desk_gathers_all_that_waits_across_the_campaign(table):
    await table.ronde()
    await table.ana("/attack target:Merc")
    table.dice(d10=1, d6=6)
    await table.gm("/round next force:true")
    await table.ana("/damage target:Merc amount:2d6 reason:a falling crate")
    await table.ana("/action pass")
    await table.gm("/damage target:Léa amount:70")
    office = table.gm.at(await table.thread("Office"))
    desk = await office("/gm desk")
    assert desk.private
    for words in ("a falling crate", "Waiting for **Merc**", "mishap to narrate", "grave wound", "untreated since"):
        assert words in desk.text
    desk = await office.submit(await office.click("3. Narrate", desk), reason="Her boot catches.")
    assert "> Her boot catches." in table.last.content
    desk = await office.submit(await office.click("1. Refuse", desk), reason="No crate.")
    assert f"<@{table.gm.id}> refuses" in table.last.content
    assert "> No crate." in table.last.content
    desk = await office.click("2. Treat", desk)
    assert (await table.unit("Léa"))["hp"] == 100
    await office.click("1. Play NPCs and resolve", desk)
    assert (await table.state())["round"] == 3


async def test_approve_all_never_takes_a_players_death(table):
    await table.cybersuit(drones=5)
    await table.ana("/shield set:0")
    await table.gm("/damage target:Aegis, Drone 1, Drone 2, Drone 3, Drone 4 amount:500")
    desk = await table.gm.click("Open the desk")
    await table.gm.click("Approve all (5)", desk)
    assert (await table.state())["pending"] == [{"kind": "death", "unit": "Aegis"}]


async def test_approve_all_takes_only_what_the_gm_saw(table):
    await table.ronde()
    for amount in (1, 2):
        await table.ana(f"/damage target:Merc amount:{amount}")
    desk = await table.gm("/gm desk")
    await table.ana("/damage target:Merc amount:99")
    assert "desk has changed" in (await table.gm.click("Approve all (2)", desk)).text
    assert (await table.unit("Merc"))["hp"] == 100


async def test_two_gms_make_one_decision_and_the_record_says_whose(table):
    await table.ronde()
    await table.gm("/campaign gm user:bob")
    await table.gm("/damage target:Léa amount:100")
    mine, theirs = await table.gm("/gm desk"), await table.bob("/gm desk")
    await table.bob.click("1. Approve", theirs)
    assert (await table.gm.click("1. Approve", mine)).refused
    assert [event["by"] for event in (await table.state())["events"] if event["kind"] == "died"] == ["bob"]


async def test_a_grave_wound_kills_only_on_the_gms_second_click(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:70")
    await table.gm("/init end")
    question = await table.gm.click("1. Dies of wounds", await table.gm("/gm desk"))
    assert "Dead" not in (await table.ana("/sheet list")).text
    assert "Nothing waits" in (await table.gm.click("Dies of wounds", question)).text
    assert "Dead" in (await table.ana("/sheet list")).text


async def test_a_fight_whose_channel_is_gone_can_be_ended_from_elsewhere(table):
    thread = await table.thread("Alley")
    await table.gm.at(thread)("/init start system:ronde")
    await table.ana.at(thread)("/sheet person name:Léa weight:60")
    await table.ana.at(thread)("/init join")
    await table.bot.get_channel(thread.id).delete()
    await table.env.settle()
    desk = (await table.gm("/gm desk")).text
    assert "channel is gone" in desk and "`/campaign link fight:#" in desk
    (fight,) = await table.gm.suggestions("init end", "encounter")
    await table.gm(f"/init end encounter:{fight}")
    await table.gm("/init start")
    await table.ana("/init join")
    assert (await table.unit("Léa"))["status"] == "active"


async def test_an_old_treat_button_does_not_heal_a_new_wound(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:70")
    desk = await table.gm("/gm desk")
    await table.gm("/damage target:Léa amount:5")
    assert (await table.gm.click("1. Treat", desk)).refused


async def test_the_last_decision_of_a_won_fight_brings_its_end_button_down(table):
    await table.cybersuit(drones=2)
    await table.gm("/damage target:enemy amount:500")
    assert "End the fight" not in (await table.gm("/gm approve request:Drone 1")).buttons
    await table.gm.click("End the fight", on=await table.gm("/gm approve request:Drone 2"))
    assert table.said("The fight is over")


async def test_a_gm_is_reminded_of_a_hidden_enemy_before_ending_the_fight(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Sniper power:2 mobility:6 defense:4 npc:true")
    assert "`/init reveal`: **Sniper**" in (await table.gm("/init add sheet:Sniper hidden:true")).text
    await table.gm("/damage target:Drone amount:500")
    won = await table.gm("/gm approve request:Drone")
    desk = await table.gm("/gm desk")
    assert "able to fight: **Sniper**" in desk.text
    assert list(desk.buttons) == ["1. Reveal", "1. End it anyway"]
    assert (await table.ana.click("End the fight", won)).refused
    before = table.public()
    asked = await table.gm.click("End the fight", won)
    assert "able to fight: **Sniper**" in asked.text
    assert table.public() == before
    await table.gm.click("Reveal", asked)
    assert table.said("Sniper")
    assert not table.said("The fight is over")


async def test_a_treated_wound_cannot_kill_until_the_next_blow(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:99")
    await table.gm("/heal target:Léa amount:30")
    assert "Nothing waits on you" in (await table.gm("/gm desk")).text
    await table.gm("/init end")
    desk = await table.gm("/gm desk")
    assert "31/100 HP · treated, but not fully healed" in desk.text
    assert list(desk.buttons) == ["1. Treat"]
    await table.gm("/damage target:Léa amount:1")
    assert "1. Dies of wounds" in (await table.gm("/gm desk")).buttons


async def test_ending_anyway_is_not_offered_while_a_character_s_fate_is_open(table):
    await table.cybersuit(begin=False)
    await table.bob("/sheet suit name:Kestrel power:6 mobility:7 defense:4")
    await table.bob("/init join")
    await table.gm("/init begin")
    await table.gm("/sheet suit name:Sniper power:2 mobility:6 defense:4 npc:true")
    await table.gm("/init add sheet:Sniper hidden:true")
    await table.gm("/damage target:Kestrel amount:500")
    await table.gm("/damage target:Drone amount:500")
    await table.gm("/gm approve request:Drone")
    assert list((await table.gm.click("End the fight")).buttons) == ["Reveal"]
