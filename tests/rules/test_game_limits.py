"""The costliest game files work within the limits on effort, and what they store stays small."""

import json
from dataclasses import replace

import pytest

from rules import commands as c
from rules import limits, odds
from rules.dice import RandomDice
from rules.encounter import Encounter
from rules.encounter.zones import Zone
from rules.engine import apply
from rules.game.play import Context
from rules.odds import rehearsal
from tests.rules.costly_game import DICE, costly_game
from tests.rules.game_files import bout, chances, character, game_of
from tests.rules.table import ANA, GM, refused

SWARM = f"""name = "Swarm"
figures.hp = {limits.QUANTITY}
turns = {{ order = "declared", actions = 6 }}
results = {{ name = "Hit", damage = 1, again = true }}
weapon = {{ name = "Storm", damage = 1, area = true }}"""


@pytest.fixture
def effort(monkeypatch):
    """A tenth of the real limits, which shows the same in a tenth of the time."""
    monkeypatch.setattr(limits, "REHEARSAL", limits.REHEARSAL // 10)
    monkeypatch.setattr(limits, "EFFORT", limits.EFFORT // 10)
    return limits.EFFORT


def melee(text, count):
    """A step that can be taken, and a fight under way with all its units in one zone."""
    game = game_of(text)
    sheets = {at: character(game, f"U{at}", owner=ANA) for at in range(1, count + 1)}
    context = Context(dice=RandomDice(0), actor=GM, sheets=sheets)

    def step(state, *commands):
        return apply(game, state, c.Batch(commands=commands), context)

    joins = [c.Join(targets=(at,), side=f"side {at % 2}") for at in sheets]
    state = step(Encounter(system=game.id, zones=(Zone(name="Pit"),)), *joins).state
    return step, step(replace(state, units=tuple(replace(u, initiative=1) for u in state.units)), c.Begin()).state


def whole_round(text, count):
    step, state = melee(text, count)
    return step(state, *(c.Attack(unit=at, target=at % count + 1) for at in range(1, count + 1)), c.NextRound())


@pytest.mark.parametrize("dice", ["", *DICE])
def test_the_costliest_files_fit_and_a_round_of_theirs_stops_at_the_limit(dice, effort):
    text = costly_game("declared", dice, attacks=limits.GEAR)
    outcome = whole_round(text, 10)
    assert len(text.encode()) <= limits.GAME_FILE and not game_of(text).game_file.is_light
    assert outcome.state.round == 2 and len(outcome.faces) < effort / 3
    assert {event.seen["code"] for event in outcome.events if event.kind == "formula-broke"} == {"formula-long"}


def test_the_costliest_attack_on_one_target_is_played_and_its_working_is_cut():
    step, state = melee(costly_game(), 2)
    struck = next(event for event in step(state, c.Attack(unit=1, target=2)).events if event.kind == "struck")
    assert struck.seen["hit"] and len(json.dumps(struck.own, ensure_ascii=False)) < 1.1 * limits.ROLLS * limits.WORKING


def test_a_typed_move_past_the_limit_is_refused(effort):
    step, state = melee(costly_game(), 10)
    with refused("formula-long"):
        step(state, c.Attack(unit=1, target=2))


def test_blows_with_hardly_a_formula_count_too(effort):
    outcome = whole_round(SWARM, 20)
    assert effort / 200 < sum(event.kind == "struck" for event in outcome.events) < effort / 80


def test_attacks_that_fail_at_their_end_count_too(effort):
    text = costly_game("declared", "").replace("1+weapon+", "1/(s0-1)+").replace("area = true", "")
    codes = [event.seen["code"] for event in whole_round(text, 20).events if event.kind == "formula-broke"]
    assert codes[0] == "formula-zero" and codes[-10:] == ["formula-long"] * 10


def test_a_rehearsal_gives_up_at_its_limit(effort):
    _, state = melee(SWARM, 20)
    ending = rehearsal.rehearse(game_of(SWARM), state, {}, RandomDice(0))
    assert not ending.finished and ending.rounds <= 3


def test_odds_with_countless_routes_go_straight_to_trials(monkeypatch):
    monkeypatch.setattr(odds, "TRIALS", 20)
    found = chances(bout('name = "G"\nfigures.hp = 9\nresults = { name = "Hit", damage = "d99 + d99 + d99 + d99" }'))
    assert (found.samples, found.hit) == (20, 1)
