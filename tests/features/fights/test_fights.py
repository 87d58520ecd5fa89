async def test_a_newcomer_who_clicks_join_makes_a_sheet(table):
    await table.cybersuit(begin=False)
    form = await table.bob.click("Join")
    assert (
        "takes a number" in (await table.bob.submit(form, name="Kite", power="a lot", mobility="4", defense="6")).text
    )
    await table.bob.submit(await table.bob.click("Join"), name="Kite", power="8", mobility="4", defense="6")
    assert (await table.unit("Kite"))["hp"] == 150


async def test_joining_late_is_a_request(table):
    await table.cybersuit()
    await table.bob("/sheet suit name:Kite power:1 mobility:1 defense:1")
    await table.bob("/init join")
    assert "already waits" in await table.bob.refused("/init join")
    assert (await table.state())["pending"] == [{"kind": "join", "unit": "Kite"}]
    await table.gm("/gm approve request:kite")
    assert table.bob.id in [user.id for user in table.last.mentions]
    assert (await table.unit("Kite"))["status"] == "active"


async def test_the_gm_corrects_the_order(table):
    await table.cybersuit(drones=2)
    await table.gm("/init set unit:Drone 2 initiative:30 controller:bob")
    assert (await table.state())["turn"] == "Aegis"
    await table.gm("/turn give unit:Drone 2")
    await table.bob("/action pass")
    await table.gm("/init remove unit:Aegis")
    assert ((state := await table.state())["round"], state["turn"]) == (1, "Drone 1")


async def test_a_round_can_wait_for_the_gm(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:cybersuit-rounds value:gm")
    await table.ana("/turn end")
    ready = await table.gm("/turn end")
    assert (await table.ana.click("Next round")).refused
    await table.gm.click("Next round", ready)
    assert (await table.gm.click("Next round", ready)).refused
    assert (await table.state())["round"] == 2


async def test_a_hidden_npc_given_to_a_player_joins_the_order(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Ghost power:1 mobility:1 defense:1 npc:true")
    await table.gm("/sheet edit sheet:Ghost field:unique value:yes")
    await table.gm("/init add sheet:Ghost hidden:true")
    table.dice(d20=7)
    await table.gm(f"/sheet edit sheet:Ghost field:owner value:<@{table.bob.id}>")
    assert table.said("**Ghost** appears") == 1
    assert (await table.unit("Ghost"))["initiative"] == 8


async def test_a_newcomer_s_weapon_has_a_type(table):
    await table.ronde(begin=False)
    form = await table.bob.click("Join")
    assert len(form.dialog["components"]) == 5
    await table.bob.submit(form, name="Ivo", weight="70", weapon="Bow", damage="9 Balistiques")
    assert "**Bow** · 9 · ballistic" in (await table.bob("/sheet show sheet:Ivo")).text
    form = await table.cid.click("Join")
    assert "`weapon`" in (await table.cid.submit(form, name="Eve", weight="70", weapon="", damage="9 melee")).text
    answer = await table.cid.submit(await table.cid.click("Join"), name="Eve", weight="70", weapon="Axe", damage="9")
    assert "**Eve** joins" in answer.text and "has no `type`" in answer.text


async def test_join_offers_no_sheet_that_is_busy_elsewhere(table):
    await table.cybersuit()
    await table.ana("/sheet suit name:Spare power:1 mobility:1 defense:1")
    await table.gm("/init end")
    await table.gm("/damage target:Aegis amount:200")
    await table.gm("/init start")
    assert "**Spare** joins" in (await table.ana.click("Join")).text


async def test_someone_whose_character_is_lent_is_not_offered_to_join_with_it(table):
    await table.cybersuit(begin=False)
    await table.gm("/init set unit:Aegis controller:bob")
    assert "Join" not in (await table.ana("/status")).buttons
    assert "Join" in (await table.cid("/status")).buttons
