from dataclasses import replace

import pytest

from rules import commands as c
from rules.cybersuit.commands import Manoeuvre
from rules.cybersuit.game import CYBERSUIT
from rules.dice import RandomDice
from rules.engine import apply
from rules.game.play import Context
from rules.gear import Weapon
from rules.odds.rehearsal import QUIET_ROUNDS, ROUNDS, Ending, rehearse
from rules.ronde.game import RONDE
from tests.rules.table import ANA, GM, HIT, Script, Table, duel, person, ronde, ship, suit, suits, vest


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


def by_real_commands(game, state, settings, dice):
    """What a GM gets by clicking Play NPCs, or Next round, until one side is left."""
    context, first = Context(dice=dice, settings=settings, actor=GM), state.round
    while len(sides := {unit.side for unit in state.units if unit.fighting}) > 1:
        last, due = state.round, game.waiting(state, {unit.id: unit for unit in state.units})
        state = apply(game, state, c.RunNpcs() if due else c.NextRound(), context).state
    fallen = frozenset(unit.id for unit in state.units if unit.status in ("dying", "dead"))
    down = frozenset(unit.id for unit in state.units if not unit.able)
    return Ending(next(iter(sides), None), True, last - first + 1, fallen, down)


def skirmish(game, sheet, **switches):
    table = Table(game, **switches)
    table.join(replace(sheet, name="Ours"), count=3, side="party")
    table.join(replace(sheet, name="Theirs"), count=3)
    table.do(c.Begin(), *([20, 3, 17, 14, 9, 6] if game is CYBERSUIT else []))
    return table


def a_grapple(**switches):
    table = skirmish(CYBERSUIT, suit("", shield=1, defense=3), **switches)
    table.act(Manoeuvre, "Ours 1", "Theirs 1", 20, 1, manoeuvre="grapple")
    return table


def a_declaration_by_the_dying(**switches):
    table = skirmish(RONDE, person("", vest("poor"), normal_hp=30), **switches)
    table.attack("Ours 1", "Theirs 1")
    table.damage("Ours 1", 30)
    return table


def a_target_that_has_left(**switches):
    table = skirmish(RONDE, person("", normal_hp=30), **switches)
    table.attack("Ours 1", "Theirs 1")
    table.do(c.Remove(unit=table["Theirs 1"].id))
    return table


def a_fleet(**switches):
    return skirmish(RONDE, ship("", hull=200, fighters=30, bombers=4), **switches)


@pytest.mark.parametrize(
    ("opening", "switches"),
    [
        (a_grapple, {}),
        (a_grapple, {"turns": "block", "cybersuit_rounds": "gm"}),
        (a_declaration_by_the_dying, {}),
        (a_declaration_by_the_dying, {"ronde_rounds": "auto", "npc_deaths": "auto"}),
        (a_target_that_has_left, {}),
        (a_target_that_has_left, {"declarations": "sealed"}),
        (a_fleet, {}),
    ],
)
def test_a_forecast_and_real_play_end_alike_on_the_same_dice(opening, switches):
    table, endings = opening(**switches), set()
    for seed in range(25):
        endings.add(ending := play_out(table, RandomDice(seed)))
        assert ending == by_real_commands(table.game, table.state, table.settings, RandomDice(seed)), seed
    assert len(endings) > 5
