import pytest

from rules.dice import RandomDice
from rules.gear import Weapon
from rules.rehearsal import QUIET_ROUNDS, ROUNDS, Ending, rehearse
from rules.ronde.game import RONDE
from tests.rules.table import ANA, HIT, Script, Table, duel, person, ronde, ship, suit, suits


def play_out(table, dice=None):
    return rehearse(table.game, table.state, table.settings, dice or RandomDice(1))


@pytest.mark.parametrize("rounds", ["auto", "gm"])
def test_a_disabled_suit_is_down_but_not_fallen(rounds):
    ending = play_out(duel(foe={"defense": 2}, cybersuit_rounds=rounds), Script([2, 2, 15, 6]))
    assert ending == Ending("party", True, 2, frozenset(), frozenset({-1}))


@pytest.mark.parametrize("rounds", ["auto", "gm"])
def test_a_rehearsal_begins_the_fight_and_brings_out_the_hidden(rounds):
    table = Table(RONDE, person("Léa", owner=ANA, normal_hp=20), ronde_rounds=rounds)
    table.join(person("Spy", weight=40), hidden=True)
    assert play_out(table, Script([HIT, 2])) == Ending("enemy", True, 1, frozenset({1}), frozenset({1}))


def test_both_sides_can_fall_together():
    ending = play_out(ronde(person("Léa", owner=ANA, normal_hp=1), person("Guard", normal_hp=1)), Script([HIT, HIT]))
    assert (ending.winner, ending.finished, len(ending.fallen)) == (None, True, 2)


def test_sides_that_cannot_reach_each_other_are_given_up_on_early():
    ending = play_out(ronde(person("Léa", owner=ANA), ship("Raider")))
    assert (ending.winner, ending.finished, ending.rounds) == (None, False, QUIET_ROUNDS + 1)


def test_sides_that_cannot_hurt_each_other_are_given_up_on_at_the_limit():
    feather = Weapon(name="Feather", damage="0")
    ending = play_out(suits(suit("A", feather, power=0, owner=ANA), suit("B", feather, power=0)))
    assert (ending.winner, ending.finished, ending.rounds) == (None, False, ROUNDS)
