import pytest

from rules import commands as c
from rules.cybersuit.commands import Hack
from rules.gear import Item, Weapon
from rules.ronde.commands import Deploy
from rules.shields import SetShield
from tests.rules.table import (
    ANA,
    AS_ANA,
    AS_BEN,
    BEN,
    EXCEPTIONAL,
    FUMBLE,
    GRAZE,
    HIT,
    MISS,
    brawl,
    person,
    refused,
    ronde,
    vest,
)


def shoot(table, *faces, **options):
    table.attack("Léa", "Guard", **options)
    table.resolve(*faces)
    return table


def exchange(table, *faces, **options):
    table.attack("Guard", "Léa")
    shoot(table, *faces, **options)
    return table.hp("Léa"), table.hp("Guard")


def wear(table):
    return [piece.condition for piece in table["Guard"].sheet.armour]


def test_a_declaration_rolls_and_changes_nothing_until_the_round_is_resolved():
    table = brawl()
    outcome = table.attack("Léa", "Guard")
    assert (outcome.faces, outcome.revealed, table.hp("Guard"), table.waiting) == ((), False, 100, ["Guard"])
    assert table.resolve(HIT).revealed
    assert (table.hp("Guard"), table.waiting) == (80, ["Léa", "Guard"])


def test_a_new_declaration_replaces_the_earlier_one():
    table = brawl()
    table.attack("Léa", "Guard")
    table.act(c.Move, "Léa", to="the door")
    table.resolve()
    assert (table["Léa"].place, table.hp("Guard")) == ("the door", 100)


def test_ending_the_turn_passes_but_never_wipes_a_declaration():
    table = brawl()
    table.attack("Léa", "Guard")
    with refused("already-declared"):
        table.act(c.EndTurn, "Léa")
    table.act(c.SkipTurn, "Guard")
    assert table.waiting == []


@pytest.mark.parametrize(
    ("switches", "open_"), [({}, 1), ({"declarations": "open"}, 1), ({"declarations": "sealed"}, 0)]
)
def test_others_see_only_that_a_sealed_declaration_was_made(switches, open_):
    table = ronde(person("Léa", owner=ANA), person("Marc", owner=BEN), person("Guard"), **switches)
    table.attack("Léa", "Guard", say="Now!")
    assert (len(table.heard(AS_BEN, "declared")), len(table.heard(AS_BEN, "sealed"))) == (open_, 1 - open_)
    assert (len(table.shown("Léa", AS_BEN).plans), len(table.shown("Léa", AS_ANA).plans)) == (open_, 1)
    assert table.shown("Léa", AS_BEN).facts["declared"]
    table.resolve(MISS)
    assert table.told("shot")["say"] == ("" if open_ else "Now!")


@pytest.mark.parametrize("switches", [{}, {"ronde_rounds": "gm"}])
def test_the_gm_ends_the_round_once_everyone_has_declared(switches):
    table = brawl(**switches)
    table.act(c.Pass, "Léa")
    with refused("still-missing", names=["Guard"]):
        table.do(c.NextRound())
    table.act(c.Pass, "Guard")
    assert (table.state.round, table.waiting) == (1, [])
    table.do(c.NextRound())
    assert table.state.round == 2


def test_a_forced_round_makes_the_missing_pass():
    table = brawl()
    table.resolve()
    assert table.kinds == ["resolving", "passed", "passed", "round"]


def test_the_last_declaration_can_resolve_the_round():
    table = brawl(ronde_rounds="auto")
    table.attack("Léa", "Guard")
    table.act(c.Pass, "Guard", None, HIT)
    assert (table.state.round, table.hp("Guard")) == (2, 80)


def test_automatic_rounds_stop_when_nobody_can_act():
    table = brawl(ronde_rounds="auto")
    table.damage("Léa, Guard", 100)
    assert (table.state.round, table.state.phase) == (1, "running")


@pytest.mark.parametrize(
    ("face", "result", "damage"),
    [
        *((n, "miss", 0) for n in (2, 3, 4, 5)),
        *((n, "graze", 10) for n in (6, 7, 8)),
        (9, "hit", 20),
        (10, "exceptional", 30),
    ],
)
def test_the_d10_table(face, result, damage):
    table = shoot(brawl(), face)
    assert (table.told("shot")["result"], table.hp("Guard"), table.last.faces) == (result, 100 - damage, ((10, face),))


@pytest.mark.parametrize(
    ("faces", "bonus", "total", "result"),
    [((5,), 1, 6, "graze"), ((9,), 50, 10, "exceptional"), ((1,), 1, 2, "miss"), ((4,), -50, 2, "miss")],
)
def test_a_bonus_shifts_the_d10_within_the_table(faces, bonus, total, result):
    shot = shoot(brawl(), *faces, bonus=bonus).told("shot")
    assert (shot["total"], shot["result"]) == (total, result)


def test_conditions_shift_the_d10_and_the_damage_for_their_rounds():
    table = brawl()
    table.put_on("Léa", "Focused", attack=3, damage=4, rounds=1)
    table.put_on("Guard", "Cover", ac=1, rounds=2)
    assert shoot(table, 7).hp("Guard") == 76
    assert shoot(table, 9).hp("Guard") == 66
    assert shoot(table, 9).hp("Guard") == 46


def test_every_d10_is_rolled_lightest_first_then_by_joining_and_damage_after():
    club = Weapon(name="Club", damage="1d20")
    table = ronde(*(person(n, club, weight=w) for n, w in [("A", 80), ("B", 60), ("C", 80)]), person("Guard"))
    for name in "CBA":
        table.attack(name, "Guard")
    outcome = table.resolve(HIT, HIT, HIT, 11, 12, 13)
    assert [sides for sides, _ in outcome.faces] == [10, 10, 10, 20, 20, 20]
    assert [(e.unit.name, e.seen["damage"]) for e in outcome.events if e.kind == "shot"] == [
        ("B", 11),
        ("A", 12),
        ("C", 13),
    ]


def test_items_come_before_attacks():
    table = brawl(Item(name="Injection", heal="30", uses=1), foe={"hp_lost": 90})
    table.act(c.Use, "Guard", item="Injection")
    assert shoot(table, HIT).hp("Guard") == 20
    with refused("item-empty"):
        table.act(c.Use, "Guard", item="Injection")


def test_an_item_can_be_used_on_another():
    table = brawl(Item(name="Stimulant", heal="15", temporary=True))
    table.act(c.Use, "Guard", "Léa", item="Stimulant")
    table.resolve()
    assert (table["Léa"].sheet.temp_hp, table["Guard"].sheet.temp_hp) == (15, 0)


def test_a_jet_pack_moves_even_the_prone():
    table = brawl(Item(name="Jet pack", moves=True))
    table.put_on("Guard", "prone")
    table.act(c.Use, "Guard", item="Jet pack", to="the roof")
    table.resolve()
    assert (table["Guard"].place, table["Guard"].conditions) == ("the roof", ())


@pytest.mark.parametrize("lighter", ["wins", "first"])
def test_someone_brought_down_by_a_third_party_still_fires(lighter):
    table = ronde(person("Léa", weight=50), person("Guard", weight=90, hp_lost=90), person("Marc"), lighter=lighter)
    table.attack("Guard", "Marc")
    shoot(table, HIT, HIT)
    assert (table["Guard"].status, table.hp("Marc")) == ("dying", 80)


def test_an_attack_on_someone_since_removed_is_asked_for_again():
    table = brawl()
    table.attack("Léa", "Guard")
    table.act(c.Remove, "Guard")
    assert (table.kinds, table.waiting) == (["removed", "overtaken"], ["Léa"])


def test_a_sealed_attack_on_someone_since_removed_is_dropped_with_the_round():
    table = brawl(declarations="sealed")
    table.attack("Léa", "Guard")
    table.act(c.Remove, "Guard")
    table.do(c.NextRound())
    assert table.kinds == ["resolving", "overtaken", "round"]


@pytest.mark.parametrize(("face", "damage"), [(HIT, 5), (GRAZE, 2), (EXCEPTIONAL, 7)])
def test_bare_hands_deal_5_rounded_down(face, damage):
    assert shoot(brawl(), face, weapon="Bare hands").hp("Guard") == 100 - damage


def test_bare_hands_are_melee():
    assert shoot(brawl(vest("good", covers="melee")), HIT, 1, weapon="Bare hands").hp("Guard") == 100


@pytest.mark.parametrize(("percent", "damage"), [("150", 30), ("200", 40), ("100", 20)])
def test_an_exceptional_result_follows_the_switch(percent, damage):
    assert shoot(brawl(exceptional=percent), EXCEPTIONAL).hp("Guard") == 100 - damage


@pytest.mark.parametrize("face", range(1, 7))
def test_a_critical_failure_misses_and_brings_a_mishap(face):
    table = shoot(brawl(), FUMBLE, face)
    assert (table.hp("Guard"), table.last.faces[-1]) == (100, (6, face))
    assert table["Léa"].dropped == (("Pistol",) if face <= 2 else ())
    assert table["Léa"].has("prone") == (face in (3, 4))
    assert table.pending == ([("mishap", "Léa")] if face >= 5 else [])


def test_picking_up_takes_the_round():
    table = shoot(brawl(), FUMBLE, 1)
    table.act(c.PickUp, "Léa")
    with refused("weapon-dropped"):
        table.attack("Léa", "Guard")
    table.resolve()
    assert shoot(table, HIT).hp("Guard") == 80


def test_a_move_stands_up():
    table = shoot(brawl(), FUMBLE, 3)
    table.act(c.Move, "Léa")
    table.resolve()
    assert not table["Léa"].has("prone")


def test_a_mishap_note_blocks_nothing_and_only_the_latest_is_kept():
    table = shoot(shoot(brawl(), FUMBLE, 5), FUMBLE, 1, weapon="Bare hands")
    assert (table.state.round, table.pending) == (3, [("mishap", "Léa")])
    table.decide("Léa", True, reason="She stubs a toe")
    assert (table.told("mishap-told"), table.pending) == ({"reason": "She stubs a toe"}, [])


@pytest.mark.parametrize(("quality", "stops"), [("poor", 30), ("average", 40), ("good", 60), ("exceptional", 80)])
def test_armour_stops_everything_at_or_under_its_figure(quality, stops):
    table = shoot(brawl(vest(quality)), HIT, stops)
    assert (table.hp("Guard"), table.last.faces[-1]) == (100, (100, stops))
    assert shoot(table, HIT, stops + 1).hp("Guard") == 80


def test_only_the_best_covering_armour_that_is_left_rolls():
    table = brawl(
        vest("poor", "Rags"),
        vest("exceptional", "Mirror", covers="energy"),
        vest("good", "Kevlar", covers="melee, Ballístic"),
        vest("exceptional", "Scrap", condition=0),
    )
    assert wear(shoot(table, HIT, 60)) == [100, 100, 80, 0]


def test_armour_against_another_type_does_not_roll():
    assert shoot(brawl(vest("good", covers="energy")), HIT).hp("Guard") == 80


@pytest.mark.parametrize(
    ("quality", "switches", "left"),
    [
        ("poor", {}, 60),
        ("average", {}, 70),
        ("good", {}, 80),
        ("exceptional", {}, 90),
        ("exceptional", {"exceptional_wear": "50"}, 90),
        ("exceptional", {"exceptional_wear": "100"}, 80),
    ],
)
def test_20_damage_wears_armour_by_its_quality(quality, switches, left):
    assert wear(shoot(brawl(vest(quality), **switches), HIT, 1)) == [left]


def test_half_points_of_wear_are_kept():
    assert wear(shoot(brawl(vest("average")), HIT, 1, weapon="Bare hands")) == [92.5]


def test_armour_stops_the_hit_that_breaks_it_and_no_more():
    table = shoot(brawl(vest("good", condition=0.5)), HIT, 60)
    assert (table.hp("Guard"), wear(table)) == (100, [0])
    assert shoot(table, HIT).hp("Guard") == 80


@pytest.mark.parametrize(
    ("switches", "left"), [({}, 100), ({"armour_wear": "blocked"}, 100), ({"armour_wear": "always"}, 80)]
)
def test_a_hit_that_gets_through_wears_armour_by_the_switch(switches, left):
    table = shoot(brawl(vest("good"), **switches), HIT, 61)
    assert (table.hp("Guard"), wear(table)) == (80, [left])


def test_armour_keeps_its_maker_for_the_sheet():
    assert person("Léa", vest("good", maker="Forges du Nord")).parts()[-1].values["maker"] == "Forges du Nord"


def test_the_shield_is_spent_before_armour_and_never_recharges():
    table = shoot(brawl(vest("good"), foe={"shield": 25}), HIT)
    table.resolve()
    assert (table["Guard"].shield, table.hp("Guard"), wear(table)) == (5, 100, [100])
    assert (shoot(table, HIT, 1)["Guard"].shield, wear(table)) == (0, [85])


def test_what_the_shield_cannot_take_carries_on():
    assert shoot(brawl(foe={"shield": 5}), HIT).hp("Guard") == 85


def test_decreed_damage_skips_armour_and_meets_the_shield_only_with_a_type():
    table = brawl(vest("exceptional"), foe={"shield": 15})
    table.damage("Guard", 10)
    assert (table.hp("Guard"), table["Guard"].shield) == (90, 15)
    table.damage("Guard", 20, type="melee")
    assert (table.hp("Guard"), table["Guard"].shield, wear(table)) == (85, 0, [100])
    table.adjust(SetShield, "Guard", change=4)
    assert table["Guard"].shield == 4


@pytest.mark.parametrize("switches", [{}, {"lighter": "wins"}])
def test_when_both_hit_the_lighter_wins(switches):
    table = brawl(**switches)
    assert exchange(table, GRAZE, EXCEPTIONAL) == (100, 90)
    assert "outpaced" in table.kinds


def test_the_heavier_lands_when_the_lighter_misses():
    assert exchange(brawl(), 5, HIT) == (80, 100)


def test_the_heavier_still_suffers_a_critical_failure():
    table = brawl()
    exchange(table, HIT, FUMBLE, 3)
    assert table["Guard"].has("prone")


@pytest.mark.parametrize("intent", ["damage", "disarm"])
def test_equal_weights_both_land(intent):
    table = ronde(person("Léa"), person("Guard"))
    assert exchange(table, HIT, HIT, intent=intent) == (80, 80 if intent == "damage" else 100)


@pytest.mark.parametrize(
    ("lost", "intent", "hp"), [(0, "damage", (80, 80)), (0, "disarm", (100, 100)), (80, "damage", (100, 0))]
)
def test_striking_first_cancels_only_by_disarming_or_bringing_down(lost, intent, hp):
    assert exchange(brawl(foe={"hp_lost": lost}, lighter="first"), HIT, HIT, intent=intent) == hp


@pytest.mark.parametrize(("face", "dropped"), [(5, ()), (GRAZE, ("Pistol",)), (EXCEPTIONAL, ("Pistol",))])
def test_any_hit_disarms_with_no_damage_and_no_armour_roll(face, dropped):
    table = shoot(brawl(vest("good")), face, intent="disarm")
    assert (table["Guard"].dropped, table.hp("Guard")) == (dropped, 100)


def test_bare_hands_cannot_be_disarmed():
    table = shoot(brawl(foe={"last_weapon": "Bare hands"}), HIT, intent="disarm")
    assert ("empty-handed" in table.kinds, table["Guard"].dropped) == (True, ())


def test_what_belongs_to_ships_or_to_the_other_game_is_refused():
    table = brawl()
    for code, command in [
        ("ships-only", table.command(Deploy, "Léa")),
        ("ships-only", table.command(c.Attack, "Léa", "Guard", part="hull")),
        ("ships-only", table.command(c.Attack, "Léa", "Guard", using="fighters")),
        ("option-not-in-game", c.Damage(targets=table.ids("Léa"), amount="1", dodge=10)),
        ("not-in-game", table.command(Hack, "Léa", "Guard")),
    ]:
        with refused(code):
            table.do(command)


def test_the_table_sees_that_a_shield_took_the_hit_but_not_how_much():
    (facts,) = shoot(brawl(foe={"shield": 5}), HIT).heard(AS_ANA, "shot")
    assert (facts["shielded"], "absorbed" in facts) == (True, False)


def test_the_weapon_just_fired_is_the_one_dropped_and_each_is_picked_up_on_its_own():
    table = ronde(person("Léa", Weapon(name="Axe", damage="9")), person("Guard"))
    shoot(shoot(table, FUMBLE, 1, weapon="Pistol"), FUMBLE, 1, weapon="Axe")
    assert table["Léa"].dropped == ("Pistol", "Axe")
    table.act(c.PickUp, "Léa")
    table.resolve()
    assert table["Léa"].dropped == ("Pistol",)
