import pytest

from rules import commands as c
from rules.cybersuit.commands import Manoeuvre, Task, Throw
from rules.gear import Item, Weapon
from tests.rules.table import duel, refused, suit, suits


def drone_suffers(kind, **foe):
    """It is then the Drone's turn."""
    table = duel(foe=foe)
    table.act(Manoeuvre, "Aegis", "Drone", 11, 10, manoeuvre=kind)
    table.end_turns("Aegis")
    return table


@pytest.mark.parametrize(("face", "tripped"), [(9, False), (10, False), (11, True)])
def test_a_manoeuvre_is_opposed_attack_rolls_with_ties_to_the_defender(face, tripped):
    table = duel(foe={"level": 4})
    table.act(Manoeuvre, "Aegis", "Drone", face, 8, manoeuvre="trip", bonus=1)
    assert (table["Drone"].has("prone"), table.hp("Drone"), table["Aegis"].standard) == (tripped, 150, 0)


def test_standing_up_takes_a_move():
    table = drone_suffers("trip")
    table.act(c.Move, "Drone")
    assert (table["Drone"].conditions, table["Drone"].moves, table["Drone"].standard) == ((), 0, 1)


def test_a_condition_typed_with_a_capital_is_the_same_condition():
    table = duel()
    table.put_on("Aegis", "Prone")
    table.act(c.Move, "Aegis")
    assert table.kinds == ["stood-up"]


def test_a_dropped_weapon_takes_a_move_to_pick_up():
    table = drone_suffers("disarm")
    with refused("weapon-dropped"):
        table.attack("Drone", "Aegis")
    with refused("nothing-dropped"):
        table.act(c.PickUp, "Drone", weapon="Lance")
    table.act(c.PickUp, "Drone")
    table.attack("Drone", "Aegis", 15, 6)
    assert (table.hp("Aegis"), table.waiting) == (94, ["Aegis"])


def test_an_attack_meant_to_disarm_is_the_manoeuvre():
    table = duel()
    table.attack("Aegis", "Drone", 10, 10, intent="disarm", bonus=1, end=True)
    assert (table["Drone"].dropped, table.waiting) == (("Energy rifle",), ["Drone"])


def test_empty_hands_lose_nothing():
    table = drone_suffers("disarm")
    table.end_turns("Drone")
    table.act(Manoeuvre, "Aegis", "Drone", 11, 10, manoeuvre="sunder")
    assert table.kinds == ["contest", "empty-handed"]


def test_a_sundered_weapon_is_broken_until_repaired():
    table = drone_suffers("sunder")
    with refused("weapon-broken"):
        table.attack("Drone", "Aegis")
    table.adjust(c.Repair, "Drone", item="Energy rifle")
    table.attack("Drone", "Aegis", 15, 6)
    assert table.hp("Aegis") == 94


@pytest.mark.parametrize(("face", "held"), [(10, True), (11, False)])
def test_a_grappled_suit_stays_put_until_it_escapes(face, held):
    table = drone_suffers("grapple", items=(Item(name="Jets", moves=True),))
    with refused("grappled"):
        table.act(c.Move, "Drone")
    with refused("grappled"):
        table.act(c.Use, "Drone", item="Jets")
    table.act(Manoeuvre, "Drone", None, face, 10, manoeuvre="escape")
    assert (table["Drone"].has("grappled"), table["Drone"].standard) == (held, 0)


@pytest.mark.parametrize("removed", [True, False])
def test_a_grapple_ends_when_the_holder_is_out(removed):
    table = drone_suffers("grapple")
    table.act(c.Remove, "Aegis") if removed else table.damage("Aegis", 150)
    assert table["Drone"].conditions == ()


def test_a_grappled_suit_can_still_get_up():
    table = drone_suffers("grapple")
    table.put_on("Drone", "prone")
    table.act(c.Move, "Drone")
    assert [held.name for held in table["Drone"].conditions] == ["grappled"]


def test_an_escape_needs_a_grapple_and_someone_to_escape_from():
    table = duel()
    with refused("not-grappled"):
        table.act(Manoeuvre, "Aegis", manoeuvre="escape")
    table.put_on("Aegis", "Grappled")
    with refused("field-required"):
        table.act(Manoeuvre, "Aegis", manoeuvre="escape")
    table.act(Manoeuvre, "Aegis", "Drone", 11, 10, manoeuvre="escape")
    assert table["Aegis"].conditions == ()


def test_a_grenade_is_one_roll_against_each_ac_and_one_roll_of_damage():
    grenade = Weapon(name="Grenade", damage="2d6", custom={"mba": 3}, ammo=2)
    table = suits(suit("Aegis", grenade, last_weapon="Energy rifle"), suit("A"), suit("B", mobility=9), suit("C"))
    table.act(Throw, "Aegis", None, 9, 2, 3, targets=table.ids("A, B, C, A"), weapon="Grenade", bonus=1)
    assert [table.hp(name) for name in "ABC"] == [111, 150, 111]
    sheet = table["Aegis"].sheet
    assert (sheet.piece("Grenade").left, sheet.usual_weapon.name, table["Aegis"].standard) == (1, "Energy rifle", 0)


def test_scenery_deals_a_d6_and_power():
    table = duel()
    with refused("field-required"):
        table.act(Throw, "Aegis", targets=())
    with refused("own-target"):
        table.act(Throw, "Aegis", targets=table.ids("Drone, Aegis"))
    outcome = table.act(Throw, "Aegis", None, 15, 6, targets=table.ids("Drone"))
    assert (table.hp("Drone"), outcome.faces[-1]) == (136, (6, 6))


def test_a_task_takes_the_standard_action():
    table = duel()
    table.act(Task, "Aegis", what="Open the hatch")
    assert (table.told("task")["what"], table["Aegis"].standard) == ("Open the hatch", 0)


@pytest.mark.parametrize(
    ("check", "total"), [("power", 18), ("mobility", 15), ("defense", 16), ("scanner", 11), ("dexterity", 15)]
)
def test_a_task_may_roll_an_attribute(check, total):
    table = duel()
    table.act(Task, "Aegis", None, 10, check=check)
    assert table.told("task")["total"] == total


def test_an_item_takes_the_standard_action():
    table = duel(Item(name="Patch", heal="1d6", uses=1))
    table.damage("Aegis", 10)
    table.act(c.Use, "Aegis", None, 4, item="Patch")
    assert (table.hp("Aegis"), table["Aegis"].standard) == (144, 0)
