"""Craft that are out fly on without their ship."""

import pytest

from rules import commands as c
from rules.dice import RandomDice
from rules.rehearsal import rehearse
from rules.ronde.combatant import Deploy, Hold
from tests.rules.table import ANA, HIT, MISS, battle, ronde, ship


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
