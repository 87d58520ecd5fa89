"""Modifiers, abilities and triggers, where they meet the older rules."""

import pytest

from rules import commands as c
from rules.gear import Item
from rules.gear.modifiers import Modification
from tests.rules.table import ANA, AS_ANA, HIT, MISS, brawl, duel, person, refused, ronde, suit, suits, vest


def test_resistance_and_weakness_cancel_and_each_counts_once():
    table = duel()
    for name, trait, lost in (("A", "resist", 10), ("B", "resist", 10), ("C", "weak", 20), ("D", "immune", 0)):
        before = table.hp("Drone")
        table.adjust(c.PutCondition, "Drone", name=name, modifiers={trait: "fire"})
        table.damage("Drone", 20, type="Fire")
        assert before - table.hp("Drone") == lost


def test_immunity_spends_no_charge_and_rolls_no_armour():
    table = suits(suit("Aegis"), suit("Drone", Modification(name="Sink", immune="energy"), shield=1))
    table.attack("Aegis", "Drone", 15, 8)
    assert (table.hp("Drone"), table["Drone"].shield) == (150, 1)
    table = brawl(vest("good"), Modification(name="Ghostly", immune="all"))
    table.attack("Léa", "Guard")
    table.resolve(HIT)
    assert table.hp("Guard") == 100


def test_what_a_trigger_does_fires_nothing_else():
    thorns = Item(name="Thorns", when="hit", damage="1")
    table = suits(suit("Aegis", thorns), suit("Drone", thorns))
    table.attack("Aegis", "Drone", 15, 1, 15)
    assert (table.kinds.count("triggered"), table.hp("Aegis")) == (1, 141)


def test_neither_a_trigger_nor_a_fire_kills_a_character_without_the_gm():
    table = suits(
        suit("Aegis", owner=ANA), suit("Drone", Item(name="Mine", when="hit", damage="900")), npc_deaths="auto"
    )
    table.attack("Aegis", "Drone", 15, 1, 15)
    assert table.pending == [("death", "Aegis")]
    table = brawl(npc_deaths="auto")
    table.adjust(c.PutCondition, "Léa", name="Acid", modifiers={"hurts": "900"})
    table.resolve()
    assert table.pending == [("death", "Léa")]


def test_a_second_phase_comes_once_however_often_it_is_healed():
    table = suits(suit("Aegis"), suit("Boss", Item(name="Rally", when="half", heal="60")))
    table.damage("Boss", 80)
    assert table.hp("Boss") == 130
    table.resolve()
    table.damage("Boss", 80)
    assert table.hp("Boss") == 50


def test_an_action_gained_by_a_kill_keeps_the_turn_open():
    table = suits(suit("Aegis", Item(name="Momentum", when="kill", extra=True)), suit("A", hp_lost=149), suit("B"))
    table.act(c.SetSide, "Aegis", side="party")
    table.attack("Aegis", "A", 15, 1, end=True)
    assert table.waiting == ["Aegis"]
    table.attack("Aegis", "B", 15, 1, end=True)
    assert table.waiting == ["B"]


def test_uses_come_back_with_the_next_fight_and_a_free_ability_works_once_a_round():
    table = duel(Item(name="Flare", cost="free", custom={"shield": 1}, uses=2, used=2, per_fight=True))
    table.act(c.Use, "Aegis", item="Flare")
    assert table["Aegis"].sheet.item("Flare").left == 1
    with refused("not-ready", round=2):
        table.act(c.Use, "Aegis", item="Flare")


def test_an_npc_heals_the_badly_hurt_and_else_shoots():
    medic = suit("Medic", Item(name="Welder", heal="10", auto=True))
    table = suits(medic, suit("Aegis", owner=ANA), suit("Drone", hp_lost=74))
    table.do(c.RunNpcs(), 1)
    table.damage("Drone", 1)
    table.end_turns("Aegis", "Drone")
    table.do(c.RunNpcs())
    assert table.hp("Drone") == 85


def test_a_grenade_does_not_cancel_a_heavier_attack_as_a_single_shot_would():
    grenade = Item(name="Grenade", damage="10", targets=2)
    table = ronde(person("Léa", grenade, weight=50, owner=ANA), person("A", weight=90), person("B", weight=90))
    table.act(c.Use, "Léa", "A", item="Grenade", others=table.ids("B"))
    table.attack("A", "Léa")
    table.attack("B", "Léa")
    table.resolve(HIT, HIT, MISS)
    assert [table.hp(name) for name in ("Léa", "A", "B")] == [80, 90, 90]


@pytest.mark.parametrize("condition", ["prone", "grappled"])
def test_nobody_flees_from_the_floor_or_a_hold(condition):
    table = duel()
    table.adjust(c.PutCondition, "Aegis", name=condition)
    with refused("cannot-flee"):
        table.act(c.Flee, "Aegis")


def test_an_enemys_figures_are_named_to_its_gm_alone():
    table = suits(suit("Aegis", owner=ANA), suit("Drone", Modification(name="Mirror", ac=1, resist="energy")))
    table.attack("Aegis", "Drone", 15, 2)
    assert "Mirror" in repr(table.told("attack"))
    assert "Mirror" not in repr((table.heard(AS_ANA, "attack"), table.view(AS_ANA)))
