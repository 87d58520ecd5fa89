"""Words that fit the unit and the event."""

import pytest

from tests.table import GAMES


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("**Aube**", "d’**Aube**"),
        ("**Hydre**", "d’**Hydre**"),
        ("Élan", "d’Élan"),
        ("Yack", "de Yack"),
        ("Léa", "de Léa"),
    ],
)
def test_french_elides_before_a_vowel(name, said):
    assert GAMES.languages["fr"]("{unit}'s shield changes", unit=name) == f"Le bouclier {said} change"


async def test_a_french_request_holds_no_english(table):
    await table.ronde()
    await table.gm("/campaign set setting:language value:fr")
    await table.ana("/sheet armour sheet:Léa name:Gilet quality:average covers:ballistic")
    assert "balistique" in table.last.content
    assert not {"average", "ballistic"} & set(table.last.content.split())


async def test_a_drone_has_no_pilot(table):
    await table.cybersuit(drones=2)
    await table.gm("/damage target:Drone 1 amount:100")
    await table.gm("/damage target:Drone 1 amount:100 reason:A mine")
    assert table.said("A mine") == 1
    await table.gm.click("Approve")
    assert (table.said("pilot"), table.said("hatch"), table.said("is destroyed")) == (0, 0, 1)


async def test_a_blow_that_felled_nobody_is_not_decisive(table):
    await table.cybersuit()
    table.dice(d20=15, d8=1)
    await table.ana("/attack target:Drone")
    assert "Heaviest blow" in (await table.gm("/init end")).text


@pytest.mark.parametrize(("gm_last", "words"), [(True, "Heaviest blow"), (False, "Decisive blow")])
async def test_only_the_last_to_fall_can_fall_to_the_decisive_blow(table, gm_last, words):
    await table.cybersuit(drones=2)
    await table.gm("/damage target:Drone 1 amount:90")
    table.dice(d20=15, d8=1)
    blows = [(table.ana, "/attack target:Drone 1"), (table.gm, "/damage target:Drone 2 amount:100")]
    for who, line in blows if gm_last else reversed(blows):
        assert "is disabled" in (await who(line)).text
    assert f"{words}: **Aegis** on **Drone 1**" in (await table.gm("/init end")).text


@pytest.mark.parametrize(("d100", "words"), [(1, "the armour makes its roll"), (100, "the armour fails its roll")])
async def test_a_blow_says_what_shield_and_armour_made_of_it_without_their_secret_figures(table, d100, words):
    await table.ronde(begin=False)
    await table.gm("/sheet armour sheet:Merc name:Vest quality:average covers:ballistic")
    await table.gm("/sheet person name:Sniper weight:90 npc:true")
    await table.gm("/sheet weapon sheet:Sniper name:Rifle damage:40 type:ballistic")
    await table.bob("/sheet person name:Marc weight:95 shield:15")
    await table.bob("/init join")
    await table.gm("/init add sheet:Sniper")
    await table.gm("/init begin")
    table.dice(d10=[9, 9], d100=d100)
    await table.ana("/attack target:Merc")
    await table.gm("/attack unit:Sniper target:Marc")
    await table.gm("/round next force:true")
    assert (table.said(words), table.said("the shield absorbs 15 → 25 gets through"), table.said("d100")) == (1, 1, 0)


async def test_a_ship_battle_ends_with_what_needs_repair(table):
    await table.fleet()
    await table.gm("/attack target:Aube part:cannons bonus:9")
    await table.gm("/attack target:Aube part:cannons using:fighters bonus:9")
    await table.gm("/round next force:true")
    summary = (await table.gm("/init end")).text
    assert "Needs repair**\n**Aube** · losses: 2 cannons" in summary
    assert "took 0 · cannons −2" in summary
    assert "care" not in summary


async def test_a_roll_shows_its_face_and_then_what_was_added(table):
    await table.ronde()
    await table.ana("/attack target:Merc bonus:3")
    table.dice(d10=4)
    assert "d10 (4) + 3 = 7 graze" in (await table.gm("/round next force:true")).text


async def test_the_shields_part_in_a_hack_is_labelled(table):
    await table.cybersuit()
    await table.ana("/turn end")
    table.dice(d20=[9, 5])
    assert "d20 (5) + 1 + 10 shield = 16" in (await table.gm("/action hack target:Aegis")).text


async def test_a_players_odds_are_a_few_rows(table):
    await table.cybersuit()
    assert (await table.ana("/odds target:Drone")).text.count("AC ") == 5


async def test_an_mba_in_ronde_is_said_to_do_nothing(table):
    await table.ronde()
    assert "`mba` has no effect" in (await table.gm("/condition add unit:Léa name:Rage mba:2")).text


async def test_a_list_says_who_was_left_out(table):
    await table.cybersuit(drones=2)
    await table.gm("/damage target:Aegis amount:20")
    await table.gm("/heal target:Drone 1, Aegis")
    assert (await table.unit("Aegis"))["hp"] == 150
    assert "**Drone 1** has lost no HP" in (await table.gm("/log show")).text
