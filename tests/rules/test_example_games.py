"""Each game in examples/games: a round worked out by hand, and its odds against icepool's."""

from fractions import Fraction
from pathlib import Path

import pytest
from icepool import d
from icepool import map as over

from rules import commands as c
from rules.gear import Weapon
from rules.odds import odds_as_seen
from tests.rules.game_files import bout, chances, game_of
from tests.rules.table import AS_GM, refused

GAMES = {path.stem: path.read_text("utf-8") for path in (Path(__file__).parents[2] / "examples/games").glob("*.toml")}


def play(name, *setup, **options):
    return bout(GAMES[name], *setup, **options)


def exchange(table, ours, theirs, **options):
    """A whole round of one attack each. Return Kit's HP and the Ogre's."""
    table.attack("Kit", "Ogre", *ours, end=True, **options)
    table.attack("Ogre", "Kit", *theirs, end=True)
    return table.hp("Kit"), table.hp("Ogre")


def assert_exact(found, hit, damage, hp):
    expected = (hit, damage.probability(">", 0), damage.mean(), damage.probability(">=", hp), 0)
    assert (found.hit, found.harm, found.damage, found.down, found.samples) == expected


def test_there_are_twelve_and_each_fits_a_page():
    assert len({game_of(text).name for text in GAMES.values()}) == 12
    assert max(len(text.splitlines()) for text in GAMES.values()) <= 40


def test_energy_duel():
    table = play("energy-duel", {}, {"hp_lost": 60})
    assert exchange(table, [4], [1]) == (100, 25)
    assert_exact(chances(table), Fraction(5, 6), d(6).map(dict(enumerate([0, 5, 10, 15, 20, 25], 1))), 25)
    table.attack("Kit", "Ogre", 6)
    assert (table["Ogre"].status, table.pending) == ("out", [])


def test_steel_and_spells():
    fire = Weapon(name="Fire", damage="9d6", type="spell")
    table = play("steel-and-spells", {"strength": 13, "dexterity": 11, "intelligence": 18}, gear=[fire])
    assert exchange(table, [6], [3], weapon="Sword") == (100 - 15, 100 - 16 - 15)
    assert exchange(table, [3], [2], weapon="Bow") == (85, 69 - 14)
    for weapon, half in (("Sword", 16), ("Bow", 14), ("Fire", 14)):
        dealt = d(6).map({1: 0, 2: 0, 3: half, 4: half, 5: half, 6: half + 15})
        assert_exact(chances(table, weapon=weapon), Fraction(4, 6), dealt, 55)


def test_margins():
    table = play("margins", {"strength": 20, "dexterity": 15}, {"defence": 40})
    # 95 against 44: (20 + 20 + 10) × 2. Then 60 against 40: (10 + 20 + 5), less (10 + 90) / 10 percent.
    assert exchange(table, [80, 34, 50, 4], [50, 30, 25, 90]) == (200 - 31, 200 - 100)
    # 65 against 46: (20 + 20 + 2), less 5 percent, less 40. Then a tie, which misses.
    assert exchange(table, [50, 36, 10, 10, 3], [7, 7]) == (169, 100 - 23)


def margins_by_icepool():
    lead, blow = d(100) - d(100), d(50).map(lambda percent: 10 + 20 + Fraction(20 * percent, 100))
    soaked = over(lambda amount, face: amount * (1 - Fraction(10 + face, 1000)), blow, d(100))

    def scaled(amount, low, high):
        return over(lambda each, face: int(each * Fraction(low if face <= 3 else high, 100)), amount, d(2) * 3)

    bands = [0, scaled(soaked, 60, 75), scaled(soaked, 100, 100), scaled(blow, 150, 200)]
    return lead.map(lambda margin: bands[(margin > 0) + (margin >= 20) + (margin > 50)])


@pytest.mark.slow
def test_the_odds_of_margins():
    table, dealt = play("margins", {}, {"hp_lost": 165}), margins_by_icepool()
    assert_exact(chances(table), Fraction(495, 1000), dealt, 35)
    attack, looks = table.command(c.Attack, "Kit", "Ogre"), iter(range(9_000, 20_000))
    hurried = odds_as_seen(table.game, table.state, attack, {}, table.sight(AS_GM), lambda: next(looks) / 10_000)
    assert hurried.samples > 900
    assert [hurried.hit, hurried.damage] == pytest.approx([0.495, dealt.mean()], rel=0.1)


def test_successes():
    table = play("successes", {"might": 4, "guard": 0}, {"might": 2, "guard": 2, "hp_lost": 26})
    assert exchange(table, [7, 10, 6, 8, 9, 1], [7, 3]) == (29, 2)
    success = d(10) >= 7
    dealt = (4 @ success - 2 @ success).clip(0)
    assert_exact(chances(table), dealt.probability(">", 0), dealt, 2)


def test_coin_toss():
    table = play("coin-toss", {}, {"hp_lost": 80})
    assert exchange(table, [2, 1], [1, 8]) == (150, 70 - 15 - 37)
    assert_exact(chances(table), Fraction(1, 2), (d(2) - 1) * (d(6) + 14), 18)


def test_two_actions():
    table = play("two-actions", {"strength": 4, "dexterity": 3}, {"stamina": 10}, 5, 5)
    table.attack("Kit", "Ogre", 6, 3, weapon="Baton")
    table.attack("Kit", "Ogre", 8, 6, weapon="Pistol")
    with refused("no-standard-action"):
        table.attack("Kit", "Ogre")
    table.end_turns("Kit")
    table.attack("Ogre", "Kit", 7)
    table.attack("Ogre", "Kit", 10, 1)
    assert (table.hp("Kit"), table.hp("Ogre")) == (12 - 3, 20 - 7 - 8)
    assert_exact(chances(table, weapon="Baton"), Fraction(1, 2), (d(10) + 4 >= 10) * (d(4) + 4), 5)
    assert_exact(chances(table, weapon="Pistol"), Fraction(3, 10), (d(10) + 2 >= 10) * (d(6) + 2), 5)


def test_on_guard():
    table = play("on-guard", {"dexterity": 2}, {}, 3, 3)
    table.act(c.Move, "Kit")
    table.act(c.Use, "Kit", item="Defend")
    assert_exact(chances(table, "Ogre", "Kit"), Fraction(8, 20), (d(20) + 1 >= 14) * d(8), 14)
    table.attack("Ogre", "Kit", 12, end=True)  # 13 against 12 + 2
    assert exchange(table, [10, 5], [12, 8]) == (14 - 8, 14 - 5)


def test_scuffle():
    table = play("scuffle", {}, {"hp_lost": 1})
    assert exchange(table, [6], [1]) == (6, 2)
    assert exchange(table, [3], [4]) == (5, 2)
    assert_exact(chances(table), Fraction(1, 2), d(6).map({1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}), 2)


def test_opposed_d20():
    table = play("opposed-d20", {"precision": 4, "wisdom": 6}, {"agility": 1, "constitution": 5})
    assert exchange(table, [9, 12, 14], [8, 9], weapon="Spell") == (32, 35 - (14 + 6 - 5))
    lands = d(20) + 4 >= d(20) + 1
    for weapon, stat in (("Strike", 2), ("Spell", 6)):
        assert_exact(chances(table, weapon=weapon), lands.mean(), lands * (d(20) + stat - 5).clip(0), 20)


def test_face_value():
    table = play("face-value", {}, {"hp_lost": 40}, 9, 2)
    assert exchange(table, [20], [13]) == (87, 35)
    assert exchange(table, [17], [1]) == (87, 15)
    assert_exact(chances(table), Fraction(19, 20), d(20).map({1: 0, 20: 25}), 15)


def test_momentum():
    def dealt(total):
        return (total >= 7) + (total >= 14) + (total >= 20)

    table = play("momentum", {}, {"hp_lost": 12})
    assert_exact(chances(table), Fraction(14, 20), d(20).map(dealt), 8)
    assert exchange(table, [20], [14]) == (18, 5)
    assert_exact(chances(table), Fraction(15, 20), (d(20) + 1).map(dealt), 5)
    table.act(c.Use, "Kit", None, 1, item="Heal")
    table.end_turns("Kit", "Ogre")
    assert exchange(table, [13], [6]) == (19, 3)
    assert exchange(table, [13], [7]) == (18, 2)


def test_powers():
    table = play("powers", {"level": 13}, {"hp_lost": 10})
    table.act(c.Use, "Kit", "Ogre", *[3] * 13, item="Signature power")
    table.end_turns("Kit")
    table.attack("Ogre", "Kit", 1, 2, 3, 4, 5, end=True)
    assert (table.hp("Kit"), table.hp("Ogre"), table["Kit"].sheet.figures["stamina"]) == (85, 51, 17)
    for weapon, dice in (("Plain attack", 5), ("Signature power", 13), ("Level 6 power", 6)):
        assert_exact(chances(table, weapon=weapon), 1, dice @ d(6), 51)
