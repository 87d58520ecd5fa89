import pytest

from rules import commands as c
from rules.cybersuit.commands import Eject, Manoeuvre, Throw
from rules.gear import Item, Weapon
from tests.rules.table import ANA, AS_ANA, duel, refused, suit, suits

BLADE = Weapon(name="Blade", damage="1d4")


def win(table, name, target, kind):
    table.act(Manoeuvre, name, target, 20, 1, manoeuvre=kind)


def two_on_one():
    table = suits(suit("A", Item(name="Jets", moves=True), owner=ANA), suit("B", owner=ANA), suit("Drone"))
    for holder in "AB":
        win(table, holder, "Drone", "grapple")
        table.end_turns(holder)
    return table


def holders(table):
    return table.names(held.holder for held in table["Drone"].conditions)


def test_the_victim_stays_held_when_the_second_holder_falls():
    table = two_on_one()
    assert [held.name for held in table.shown("Drone", AS_ANA).conditions] == ["grappled"]
    table.damage("B", 150)
    assert (holders(table), "condition-ended" in table.kinds) == (["A"], False)


@pytest.mark.parametrize(("kind", "options"), [(c.Move, {}), (c.Use, {"item": "Jets"})])
def test_a_holder_who_moves_lets_go(kind, options):
    table = two_on_one()
    table.end_turns("Drone")
    table.act(kind, "A", **options)
    assert (holders(table), "let-go" in table.kinds) == (["B"], True)


def test_an_escape_is_from_one_holder():
    table = two_on_one()
    win(table, "Drone", "B", "escape")
    assert (holders(table), table.told("hindered")["why"]) == (["A"], "held")
    table.end_turns("Drone", "A", "B")
    with refused("not-holder", names=["A"]):
        win(table, "Drone", "B", "escape")


def test_a_gms_condition_that_runs_out_leaves_the_holds():
    table = two_on_one()
    table.put_on("Drone", "grappled", rounds=1)
    table.end_turns("Drone", "A", "B")
    assert holders(table) == ["A", "B"]


@pytest.mark.parametrize("kind", ["disarm", "sunder"])
def test_a_second_manoeuvre_takes_the_second_weapon(kind):
    table = suits(suit("Aegis", owner=ANA), suit("Drone", BLADE))
    taken = []
    for _ in range(3):
        win(table, "Aegis", "Drone", kind)
        taken.append(table.last.events[1].seen.get("weapon"))
        table.end_turns("Aegis", "Drone")
    assert taken == ["Blade", "Energy rifle", None]


@pytest.mark.parametrize(("attacks", "place", "why"), [(False, "the gate", []), (True, "", ["prone"])])
def test_a_prone_suit_stands_and_goes_on_if_a_move_is_left(attacks, place, why):
    table = duel()
    table.put_on("Aegis", "prone")
    if attacks:
        table.attack("Aegis", "Drone", 1)
    table.act(c.Move, "Aegis", to="the gate")
    assert (table["Aegis"].conditions, table["Aegis"].place) == ((), place)
    assert [facts["why"] for facts in table.heard(AS_ANA, "hindered")] == why


@pytest.mark.parametrize(
    ("details", "flies"),
    [
        ({}, False),
        ({"thrown": True}, True),
        ({"type": "explosive"}, True),
        ({"ammo": 3}, True),
        ({"ammo": 3, "type": "explosive", "thrown": False}, False),
    ],
)
def test_only_a_weapon_made_for_it_is_thrown_with_its_own_dice(details, flies):
    table = suits(
        suit("Aegis", Weapon(name="Thing", damage="1d12", custom={"mba": 2}, **details), owner=ANA),
        suit("A"),
        suit("B"),
    )
    throw = Throw(unit=table["Aegis"].id, targets=table.ids("A, B"), weapon="Thing")
    if flies:
        table.do(throw, 15, 12)
        assert (table.hp("A"), table.hp("B"), table["Aegis"].dropped) == (110, 110, ())
        return
    with refused("one-target-only"):
        table.do(throw)
    table.do(throw.aimed_at(table["A"].id), 15, 6)
    assert (table.hp("A"), table["Aegis"].dropped, table["Aegis"].sheet.weapon("Thing").used) == (136, ("Thing",), 0)


def test_an_abandoned_suit_that_is_healed_is_not_said_to_fight_again():
    table = duel()
    table.damage("Aegis", 150)
    table.act(Eject, "Aegis")
    table.adjust(c.Heal, "Aegis")
    assert table.told("recovered") == {"abandoned": True}
