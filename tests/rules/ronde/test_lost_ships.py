"""Craft that are out fly on without their ship."""

import pytest

from rules import commands as c
from rules.dice import RandomDice
from rules.odds.rehearsal import rehearse
from rules.ronde.commands import Deploy, Hold
from tests.rules.table import ANA, HIT, MISS, battle, refused, ronde, ship


def wreck(**theirs):
    table = battle({"fighters": 0}, {"bombers": 5} | theirs)
    table.damage("Raider", 1000)
    table.decide("Raider", True)
    return table


def test_an_npcs_craft_attack_by_themselves_unless_told_to_hold():
    table = wreck()
    table.resolve(HIT)
    assert table.hp("Aube") == 930
    table.act(Hold, "Raider", wing="bombers")
    table.resolve()
    table.resolve(HIT)
    assert table.hp("Aube") == 860


@pytest.mark.parametrize("target", [None, "Raider"])
def test_orders_go_after_them(target):
    table = wreck()
    table.order("Aube", target)
    table.resolve(HIT, MISS)
    assert not table["Raider"].fighting


def test_they_keep_their_side_in_a_forecast():
    table = wreck(bombers=5000, bomber_damage=2000)
    assert rehearse(table.game, table.state, {}, RandomDice(1)).winner == "enemy"


def test_a_players_craft_fight_on_in_a_forecast():
    table = battle({"bombers": 5000, "bomber_damage": 2000})
    table.damage("Aube", 1000)
    assert rehearse(table.game, table.state, {}, RandomDice(1)).winner == "party"


def test_a_ship_that_falls_as_it_launches_launches_nothing():
    table = ronde(ship("Aube", owner=ANA), ship("Raider", hull=50, fighters=40))
    table.act(Deploy, "Raider")
    table.attack("Aube", "Raider")
    table.do(c.NextRound(), HIT)
    assert (table["Raider"].fighting, table.told("overtaken")["say"]) == (False, "")


@pytest.mark.parametrize(("first", "second"), [("Aube", "Raider"), ("Raider", "Aube")])
def test_each_wings_bonus_counts_in_a_dogfight(first, second):
    table = battle({"fighters": 100}, {"fighters": 100})
    table.attack(first, second, using="fighters", part="fighters", bonus=50)
    table.attack(second, first, using="fighters", part="fighters", bonus=20)
    table.resolve(40, 40)
    assert (table[first].flying("fighters"), table[second].flying("fighters")) == (100, 70)


@pytest.mark.parametrize("decided", [False, True])
@pytest.mark.parametrize("way_out", [c.Flee, c.Surrender])
def test_they_can_leave_and_their_ship_stays_as_it_is(way_out, decided):
    table = battle({}, {"bombers": 5, "station": True})
    table.damage("Raider", 1000)
    if decided:
        table.decide("Raider", True)
    table.attack("Raider", "Aube", using="bombers")
    table.act(way_out, "Raider")
    assert table["Raider"].fighting == (way_out is c.Flee)
    table.resolve()
    raider = table["Raider"]
    assert (raider.fighting, raider.status, table.hp("Aube")) == (False, "dead" if decided else "dying", 1000)
    with refused("is-dead" if decided else "is-dying"):
        table.act(way_out, "Raider")


def test_a_round_that_waits_for_them_goes_on_once_they_flee():
    table = battle({"bombers": 5})
    table.switch(ronde_rounds="auto")
    table.damage("Aube", 1000)
    table.act(c.Pass, "Raider")
    assert table.state.round == 2
    table.act(c.Flee, "Aube")
    assert (table.state.round, table["Aube"].left) == (3, "fled")


def test_a_new_order_takes_their_flight_back():
    table = wreck()
    table.act(c.Flee, "Raider")
    table.act(Hold, "Raider", wing="bombers")
    table.resolve()
    table.act(c.Flee, "Raider")
    table.attack("Raider", "Aube", using="bombers")
    table.resolve(HIT)
    assert (table["Raider"].fighting, table.hp("Aube")) == (True, 930)


def test_what_only_the_ship_could_do_is_refused_with_a_word_of_its_craft():
    with refused("only-parts-left"):
        wreck().act(c.Move, "Raider")
