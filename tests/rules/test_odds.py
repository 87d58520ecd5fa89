"""icepool works each chance out from the rules as written, sharing no code with ours."""

from fractions import Fraction
from itertools import count

import pytest
from icepool import d
from icepool import map as over

from rules import commands as c
from rules import health
from rules.cybersuit.game import CYBERSUIT
from rules.gear import Item, Weapon
from rules.gear.modifiers import Modification
from rules.odds import odds, odds_as_seen
from tests.rules.table import ANA, AS_ANA, AS_GM, battle, brawl, duel, person, refused, ronde, suit, suits, vest


def chances(table, viewer=AS_GM, **options):
    attack = table.game.attack(unit=table.state.units[0].id, target=table.state.units[1].id, **options)
    return odds_as_seen(table.game, table.state, attack, table.settings, table.sight(viewer))


def share(face, exceptional=150, lowest=6):
    return 0 if face < lowest else {9: 100, 10: exceptional}.get(face, 50)


@pytest.mark.parametrize("charges", [0, 1])
@pytest.mark.parametrize("tie", ["hit", "miss"])
@pytest.mark.parametrize("critical", ["dice", "total", "none"])
def test_a_suits_attack(critical, tie, charges):
    def dealt(face, first, second):
        if face + 2 < (10 if tie == "hit" else 11):
            return 0
        style = critical if face == 20 else "none"
        return (first + second * (style == "dice") + 8) * 4 * (2 if style == "total" else 1) // (2 if charges else 1)

    expected = over(dealt, d(20), d(8), d(8))
    found = chances(duel(foe={"shield": charges, "hp_lost": 120}, critical=critical, ac_tie=tie))
    assert found.hit == found.harm == expected.probability(">", 0)
    assert (found.damage, found.down, found.samples) == (expected.mean(), expected.probability(">=", 30), 0)


@pytest.mark.parametrize("exceptional", [100, 150, 200])
@pytest.mark.parametrize(("quality", "stops", "shield"), [("poor", 30, 0), ("exceptional", 80, 6)])
def test_a_persons_attack_through_shield_and_armour(quality, stops, shield, exceptional):
    def dealt(face, rolled, stopped):
        return 0 if stopped else max(rolled * share(face, exceptional) // 100 - shield, 0)

    expected = over(dealt, d(10), d(6).highest(3, 2) - d(2) + 3, d(100) <= stops)
    knife = Weapon(name="Knife", damage="3d6kh2-d2+3")
    guard = person("Guard", vest(quality), shield=shield)
    found = chances(ronde(person("Léa", knife), guard, exceptional=str(exceptional)))
    assert (found.hit, found.harm, found.damage) == (Fraction(1, 2), expected.probability(">", 0), expected.mean())


@pytest.mark.parametrize(("theirs", "lowest"), [(200, 6), (300, 7), (400, 8)])
def test_cannons_under_enemy_fighters(theirs, lowest):
    expected = d(10).map(lambda face: share(face, lowest=lowest))
    found = chances(battle({"fighters": 200}, {"fighters": theirs}), part="fighters")
    assert (found.harm, found.destroyed) == (expected.probability(">", 0), (expected // 10).mean())


def test_a_dogfight():
    lead = d(100) + 30 - (d(100) + 45)
    found = chances(battle({"fighters": 30}, {"fighters": 45}), using="fighters", part="fighters")
    assert found.hit == found.harm == lead.probability(">", 0)
    assert (found.destroyed, found.lost) == (lead.clip(0, 45).mean(), (-lead).clip(0, 30).mean())


@pytest.mark.parametrize(
    ("dice", "mean"), [("200d1000", 100_100), ("d1000", 500.5), ("9d100kh9", 454.5), ("200d1000rr<900", 190_000)]
)
def test_too_many_dice_give_a_labelled_estimate_with_an_exact_chance_to_hit(dice, mean):
    table = duel(Weapon(name="Storm", damage=dice), critical="none")
    found = odds(table.game, table.state, table.command(c.Attack, "Aegis", "Drone"), table.settings)
    assert (found.samples > 0, found.hit) == (True, Fraction(13, 20))
    assert float(found.damage) == pytest.approx(0.65 * (mean + 8), rel=0.05)


def test_blind_odds_against_a_suit_list_each_ac_and_ignore_the_real_one():
    blind = chances(duel(), AS_ANA)
    assert blind == chances(duel(foe={"mobility": 19, "shield": 3, "defense": 1, "hp_lost": 9}), AS_ANA)
    assert dict(blind)[10].damage == chances(duel()).damage


def test_blind_odds_ignore_armour_shields_and_fighters():
    assert chances(brawl(), AS_ANA) == chances(brawl(vest("good"), foe={"shield": 9, "hp_lost": 95}), AS_ANA)
    assert chances(battle(), AS_ANA) == chances(battle({}, {"fighters": 99, "hull": 5}), AS_ANA)
    with refused("odds-secret"):
        chances(battle({"fighters": 3}, {"fighters": 9}), AS_ANA, using="fighters", part="fighters")


def test_a_strike_that_heals_its_maker_has_the_same_odds():
    class Vampires(type(CYBERSUIT)):
        def strike(self, play, command):
            super().strike(play, command)
            health.restore(play, play[command.unit], 5, temporary=True)

    table = duel(foe={"defense": 2})
    assert odds(Vampires(), table.state, table.command(c.Attack, "Aegis", "Drone"), {}) == chances(table)


@pytest.mark.parametrize(("trait", "percent"), [("resist", 50), ("weak", 200), ("immune", 0)])
def test_a_suits_attack_with_modifiers(trait, percent):
    def dealt(face, first, second):
        if face == 1 or (face < 20 and face + 2 + 3 < 10 + 2):
            return 0
        return (first + second * (face >= 17) + 8 + 1) * (4 + 1) * percent // 100 // 2

    focus = Modification(name="Focus", attack=3, damage=1, custom={"mba": 1}, critical=17, only="energy")
    idle = Modification(name="Edge", attack=9, critical=2, only="melee")
    mirror = Modification(name="Mirror", ac=2, **{trait: "ballistic, energy"})
    expected = over(dealt, d(20), d(8), d(8))
    found = chances(suits(suit("Aegis", focus, idle), suit("Drone", mirror, shield=1)))
    assert (found.hit, found.harm, found.damage) == (Fraction(14, 20), expected.probability(">", 0), expected.mean())


def test_an_ability_that_is_dodged():
    expected = over(lambda face, rolled: (rolled + 8) * 2 // (2 if face + 5 >= 14 else 1), d(20), 2 @ d(6))
    found = chances(duel(Item(name="Blast", damage="2d6", custom={"mba": 2}, dodge=14)), weapon="Blast")
    assert (found.hit, found.damage) == (1, expected.mean())


def test_a_persons_ability_with_modifiers():
    expected = over(
        lambda face, rolled: (rolled + 4) * share(min(max(face + 1, 1), 10)) * 50 // 10_000, d(10), 3 @ d(10)
    )
    grenade, sights = (
        Item(name="Grenade", damage="3d10", type="explosive"),
        Modification(name="Sights", attack=2, damage=4),
    )
    guard = person("Guard", Modification(name="Padding", ac=1, resist="explosive"))
    found = chances(ronde(person("Léa", grenade, sights), guard), weapon="Grenade")
    assert (found.hit, found.damage) == (Fraction(6, 10), expected.mean())


def test_odds_that_cannot_be_counted_in_time_are_estimated_from_real_attacks():
    table, looks = duel(), count()
    attack, sight = table.command(c.Attack, "Aegis", "Drone"), table.sight(AS_GM)
    found = odds_as_seen(table.game, table.state, attack, table.settings, sight, lambda: 0.9 + next(looks) / 10_000)
    exact = chances(table)
    assert 900 < found.samples < 1100
    assert [found.hit, found.damage] == pytest.approx([exact.hit, exact.damage], rel=0.1)


@pytest.mark.parametrize("turns", ["strict", "sides"])
def test_blind_odds_of_a_weapon_that_leaves_a_condition_need_no_bystander(turns):
    taser = Weapon(name="Taser", damage="d6", condition="Dazed", rounds=1)
    table = suits(suit("Aegis", taser, owner=ANA), suit("Drone"), suit("Tank"), turns=turns)
    assert dict(chances(table, AS_ANA))[10].hit == chances(table).hit
