"""Measures the table in docs/pace.md: four players against five NPCs, in every order of initiative."""

from itertools import combinations
from statistics import median

import pytest

from bot.features.campaigns.styles import settings_of
from bot.reference import DOCS
from rules import commands as c
from rules.engine import apply
from rules.game.play import Context
from tests.rules.table import GM, Table, person, suit
from tests.table import GAMES

PLAYERS, NPCS = 4, 5
BY_HAND = "`book`, each NPC by hand"
STYLES = {BY_HAND: {}, "`book`, with `/gm run`": {}, "`brisk`": settings_of(GAMES, brisk=True)}


class Fight(Table):
    def roll(self, sides):
        return 2  # a plain miss

    def do(self, command, by=GM):
        context = Context(dice=self, settings=self.settings, actor=by, sheets=self.sheets)
        self.state = apply(self.game, self.state, command, context).state


def a_round(game, style, places):
    """A player's interactions, the GM's, and the times that it changes hands."""
    fight, typed, waits = Fight(game), [], []
    fight.settings = STYLES[style]
    for place in range(PLAYERS + NPCS):
        name, owner = f"Unit {'ABCDEFGHI'[place]}", 100 + place if place in places else None
        fight.join(
            suit(name, owner=owner, defense=999)
            if game.turns.moves_and_attacks
            else person(name, owner=owner, normal_hp=9999)
        )
        if game.turns.moves_and_attacks:
            fight.do(c.SetInitiative(unit=fight[name].id, initiative=20 - place))
    fight.do(c.Begin())
    while fight.state.round < 5:
        due = [fight[name] for name in fight.waiting]
        unit = next((unit for unit in due if unit.controller), due[0] if due else None)
        who, awaited = (unit and unit.controller) or GM, {unit.controller for unit in due} - {None} or {GM}
        command = c.RunNpcs() if unit else c.NextRound()
        if unit and (unit.controller or style == BY_HAND):
            attack = game.attack(unit=unit.id, target=next(u.id for u in fight.state.units if u.side != unit.side))
            command = c.Batch(commands=(c.Move(unit=unit.id), attack)) if game.turns.moves_and_attacks else attack
        typed.append(who)
        if not (waits and awaited <= waits[-1][0] and who not in waits[-1][1] - {GM}):
            waits.append((awaited, set(), len(typed) - 1))
        waits[-1][1].add(who)
        fight.do(command, by=who)
    # From one player's move to their next is a whole round, wherever it begins.
    start, end = [at for at, who in enumerate(typed) if who == 100 + places[0]][1:3]
    round_ = typed[start:end]
    return (
        max(round_.count(100 + place) for place in places),
        round_.count(GM),
        sum(start < at <= end for _, _, at in waits),
    )


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", [GAMES["cybersuit"], GAMES["ronde"]], ids=lambda game: game.title)
def test_the_documented_cost_of_a_round(game, style):
    rounds = [a_round(game.rules, style, places) for places in combinations(range(PLAYERS + NPCS), PLAYERS)]
    figures = (f"{median(column):g}, at worst {max(column)}" for column in zip(*rounds, strict=True))
    assert len(rounds) == 126
    assert (
        f"| {game.title} | {style} | {' | '.join(figures)} |"
        in (DOCS / "pace.md").read_text(encoding="utf-8").splitlines()
    )
