"""A plan that is played is its player acting. NPCs and standing orders alone burn no rounds."""

import pytest

from rules import commands as c
from rules.cybersuit.commands import Task
from rules.planner.automatic import PLAN_WAIT_ROUNDS, UNATTENDED_ROUNDS, unattended
from tests.rules.table import ANA, BEN, person, ronde, suit, suits

STUN = {"name": "Stun", "modifiers": {"stops": "all"}}


def idle_npc(table, name):
    """From here on it passes by itself, so that no die is rolled."""
    table.order(name, standing=True, do="pass")
    table.switch(npc_turns="auto")
    table.do(c.Batch())
    return table


def enemies_first():
    table = suits(suit("Drone"), suit("Aegis", owner=ANA), suit("Brisa", owner=BEN), turns="sides")
    return idle_npc(table, "Drone")


def play_and_plan(table, name):
    table.act(c.Pass, name)
    table.order(name, do="pass")


def test_a_fight_goes_on_when_every_player_has_posted_ahead():
    table = enemies_first()
    for round_ in (3, 5):
        play_and_plan(table, "Aegis")
        table.act(Task, "Brisa")
        table.order("Brisa", do="pass")
        table.end_turns("Brisa")
        assert (table.state.round, table.waiting) == (round_, ["Aegis", "Brisa"])


def test_a_fight_goes_on_when_one_has_posted_ahead_and_the_other_is_away():
    table = enemies_first()
    play_and_plan(table, "Aegis")
    table.away.add(BEN)
    table.do(c.Batch(), by=None)
    assert (table.state.round, table.waiting, table.state.human_round) == (3, ["Aegis"], 2)


def test_in_ronde_a_plan_keeps_the_deadlines_running():
    table = ronde(person("Léa", owner=ANA), person("Max", owner=BEN), person("Merc"), ronde_rounds="auto")
    play_and_plan(idle_npc(table, "Merc"), "Léa")
    table.away.add(BEN)
    table.do(c.Batch(), by=None)
    assert (table.state.round, table.waiting) == (3, ["Léa", "Merc"])
    assert not unattended(table.state.round, table.state.human_round)


def test_standing_orders_and_an_npcs_plan_burn_no_rounds():
    table = enemies_first()
    for name in ("Aegis", "Brisa"):
        table.order(name, standing=True, do="pass")
    table.order("Drone", do="pass")
    table.away |= {ANA, BEN}
    for _ in range(2):
        table.do(c.Batch(), by=None)
        assert (table.state.round, table.waiting) == (1 + UNATTENDED_ROUNDS, ["Drone"])


@pytest.mark.parametrize(
    ("rounds", "ends_at"), [(1, (4, ["Aegis"])), (None, (1 + UNATTENDED_ROUNDS + PLAN_WAIT_ROUNDS, ["Drone"]))]
)
def test_a_plan_waits_out_a_stun_but_not_for_ever(rounds, ends_at):
    table = idle_npc(suits(suit("Drone"), suit("Aegis", owner=ANA)), "Drone")
    table.act(Task, "Aegis")
    table.order("Aegis", do="pass")
    table.adjust(c.PutCondition, "Aegis", rounds=rounds, **STUN)
    assert (table.state.round, table.waiting) == ends_at
