import json
import random
from dataclasses import replace

import pytest

from bot.storage import fights, sheets
from tests.chaos import next_command
from tests.stale import deliver


async def stored(table):
    async with table.bot.database.read() as db:
        fight = await fights.latest(db, table.channel.id)
        filed = await sheets.load(db, fight.campaign)
    return replace(fight.state, serial=0, gone=()), filed, fight.campaign.options.settings.get("npc-deaths", "approve")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["cybersuit", "ronde", "fleet"])
async def test_any_step_followed_by_undo_gives_the_state_before_it(table, game):
    await getattr(table, game)()
    chance, names, undone = random.Random(game), [unit["name"] for unit in (await table.state())["units"]], 0
    extra = ["/init end", "/init remove unit:{unit}", "/campaign set setting:npc-deaths value:auto"]
    for _ in range(120):
        player, line = next_command(chance, table, game, names, extra)
        before, steps = await stored(table), await table.steps()
        if (await player.tries(line)).refused:
            assert (await stored(table), await table.steps()) == (before, steps), line
        elif line.startswith(("/init", "/campaign", "/sheet", "/gm approve")) or chance.random() < 0.6:
            await table.gm("/undo steps:1")
            assert await stored(table) == before, line
            undone += 1
    assert undone > 15


async def test_a_player_takes_back_their_own_last_step_if_it_rolled_nothing(table):
    await table.cybersuit()
    await table.ana("/action move to:the ridge")
    await table.bob("/roll dice:d6")
    assert "not yours" in await table.bob.refused("/undo")
    answer = await table.ana("/undo")
    assert not answer.private
    assert "~~👣 **Aegis** moves: the ridge~~" in answer.text
    await table.ana("/attack target:Drone")
    assert "rolled dice" in await table.ana.refused("/undo")


async def test_someone_elses_step_is_shown_first_and_its_dice_stay_in_the_log(table):
    await table.cybersuit()
    table.dice(d20=12, d8=6)
    await table.ana("/attack target:Drone")
    question = await table.gm("/undo")
    assert "hits **Drone** for **56**" in question.text
    assert (await table.unit("Drone"))["hp"] == 44
    await table.gm.click("Undo it", question)
    assert (await table.unit("Drone"))["hp"] == 100
    (attack,) = (event for event in (await table.state())["events"] if event["kind"] == "attack")
    assert (attack["undone"], attack["dice"]) == (True, [{"sides": 20, "face": 12}, {"sides": 8, "face": 6}])


async def test_a_confirmation_goes_stale_when_the_fight_moves_on(table):
    await table.cybersuit()
    await table.ana("/action move")
    question = await table.gm("/undo")
    await table.ana("/turn end")
    assert (await table.gm.click("Undo it", question)).refused


async def test_approve_is_refused_once_the_blow_is_undone(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:100")
    approve = (await table.gm("/gm desk")).buttons["1. Approve"]
    await table.gm("/undo")
    await table.gm("/damage target:Merc amount:100")
    assert (await deliver(table.gm, approve)).refused
    assert [unit["status"] for unit in (await table.state())["units"]] == ["active", "dying"]


async def test_the_end_of_a_fight_is_undone_with_its_sheets_and_its_tracker(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:100")
    await table.gm("/gm approve request:Léa")
    await table.gm("/init end")
    await table.gm("/undo steps:3")
    assert "100/100 HP" in (await table.ana("/sheet show sheet:Léa")).text
    assert "Round 1" in table.tracker
    await table.ana("/action pass")


async def test_undo_is_refused_when_a_sheet_has_changed_elsewhere(table):
    await table.ronde()
    await table.gm("/init end")
    thread = await table.thread("Alley")
    await table.gm.at(thread)("/init start")
    await table.ana.at(thread)("/init join")
    assert "**Léa** has since changed elsewhere" in await table.gm.refused("/undo")


async def test_steps_between_fights_are_undone_before_the_fight_itself(table):
    await table.ronde()
    await table.gm("/init end")
    await table.gm("/sheet delete sheet:Léa")
    await table.gm("/undo")
    assert "Léa" in (await table.ana("/sheet list")).text
    assert (await table.state())["phase"] == "ended"
    await table.gm("/undo")
    assert (await table.state())["phase"] == "running"
    log = json.loads(await (await table.gm("/log export format:json of:campaign")).file())
    assert [(event["kind"], event["undone"]) for event in log["events"][-2:]] == [("deleted", True), ("undone", False)]


async def test_even_the_start_can_be_undone(table):
    await table.gm("/init start")
    assert "here is 1" in await table.gm.refused("/undo steps:2")
    await table.gm("/undo")
    assert "no fight" in await table.gm.refused("/status")
    assert "nothing left" in await table.gm.refused("/undo")


async def test_undo_after_making_a_sheet_takes_back_the_sheet(table):
    await table.ronde()
    await table.gm("/round next force:true")
    await table.gm("/sheet person name:Typo weight:80 npc:true")
    await table.gm.click("Undo and delete", await table.gm("/undo"))
    assert "Typo" not in (await table.gm("/sheet list")).text + table.last.content
    assert (await table.state())["round"] == 2


async def test_undoing_an_approval_puts_a_request_from_between_fights_back(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:50")
    await table.gm("/init end")
    await table.ana("/heal target:Léa")
    await table.gm("/init start")
    await table.ana("/init join")
    await table.gm("/gm approve request:Léa")
    await table.gm("/undo")
    assert (await table.unit("Léa"))["hp"] == 50
    await table.gm("/gm approve request:Léa")
    assert (await table.unit("Léa"))["hp"] == 100
