async def test_a_condition_applies_then_ends(table):
    await table.cybersuit()
    await table.gm("/condition add unit:Aegis name:Jammed rounds:1 attack:-5")
    assert "Jammed (attack −5, until the end of round 1)" in table.tracker
    table.dice(d20=12)
    assert "misses" in (await table.ana("/attack target:Drone end:true")).text
    assert "Over for **Aegis**: Jammed" in (await table.gm("/turn end")).text


async def test_a_blast_is_dodged_by_each_target(table):
    await table.cybersuit()
    table.dice(d20=[11, 2])
    text = (await table.gm("/damage target:Aegis, Drone amount:40 dodge:15 type:énergie")).text
    assert "dodged, d20 (11) + 4 = 15 against 15 → the shield halves it" in text
    assert [unit["hp"] for unit in (await table.state())["units"]] == [140, 60]


async def test_dice_can_be_rolled_with_no_campaign(table):
    table.dice(d20=[3, 17])
    answer = await table.ana("/roll dice:2D20kl1 − 1 reason:luck")
    assert (answer.private, "rolls **2**" in answer.text) == (False, True)
    assert "not a number or dice" in await table.ana.refused("/roll dice:((d6)")


async def test_a_shield_command_leaves_no_unit_out_in_silence(table):
    await table.cybersuit(drones=2)
    for line in ("/shield unit:all set:0", "/shield unit:Aegis, Drone 2 change:-1", "/shield unit:enemy"):
        assert "takes one unit" in await table.gm.refused(line)
    assert "0/1" in (await table.gm("/shield unit:party set:0")).text
