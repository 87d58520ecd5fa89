"""What the rolls and results of a game file do."""

from dataclasses import replace

import pytest

from rules import commands as c
from rules.gear import Item, Weapon
from rules.gear.modifiers import Modification
from tests.rules.game_files import bout, chances, character, game_of, in_zones, lobby
from tests.rules.table import AS_ANA, AS_GM, refused

SHEET = 'name = "G"\nstats.might = 2\nfigures.hp = 30\n'
AXE = Weapon(name="Axe", damage="d8", type="melee")


def game(*results, attack="d20", more=""):
    listed = ", ".join(f'{{ name = "R{at}", {each} }}' for at, each in enumerate(results, 1))
    return f'{SHEET}rolls.attack = "{attack}"\nresults = [{listed}]\n{more}'


def outcome(table, *faces, **options):
    """The name of the result. The attack is then taken back."""
    before = table.state
    table.attack("Kit", "Ogre", *faces, **options)
    table.state = before
    return table.told("struck")["outcome"]


LOW = 'better = "low"\n'
DEFENDED = "rolls.defence = 10\n"
# Each hits on a 10, and misses on the next worse face.
GUARDS = {
    "ac": (game('when = "attack >= target.ac", damage = 1', more="figures.ac = 10"), 1),
    "defence": (game('when = "attack >= defence", damage = 1', more=DEFENDED), 1),
    "attack": (game('when = "attack >= 10", damage = 1'), 1),
    "ranges": (game('on = "10-20", damage = 1'), 1),
    "ac in a roll": (game('on = "0+", damage = 1', attack="d20 - target.ac", more="figures.ac = 10"), 1),
    "descending ac": (game('when = "attack >= 15 - target.ac", damage = 1', more="figures.ac = 5"), 1),
    "low, ac": (game('when = "attack <= target.ac", damage = 1', more=LOW + "figures.ac = 10"), -1),
    "low, ac in a roll": (
        game('when = "attack <= 12", damage = 1', attack="d20 + target.ac", more=LOW + "figures.ac = 2"),
        -1,
    ),
    "low, defence": (game('when = "attack <= defence", damage = 1', more=LOW + DEFENDED), -1),
    "low, ranges": (game('on = "1-10", damage = 1', more=LOW), -1),
}


@pytest.mark.parametrize(("text", "way"), GUARDS.values(), ids=GUARDS)
def test_bonuses_help_the_attacker_and_ac_and_cover_the_target(text, way):
    table = in_zones(lobby(text, gear=[Modification(name="Aim", attack=2)]), cover=3, apart=True)
    table.put_on("Ogre", "Wary", ac=4)
    needed = 10 + way * (3 + 4 - 2 - 1)
    assert (outcome(table, needed, bonus=1), outcome(table, needed - way, bonus=1)) == ("R1", "")


def test_ac_modifiers_go_on_the_figure_before_the_defence_and_on_that_before_the_attack():
    def totals(test):
        table = bout(game(f'when = "{test}"', more='rolls.defence = "d10"\nfigures.ac = 1'))
        table.put_on("Ogre", "Wary", ac=4)
        outcome(table, 7, 10)
        return [roll["total"] for roll in table.told("struck")["totals"]]

    assert (totals("attack > defence + target.ac"), totals("attack > defence")) == ([7, 10], [7, 14])


def test_an_ac_that_only_soaks_damage_protects_in_a_game_of_rolling_under():
    table = bout(game('on = "1-10", damage = "9 - target.ac"', more=LOW + "figures.ac = 1"))
    table.put_on("Ogre", "Wary", ac=4)
    table.attack("Kit", "Ogre", 10)
    assert table.hp("Ogre") == 26


def test_the_bonus_goes_on_the_first_roll_that_is_no_defence():
    table = bout(SHEET + 'rolls = { defense = "d6", blow = "d6" }\nresults = { name = "R1", when = "blow > defense" }')
    assert (outcome(table, 3, 3), outcome(table, 3, 3, bonus=1)) == ("", "R1")


@pytest.mark.parametrize(("added", "dealt"), [(3, 11), (-20, 0)])
def test_the_damage_modifier_is_added_to_a_hits_damage(added, dealt):
    table = bout(game('on = "10+", damage = "2 * weapon"'), gear=[AXE, Modification(name="Edge", damage=added)])
    table.attack("Kit", "Ogre", 10, 4)
    assert table.hp("Ogre") == 30 - dealt


def test_fractions_are_kept_until_a_weakness_has_doubled_them():
    table = bout(game('damage = "weapon / 2"'), gear=[AXE], their_gear=[Modification(name="Soft", weak="melee")])
    table.attack("Kit", "Ogre", 1, 7)
    assert table.hp("Ogre") == 23


TABLE = game('on = "1", mishap = true', 'on = "2-5"', 'on = "6-10", damage = 1', attack="d10")


@pytest.mark.parametrize(
    ("face", "bonus", "name"), [(9, 5, "R3"), (3, -2, "R2"), (3, -9, "R2"), (1, -3, "R1"), (1, 1, "R2")]
)
def test_a_total_past_an_end_counts_as_that_end_but_is_never_moved_onto_a_mishap(face, bonus, name):
    table = bout(TABLE)
    table.attack("Kit", "Ogre", face, bonus=bonus)
    assert (table.told("struck")["outcome"], table.pending) == (name, [("mishap", "Kit")] * (name == "R1"))


def test_no_modifier_makes_a_mishap_that_is_a_test():
    table = bout(game('when = "attack <= 2", mishap = true', "damage = 1"))
    assert (outcome(table, 2), outcome(table, 5, bonus=-4)) == ("R1", "R2")


def test_a_lone_range_leaves_the_other_faces_to_the_tests():
    table = bout(game('on = "1", mishap = true', 'when = "attack >= 12", damage = 1'))
    assert [outcome(table, face) for face in (1, 2, 12)] == ["R1", "", "R2"]


@pytest.mark.parametrize("attack", ["(might)d6t5", "2d6t5"])
def test_a_pool_with_no_success_misses_a_table_of_hits(attack):
    table = bout(game('on = "1", damage = 1', attack=attack))
    assert [outcome(table, *faces) for faces in ((1, 1), (5, 1), (5, 6))] == ["", "R1", "R1"]


def test_a_pool_is_not_pushed_under_a_table_that_starts_at_0():
    assert (
        outcome(bout(game('on = "0", backlash = 1', 'on = "1+", damage = 1', attack="2d6t5")), 1, 1, bonus=-1) == "R1"
    )


def test_the_weapon_is_rolled_once_and_only_if_it_is_needed():
    table = bout(
        game('when = "attack > 9 and weapon > 2", damage = "weapon + weapon", backlash = "weapon"'), gear=[AXE]
    )
    assert outcome(table, 9) == ""
    table.attack("Kit", "Ogre", 10, 3)
    assert (table.hp("Kit"), table.hp("Ogre")) == (27, 24)


def test_a_rolls_name_wins_over_a_stat_which_self_then_gives():
    text = game('damage = "might * 10 + self.might + weapon"', more='rolls.might = "d4 + might"')
    table = bout(text, {"might": 1}, gear=[Weapon(name="Club", damage="might")])
    table.attack("Kit", "Ogre", 20, 1)
    assert table.hp("Ogre") == 30 - (20 + 1 + 1)


def test_natural_is_the_dice_alone_of_the_attack():
    table = bout(game('when = "natural = 20"', attack="max(d20, d20) + might"))
    assert [outcome(table, *faces, bonus=2) for faces in ((20, 3), (10, 10), (16, 1))] == ["R1", "", ""]


def test_hp_is_the_maximum_and_hp_left_what_remains():
    table = bout(game('damage = "hp - hp_left + target.hp_left / 10"'), {"hp_lost": 4}, {"hp_lost": 10})
    table.attack("Kit", "Ogre", 1)
    assert table.hp("Ogre") == 20 - 4 - 2


SPECIAL = """
attacks.sword = { types = ["fire", "melee"], rolls.attack = "d4", results = { name = "By types" } }
attacks.melee.results = { name = "By type" }
attacks."Épée longue".results = { name = "By name" }
attacks.bow.rolls = { attack = "d2 + 18" }
"""


@pytest.mark.parametrize(
    ("name", "kind", "result", "die"),
    [
        ("epee longue", "melee", "By name", "d20"),
        ("Axe", "melee", "By type", "d20"),
        ("Torch", "Fire", "By types", "d4"),
        ("Bow", "", "R1", "d2"),
        ("Sling", "", "", "d20"),
    ],
)
def test_a_weapon_finds_its_attack_by_name_then_type_then_types(name, kind, result, die):
    table = bout(game('on = "20", damage = 0', more=SPECIAL), gear=[Weapon(name=name, damage="1", type=kind)])
    assert (outcome(table, 2), table.told("struck")["die"]) == (result, die)


def test_an_ability_finds_its_attack_too():
    table = bout(game("damage = 0", more=SPECIAL), gear=[Item(name="Flame", damage="1", type="fire")])
    table.act(c.Use, "Kit", "Ogre", 4, item="Flame")
    assert table.told("struck")["outcome"] == "By types"


def test_backlash_can_bring_the_attacker_down():
    table = bout(game('backlash = "d4 - 2"'), {"hp_lost": 28})
    table.attack("Kit", "Ogre", 1, 1, end=True)
    table.end_turns("Ogre")
    assert table.hp("Kit") == 2
    table.attack("Kit", "Ogre", 1, 4)
    assert (table.told("struck")["hit"], table.pending, table.waiting) == (False, [("death", "Kit")], ["Ogre"])


def test_a_result_puts_conditions_on_both_for_its_rounds():
    more = 'condition = [{ name = "Keen", attack = 5 }]'
    table = bout(game('on = "20", condition = "Dazed", own_condition = "Keen", rounds = 1', more=more))
    table.attack("Kit", "Ogre", 20, end=True)
    assert table.told("struck")["hit"] and table["Ogre"].has("Dazed")
    table.end_turns("Ogre")
    assert outcome(table, 15) == "R1"
    table.end_turns("Kit", "Ogre")
    assert (table["Kit"].conditions, table["Ogre"].conditions) == ((), ())


def test_only_damage_or_a_condition_is_a_hit_for_triggers_and_odds():
    text = game(
        'on = "1", own_condition = "Keen"', 'on = "2", condition = "Dazed"', 'on = "3-4", damage = 0', attack="d4"
    )
    table = bout(text, their_gear=[Item(name="Mend", when="hit", heal="1")])
    fired = [bool(outcome(table, face) and table.heard(AS_GM, "triggered")) for face in (1, 2, 3)]
    assert (fired, chances(table).hit, chances(table).harm) == ([False, True, True], 0.75, 0)


def test_with_no_results_the_gm_rules():
    table = bout(SHEET, gear=[AXE])
    table.attack("Kit", "Ogre")
    assert (table.pending, table.hp("Ogre"), "hit" in table.told("struck")) == ([("ruling", "Kit")], 30, False)


@pytest.mark.parametrize("gear", [[], [replace(AXE, ammo=1, used=1)], [replace(AXE, broken=True)]])
@pytest.mark.parametrize("order", ["initiative", "declared"])
def test_with_no_weapon_that_works_the_weapon_is_0(gear, order):
    table = bout(game('damage = "weapon + might"', more=f'turns.order = "{order}"'), gear=gear)
    table.attack("Kit", "Ogre", *[1] * (order == "initiative"))
    if order == "declared":
        table.resolve(1)
    assert table.hp("Ogre") == 28


def test_a_dropped_weapon_must_be_picked_up():
    table = bout(game('damage = "weapon"'), gear=[AXE])
    table.state = replace(table.state, units=(replace(table["Kit"], dropped=("Axe",)), table["Ogre"]))
    with refused("weapon-dropped"):
        table.attack("Kit", "Ogre")
    table.act(c.PickUp, "Kit")
    table.attack("Kit", "Ogre", 1, 5)
    assert table.hp("Ogre") == 25


def crowd(text, *gear, hidden=False):
    table = lobby(text, gear=gear)
    table.join(character(game_of(text), "Imp", might=9), hidden=hidden)
    return in_zones(table)


def test_an_area_shares_the_attack_and_the_weapon_but_not_the_defence():
    text = game(
        'when = "attack > defence", damage = "weapon", backlash = 1', more='rolls.defence = "d6 + target.might"'
    )
    table = crowd(text, replace(AXE, area=True))
    table.attack("Kit", "Ogre", 12, 6, 2, 5)
    assert [table.hp(name) for name in ("Kit", "Ogre", "Imp")] == [29, 25, 25]


def test_a_roll_that_reads_the_attack_follows_each_targets_guard():
    table = crowd(
        game('damage = "margin"', more='rolls.margin = "attack - 10"'), Item(name="Arc", damage="0", targets=2)
    )
    table.put_on("Imp", "Wary", ac=4)
    table.act(c.Use, "Kit", "Ogre", 16, item="Arc", others=table.ids("Imp"))
    assert (table.hp("Ogre"), table.hp("Imp")) == (24, 28)


def test_a_hidden_unit_in_an_area_is_hurt_and_nothing_tells_of_it():
    text = game('when = "target.might > 5", damage = 4, backlash = 3, again = true', "damage = 1")
    table, alone = (
        crowd(text, replace(AXE, area=True), hidden=True),
        in_zones(lobby(text, gear=[replace(AXE, area=True)])),
    )
    for each in (table, alone):
        each.attack("Kit", "Ogre", 1)
    assert table.hp("Imp") == 26
    assert table.sight(AS_ANA).reports(table.last.events) == alone.sight(AS_ANA).reports(alone.last.events)


def test_a_hidden_unit_cannot_be_attacked_and_comes_out_as_it_attacks():
    table = crowd(game('damage = "might"'), hidden=True)
    with refused("reveal-first"):
        table.attack("Kit", "Imp")
    table.attack("Imp", "Kit", 1)
    assert (table.hp("Kit"), table["Imp"].hidden) == (21, False)


@pytest.mark.parametrize(
    ("lowest", "attack", "name"),
    [("backlash = 1", "d20", "R1"), ("damage = 1", "d20", ""), ("damage = 1", "d20 + 10", "R1")],
)
def test_under_the_table_is_its_lowest_range_unless_that_is_a_hit_with_faces_left_below_it(lowest, attack, name):
    table = bout(game(f'on = "11-15", {lowest}', 'on = "16+", damage = 2', attack=attack))
    assert outcome(table, 2, bonus=-5) == name
