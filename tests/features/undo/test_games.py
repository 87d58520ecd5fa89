"""Taking back a change to a game, and taking back other steps across one."""

import pytest

from tests.files import filed
from tests.games_from_files import JOUST, add_game, hp, joust, set_rule, strike

DECLARED = JOUST.replace("[turns]", '[turns]\norder = "declared"')


async def in_the_hall(table):
    """The GM, in a place of the campaign that has no fight."""
    return table.gm.at(await table.thread("hall"))


async def game_meant(gm):
    return (await gm("/game export")).text


async def test_the_game_its_settings_and_the_last_game_come_back(table):
    gm = table.gm
    await add_game(gm)
    book = await (await gm("/game export game:ronde")).file()
    await add_game(gm, 'based_on = "ronde"\n[figures]\nhp = 120\n[exceptional]\npercent = 300\n')
    assert "Ronde" in await game_meant(gm)
    await table.restart()
    await gm("/undo")
    assert "changes the rules of **Ronde**: `figures.hp = 120` · ⚙️" in table.last.content
    assert await (await gm("/game export game:ronde")).file() == book
    assert "Joust" in await game_meant(gm)
    await gm("/undo")
    assert "adds the game **Joust**" in table.last.content
    assert "Cybersuit" in await game_meant(gm)


async def test_only_a_gm_takes_back_a_change_and_is_told_which(table):
    await joust(table)
    await table.gm("/campaign gm", user=table.bob.actor)
    await set_rule(table.bob, "figures.hp", "50")
    assert "not yours" in await table.ana.refused("/undo")
    question = await table.gm("/undo")
    assert "changes the rules of **Joust**: `figures.hp = 50`" in question.text
    await table.gm("/campaign gm remove:true", user=table.bob.actor)
    assert "Only a GM" in await table.bob.refused("/undo")
    await table.gm.click("Undo it", on=question)
    assert (await hp(table.gm))["Bayard"] == (30, 30)


async def test_another_channel_s_fight_follows(table):
    await joust(table)
    await table.gm("/damage target:Bayard amount:12")
    hall, before, tracker = await in_the_hall(table), await table.state(), table.tracker
    for most, status in (("50", "active"), ("12", "dying")):
        await set_rule(hall, "figures.hp", most)
        assert (await table.unit("Bayard"))["status"] == status and table.tracker != tracker
        await hall("/undo")
        assert (await table.state())["units"] == before["units"] and table.tracker == tracker


async def test_whoever_was_disabled_only_by_the_change_gets_up(table):
    await table.cybersuit()
    hall = await in_the_hall(table)
    await set_rule(hall, "figures.hp", "20")
    await table.gm("/damage target:Aegis amount:21")
    assert (await table.unit("Aegis"))["status"] == "disabled"
    await hall("/undo")
    assert [(await table.unit("Aegis"))[key] for key in ("hp", "status")] == [129, "active"]
    assert "nothing left" in await hall.refused("/undo")
    await table.gm("/undo")
    assert [(await table.unit("Aegis"))[key] for key in ("hp", "status")] == [150, "active"]


@pytest.mark.parametrize("fighting", [True, False])
async def test_it_does_not_bring_down_someone_who_was_hurt_since(table, fighting):
    await joust(table)
    if not fighting:
        await table.gm("/init end")
    hall = await in_the_hall(table)
    await set_rule(hall, "figures.hp", "50")
    await table.gm("/damage target:Bayard amount:35")
    assert "bring down **Bayard**" in await hall.refused("/undo")
    await table.gm("/heal target:Bayard amount:6")
    await hall("/undo")
    assert (await filed(table))["Bayard"].hp == 1


async def test_someone_who_was_down_before_the_change_is_down_again(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:151")
    await table.gm("/init end")
    await table.wait(hours=1)
    await set_rule(table.gm, "figures.hp", "500")
    await table.gm("/undo")
    assert (await filed(table))["Aegis"].status == "disabled"


async def test_it_leaves_no_figure_that_fails(table):
    await add_game(table.gm, JOUST.replace("8 + agilité", "8 / agilité"))
    hall = await in_the_hall(table)
    await set_rule(hall, "figures.ac", "8")
    await table.ana("/sheet create name:Oaf stats:agilité 0")
    refusal = await hall.refused("/undo")
    assert "figures.ac" in refusal and "Oaf" in refusal


async def test_a_later_change_elsewhere_goes_first(table):
    await joust(table)
    await set_rule(table.gm, "figures.hp", "50")
    await set_rule(hall := await in_the_hall(table), "figures.ac", "5")
    assert "`/game set`" in await table.gm.refused("/undo")
    await hall("/undo")
    await table.gm("/undo")
    assert (await hp(table.gm))["Bayard"] == (30, 30)


async def test_a_game_in_use_is_not_removed(table):
    gm = table.gm
    await add_game(gm)
    hall = await in_the_hall(table)
    await hall("/init start system:Joust")
    assert "**Joust**, which has sheets, fights or scenes" in await gm.refused("/undo")
    await hall("/zone add name:Lists")
    await hall("/init save name:Tilt")
    await hall("/undo steps:2")
    assert "sheets, fights or scenes" in await gm.refused("/undo")
    await hall.click("Delete the scene", on=await hall("/scene delete name:Tilt"))
    await hall("/sheet create name:Squire npc:true")
    assert "sheets, fights or scenes" in await gm.refused("/undo")
    await hall("/sheet delete sheet:Squire")
    await gm("/undo")
    assert "Cybersuit" in await game_meant(gm)
    await add_game(gm, JOUST.replace("Joust", "Melee"))
    assert "its game has been removed" in await hall.refused("/undo")


async def test_the_last_game_is_one_that_the_campaign_still_has(table):
    await add_game(table.gm)
    await add_game(hall := await in_the_hall(table), JOUST.replace("Joust", "Melee"))
    await table.gm("/undo")
    assert "Melee" in await game_meant(hall)
    await hall("/undo")
    assert "Cybersuit" in await game_meant(hall)


async def test_a_running_fight_keeps_its_turn_structure(table):
    await add_game(table.gm)
    await add_game(hall := await in_the_hall(table), DECLARED)
    await table.gm("/init start")
    await table.gm("/sheet create name:Squire npc:true")
    await table.gm("/init add sheet:Squire count:2")
    await table.gm("/init begin")
    assert "End it first" in await hall.refused("/undo")
    await table.gm("/init end")
    await hall("/undo")
    assert "has changed since it ended" in await table.gm.refused("/undo")
    await table.gm("/undo steps:2")
    assert (await table.state())["phase"] == "lobby"


async def test_a_fight_that_goes_on_again_plays_by_today_s_rules(table):
    await joust(table)
    await table.gm("/init end")
    await set_rule(await in_the_hall(table), "figures.hp", "50")
    assert (await hp(table.gm))["Bayard"] == (30, 30)
    await table.gm("/undo")
    assert (await hp(table.gm))["Bayard"] == (50, 50) and "50" in table.tracker


async def test_older_steps_are_undone_across_a_change_elsewhere(table):
    await joust(table)
    await strike(table, table.ana)
    await table.ana("/turn end")
    await add_game(await in_the_hall(table), JOUST.replace("10 + 5", "20 + 5").replace("Ana's Lance", "Pike"))
    await table.ana("/undo")
    assert (await table.state())["turn"] == "Bayard"
    await table.gm("/undo steps:1")
    await strike(table, table.ana, "Pike")
    assert await hp(table.gm) == {"Bayard": (40, 40), "Squire": (25, 30)}


async def test_counters_and_the_wear_of_the_game_s_gear_come_back(table):
    await joust(table)
    await strike(table, table.ana)
    await table.ana("/turn end")
    await table.gm("/turn end")
    await add_game(table.gm, JOUST.replace("Ana's Lance", "Pike"))
    await table.ana("/action use item:2 Spurs target:Squire")
    assert (await table.unit("Bayard"))["counters"] == {"élan": 6}
    await table.gm("/undo steps:1")
    assert (await table.unit("Bayard"))["counters"] == {"élan": 10}
    await table.gm("/undo")
    await strike(table, table.ana)
    assert (await filed(table))["Bayard"].weapon("Ana's Lance").left == 1
    await table.gm("/undo steps:4")
    assert (await filed(table))["Bayard"].weapon("Ana's Lance").left == 3


async def test_a_book_that_is_whole_again_takes_back_its_gear(table):
    await table.ronde(begin=False)
    await add_game(table.gm, 'based_on = "ronde"\n[[weapon]]\nname = "Knife"\ndamage = "10"\n')
    await table.gm.at(hall := await table.thread("hall"))("/sheet person name:Guard weight:80 npc:true")
    assert "Knife" in (await table.gm.at(hall)("/sheet show sheet:Guard")).text
    await table.gm("/undo")
    assert "Knife" not in (await table.gm.at(hall)("/sheet show sheet:Guard")).text
