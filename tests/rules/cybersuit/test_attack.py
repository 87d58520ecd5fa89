import pytest

from rules import commands as c
from rules.cybersuit.commands import Eject, Hack, React
from rules.cybersuit.game import CYBERSUIT
from rules.cybersuit.sheet import Suit
from rules.gear import Weapon
from rules.gear.modifiers import Modification
from rules.shields import SetShield
from tests.rules.table import ANA, AS_ANA, AS_GM, camp, duel, refused, suit, suits

CANNON = Weapon(name="Cannon", damage="2d6+1", type="ballistic", custom={"mba": 2})


def test_a_new_suit_has_level_scanner_and_one_charge_and_carries_the_rifle():
    sheet = CYBERSUIT.equip(Suit.filled({"name": "Aegis", "power": 8, "mobility": 3, "defense": 6}))
    assert (sheet.level, sheet.scanner, sheet.shield, sheet.ac, sheet.hp) == (1, 1, 1, 8, 150)
    assert sheet.weapons == (Weapon(name="Energy rifle", damage="1d8", type="energy", custom={"mba": 4}),)


def test_the_attack_roll_adds_level_scanner_modifications_and_bonus():
    table = suits(suit("Aegis", Modification(name="Sight", attack=4), level=2, scanner=3), suit("Drone", mobility=30))
    table.attack("Aegis", "Drone", 7, bonus=10)
    assert table.told("attack")["total"] == 7 + 2 + 3 + 4 + 10


@pytest.mark.parametrize(
    ("switches", "lowest"), [({}, 8), ({"ac_tie": "hit"}, 8), ({"ac_tie": "miss"}, 9)], ids=["default", "hit", "miss"]
)
def test_a_total_equal_to_ac_follows_the_switch(switches, lowest):
    short, enough = duel(**switches), duel(**switches)
    short.attack("Aegis", "Drone", lowest - 1)
    enough.attack("Aegis", "Drone", lowest, 1)
    assert (short.hp("Drone"), enough.hp("Drone")) == (150, 114)
    assert (short.told("attack")["hit"], enough.told("attack")["hit"]) == (False, True)


def test_a_natural_1_misses_whatever_the_bonus():
    table = duel()
    table.attack("Aegis", "Drone", 1, bonus=100)
    assert table.hp("Drone") == 150


def test_a_natural_20_hits_whatever_the_ac():
    table = duel(foe={"mobility": 100}, critical="none")
    table.attack("Aegis", "Drone", 20, 1)
    assert table.hp("Drone") == 114


@pytest.mark.parametrize(
    ("switches", "faces", "damage", "critical"),
    [
        ({}, (3, 4, 5, 6), (18 + 1 + 8) * 2, True),
        ({"critical": "dice"}, (3, 4, 5, 6), (18 + 1 + 8) * 2, True),
        ({"critical": "total"}, (3, 4), (7 + 1 + 8) * 2 * 2, True),
        ({"critical": "none"}, (3, 4), (7 + 1 + 8) * 2, False),
    ],
)
def test_a_critical_hit_follows_the_switch(switches, faces, damage, critical):
    table = duel(CANNON, **switches)
    table.attack("Aegis", "Drone", 20, *faces)
    assert table.hp("Drone") == 150 - damage
    assert table.told("attack")["critical"] is critical


def test_a_switch_applies_from_the_next_command():
    table = duel()
    table.switch(ac_tie="miss")
    table.attack("Aegis", "Drone", 8)
    assert table.hp("Drone") == 150


def test_power_8_and_a_6_on_the_rifle_deal_56():
    table = duel()
    outcome = table.attack("Aegis", "Drone", 15, 6)
    assert table.hp("Drone") == 150 - 56
    assert outcome.faces == ((20, 15), (8, 6))


def test_raises_to_the_multiplier_add_up():
    table = duel(Modification(name="Coil", custom={"mba": 1}), Modification(name="Lens", custom={"mba": 2}))
    table.put_on("Aegis", "Charged", mba=1, damage=1)
    table.attack("Aegis", "Drone", 15, 1, mba=3)
    assert table.hp("Drone") == 150 - (1 + 8 + 1) * (4 + 1 + 2 + 1 + 3)


@pytest.mark.parametrize("penalty", [{"mba": -9}, {"damage": -99}, {"mba": -9, "damage": -99}])
def test_penalties_never_turn_a_hit_into_healing(penalty):
    table = duel()
    table.put_on("Aegis", "Drained", **penalty)
    table.attack("Aegis", "Drone", 15, 1)
    assert table.told("attack")["damage"] == 0
    assert "health" not in table.kinds


def test_ac_is_5_plus_mobility_modifications_and_conditions():
    table = suits(suit("Aegis", Modification(name="Plates", ac=2), mobility=7))
    table.put_on("Aegis", "Cover", ac=3, attack=-1)
    assert (table["Aegis"].ac, table["Aegis"].attack_bonus) == (17, 1)


@pytest.mark.parametrize(
    ("damage", "status"), [(149, "active"), (150, "disabled"), (199, "disabled"), (200, "dying"), (999, "dying")]
)
def test_hp_go_below_zero_and_set_the_status(damage, status):
    table = duel()
    table.damage("Aegis", damage)
    assert (table.hp("Aegis"), table["Aegis"].status) == (150 - damage, status)
    assert table.pending == ([("death", "Aegis")] if status == "dying" else [])


def test_a_disabled_suit_loses_its_turns_but_can_speak_eject_and_be_hit():
    table = duel()
    table.damage("Aegis", 150)
    assert table.waiting == ["Drone"]
    for kind in (c.Move, React):
        with refused("is-disabled"):
            table.act(kind, "Aegis")
    table.act(c.Speak, "Aegis", say="Mayday")
    assert table.told("spoke") == {"say": "Mayday"}
    table.attack("Drone", "Aegis", 15, 1, end=True)
    assert (table.hp("Aegis"), table.waiting, table.state.round) == (-36, ["Drone"], 2)
    table.act(Eject, "Aegis")
    assert table["Aegis"].ejected


def test_a_repaired_suit_fights_again():
    table = duel()
    table.damage("Drone", 160)
    table.adjust(c.Repair, "Drone", item="hull", amount="11")
    assert (table.hp("Drone"), table["Drone"].status) == (1, "active")
    assert "recovered" in table.kinds


@pytest.mark.parametrize(("ejects", "before", "after"), [(True, "ejected", "ejected"), (False, "aboard", "dead")])
def test_the_pilot_dies_with_the_suit_unless_out_before_the_decision(ejects, before, after):
    table = duel()
    table.damage("Aegis", 200)
    if ejects:
        table.act(Eject, "Aegis")
    assert table.shown("Aegis", AS_GM).facts["pilot"] == before
    table.decide("Aegis", True)
    assert (table["Aegis"].status, table["Aegis"].sheet.death.survivor) == ("dead", ejects)
    assert table.told("died")["survivor"] is ejects
    assert table.shown("Aegis", AS_GM).facts["pilot"] == after
    with refused("is-dead"):
        table.act(Eject, "Aegis")


def test_a_spared_suit_is_disabled_at_minus_49():
    table = duel()
    table.damage("Aegis", 500)
    table.decide("Aegis", False)
    assert (table.hp("Aegis"), table["Aegis"].status, table.pending) == (-49, "disabled", [])


def test_an_abandoned_suit_takes_no_more_turns():
    table = duel()
    table.act(Eject, "Aegis")
    table.end_turns("Drone")
    assert (table.waiting, table.state.round) == (["Drone"], 2)
    for kind in (c.Move, Eject):
        with refused("is-abandoned"):
            table.act(kind, "Aegis")


def test_between_fights_a_pilot_ejects_only_from_a_dying_suit():
    table = camp(CYBERSUIT, suit("Aegis", owner=ANA))
    with refused("no-fight"):
        table.act(Eject, "Aegis")
    table.damage("Aegis", 200)
    table.act(Eject, "Aegis")
    assert table["Aegis"].ejected


def test_a_charge_halves_an_energy_hit():
    table = duel(foe={"shield": 2})
    table.attack("Aegis", "Drone", 15, 6)
    assert (table.hp("Drone"), table["Drone"].shield) == (150 - 28, 1)


@pytest.mark.parametrize(("faces", "weapon", "hp"), [((2,), "Energy rifle", 150), ((15, 1, 1), "Cannon", 128)])
def test_a_miss_or_another_type_spends_no_charge(faces, weapon, hp):
    table = duel(CANNON, foe={"shield": 1})
    table.attack("Aegis", "Drone", *faces, weapon=weapon)
    assert (table.hp("Drone"), table["Drone"].shield) == (hp, 1)


def test_decreed_damage_meets_the_shield_only_when_it_is_energy():
    table = duel(foe={"shield": 1})
    for damage_type, hp, charges in [("", 139, 1), ("melee", 128, 1), ("Energy", 123, 0), ("energy", 112, 0)]:
        table.damage("Drone", 11, type=damage_type)
        assert (table.hp("Drone"), table["Drone"].shield) == (hp, charges)


def test_charges_are_full_again_in_the_next_fight():
    table = suits(suit("Aegis", owner=ANA, shield=2))
    table.damage("Aegis", 10, type="energy")
    again = suits(table.do(c.End()).released[1])
    assert (again["Aegis"].shield, again.hp("Aegis")) == (2, 145)


def drained(**switches):
    table = suits(suit("Aegis", owner=ANA, shield=3), suit("Drone"), **switches)
    table.adjust(SetShield, "Aegis", to=0)
    return table


@pytest.mark.parametrize("turns", ["strict", "block"])
def test_a_charge_returns_each_quiet_round_up_to_the_maximum(turns):
    table, charges = drained(turns=turns), []
    for _ in range(5):
        charges.append(table["Aegis"].shield)
        table.end_turns("Aegis", "Drone")
    assert charges == [0, 1, 2, 3, 3]


def test_no_charge_returns_in_the_first_round():
    table = suits(suit("Drone"), suit("Aegis", shield=1))
    table.adjust(SetShield, "Aegis", change=-1)
    table.end_turns("Drone")
    assert table["Aegis"].shield == 0


def test_damage_delays_the_charge_by_a_round():
    table = drained()
    table.damage("Aegis", 1)
    assert table.shown("Aegis", AS_ANA).facts["recharge_round"] == 3
    table.end_turns("Aegis", "Drone")
    assert table["Aegis"].shield == 0
    table.end_turns("Aegis", "Drone")
    assert table["Aegis"].shield == 1


@pytest.mark.parametrize(("hurt_before", "charges"), [(False, 1), (True, 0)])
def test_only_the_previous_round_counts_for_the_charge(hurt_before, charges):
    table = suits(suit("Drone"), suit("Aegis", shield=1))
    table.adjust(SetShield, "Aegis", to=0)
    table.damage("Aegis", int(hurt_before), permanent=True)
    table.end_turns("Drone", "Aegis")
    table.damage("Aegis", 1)
    table.damage("Aegis", 1)
    assert table["Aegis"].shield == 0
    table.end_turns("Drone")
    assert table["Aegis"].shield == charges


def test_a_disabled_suit_does_not_recharge():
    table = drained()
    table.damage("Aegis", 150)
    table.end_turns("Drone", "Drone", "Drone")
    assert table["Aegis"].shield == 0


def test_a_shield_is_set_within_its_range():
    table = drained()
    for options, charges in [({"change": 9}, 3), ({"change": -9}, 0), ({"to": 3}, 3), ({"to": 1, "change": 1}, 2)]:
        table.adjust(SetShield, "Aegis", **options)
        assert table["Aegis"].shield == charges
    for level in (-1, 4):
        with refused("shield-range", high=3):
            table.adjust(SetShield, "Aegis", to=level)
    with refused("charges-start-full"):
        camp(CYBERSUIT, suit("Aegis")).adjust(SetShield, "Aegis", to=0)


@pytest.mark.parametrize(
    ("charges", "remote", "face", "won"),
    [(1, True, 13, False), (1, True, 14, True), (0, True, 4, True), (1, False, 4, True), (0, True, 3, False)],
)
def test_a_charged_shield_adds_10_against_remote_hacks_and_ties_go_to_the_target(charges, remote, face, won):
    table = suits(suit("Aegis", scanner=4, level=9), suit("Drone", scanner=2, shield=charges))
    table.act(Hack, "Aegis", "Drone", face, 5, remote=remote)
    assert table.told("contest")["won"] is won
    assert (table["Aegis"].standard, table["Drone"].shield) == (0, charges)


def test_each_target_of_a_blast_dodges_for_half():
    table = suits(suit("Aegis"), suit("Drone"), suit("Wreck", hp_lost=150))
    table.damage("Aegis, Drone, Wreck", "2d20", 20, 1, 10, 9, dodge=15)
    assert [table.hp(name) for name in ("Aegis", "Drone", "Wreck")] == [140, 129, -21]


def test_a_dodge_and_a_charge_leave_a_quarter_rounded_down():
    table = duel(foe={"shield": 1})
    table.damage("Drone", 23, 20, dodge=10, type="energy")
    assert table.hp("Drone") == 145


def test_ammunition_runs_out_even_on_a_miss():
    table = duel(Weapon(name="Rocket", damage="9", ammo=1))
    table.attack("Aegis", "Drone", 2, end=True)
    table.end_turns("Drone")
    with refused("weapon-empty"):
        table.attack("Aegis", "Drone", weapon="Rocket")
    table.attack("Aegis", "Drone", 2)
    assert table["Aegis"].sheet.last_weapon == "Energy rifle"


def test_the_usual_weapon_is_the_last_used_else_the_last_added():
    table = duel(CANNON)
    assert table["Aegis"].sheet.usual_weapon.name == "Cannon"
    table.attack("Aegis", "Drone", 2, weapon="Energy rifle")
    assert table["Aegis"].sheet.usual_weapon.name == "Energy rifle"


@pytest.mark.parametrize(
    ("target", "options", "code"),
    [
        ("Aegis", {}, "own-target"),
        ("Drone", {"weapon": "Lance"}, "no-such-gear"),
        ("Drone", {"say": "a" * 4001}, "too-long"),
    ],
)
def test_an_impossible_attack_is_refused_before_any_die(target, options, code):
    with refused(code):
        duel().attack("Aegis", target, **options)


def test_a_turn_already_begun_promises_its_next_charge_for_the_next_round():
    table = drained()
    table.end_turns("Aegis", "Drone")
    assert table.shown("Aegis", AS_ANA).facts["recharge_round"] == 3
