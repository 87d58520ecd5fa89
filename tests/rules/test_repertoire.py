"""The list of what a unit can do agrees with `apply`, both ways."""

from contextlib import suppress
from dataclasses import fields, replace
from itertools import combinations, permutations, product
from random import Random
from typing import get_args

import pytest

from rules import commands as c
from rules.cybersuit.commands import Eject
from rules.cybersuit.game import CYBERSUIT
from rules.engine import apply
from rules.game.play import Context
from rules.gear import Item, Weapon
from rules.refusal import Refusal
from rules.repertoire import repertoire
from rules.ronde.game import RONDE
from tests.rules.random_play import SHEETS, opening, some_command, some_switches
from tests.rules.table import ANA, GM, Table, battle, duel, person, suit, suits

# What an offer leaves to the player. Any other field of any action needs values below, or the test fails.
LEFT_OPEN = {"unit", "say", "to", "bonus", "mba", "end", "what", "check", "fighters", "bombers", "others"}


def own_actions(game):
    return [kind for kind in game.action_kinds.values() if kind is not c.ClearOrders]


def every_action(game, state, unit):
    """Made from the commands' own fields, with no look at the list."""
    ids, gear = (
        [other.id for other in state.units],
        ["", "Junk", *(g.name for g in (*unit.sheet.gear, *unit.sheet.innate))],
    )
    values = {
        "target": [*ids, 99],
        "targets": [*combinations(ids, 1), *combinations(ids, 2)],
        "weapon": gear,
        "item": gear,
        "intent": ["damage", "disarm"],
        "part": ["", "hull", "cannons", "fighters"],
        "using": ["", "cannons", "fighters", "bombers"],
        "wing": ["fighters", "bombers"],
        "remote": [True, False],
    }
    yield c.Speak(unit=unit.id, say="…")
    yield c.Surrender(unit=unit.id)
    for command in own_actions(game):
        if command is c.EndTurn and unit.crew_slots:  # a pass and a hold for each wing, which are listed apart
            continue
        choices = {
            field.name: get_args(field.type)
            if field.name == "manoeuvre"
            else values[field.name] + [None] * (field.default is None)
            for field in fields(command)
            if field.name not in LEFT_OPEN
        }
        yield from (
            command(unit=unit.id, **dict(zip(choices, each, strict=True))) for each in product(*choices.values())
        )


def every_aim(offer):
    sizes = range(1, min(offer.most_targets, 2) + 1)
    aims = [offer.action.aimed_at(*targets) for size in sizes for targets in permutations(offer.targets, size)]
    return [offer.action, *aims]


class Loaded:
    """The same faces for every action, so that two which do the same thing tell the same story."""

    def roll(self, sides):
        return max(sides - 1, 1)


def story(game, state, action, settings):
    outcome = apply(game, state, action, Context(dice=Loaded(), settings=settings, actor=GM))
    return repr([event for event in outcome.events if event.kind not in ("ignored", "lapsed")])


def states(game, seed):
    random = Random(seed)
    state, context = opening(game, random)
    context = replace(context, settings=some_switches(game, random))
    for step in range(1, 121):
        with suppress(Refusal):
            state = apply(game, state, some_command(random, game, state), context).state
        if step % 15 == 0 and state.units:
            due = game.waiting(state, {unit.id: unit for unit in state.units})
            unit = random.choice([*due[:1] * len(state.units), *state.units])
            if step == 15:  # play alone seldom leaves a unit that is due with a weapon to pick up
                unit = replace(unit, dropped=tuple(weapon.name for weapon in unit.sheet.weapons[:1]))
                state = replace(state, units=tuple(unit if other.id == unit.id else other for other in state.units))
            yield state, context.settings, unit


@pytest.mark.slow
@pytest.mark.parametrize("game", SHEETS, ids=lambda game: game.id)
def test_all_that_is_listed_is_accepted_and_all_that_is_accepted_is_listed(game):
    met = set()
    for state, settings, unit in (found for seed in range(12) for found in states(game, seed)):
        listed = repertoire(game, state, unit.id, settings)
        stories = {story(game, state, action, settings) for offer in listed.offers for action in every_aim(offer)}
        stories.add(story(game, state, c.Batch(), settings))  # what changes nothing need not be listed
        for action in every_action(game, state, unit):
            with suppress(Refusal):
                assert story(game, state, action, settings) in stories, action
        for action, refusal in listed.barred:
            with pytest.raises(type(refusal)):
                story(game, state, action, settings)
        met |= {type(offer.action) for offer in listed.offers}
    # In Ronde, to end one's turn is to pass.
    assert met | {c.EndTurn} == {
        c.Speak,
        c.Surrender,
        c.EndTurn,
        *own_actions(game),
    }, "each action needs an Offer in its game's offers.py"


def test_each_action_of_a_suit_costs_what_the_list_says():
    table = suits(suit("Aegis", Item(name="Kit"), owner=ANA), suit("Drone"))
    table.state = replace(table.state, units=(replace(table["Aegis"], dropped=("Blade",)), table["Drone"]))
    left = {"standard": (0, 1), "move": (1, 0), "turn": (0, 0), "anytime": (1, 1)}
    offers = repertoire(CYBERSUIT, table.state, table["Aegis"].id, {}).offers
    for offer in offers:
        after = apply(CYBERSUIT, table.state, offer.action, Context(dice=Loaded())).state.units[0]
        assert (after.standard, after.moves) == left[offer.cost], offer
    assert {offer.cost for offer in offers} == left.keys()


def attacks_of(table, name, **options):
    listed = repertoire(table.game, table.state, table[name].id, table.settings, **options)
    offers = [(o.action.weapon, table.names(o.targets)) for o in listed.offers if isinstance(o.action, c.Attack)]
    return offers, {refusal.code for action, refusal in listed.barred if isinstance(action, c.Attack)}


def test_an_empty_weapon_is_barred_with_its_reason_and_the_other_is_offered():
    table = duel(Weapon(name="Missile", damage="9", ammo=0))
    assert attacks_of(table, "Aegis") == ([("Energy rifle", ["Drone"])], {"weapon-empty", "own-target"})


def test_out_of_turn_it_says_why_not_and_what_could_be_planned():
    table = duel()
    assert attacks_of(table, "Drone") == ([], {"not-your-turn"})
    assert attacks_of(table, "Drone", ahead=True)[0] == [("Energy rifle", ["Aegis"])]


@pytest.mark.parametrize(("game", "sheet"), [(CYBERSUIT, suit), (RONDE, person)])
def test_a_plan_can_be_made_in_the_lobby_and_knows_nothing_of_the_hidden(game, sheet):
    table = Table(game, sheet("Ana", owner=ANA), sheet("Ben", owner=ANA), sheet("Foe"))
    before = repr(repertoire(game, table.state, 1, {}, ahead=True))
    table.join(sheet("Ghost"), hidden=True)
    assert repr(repertoire(game, table.state, 1, {}, ahead=True)) == before
    assert attacks_of(table, "Ana", ahead=True)[0][0][1] == ["Foe", "Ben"]
    assert attacks_of(table, "Ana")[0] == []


def test_a_dying_suit_can_speak_or_eject():
    table = duel()
    table.damage("Aegis", 200)
    assert [type(offer.action) for offer in repertoire(CYBERSUIT, table.state, 1, {}).offers] == [c.Speak, Eject]


def test_the_wings_of_a_lost_ship_still_have_orders_to_take():
    table = battle({"fighters": 10})
    table.damage("Aube", 1000)
    offers = repertoire(RONDE, table.state, 1, {}).offers
    assert {type(offer.action) for offer in offers if not offer.action.slot} == {c.Speak, c.Flee, c.Surrender}
    assert {offer.action.slot for offer in offers} == {"", "fighters"}


def test_nothing_is_offered_once_the_fight_is_over():
    table = duel()
    table.do(c.End())
    assert repertoire(CYBERSUIT, table.state, 1, {}, ahead=True).offers == ()


@pytest.mark.parametrize("game", [CYBERSUIT, RONDE])
def test_trying_one_of_each_group_of_like_targets_gives_the_same_offers(game, monkeypatch):
    gear = [Weapon(name=f"Gun {n}", damage="5", range=n % 3, area=n > 3) for n in range(6)]
    gear += [Item(name="Kit", heal="5"), Item(name="Mine", damage="5", range=1)]
    make = suit if game is CYBERSUIT else person
    table = Table(game, *(make(f"Unit {n}", *gear) for n in range(14)))
    for name in "ABCD":
        table.do(c.SetZone(name=name))
    units = [
        replace(unit, place="ABCD"[n % 4], side=("party", "enemy")[n % 3 > 0], hidden=n == 5)
        for n, unit in enumerate(table.state.units)
    ]
    units[7] = replace(units[7], sheet=replace(units[7].sheet, hp_lost=units[7].sheet.max_hp))
    state = replace(table.state, units=tuple(units))

    def offers():
        return [repertoire(game, state, unit.id, table.settings, ahead=True).offers for unit in units[:4]]

    one_by_one = offers()
    monkeypatch.setattr("rules.repertoire.CROWD", 0)
    monkeypatch.setattr("rules.repertoire.ARSENAL", 0)
    assert offers() == one_by_one
    assert len({offer.targets for offer in one_by_one[0]}) > 3
