import random

import pytest

from rules.homebrew.sheet import SCHEMA
from tests.simulation import run
from tests.simulation.homebrews import random_game
from tests.simulation.script import Script


@pytest.mark.parametrize("seed", range(6))  # every kind of unit, a game from a file, one twin and one world
async def test_a_random_campaign_passes_every_check(seed):
    beats, fault = await run.play(seed)
    if fault:
        pytest.fail(f'{fault}\nFor a shorter script: make simulate ARGS="--seed {seed}"', pytrace=False)
    assert any(event.kind == "health" for beat in beats for event in beat.events), "nobody was ever hurt"


async def test_a_printed_script_plays_the_same_campaign():
    beats, _ = await run.play(1, length=45)
    again, _ = await run.replay(Script.parse(str(Script(1, tuple(beat.move for beat in beats)))))
    assert list(map(str, again)) == list(map(str, beats))


def test_every_random_game_can_be_played():
    files = [SCHEMA.load(random_game(random.Random(seed))) for seed in range(200)]
    for trait in ("declared", "low_is_better", "nobody_dies", "counters", "special_attacks", "gear"):
        assert {bool(getattr(file, trait)) for file in files} == {True, False}, trait
