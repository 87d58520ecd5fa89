async def test_a_turn_is_played_by_thumb_even_after_a_restart(table):
    await table.cybersuit(drones=2)
    form = await table.ana.click("Attack")
    await table.restart()
    table.dice(d20=12, d8=6)
    await table.ana.submit(form, self="Drone 2", then="Keep", say="Fire!")
    assert (await table.unit("Drone 2"))["hp"] == 44
    await table.ana.submit(await table.ana.click("Move"), to="the ridge")
    assert "📍 the ridge" in table.tracker
    assert (await table.state())["turn"] == "Drone 1"


async def test_a_button_works_once_and_for_its_own_player(table):
    await table.cybersuit()
    notice = table.last
    assert (await table.bob.click("End turn", notice)).refused
    await table.gm("/damage target:Drone amount:1")
    assert not (await table.ana.click("End turn", notice)).refused
    assert "out of date" in (await table.ana.click("End turn", notice)).text
    assert (await table.state())["turn"] == "Drone"


async def test_a_players_bonus_is_marked(table):
    await table.cybersuit()
    table.dice(d20=12, d8=6)
    text = (await table.ana("/attack target:Drone bonus:3 mba:1")).text
    assert "d20 (12) + 2 + 3 bonus = 17 · + 1 MBA" in text
    assert "× 5 MBA = 70" in text
