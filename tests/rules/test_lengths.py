"""A condition of N rounds gives its bearer N turns under it and all others N against it, and its label is true."""

from collections import Counter
from random import Random

import pytest

from rules import commands as c
from rules.cybersuit.game import CYBERSUIT
from rules.dice import RandomDice
from rules.engine import apply
from rules.game.play import Context
from rules.gear import Item
from rules.gear.modifiers import Definition
from rules.ronde.game import RONDE
from rules.switches import TURNS
from tests.rules.table import GM, Table, person, suit, suits

MARK = Definition(name="Marked", hurts="1", attack=1, ac=-1)
COSTS = ("standard", "move", "free")


class Fight(Table):
    def do(self, command, *faces, by=GM):
        context = Context(dice=RandomDice(0), settings=self.settings, actor=by, sheets=self.sheets, conditions=(MARK,))
        self.last = apply(self.game, self.state, command, context)
        self.state = self.last.state


def markers(rounds):
    return [Item(name=cost, cost=cost, condition=MARK.name, rounds=rounds) for cost in COSTS]


def attack_counts_the_mark(fight, name, bearer):
    """The bearer attacks anyone, and anyone else attacks the bearer, friend or foe."""
    other = next(unit.name for unit in fight.state.units if unit.name != bearer)
    fight.attack(name, other if name == bearer else bearer)
    return ("shares" if name == bearer else "ac_shares") in fight.told("attack")


def label(fight, bearer):
    """The mark's last round, who must have played in it, and for whom it is over by then."""
    units = {unit.id: unit for unit in fight.state.units}
    ending = fight.game.turns.endings(fight.state, units, fight.settings, fight[bearer]).get(MARK.name, {})
    return fight[bearer].conditions[0].until, ending.get("after"), ending.get("over_for", [])


def reached(fight, until, after):
    if after is None or fight.state.round != until:
        return fight.state.round > until
    return all(fight[name].finished_in == until for name in after)


@pytest.mark.parametrize("rounds_open", ["auto", "gm"])
@pytest.mark.parametrize("turns", TURNS.values)
def test_in_cybersuit(turns, rounds_open):
    for seed in range(60):
        random = Random(seed)
        rounds, names = random.randint(1, 3), [f"Suit {letter}" for letter in "ABCDE"[: random.randint(2, 5)]]
        fight = Fight(CYBERSUIT, turns=turns, cybersuit_rounds=rounds_open)
        for name in names:
            fight.join(suit(name, *markers(rounds), defense=900), side=random.choice(["party", "enemy", "rebels"]))
            fight.act(c.SetInitiative, name, initiative=random.randint(1, 30))
        moment, bearer, met, burns, told = random.randrange(16), random.choice(names), Counter(), 0, None
        for step in range(200):
            due, round_ = fight.waiting, fight.state.round
            if step == moment:
                giver = random.choice([None, *due])
                cost = random.choice(COSTS if giver and fight[giver].standard else ["free"])
                if giver:
                    fight.act(c.Use, giver, bearer, item=cost)
                else:
                    fight.adjust(c.PutCondition, bearer, name=MARK.name, rounds=rounds)
            elif not due:
                fight.do(c.NextRound() if round_ else c.Begin())
            elif fight[name := random.choice(due)].standard and (random.random() < 0.7 or not fight[name].moves):
                counted = attack_counts_the_mark(fight, name, bearer)
                met[name] += counted
                assert counted == bool(told and not (round_ == told[0] and name in told[2])), seed
            else:
                fight.act(c.Move if fight[name].moves else c.EndTurn, name)
            burns += fight.kinds.count("damaged")
            if told:
                assert reached(fight, *told[:2]) == (not fight[bearer].conditions), seed
                if not fight[bearer].conditions:
                    break
            told = label(fight, bearer) if step >= moment else None
        assert (met, burns) == (dict.fromkeys(names, rounds), rounds), seed


def test_a_resistance_that_stays_for_a_teammate_does_not_shelter_its_bearer_twice():
    table = suits(suit("A"), suit("B"), turns="sides")
    table.adjust(c.PutCondition, "B", name="Burning", modifiers={"hurts": "10", "type": "fire"})
    table.end_turns("A")
    table.adjust(c.PutCondition, "B", name="Foam", rounds=1, modifiers={"immune": "fire"})
    table.end_turns("B", "B")
    assert (table.hp("B"), table["B"].has("Foam")) == (140, True)


def test_a_stun_ends_as_its_bearers_turn_opens_even_if_a_teammate_is_yet_to_play():
    table = suits(suit("A"), suit("B"), turns="sides")
    table.end_turns("A")
    table.adjust(c.PutCondition, "B", name="Stun", rounds=1, modifiers={"stops": "all"})
    assert (table.state.round, table.waiting, table["B"].conditions) == (2, ["A", "B"], ())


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
