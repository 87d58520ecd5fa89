"""Names in free rolls, beside the notation that has none."""

from fractions import Fraction

import pytest

from rules import refusals
from rules.dice import parse, split_secrecy
from rules.dice.free_rolls import idle_names, named_roll, parse_roll, without_values
from rules.dice.notation import single

SHEET = {"luck": 3, "wounds": -2, "weight": Fraction(123, 2), "resistance": 4, "none": 0, "gold": 10**9}


def lookup(name):
    return SHEET[name], name.title()


@pytest.mark.parametrize(
    ("typed", "read", "reason"),
    [
        ("d20+luck", "d20 + 3 [Luck]", ""),
        ("LUCK + d20 - wounds", "3 [Luck] + d20 + 2 [Wounds]", ""),
        ("d20+luck adv", "2d20kh1 + 3 [Luck]", ""),
        ("d20 dis + luck", "2d20kl1 + 3 [Luck]", ""),
        ("3#d6+self.luck and run", "3#d6 + 3 [Luck]", "and run"),
        ("d6 + weight/10 # a + b", "d6 + 61.5 [Weight] / 10", "a + b"),
        ("(luck)d6kh2", "3d6kh2 [Luck]", ""),
        ("(none)d6", "0 [None]", ""),
        ("d20 + max(luck, resistance) >= 15", "d20 + (3 [Luck], 4 [Resistance])kh1 >= 15", ""),
    ],
)
def test_a_name_becomes_a_number_under_its_label(typed, read, reason):
    formula = parse_roll(typed, lookup)
    assert (str(formula), formula.reason) == (read, reason)


@pytest.mark.parametrize(
    "typed", ["d20 luck", "d20 - luck", "d20 x luck", "d20 luck + d4", "d20 [luck]", "4d6 k3 luck"]
)
def test_what_had_a_meaning_without_names_keeps_it(typed):
    assert named_roll(typed) is None and parse_roll(typed, lookup) is parse(typed)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("luck", refusals.BadDice),
        ("luck d20", refusals.BadDice),
        ("d20+luck+", refusals.DiceUnread),
        ("d20+luck adv + wounds", refusals.DiceUnread),
        ("d20+if(luck, 1, 2)", refusals.DiceUnread),
        ("(d4+luck)d6", refusals.BadDice),
        ("d20/none", refusals.DividesByZero),
        ("d20*gold*gold", refusals.TooLarge),
        ("(gold)d6", refusals.TooManyDice),
        ("max(200d6, d6) + luck", refusals.TooManyDice),
    ],
)
def test_a_named_roll_has_the_limits_of_any_other(typed, refusal):
    with pytest.raises(refusal):
        parse_roll(typed, lookup)


def test_a_stat_is_no_idle_word():
    assert single("d20+Resistance", parse_roll("d20+Resistance", lookup)).doubts == ()
    with pytest.raises(refusals.IdleWord):
        single("d6+luck crit", parse_roll("d6+luck crit", lookup))


@pytest.mark.parametrize(
    ("typed", "idle"),
    [
        ("d20 luck check", True),
        ("d20+2 - luck", True),
        ("d20 jump + luck", True),
        ("d20 x luck", True),
        ("d20+6 luck check", False),
        ("d20 # luck", False),
    ],
)
def test_a_name_in_the_reason_is_noticed(typed, idle):
    assert ("luck" in idle_names(typed, parse(typed))) is idle


@pytest.mark.parametrize("typed", ["d20 + luck gm", "d20 + luck - wounds secret door", "luck + d20 -h", "d20 +luck mj"])
def test_a_named_roll_can_ask_for_secrecy(typed):
    dice, secret = split_secrecy(typed)
    assert secret and "Luck" in str(parse_roll(dice, lookup))


def test_a_roll_without_its_values_has_no_reason_either():
    assert without_values("(luck)d6 + d20 - wounds adv for Bob") == "(luck)d6 + d20 − wounds adv"
