"""A condition of N rounds gives its bearer N turns under it, whoever puts it on and whenever."""

from collections import defaultdict
from random import Random

import pytest

from rules import commands as c
from rules.cybersuit.commands import Task
from rules.cybersuit.game import CYBERSUIT
from rules.cybersuit.switches import TURNS
from rules.dice import RandomDice
from rules.engine import apply
from rules.gear import Item
from rules.modifiers import Definition
from rules.ronde.game import RONDE
from rules.scratchpad import Context
from tests.rules.table import GM, Table, person, suit

MARK = Definition(name="Marked", hurts="1")
COSTS = ("standard", "move", "free")


class Fight(Table):
    """It notes the rounds in which each unit had a move to make while the bearer was marked."""

    bearer = None

    def __init__(self, *args, **switches):
        self.turns = defaultdict(set)
        super().__init__(*args, **switches)

    def do(self, command, *faces, by=GM):
        context = Context(dice=RandomDice(0), settings=self.settings, actor=by, sheets=self.sheets, conditions=(MARK,))
        self.state = apply(self.game, self.state, command, context).state

    def note(self, name):
        if self.bearer and self[self.bearer].has(MARK.name):
            self.turns[name].add(self.state.round)


def markers(rounds):
    return [Item(name=cost, cost=cost, condition=MARK.name, rounds=rounds) for cost in COSTS]


def one_action(fight, random, name):
    if fight[name].standard and (random.random() < 0.7 or not fight[name].moves):
        fight.note(name)
        fight.act(Task, name)
    elif random.random() < 0.5:
        if fight[name].standard:
            fight.note(name)
        fight.act(c.EndTurn, name)
    else:
        fight.act(c.Move, name)


@pytest.mark.slow
@pytest.mark.parametrize("rounds_open", ["auto", "gm"])
@pytest.mark.parametrize("turns", TURNS.values)
def test_in_cybersuit(turns, rounds_open):
    for seed in range(120):
        random = Random(seed)
        rounds, names = random.randint(1, 3), [f"Suit {letter}" for letter in "ABCDE"[: random.randint(2, 5)]]
        fight = Fight(CYBERSUIT, turns=turns, cybersuit_rounds=rounds_open)
        for name in names:
            fight.join(suit(name, *markers(rounds)), side=random.choice(["party", "enemy", "rebels"]))
            fight.act(c.SetInitiative, name, initiative=random.randint(1, 30))
        moment, bearer, begun = random.randrange(16), random.choice(names), False
        for step in range(200):
            due = fight.waiting
            if step == moment:
                fight.bearer, giver = bearer, random.choice([None, *due])
                cost = random.choice(COSTS if giver and fight[giver].standard else ["free"])
                if giver:
                    fight.act(c.Use, giver, bearer, item=cost)
                else:
                    fight.adjust(c.PutCondition, bearer, name=MARK.name, rounds=rounds)
            elif not begun:
                begun = fight.do(c.Begin()) or True
            elif due:
                one_action(fight, random, random.choice(due))
            else:
                fight.do(c.NextRound())
            if fight.bearer and not fight[bearer].has(MARK.name):
                break
        assert len(fight.turns[bearer]) == fight[bearer].sheet.hp_lost == rounds, seed
        if turns == "strict":
            assert {len(fight.turns[name]) for name in names} == {rounds}, seed


@pytest.mark.parametrize("rounds", [1, 2, 3])
@pytest.mark.parametrize("how", ["lobby", "gm", "ability", "hit"])
def test_in_ronde(how, rounds):
    dart = Item(name="Dart", roll=True, condition=MARK.name, rounds=rounds)
    fight = Fight(RONDE, person("Léa", dart, *markers(rounds)), person("Guard"))
    if how != "lobby":
        fight.do(c.Begin())
    if how in ("lobby", "gm"):
        fight.adjust(c.PutCondition, "Guard", name=MARK.name, rounds=rounds)
    if how == "lobby":
        fight.do(c.Begin())
    elif how != "gm":
        fight.act(c.Use, "Léa", "Guard", item="Dart" if how == "hit" else "standard", bonus=9 * (how == "hit"))
    burnt = []
    for _ in range(5):
        fight.resolve()
        burnt.append(fight["Guard"].sheet.hp_lost)
    late = how == "hit"  # that round's d10s were already rolled
    assert burnt == [min(round_ - late, rounds) for round_ in range(1, 6)]
    assert not fight["Guard"].conditions
