from tests.core.test_long_runs import barrage, mortars
from tests.core.test_true_figures import ending


async def test_a_card_says_that_the_pilot_is_out(table):
    await table.cybersuit()
    await table.ana("/action eject")
    await table.gm("/action eject unit:Drone")
    assert "⚠️ **pilot ejected**" in (await table.bob("/sheet show sheet:Aegis")).text
    assert "ejected" not in (await table.gm("/sheet show sheet:Drone")).text  # the template


async def test_the_summary_names_the_care_of_players_on_both_sides(table):
    await table.ronde(begin=False)
    await table.bob("/sheet person name:Rui weight:80")
    await table.bob("/init join")
    await table.gm("/init set unit:Rui side:enemy")
    await table.gm("/init begin")
    await table.gm("/damage target:Léa, Rui, Merc amount:70")
    summary = await ending(table)
    for name in ("Léa", "Rui"):
        assert f"**{name}** · 30/100 HP · grave wound. Care needed: " in summary
    assert "**Merc** · 30/100" not in summary


async def test_a_tied_dogfight_says_so(table):
    await table.fleet()
    await table.ana("/attack target:Hydre using:bombers part:fighters bonus:100")
    table.dice(d100=[90, 10])
    assert "a tie, and neither side loses a craft" in (await table.gm("/round next force:true")).text


async def test_a_long_step_is_one_page_of_the_log(table):
    await mortars(table, "cybersuit", 25)
    await barrage(table, "cybersuit")
    page = await table.gm("/log show")
    assert len(page.messages) == 1
    assert "**Dummy 1** is disabled (likewise **Dummy 2–24**)" in page.text


async def test_a_private_answer_about_a_crowd_is_short(table):
    await table.cybersuit(drones=90, begin=False)
    await table.gm("/damage target:enemies amount:50")
    answer = await table.gm("/heal target:enemies amount:10")
    assert answer.private
    assert len(answer.messages) == 1
    assert "**Drone 1** regains 10 HP (likewise **Drone 2–90**)" in answer.text
