"""The turn buttons, for someone who has two units due at once."""

import pytest

from tests.prepared import prepared
from tests.stale import deliver
from tests.table import buttons_of


@pytest.fixture
@prepared
async def pair(table):
    await table.cybersuit(begin=False)
    await table.gm("/campaign set setting:turns value:sides")
    await table.ana("/sheet suit name:Bolt power:1 mobility:4 defense:6")
    await table.ana("/init join sheet:Bolt")
    table.dice(d20=[20, 1, 15, 2, 2])
    await table.gm("/init begin")
    return table


def due(table):
    return [name for name in ("Aegis", "Bolt", "Drone") if f"**{name}** ▶️" in table.tracker]


async def test_attack_is_for_the_unit_that_can_still_attack_and_move_for_the_one_in_mid_turn(pair):
    await pair.ana("/attack target:Drone unit:Aegis")
    assert (await pair.ana.click("Attack")).dialog["title"] == "Bolt attacks"
    assert (await pair.ana.click("Move")).dialog["title"] == "Aegis moves"


async def test_move_is_for_the_unit_that_has_not_moved(pair):
    await pair.ana("/action move unit:Aegis")
    assert (await pair.ana.click("Move")).dialog["title"] == "Bolt moves"
    assert (await pair.ana.click("Attack")).dialog["title"] == "Aegis attacks"


async def test_end_turn_ends_only_the_spent_one_even_if_clicked_twice(pair):
    await pair.ana("/attack target:Drone unit:Aegis")
    button = buttons_of(pair.last)["End turn"]
    assert "The turn is not over yet for **Bolt**" in (await deliver(pair.ana, button)).text
    asked = await deliver(pair.ana, button)
    assert (asked.private, list(asked.buttons), due(pair)) == (True, ["Bolt"], ["Bolt"])
    await pair.ana.click("Bolt", asked)
    assert due(pair) == ["Drone"]


@pytest.mark.parametrize(("choice", "left"), [("Bolt", ["Aegis"]), ("End all these turns", ["Drone"])])
async def test_with_none_spent_it_asks(pair, choice, left):
    asked = await pair.ana.click("End turn")
    assert due(pair) == ["Aegis", "Bolt"]
    await pair.ana.click(choice, asked)
    assert due(pair) == left


async def test_a_gm_with_a_crowd_chooses_from_a_menu(table):
    await table.cybersuit(drones=6)
    await table.gm("/campaign set setting:turns value:sides")
    await table.ana("/turn end")
    await table.gm.pick("Drone 6", await table.gm.click("End turn"))
    assert ("**Drone 5** ▶️" in table.tracker, "**Drone 6** ▶️" in table.tracker) == (True, False)
