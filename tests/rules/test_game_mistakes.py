"""Each slip in a game file is found at its key."""

import pytest

from rules import limits
from rules.cybersuit.book import SCHEMA as CYBERSUIT
from rules.game_file.mistakes import BadGameFileError
from rules.homebrew.sheet import SCHEMA
from rules.ronde.book import SCHEMA as RONDE
from tests.rules.game_files import mistakes_in

BASE = 'name = "G"\nstats.strength = 2\nfigures.hp = 10\ncounters.mana = 3\nrolls.attack = "d6"\n'


def rows(*results):
    return f"results = [{', '.join(f'{{ name = {at}, {each} }}' for at, each in enumerate(results, 1))}]"


def many(heading, count):
    return "\n".join(f"{heading}.n{at} = 1" for at in range(count))


SLIPS = [
    ("figurs.ac = 1", "figurs", "misspelt-key"),
    ("zzz = 1", "zzz", "unknown-key"),
    ("initiative = 1", "initiative", "misplaced-key"),
    ('turns.better = "low"', "turns.better", "key-belongs-at-top"),
    ('better = "lower"', "better", "bad-choice"),
    ("health = 3", "health", "wrong-value"),
    ('stats.wit = "d6"', "stats.wit", "not-whole"),
    ("stats.wit = { default = 9, max = 5 }", "stats.wit.default", "out-of-range"),
    ("stats.Strength = 1", "stats.strength", "name-used-twice"),
    ("figures.mana = 1", "counters.mana", "name-used-twice"),
    ("stats.weapon = 1", "stats.weapon", "name-reserved"),
    ("stats.2nd = 1", "stats.2nd", "not-a-name"),
    ('figures.ac = "10 + strenght"', "figures.ac", "misspelt-name"),
    ('figures.ac = "zzz"', "figures.ac", "no-such-name"),
    ('figures.ac = "target.strength"', "figures.ac", "misspelt-name"),
    ('figures.ac = "d6"', "figures.ac", "no-dice-here"),
    ('figures.a = "b"\nfigures.b = "a"', "figures.a", "figures-need-each-other"),
    ('counters.rage = { max = "rage + 1" }', "counters.rage.max", "figure-needs-itself"),
    ('counters.rage = { refill = "turn", reset = "fight" }', "counters.rage.reset", "either-option"),
    ("health.dies_at = 5", "health.dies_at", "dies-above-zero"),
    ('health = { down = "out", dies_at = -5 }', "health.dies_at", "nobody-dies"),
    ("turns.actions = 0", "turns.actions", "out-of-range"),
    ("turns.actions = 7", "turns.actions", "out-of-range"),
    ('rolls.a = "b"\nrolls.b = 1', "rolls.a", "roll-comes-later"),
    ('results = [{ on = "1" }]', "results.1", "key-missing"),
    (rows('on = "5-2"'), "results.1.on", "bad-range"),
    (rows('on = "1", when = "1"'), "results.1.when", "either-option"),
    (rows("rounds = 2"), "results.1.rounds", "needs-field"),
    (rows('earns = "2 gold"'), "results.1.earns", "bad-price"),
    (rows('earns = "strenght mana"'), "results.1.earns", "misspelt-name"),
    (rows("damage = 1", 'on = "6"'), "results.2.on", "after-a-certain-result"),
    (rows('on = "1-3"', 'on = "4+"', 'on = "2-5"'), "results.3.on", "result-covered"),
    (rows('when = "attack = 3"', 'when = "Attack==3"'), "results.2.when", "result-covered"),
    (rows('when = "natural = 20"'), "results.1.when", "never-holds"),
    ('weapon = { name = "Axe" }', "weapon", "key-missing"),
    ('weapon = { name = "Axe", damage = "d6 + strenght" }', "weapon.damage", "misspelt-name"),
    ('ability = { name = "Zap", damage = 1, spends = "d4 mana" }', "ability.spends", "no-dice-here"),
    ('weapon = { name = "A", damage = 1 }\nability = { name = "a", heal = 1 }', "ability.name", "name-used-twice"),
    ('check.roll = "d20 + attack"', "check.roll", "no-such-name"),
    (many("stats", limits.STATS), "stats.n39", "too-many-entries"),
    (many("figures", limits.FIGURES), "figures.n39", "too-many-entries"),
    (many("rolls", limits.ROLLS), "rolls.n9", "too-many-entries"),
    (rows(*(f"on = {at}" for at in range(limits.RESULTS + 1))), "results.101", "too-many-entries"),
    (many("figures", 13).replace("= 1", '= "' + "1+" * 240 + '1"'), "figures.n0", "figures-too-long"),
]


@pytest.mark.parametrize(("slip", "key", "code"), SLIPS, ids=[f"{key} {code}" for _, key, code in SLIPS])
def test_a_slip(slip, key, code):
    assert mistakes_in(BASE + slip) == [(key, code)]


@pytest.mark.parametrize(
    ("text", "key", "code"),
    [
        ('name = "G"', "figures", "key-missing"),
        ('name = " "\nfigures.hp = 1', "name", "key-missing"),
        ('name = "G"\nfigures.hp = 0', "figures.hp", "out-of-range"),
        ('name = "G"\nfigures.hp = "hp_left"', "figures.hp", "figures-need-each-other"),
        ('name = "G"\nfigures.hp = 1\n' + rows('on = "1"'), "results.1.on", "range-needs-a-roll"),
    ],
)
def test_what_a_game_cannot_do_without(text, key, code):
    assert mistakes_in(text) == [(key, code)]


def test_a_book_keeps_some_keys_fixed():
    assert mistakes_in('turns.order = "declared"', CYBERSUIT) == [("turns.order", "key-not-in-book")]
    assert mistakes_in("armour.fine.stops = 5", RONDE) == [("armour.fine", "key-missing")]


def test_all_slips_are_told_at_once_each_with_the_nearest_word():
    with pytest.raises(BadGameFileError) as caught:
        SCHEMA.load(BASE + 'figures.ac = "strenght"\nturns.iniative = 1')
    assert {cause.facts["first"] for _, cause in caught.value.mistakes} == {"strength", "initiative"}
