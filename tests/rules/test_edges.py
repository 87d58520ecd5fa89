"""Corners of orders, gear and hiding that the rulebooks do not reach."""

import pytest

from rules import commands as c
from rules.cybersuit.commands import Manoeuvre
from rules.dice import parse
from rules.event_types import WordsReturned
from rules.forms import Part
from rules.gear import Item, Weapon
from rules.ronde.commands import Deploy, Hold
from rules.ronde.sheet import Armour, Person
from tests.rules.table import ANA, AS_ANA, AS_BEN, BEN, HIT, brawl, person, refused, ronde, ship, suit, suits


def plan(table, name):
    return table[name].declared["self"].action


def test_orders_follow_their_named_target_and_intent():
    table = ronde(person("Léa", owner=ANA), person("Weak", normal_hp=5), person("Strong"))
    table.order("Léa", "Strong", standing=True, aim="weakest", intent="disarm")
    (orders,) = table.shown("Léa", AS_ANA).orders
    assert orders.target.name == "Strong"
    table.do(c.Deadline(follow_orders=True), by=None)
    assert (plan(table, "Léa").target, plan(table, "Léa").intent) == (table["Strong"].id, "disarm")


def test_orders_do_not_name_a_target_that_has_since_hidden():
    table = brawl()
    table.order("Léa", "Guard", standing=True)
    table.act(c.SetHidden, "Guard", hidden=True)
    assert table.shown("Léa", AS_ANA).orders[0].target is None


def test_a_hidden_unit_takes_standing_orders_only():
    table = brawl()
    table.act(c.SetHidden, "Guard", hidden=True)
    with refused("reveal-first"):
        table.order("Guard", "Léa")
    table.order("Guard", "Léa", standing=True)
    assert table["Guard"].standing.main.target == table["Léa"].id


def test_a_request_hides_with_its_unit():
    table = brawl()
    table.damage("Guard", 100)
    table.act(c.SetHidden, "Guard", hidden=True)
    assert table.view(AS_ANA).requests == ()


def test_an_npc_that_a_player_controls_cannot_hide():
    table = brawl()
    table.act(c.SetController, "Guard", controller=BEN)
    with refused("cannot-hide"):
        table.act(c.SetHidden, "Guard", hidden=True)


def test_a_visible_unit_takes_its_name_from_a_hidden_one():
    table = ronde(person("Léa", owner=ANA))
    table.join(person("Max"), hidden=True)
    table.join(person("Max", owner=BEN))
    assert [(unit.name, unit.hidden) for unit in table.state.units[1:]] == [("Max A", True), ("Max", False)]
    assert table["Max"].sheet.fought


def test_a_suit_on_orders_takes_back_its_weapon_then_fires():
    table = suits(suit("Aegis", owner=ANA), suit("Drone"))
    table.do(Manoeuvre(unit=table["Aegis"].id, target=table["Drone"].id, manoeuvre="disarm"), 15, 2)
    table.end_turns("Aegis")
    table.do(c.RunNpcs(), 2)
    assert table.kinds[:2] == ["picked-up", "attack"]


def test_a_grappled_suit_ordered_to_move_passes_and_its_prose_goes_back():
    table = suits(suit("Aegis", owner=ANA), suit("Drone"))
    table.order("Drone", do="move", standing=True, say="Stuck!")
    table.do(Manoeuvre(unit=table["Aegis"].id, target=table["Drone"].id, manoeuvre="grapple"), 15, 2)
    table.end_turns("Aegis")
    table.do(c.RunNpcs())
    assert (table.told("passed")["say"], table.told("words-returned")["say"]) == ("", "Stuck!")


@pytest.mark.parametrize(
    ("do", "cannons", "kind"), [("move", 4, "move"), ("attack", 4, "attack"), ("attack", 0, "pass")]
)
def test_a_ships_orders_keep_their_prose(do, cannons, kind):
    table = ronde(ship("Aube", owner=ANA, cannons=cannons), ship("Hydre"))
    table.order("Aube", "Hydre", do=do, to="the moon", say="Onward!")
    assert table.told("declared")["do"] == kind
    assert table.told(WordsReturned.KIND if kind == "pass" else "declared")["say"] == "Onward!"
    assert getattr(plan(table, "Aube"), "to", "the moon") == "the moon"


def test_a_wings_hold_is_as_sealed_as_its_order_and_an_edit_shrinks_the_wing():
    table = ronde(ship("Aube", owner=ANA, fighters=9, bombers=2), ship("Hydre"), declarations="sealed")
    table.act(Deploy, "Aube")
    table.resolve()
    table.attack("Aube", "Hydre", using="bombers")
    table.act(Hold, "Aube", wing="bombers")
    assert (len(table.heard(AS_ANA, "holds")), table.heard(AS_BEN, "holds")) == (1, [])
    table.adjust(c.Refit, "Aube", do="set", parts=(Part("ship", {"fighters": 5}),))
    assert table["Aube"].deployed == {"fighters": 5, "bombers": 2}


def test_an_item_does_not_reach_a_ship():
    table = ronde(person("Léa", Item(name="Stim", heal="5"), owner=ANA), ship("Hydre"))
    with refused("out-of-scale"):
        table.act(c.Use, "Léa", "Hydre", item="Stim")


def test_a_condition_can_take_a_ships_damage_to_nothing():
    table = ronde(ship("Aube", owner=ANA), ship("Hydre"))
    table.put_on("Aube", "Jammed", damage=-500)
    table.attack("Aube", "Hydre")
    table.resolve(HIT)
    assert table.hp("Hydre") == 1000


def test_repairs_restock_by_the_amount():
    sheet = person("Léa", Weapon(name="Bow", damage="9", ammo=9, used=7), Item(name="Stim", uses=3, used=3))
    sheet = sheet.repaired("Bow", 2).repaired("Stim", 1)
    assert (sheet.piece("Bow").left, sheet.piece("Stim").left) == (4, 1)


@pytest.mark.parametrize(("option", "kind"), [("permanent", "toughened"), ("temporary", "boosted")])
def test_a_raise_is_told_as_one(option, kind):
    table = brawl()
    table.adjust(c.Heal, "Léa", amount="5", **{option: True})
    assert table.told(kind)["amount"] == 5


def test_blanks_take_what_they_should():
    assert Person.filled({"name": "A", "weight": 1, "portrait": "https://example.org/a"}).portrait
    assert Armour.filled({"name": "A", "quality": "good", "covers": "ice,fire"}).covers == "ice, fire"
    assert Weapon.filled({"name": "A", "damage": " d1000 "}).damage == "d1000"
    assert parse("2d6kh1").highest == 6
