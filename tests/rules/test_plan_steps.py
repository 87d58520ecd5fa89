"""Each step of a plan follows from the one before, and its prose goes only with the action that it was written for."""

import pytest

from rules import commands as c
from rules.cybersuit.commands import Manoeuvre
from rules.gear import Weapon
from rules.repertoire import repertoire
from tests.rules.table import ANA, AS_ANA, Table, person, refused, ronde, suit, suits

BLADE = Weapon(name="Blade", damage="1d6", type="melee")
SHOT = "She empties her rifle."


def waiting_suit(*gear, zones=()):
    """Ana's Aegis, who plays after a Drone and before a Tank."""
    table = suits(suit("Drone"), suit("Aegis", *gear, owner=ANA), suit("Tank"))
    for zone in zones:
        table.do(c.SetZone(name=zone))
    if zones:
        table.act(c.Place, "Tank", to=zones[-1])
    return table


def plan(table, action, say=""):
    table.do(c.SetOrders(unit=action.unit, orders=c.Orders.of(action), say=say), by=ANA)


def disarm(table):
    table.act(Manoeuvre, "Drone", "Aegis", 20, 1, manoeuvre="disarm")


def published(table: Table):
    return [event.kind for event in table.last.events if event.seen.get("say") and event.audience == "table"]


def attack_targets(table):
    offers = repertoire(table.game, table.state, table["Aegis"].id, table.settings, ahead=True).offers
    return {o.action.weapon: table.names(o.targets) for o in offers if isinstance(o.action, c.Attack)}


def test_a_shot_that_gives_way_to_a_pick_up_hands_its_prose_back():
    table = waiting_suit()
    table.order("Aegis", "Tank", to="the crates", say=SHOT)
    disarm(table)
    table.act(c.EndTurn, "Drone")
    assert "picked-up" in table.kinds
    assert (published(table), table.heard(AS_ANA, "words-returned")) == ([], [{"say": SHOT}])


def test_so_does_one_that_gives_way_to_another_weapon_or_to_closing_in():
    table = waiting_suit(BLADE)
    table.order("Aegis", "Tank", weapon="Blade", say=SHOT)
    table.act(Manoeuvre, "Drone", "Aegis", 20, 1, manoeuvre="sunder")
    table.act(c.EndTurn, "Drone", None, 2)
    assert (table.told("attack")["weapon"], published(table)) == ("Energy rifle", [])

    table = waiting_suit(BLADE, zones="ABCD")
    table.order("Aegis", "Tank", weapon="Blade", say=SHOT)
    table.act(c.EndTurn, "Drone")
    assert (table["Aegis"].place, published(table), table.told("words-returned")["say"]) == ("C", [], SHOT)


def test_in_a_declared_round_too():
    table = ronde(person("Léa", BLADE, owner=ANA), person("Guard"))
    for zone in "AB":
        table.do(c.SetZone(name=zone))
    table.act(c.Place, "Guard", to="B")
    table.order("Léa", "Guard", weapon="Blade", say=SHOT)
    assert (table.told("declared")["do"], published(table), table.told("words-returned")["say"]) == ("move", [], SHOT)


def test_a_planned_pick_up_lets_an_attack_follow():
    table = waiting_suit()
    disarm(table)
    attack = table.command(c.Attack, "Aegis", "Tank", weapon="Energy rifle")
    assert attack_targets(table) == {}
    with refused("weapon-dropped"):
        plan(table, attack)
    plan(table, table.command(c.PickUp, "Aegis"))
    assert attack_targets(table) == {"Energy rifle": ["Drone", "Tank"]}
    plan(table, attack, SHOT)
    table.act(c.EndTurn, "Drone", None, 2)
    assert (table.kinds[2:4], published(table)) == (["picked-up", "attack"], ["attack"])


def test_targets_are_offered_from_where_a_planned_move_leads():
    table = waiting_suit(BLADE, zones="ABC")
    table.act(c.Place, "Aegis", to="B")
    table.act(c.Place, "Drone", to="A")
    assert attack_targets(table)["Blade"] == ["Drone", "Tank"]
    plan(table, table.command(c.Move, "Aegis", to="C"))
    assert attack_targets(table)["Blade"] == ["Tank"]


@pytest.mark.parametrize("kind", [c.Attack, Manoeuvre])
def test_any_action_that_falls_back_on_another_target_says_so(kind):
    table = waiting_suit()
    plan(table, table.command(kind, "Aegis", "Tank", **{"manoeuvre": "trip"} if kind is Manoeuvre else {}), SHOT)
    table.damage("Tank", 160)
    table.act(c.EndTurn, "Drone", None, *([2] if kind is c.Attack else [2, 20]))
    assert (table.heard(AS_ANA, "hindered"), published(table)) == ([{"why": "target-gone"}], [])


def test_a_step_goes_with_the_one_that_it_relied_on():
    table = waiting_suit()
    disarm(table)
    plan(table, table.command(c.PickUp, "Aegis"))
    plan(table, table.command(c.Attack, "Aegis", "Tank", weapon="Energy rifle"), SHOT)
    plan(table, table.command(c.Move, "Aegis", to="the ridge"))
    assert [told["do"] for told in table.heard(AS_ANA, "orders-dropped")] == ["pickup", "attack"]
    assert (table["Aegis"].queued.do, table.told("words-returned")["say"]) == ("move", SHOT)


def test_a_named_target_that_is_out_of_range_is_not_told_as_no_target():
    table = waiting_suit(BLADE, zones="ABC")
    table.act(c.Place, "Drone", to="B")
    table.order("Aegis", "Tank", weapon="Blade", to="B")
    table.act(c.EndTurn, "Drone")
    assert table.told("hindered") == {"why": "target-far"}


@pytest.mark.parametrize("ruling", ["removed", "stunned"])
def test_a_sealed_declaration_that_is_ruled_out_hands_its_prose_back(ruling):
    table = ronde(person("Léa", owner=ANA), person("Guard"), person("Merc"), declarations="sealed")
    table.attack("Léa", "Guard", say=SHOT)
    table.act(c.Remove, "Guard") if ruling == "removed" else table.put_on("Léa", "stunned", stops="all")
    table.resolve()
    assert (published(table), table.heard(AS_ANA, "words-returned")) == ([], [{"say": SHOT}])


def test_a_plan_for_the_next_round_starts_from_the_declared_move():
    table = ronde(person("Léa", BLADE, owner=ANA), person("Guard"))
    for zone in "ABC":
        table.do(c.SetZone(name=zone))
    table.act(c.Place, "Guard", to="B")
    table.act(c.Move, "Léa", to="B")
    table.order("Léa", "Guard", weapon="Blade")
    assert "far-off" not in table.kinds
    table.order("Léa", do="move", to="C")
    assert table["Léa"].queued.main.action.to == "C"
