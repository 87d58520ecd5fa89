import pytest

from rules import commands as c
from rules.views import PUBLIC
from tests.rules.table import (
    ANA,
    AS_ANA,
    AS_BEN,
    AS_GM,
    BEN,
    HIT,
    brawl,
    duel,
    person,
    refused,
    ronde,
    suit,
    suits,
    vest,
)


def known(table, viewer):
    return [unit.name for unit in table.view(viewer).units if "hp" in unit.facts]


@pytest.mark.parametrize(
    ("switches", "count"), [({}, 1), ({"enemy_stats": "hidden"}, 1), ({"enemy_stats": "shown"}, 2)]
)
def test_players_see_the_numbers_of_their_own_side(switches, count):
    table = duel(**switches)
    assert known(table, AS_ANA) == known(table, PUBLIC) == ["Aegis", "Drone"][:count]
    assert known(table, AS_GM) == ["Aegis", "Drone"]


def test_with_players_on_two_sides_the_public_sees_only_bands():
    table = suits(suit("A", owner=ANA), suit("B", owner=BEN))
    table.act(c.SetSide, "B", side="rebels")
    assert [known(table, viewer) for viewer in (AS_ANA, AS_BEN, PUBLIC)] == [["A"], ["B"], []]


@pytest.mark.parametrize(("lost", "band"), [(0, 5), (1, 4), (25, 3), (50, 2), (99, 1), (100, 0)])
def test_health_bands(lost, band):
    table = brawl()
    table.damage("Guard", lost)
    assert table.shown("Guard", AS_ANA).band == band


def test_an_enemys_secret_numbers_leave_no_trace_in_the_view():
    plain, tough = brawl(), brawl(vest("good"), foe={"normal_hp": 500, "shield": 40, "temp_hp": 3})
    plain.put_on("Guard", "Angry")
    tough.put_on("Guard", "Angry", attack=3)
    assert plain.view(AS_ANA) == tough.view(AS_ANA)
    assert {"shield": 40, "temp_hp": 3, "weight": 90}.items() <= tough.shown("Guard", AS_GM).facts.items()


def test_an_npcs_roll_shows_its_total_and_not_its_parts():
    table = suits(suit("Drone"), suit("Aegis", owner=ANA))
    table.attack("Drone", "Aegis", 15, 6, bonus=1)
    (facts,) = table.heard(AS_ANA, "attack")
    assert (facts["total"], facts["damage"], facts["ac"]) == (18, 56, 10)
    assert not {"d20", "modifier", "bonus", "dice", "power", "mba"} & facts.keys()


def test_a_players_bonus_is_marked_and_the_targets_numbers_are_not_told():
    table = duel()
    table.attack("Aegis", "Drone", 15, 6, bonus=1)
    assert "ac" not in table.heard(AS_ANA, "attack")[0]
    assert "hp" not in table.heard(AS_ANA, "health")[0]
    assert table.last.events[0].seen["bonus"] == 1


def test_a_hidden_unit_does_not_exist_for_players_until_its_attack_resolves():
    table = brawl()
    table.join(person("Guard"), hidden=True)
    assert table.heard(AS_ANA, "joined") == []
    table.attack("Guard A", "Léa")
    assert (table.heard(AS_ANA, "declared"), len(table.view(AS_ANA).units)) == ([], 2)
    with refused("reveal-first"):
        table.attack("Léa", "Guard A")
    table.resolve(HIT)
    assert [unit.name for unit in table.view(AS_ANA).units] == ["Léa", "Guard", "Guard 2"]


def test_a_hidden_suit_stays_out_of_the_order_until_it_fires():
    table = duel()
    table.join(suit("Sniper"), hidden=True)
    assert len(table.state.order) == 2
    assert table.attack("Sniper", "Aegis", 15, 20, 6).revealed
    assert (table.names(table.state.order), table.hp("Aegis")) == (["Sniper", "Aegis", "Drone"], 94)


def test_a_hidden_units_death_is_for_the_gm_alone():
    table = brawl()
    table.join(person("Spy"), hidden=True)
    table.damage("Spy", 100)
    assert (len(table.view(AS_GM).requests), table.view(AS_ANA).requests) == (1, ())


def test_orders_are_for_their_controller_and_the_gm():
    table = ronde(person("Léa", owner=ANA), person("Marc", owner=BEN))
    table.order("Léa", standing=True)
    assert [len(table.shown("Léa", viewer).orders) for viewer in (AS_ANA, AS_GM, AS_BEN, PUBLIC)] == [1, 1, 0, 0]
