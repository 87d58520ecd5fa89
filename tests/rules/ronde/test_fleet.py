import pytest

from rules import commands as c
from rules.ronde.commands import Deploy, Hold, Recall
from rules.ronde.sheet import Ship
from tests.rules.table import (
    ANA,
    AS_GM,
    BEN,
    EXCEPTIONAL,
    FUMBLE,
    GRAZE,
    HIT,
    MISS,
    battle,
    person,
    refused,
    ronde,
    ship,
    vest,
)


def fire(table, *faces, **options):
    table.attack("Aube", "Raider", **options)
    table.resolve(*faces)
    return table


def wings(table, name):
    return table[name].flying("fighters"), table[name].flying("bombers")


def test_a_ships_defaults():
    sheet = Ship.filled({"name": "Aube"})
    assert (sheet.hp, sheet.cannons, sheet.cannon_damage, sheet.cannon_hp) == (1000, 4, 25, 200)
    assert (sheet.craft_hp, sheet.strafing_damage, sheet.bomber_damage) == (10, 1, 70)


@pytest.mark.parametrize(("face", "damage"), [(MISS, 0), (GRAZE, 37), (HIT, 75), (EXCEPTIONAL, 112)])
def test_one_d10_fires_every_intact_cannon(face, damage):
    assert fire(battle({"cannon_hp_lost": 399}), face).hp("Raider") == 1000 - damage


def test_damage_to_cannons_adds_up_across_rounds():
    table = fire(battle(), EXCEPTIONAL, part="cannons")
    assert table["Raider"].ship.intact_cannons == 4
    fire(table, GRAZE, part="cannons")
    assert (table["Raider"].ship.intact_cannons, table.told("losses")["lost"], table.hp("Raider")) == (3, 1, 1000)


def test_a_ship_without_cannons_neither_fires_nor_offers_them_as_a_target():
    table = fire(battle({"cannon_damage": 999}), HIT, part="cannons")
    with refused("no-cannons", unit="Raider"):
        table.attack("Raider", "Aube")
    with refused("no-cannons", unit="Raider"):
        table.attack("Aube", "Raider", part="cannons")
    table.adjust(c.Repair, "Raider", item="cannons", amount="1")
    assert table["Raider"].ship.intact_cannons == 1


def test_cannons_shoot_down_fighters_and_then_bombers():
    table = fire(battle({"cannon_damage": 26}, {"fighters": 7, "bombers": 5}), HIT, part="fighters")
    assert (wings(table, "Raider"), table["Raider"].hangar("fighters"), table.hp("Raider")) == ((0, 2), 0, 1000)


def test_shields_and_armour_guard_the_hull_only():
    table = battle({}, {"shield": 30, "armour": (vest("good"),), "fighters": 20})
    fire(fire(table, HIT, part="cannons"), HIT, part="fighters")
    assert (table["Raider"].shield, table["Raider"].ship.cannon_hp_lost, wings(table, "Raider")) == (30, 100, (10, 0))
    assert fire(table, HIT, 61).hp("Raider") == 930


def test_a_ships_critical_failure_is_a_note_to_the_gm():
    assert fire(battle(), FUMBLE).pending == [("mishap", "Aube")]


def test_craft_fly_screen_and_can_be_hit_only_from_the_round_after_their_launch():
    table = ronde(ship("Aube", owner=ANA), ship("Raider", fighters=30, bombers=4))
    table.act(Deploy, "Raider", fighters=20)
    with refused("wing-not-out"):
        table.attack("Raider", "Aube", using="fighters", part="cannons")
    with refused("no-craft-out"):
        table.attack("Aube", "Raider", part="fighters")
    assert fire(table, GRAZE).hp("Raider") == 950
    assert (wings(table, "Raider"), table["Raider"].hangar("fighters")) == ((20, 0), 10)
    assert fire(table, GRAZE).hp("Raider") == 950


def test_craft_can_still_be_hit_in_the_round_of_their_recall():
    table = battle({}, {"fighters": 30})
    table.act(Recall, "Raider")
    fire(table, HIT, part="fighters")
    assert (wings(table, "Raider"), table["Raider"].hangar("fighters")) == ((0, 0), 20)


@pytest.mark.parametrize(
    ("kind", "numbers", "code"),
    [
        (Deploy, {"fighters": 6}, "out-of-range"),
        (Deploy, {"bombers": -1}, "out-of-range"),
        (Deploy, {"fighters": 0}, "hangar-empty"),
        (Recall, {}, "no-craft-out"),
    ],
)
def test_only_craft_that_are_there_can_be_moved(kind, numbers, code):
    with refused(code):
        ronde(ship("Aube", fighters=5)).act(kind, "Aube", **numbers)


def test_the_round_waits_for_the_ship_and_not_its_wings():
    table = battle({"bombers": 5, "fighters": 5})
    table.attack("Aube", "Raider", using="bombers")
    assert table.waiting == ["Aube", "Raider"]
    table.end_turns("Aube", "Raider")
    table.do(c.NextRound(), HIT)
    assert table.hp("Raider") == 930


def test_a_wing_can_be_told_to_hold():
    table = battle({"bombers": 5})
    table.attack("Aube", "Raider", using="bombers")
    table.act(Hold, "Aube", wing="bombers")
    assert fire(table, HIT).hp("Raider") == 900


def test_dice_go_in_joining_order_ship_then_fighters_then_bombers():
    table = battle({"fighters": 5, "bombers": 5})
    table.attack("Raider", "Aube")
    table.attack("Aube", "Raider", using="bombers")
    table.attack("Aube", "Raider", using="fighters", part="cannons")
    shots = [e for e in fire(table, 2, 3, 4, 5).last.events if e.kind == "shot"]
    assert [(e.unit.name, e.seen["using"], e.own["d10"]) for e in shots] == [
        ("Aube", "cannons", 2),
        ("Aube", "fighters", 3),
        ("Aube", "bombers", 4),
        ("Raider", "cannons", 5),
    ]


@pytest.mark.parametrize("part", ["cannons", "hull"])
def test_a_ship_fires_with_what_it_had_at_the_rounds_start(part):
    table = battle({"cannon_damage": 999})
    table.attack("Raider", "Aube")
    assert fire(table, HIT, HIT, part=part).hp("Aube") == 900


def test_fighters_shot_down_this_round_still_screen_and_strafe():
    table = battle({"fighters": 1, "bombers": 1}, {"fighters": 10})
    table.attack("Aube", "Raider", using="bombers")
    table.attack("Raider", "Aube", using="fighters", part="cannons")
    fire(table, HIT, 7, HIT, part="fighters")
    assert (wings(table, "Raider"), table.hp("Raider"), table["Aube"].ship.cannon_hp_lost) == ((0, 0), 1000, 10)


@pytest.mark.parametrize(
    ("ours", "theirs", "grazes"),
    [
        (0, 0, [6, 7, 8]),
        (200, 200, [6, 7, 8]),
        (400, 200, [6, 7, 8]),
        (200, 201, [7, 8]),
        (200, 399, [7, 8]),
        (200, 400, [8]),
        (200, 2000, [8]),
        (0, 1, [8]),
    ],
)
def test_the_outnumbered_side_loses_grazes(ours, theirs, grazes):
    table = battle({"fighters": ours}, {"fighters": theirs, "bombers": 999})
    assert [face for face in (5, 6, 7, 8) if fire(table, face).told("shot")["hit"]] == grazes


def test_fighters_are_counted_by_side_and_against_the_targets_side():
    table = battle({"fighters": 10}, {"fighters": 15}, ship("Ally", owner=ANA, fighters=5), ship("Pirate", fighters=99))
    assert fire(table, GRAZE).told("shot")["screened"]
    table.act(c.SetSide, "Pirate", side="pirates")
    assert fire(table, GRAZE).hp("Raider") == 950


@pytest.mark.parametrize(
    ("faces", "ours", "theirs"),
    [((70, 20), 50, 20), ((30, 20), 50, 60), ((25, 20), 45, 60), ((100, 1), 50, 0), ((1, 100), 0, 60)],
)
def test_in_a_dogfight_the_lower_total_loses_the_difference(faces, ours, theirs):
    table = fire(battle({"fighters": 50}, {"fighters": 60, "bombers": 3}), *faces, using="fighters", part="fighters")
    assert (wings(table, "Aube"), wings(table, "Raider")) == ((ours, 0), (theirs, 3))


def test_two_wings_that_target_each_other_fight_once():
    table = battle({"fighters": 50}, {"fighters": 50})
    table.attack("Raider", "Aube", using="fighters", part="fighters")
    assert wings(fire(table, 30, 20, using="fighters", part="fighters", bonus=2), "Raider") == (38, 0)


def test_fighters_strafe_cannons_but_never_the_hull():
    table = battle({"fighters": 150, "strafing_damage": 3})
    with refused("fighters-against-hull"):
        table.attack("Aube", "Raider", using="fighters")
    assert fire(table, GRAZE, using="fighters", part="cannons")["Raider"].ship.cannon_hp_lost == 225


@pytest.mark.parametrize(
    ("switches", "damage"), [({}, 70), ({"bomber_damage": "per-wing"}, 70), ({"bomber_damage": "per-bomber"}, 210)]
)
def test_bombers_deal_70_to_hull_or_cannons(switches, damage):
    table = fire(battle({"bombers": 3}, **switches), HIT, using="bombers")
    fire(table, HIT, using="bombers", part="cannons")
    assert (table.hp("Raider"), table["Raider"].ship.cannon_hp_lost) == (1000 - damage, damage)


def test_bombers_dogfight_with_their_own_number():
    table = fire(battle({"fighters": 90, "bombers": 10}, {"bombers": 14}), 50, 50, using="bombers", part="fighters")
    assert wings(table, "Aube") == (90, 6)


def test_a_station_cannot_move():
    table = battle({}, {"station": True})
    with refused("station-cannot-move"):
        table.act(c.Move, "Raider")
    table.act(c.Move, "Aube", to="high orbit")
    table.resolve()
    assert table["Aube"].place == "high orbit"


def test_people_and_ships_share_a_fight_but_cannot_attack_each_other_and_people_roll_first():
    table = ronde(ship("Aube"), ship("Raider"), person("Léa"), person("Guard"))
    for name, target in [("Léa", "Raider"), ("Aube", "Guard")]:
        with refused("out-of-scale"):
            table.attack(name, target)
    for options in ({"intent": "disarm"}, {"weapon": "Pistol"}):
        with refused("people-only"):
            table.attack("Aube", "Raider", **options)
    table.attack("Léa", "Guard")
    assert (fire(table, HIT, MISS).hp("Guard"), table.hp("Raider")) == (80, 1000)


def test_a_wrecked_ship_waits_for_the_gm_and_kills_nobody_else():
    table = ronde(ship("Aube", owner=ANA), person("Léa", owner=ANA))
    table.damage("Aube", 1000)
    assert (table["Aube"].status, table.pending) == ("dying", [("death", "Aube")])
    table.decide("Aube", True)
    assert (table["Aube"].status, table["Léa"].status) == ("dead", "active")


def wrecked(approve):
    table = ronde(ship("Aube", owner=ANA, fighters=30, bombers=8), ship("Raider"))
    table.act(Deploy, "Aube", fighters=20, bombers=5)
    table.resolve()
    table.damage("Aube", 1000)
    table.decide("Aube", approve)
    return table


def test_wings_outlive_their_ship_but_its_hangar_is_lost():
    table = wrecked(approve=True)
    facts = table.shown("Aube", AS_GM).facts
    assert (facts["fighters"], facts["bombers"]) == ({"hangar": 0, "deployed": 20}, {"hangar": 0, "deployed": 5})
    with refused("only-parts-left"):
        table.attack("Aube", "Raider")
    with refused("is-dead"):
        table.attack("Raider", "Aube")
    table.attack("Raider", "Aube", part="fighters")
    fire(table, HIT, HIT, using="bombers")
    assert (table.hp("Raider"), wings(table, "Aube")) == (930, (10, 5))


def test_a_spared_ship_takes_its_wings_away():
    table = wrecked(approve=False)
    with refused("wing-not-out"):
        table.attack("Aube", "Raider", using="bombers")
    with refused("no-craft-out"):
        table.attack("Raider", "Aube", part="fighters")
    assert (table.hp("Aube"), table["Aube"].ship.craft("fighters"), table["Aube"].released) == (1, 30, True)


def test_a_ship_destroyed_as_it_launches_launches_nothing():
    table = ronde(ship("Aube"), ship("Raider", hull=1, fighters=9), npc_deaths="auto")
    table.act(Deploy, "Raider")
    assert (wings(fire(table, HIT), "Raider"), table["Raider"].ship.craft("fighters")) == ((0, 0), 0)
    assert "deployed" not in table.kinds


def test_each_wing_is_handed_over_on_its_own():
    table = battle()
    for wing in ("bombers", "fighters"):
        table.act(c.SetController, "Aube", controller=BEN, slot=wing)
    table.act(c.SetController, "Aube", controller=None, slot="fighters")
    assert table["Aube"].crew == {"bombers": BEN}


@pytest.mark.parametrize(
    ("item", "left"),
    [("hull", (7, 9, 9, 9)), ("fighters", (9, 7, 9, 9)), ("bombers", (9, 9, 7, 9)), ("shield", (9, 9, 9, 7))],
)
def test_a_repair_mends_only_what_it_names(item, left):
    losses = ("hp_lost", "fighters_lost", "bombers_lost", "shield_lost")
    table = ronde(ship("Aube", fighters=9, bombers=9, shield=9, **dict.fromkeys(losses, 9)))
    table.adjust(c.Repair, "Aube", item=item, amount="2")
    assert tuple(getattr(table["Aube"].sheet, loss) for loss in losses) == left
