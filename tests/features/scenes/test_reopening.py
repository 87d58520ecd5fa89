async def test_a_scene_opened_from_help_keeps_an_order_against_a_character(table):
    await table.cybersuit(begin=False)
    await table.gm("/orders set unit:Drone do:attack target:Aegis")
    assert "Orders against **Aegis** are kept" in (await table.gm("/init save name:Heist")).text
    await table.gm("/init end")
    commands = await table.gm.click("More commands", await table.gm("/help"))
    await table.gm.pick("Heist", await table.gm.click("Back", commands))
    await table.ana("/init join")
    assert "**Aegis**" in (await table.gm("/status unit:Drone")).text


async def test_a_forecast_with_no_character_suggests_stand_ins(table):
    await table.gm("/init start scene:Raid private:true")
    assert "side:party" in (await table.gm.tries("/forecast")).text
    await table.gm("/init open")
    await table.gm("/init end")
    await table.gm("/init start system:ronde")
    await table.ana.submit(await table.ana.click("Join"), name="Léa", weight="150 lbs")
    assert "68.04" in (await table.ana("/sheet show sheet:Léa")).text
