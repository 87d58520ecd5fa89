"""Counters: credits, XP and a game's own, by `/counter`."""

import pytest

from tests.games_from_files import add_game, joust, set_rule
from tests.prepared import prepared


@prepared
async def party(table):
    """Aegis (Ana) and Brisa (Bob) have fought, and have 500 Credits each. Cid's Newt has not."""
    await table.gm("/init start system:cybersuit")
    for player, name in ((table.ana, "Aegis"), (table.bob, "Brisa")):
        await player(f"/sheet suit name:{name} power:4 mobility:4 defense:4")
        await player("/init join")
    await table.gm("/init begin")
    await table.gm("/init end")
    await table.cid("/sheet suit name:Newt power:4 mobility:4 defense:4")
    await table.gm("/counter sheet:party name:Credits change:500 reason:Salvage")


async def card(table, name):
    return (await table.gm(f"/sheet show sheet:{name}")).text


async def test_one_command_rewards_the_party_and_one_undo_takes_it_back(table):
    await party(table)
    answer = await table.gm("/counter sheet:party name:XP change:30")
    assert not answer.private and answer.text.count("XP +30 → **30**") == 2
    assert "XP" not in await card(table, "Newt")
    await table.gm("/undo")
    assert "XP" not in await card(table, "Aegis") and "Credits **500**" in await card(table, "Brisa")


async def test_an_owner_spends_at_once_and_asks_to_raise(table):
    await party(table)
    assert "−300 → **200**" in (await table.ana("/counter sheet:Aegis name:cred change:-300 reason:Paint")).text
    asked = await table.ana("/counter sheet:Aegis name:credits change:50")
    assert "200 → 250" in asked.text
    await table.ana("/counter sheet:Aegis name:credits change:-100")
    await table.gm.click("Approve", on=asked)
    assert "Credits **150**" in await card(table, "Aegis")


async def test_a_request_to_set_a_level_is_shown_again_once_more_was_spent(table):
    await party(table)
    asked = await table.ana("/counter sheet:Aegis name:credits set:510")
    await table.ana("/counter sheet:Aegis name:credits change:-500")
    assert "0 → 510" in (await table.gm.click("Approve", on=asked)).text
    assert "Credits **0**" in await card(table, "Aegis")


@pytest.mark.parametrize(
    ("who", "line", "cause"),
    [
        ("ana", "sheet:Aegis name:credits change:-501", "less than 501"),
        ("ana", "sheet:Aegis name:gold change:-1", "no counter “gold”"),
        ("ana", "sheet:Brisa name:credits change:-1", "Brisa"),
        ("cid", "sheet:Newt name:credits change:5", "no counter yet"),
        ("gm", "sheet:Aegis, Newt name:credits change:-1", "less than 1"),
        ("gm", "sheet:Aegis name:power change:1", "own figures"),
        ("gm", "sheet:Aegis name:2x change:1", "starts with a letter"),
        ("gm", "sheet:Aegis name:credits change:1000000000", "too large"),
        ("gm", "sheet:Aegis name:credits change:1 set:2", "`set`"),
        ("gm", "sheet:Aegis name:credits reason:Why", "`change`"),
        ("gm", "sheet:Aegis name:credits set:500", "nothing"),
    ],
)
async def test_bad_input_names_its_cause_and_changes_nothing(table, who, line, cause):
    await party(table)
    before = await table.steps()
    answer = await getattr(table, who).tries(f"/counter {line}")
    assert answer.refused and cause in answer.text
    assert await table.steps() == before


async def test_the_history_has_reasons_and_leaves_out_what_was_undone(table):
    await party(table)
    await table.ana("/counter sheet:Aegis name:credits change:-30 reason:Paint")
    await table.gm("/counter sheet:Aegis name:credits change:7 reason:Slip")
    await table.gm("/undo")
    text = (await table.bob("/counter sheet:Aegis name:credits")).text
    assert text.index("Paint") < text.index("Salvage") and "Slip" not in text and "Brisa" not in text


async def test_a_party_that_is_partly_in_a_fight_is_rewarded_whole(table):
    await party(table)
    await table.gm("/init start")
    await table.ana("/init join")
    await table.gm("/counter sheet:party name:credits change:1")
    assert (await table.unit("Aegis"))["counters"] == {"Credits": 501}
    assert "Credits **501**" in await card(table, "Brisa")
    await table.gm("/undo")
    assert "Credits **500**" in await card(table, "Brisa") and "Credits **500**" in await card(table, "Aegis")


async def test_an_npcs_counter_is_secret(table):
    await party(table)
    await table.gm("/sheet suit name:Warden power:4 mobility:4 defense:4 npc:true")
    assert (await table.gm("/counter sheet:Warden name:Doom set:77")).private
    await table.gm("/init start")
    await table.gm("/init add sheet:Warden count:2")
    await table.ana("/init join")
    assert "76" in (await table.gm("/counter sheet:Warden 2 name:doom change:-1")).text
    assert not table.said("Doom") and "Doom" not in str(await table.ana.state())


async def test_a_likely_slip_is_pointed_out_and_a_counter_can_be_dropped(table):
    await party(table)
    assert "If you meant **Credits**" in (await table.gm("/counter sheet:Aegis name:Credts change:5")).text
    await table.gm("/sheet drop sheet:Aegis name:credts")
    assert "Credts" not in await card(table, "Aegis")


async def test_an_ability_spends_a_counter_that_a_gm_made(table):
    await table.cybersuit()
    await table.gm("/counter sheet:Aegis name:Heat set:5")
    await table.gm("/sheet ability sheet:Aegis name:Vent heal:1 temporary:true cost:free spends:3 heat")
    await table.ana("/action use item:Vent")
    assert (await table.unit("Aegis"))["counters"] == {"Heat": 2}


async def test_a_games_counter_keeps_its_most_and_one_that_its_rules_read_takes_a_gm(table):
    await joust(table)
    assert "at most" in (await table.gm.tries("/counter sheet:Bayard name:élan change:100")).text
    await set_rule(table.gm, "counters.stress", "3")
    await set_rule(table.gm, "rolls.attack", "d20 - stress")
    await table.ana("/counter sheet:Bayard name:stress change:-3")
    await table.ana("/counter sheet:Bayard name:elan set:1")
    assert (await table.unit("Bayard"))["counters"] == {"élan": 1, "stress": 3}


async def test_a_game_takes_over_a_counter_and_gives_it_back(table):
    await party(table)
    await add_game(table.gm, 'based_on = "cybersuit"\ncounters.credits = { max = 900, start = 0 }')
    await table.ana("/counter sheet:Aegis name:credits change:-1")
    assert "credits **499/900**" in await card(table, "Aegis")
    await set_rule(table.gm, "counters.credits", "-", game="cybersuit")
    assert "Credits **499**" in await card(table, "Aegis")
