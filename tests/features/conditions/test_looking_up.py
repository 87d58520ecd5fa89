async def test_a_player_reads_the_conditions_that_have_shown_in_play(table):
    await table.cybersuit(begin=False)
    for name in ("Corroded", "Smoke", "Doom"):
        await table.gm(f"/condition define name:{name} attack:-1")
    await table.gm("/zone add name:Yard")
    await table.gm("/zone add name:Pit condition:Smoke")
    assert "If you meant **Corroded**" in (await table.gm("/condition add unit:Aegis name:Coroded")).text
    assert "Corroded" not in (await table.ana("/condition list")).text
    await table.gm("/condition add unit:Aegis name:Corroded")
    await table.gm("/condition add unit:Drone name:Doom")
    listed = (await table.ana("/condition list")).text
    assert [name in listed for name in ("Corroded", "Smoke", "Doom")] == [True, True, False]


async def test_an_ability_for_half_hp_is_spent_once_it_has_fired(table):
    await table.cybersuit(begin=False)
    await table.gm("/sheet ability sheet:Aegis name:Surge when:half condition:Stunned")
    assert "Its sides: party and enemy" in (await table.gm.tries("/init begin surprised:pirates")).text
    await table.gm("/init begin")
    await table.gm("/damage target:Aegis amount:100")
    assert "Surge · spent for this fight" in (await table.gm("/status unit:Aegis")).text
