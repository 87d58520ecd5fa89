"""Random tables are a game or a list of mistakes, and any game that loads can be played."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import commands as c
from rules.cybersuit.book import SCHEMA as CYBERSUIT
from rules.dice import RandomDice
from rules.encounter import Encounter
from rules.encounter.zones import Zone
from rules.engine import apply
from rules.game.play import Context
from rules.game_file import results
from rules.game_file.mistakes import BadGameFileError
from rules.game_file.reader import TOP
from rules.homebrew.sheet import SCHEMA
from rules.odds import odds_as_seen, rehearsal
from rules.refusal import Refusal
from rules.repertoire import repertoire
from rules.ronde.book import SCHEMA as RONDE
from rules.views import sight_of, view
from tests.rules.game_files import character, game_of
from tests.rules.random_play import some_switches
from tests.rules.table import ANA, AS_ANA, AS_GM, GM

KEYS = [
    *TOP,
    *results.KEYS,
    "hp",
    "ac",
    "attack",
    "max",
    "start",
    "default",
    "order",
    "types",
    "roll",
    "spends",
    "armour",
]
WORDS = ["", "d6", "hp", "1-3", "out", "turn", "declared", "2 hp", "attack > 3", "hp +", "a, b"]
keys = st.sampled_from(KEYS) | st.text("aé6 .'_-", max_size=3)
values = st.recursive(
    st.sampled_from(WORDS) | st.integers(-2, 2) | st.integers() | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {inline(each)}' for key, each in value.items()) + "}"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else tomlkit.item(value).as_string()


def text_of(tables):
    return "\n".join(f'"{key}" = {inline(value)}' for key, value in tables.items())


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from([*TOP, "armour", "dodge"]), values, max_size=3))
def test_any_tables_are_a_game_or_a_list_of_mistakes(tables):
    for schema in (SCHEMA, CYBERSUIT, RONDE):
        try:
            assert schema.load(text_of({"name": "G", "figures": {"hp": 5}} | tables)).name
        except BadGameFileError as bad:
            assert bad.mistakes and all(isinstance(cause, Refusal) for _, cause in bad.mistakes)


def some_game(random):
    """Tables that nearly always load, whose formulas often fail for some sheet."""

    def pick(*options):
        return random.choice(options)

    def some(**entries):
        return {key: value for key, value in entries.items() if random.random() < 0.5}

    def formula(*names, dice=True):
        terms = [*names, "2", "5", *(["d6", "(might)d4", "d(wit)!", "2d6kh1"] if dice else [])]
        shape = pick("{}", "{} + {}", "{} + {}", "{} - {}", "{} * {}", "{} / {}", "max({}, {})", "if({} > 2, {}, 1)")
        return shape.format(pick(*terms), pick(*terms))

    own = ["might", "wit", "mana", "hp_left", "ac"]
    both = [*own, "weapon", *(f"target.{name}" for name in own)]
    read = [*both, "attack", "natural"]

    def result(at):
        case = pick({"on": f"{2 * at}-{2 * at + 1}"}, {"when": f"{formula(*read)} >= attack + {at}"})
        effects = some(backlash=formula(*read), earns=f"{formula(*read)} mana", again=True, mishap=True)
        marks = some(condition="Dazed", own_condition="Keen") if random.random() < 0.4 else {}
        return {"name": f"R{at}", **case, **effects, **marks, **pick({}, *[{"damage": formula(*read)}] * 3)}

    def ability(at):
        does = pick(
            {"damage": formula(*own)}, {"heal": formula(*own)}, {"condition": pick("Dazed", "Keen"), "rounds": 1}
        )
        how = pick({}, {"when": "hit"}, {"auto": True}, {"cost": "free", "auto": True}, {"targets": 2}, {"extra": True})
        return {"name": f"A{at}", **does, **how, **some(spends=f"{formula(*own, dice=False)} mana", area=True)}

    down = pick({"down": "out"}, {}, {"dies_at": f"-({formula(*own, dice=False)})"})
    return {
        "name": "Random",
        "better": pick("high", "low"),
        "stats": {"might": 2, "wit": 3},
        "figures": {"hp": pick(12, "9 + might", "9 + mana"), "ac": formula("might", "hp_left", "mana", dice=False)},
        "counters": {"mana": some(max="3 + wit", start=2) | pick({}, {"refill": "turn"}, {"reset": "attack"})},
        "health": down | some(refill="fight"),
        "turns": some(order="declared", initiative=formula(*own), actions=pick(2, "might")),
        "rolls": {"attack": formula(*both), **some(defence=formula(*read))},
        "results": [result(at) for at in range(pick(0, 1, 2, 3, 3))],
        "attacks": some(fire={"rolls": {"attack": formula(*both)}}),
        "weapon": [{"name": "W", "damage": formula(*own), **some(type=pick("fire", "melee"), ammo=2, area=True)}][
            : pick(0, 1, 1)
        ],
        "ability": [ability(at) for at in range(3)],
        "condition": [{"name": "Dazed", **some(stops="all", ac=-1, hurts="d4")}, {"name": "Keen", "actions": 1}],
    }


def some_command(random, game, state):
    units = {unit.id: unit for unit in state.units}
    unit = random.choice([*(each.id for each in game.waiting(state, units)), *units][: random.choice((1, 1, 9))])
    target = random.choice(list(units))
    attack, use = c.Attack(unit=unit, target=target), c.Use(unit=unit, item=f"A{random.randrange(3)}", target=target)
    plan = c.SetOrders(unit=unit, orders=c.Orders.of(random.choice((attack, use))), standing=random.random() < 0.3)
    others = (c.EndTurn(unit=unit), c.RunNpcs(), c.NextRound(force=True), c.Deadline(follow_orders=True))
    return random.choice((attack, attack, attack, use, use, plan, *others))


def play(seed):
    """Play a random game with random commands. Return how many steps were taken."""
    random, steps = Random(seed), 0
    try:
        game = game_of(text_of(some_game(random)))
        stats = ({"might": random.randrange(4), "wit": random.randrange(1, 5)} for _ in count())
        sheets = {at: character(game, f"U{at}", owner=ANA if at < 3 else None, **next(stats)) for at in range(1, 5)}
        conditions, switches = game.game_file.conditions, some_switches(game, random)
        context = Context(dice=RandomDice(seed), actor=GM, sheets=sheets, conditions=conditions, settings=switches)
        state = Encounter(system=game.id, zones=(Zone(name="Pit"),) * (seed % 2))
        joins = [c.Join(targets=(at,), hidden=at == 4) for at in sheets]
        state = apply(game, state, c.Batch(commands=(*joins, c.Begin())), context).state
    except (BadGameFileError, Refusal):
        return 0
    first = state
    for _ in range(25):
        with suppress(Refusal):
            state, steps = apply(game, state, some_command(random, game, state), context).state, steps + 1
    # Whatever has failed, a deadline or the GM can move the fight on.
    shown = view(game, state, sight_of(AS_GM, state.units, switches))
    onward = c.Deadline(follow_orders=True) if shown.waiting else c.NextRound()
    assert apply(game, state, onward, replace(context, actor=None)).events
    assert repertoire(game, state, 1, switches, ahead=True).offers or not state.units[0].able
    for viewer in (AS_ANA, AS_GM):
        with suppress(Refusal):
            attack, sight = c.Attack(unit=1, target=first.units[2].id), sight_of(viewer, first.units, switches)
            odds_as_seen(game, first, attack, switches, sight, count(step=0.025).__next__)
    with suppress(Refusal):
        rehearsal.rehearse(game, state, switches, RandomDice(seed), conditions)
    return steps


@pytest.mark.parametrize(
    "seeds", [range(20), pytest.param(range(20, 400), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_a_game_that_loads_can_be_played(seeds, monkeypatch):
    monkeypatch.setattr(rehearsal, "ROUNDS", 4)
    assert sum(map(play, seeds)) > 5 * len(seeds)
