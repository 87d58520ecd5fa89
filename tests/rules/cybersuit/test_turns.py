import pytest

from rules import commands as c
from rules.commands import GiveTurn, GrantAction, SetInitiative
from rules.cybersuit.commands import React
from rules.cybersuit.game import CYBERSUIT
from rules.shields import SetShield
from tests.rules.table import ANA, AS_ANA, BEN, Table, duel, refused, suit, suits


def trio(**switches):
    return suits(*(suit(name, shield=3) for name in "ABC"), **switches)


def squad():
    """Two players, then an NPC, then a third player."""
    sheets = suit("A", owner=ANA, shield=3), suit("B", owner=BEN, shield=3), suit("X"), suit("C", owner=ANA)
    return suits(*sheets, turns="block")


def order(table):
    return "".join(table.names(table.state.order))


def test_a_round_lasts_20_seconds():
    assert CYBERSUIT.game_file.number("round.seconds") == 20


def test_initiative_is_rolled_in_joining_order_with_dexterity_or_else_mobility():
    table = Table(CYBERSUIT, suit("A", mobility=9, dexterity=0), suit("B", mobility=3), suit("C", dexterity=7))
    table.do(c.Begin(), 12, 10, 4)
    assert [table[name].initiative for name in "ABC"] == [12, 13, 11]
    assert (order(table), table.waiting, table.state.round) == ("BAC", ["B"], 1)
    assert [unit.name for unit in table.view(AS_ANA).units] == list("BAC")


def test_a_tie_goes_to_the_higher_dexterity():
    table = Table(CYBERSUIT, suit("A", dexterity=1), suit("B", dexterity=2))
    table.do(c.Begin(), 10, 9)
    assert order(table) == "BA"


def test_a_full_tie_is_rolled_off_until_it_breaks():
    table = Table(CYBERSUIT, suit("A"), suit("B"), suit("C"))
    table.do(c.Begin(), *(10, 10, 10), *(7, 7, 2), *(3, 4))
    assert order(table) == "BAC"


def test_dice_that_always_tie_leave_the_joining_order():
    table = Table(CYBERSUIT, suit("A"), suit("B"))
    table.do(c.Begin(), *[10] * 22)
    assert order(table) == "AB"


def test_a_latecomer_rolls_at_once_and_acts_from_the_next_round():
    table = trio()
    table.join(suit("D"), 20)
    table.end_turns("A", "B", "C")
    assert (order(table), table.waiting, table.state.round) == ("DABC", ["D"], 2)


@pytest.mark.parametrize(("faces", "expected"), [((20,), "CBA"), ((1,), "BAC"), ((10, 9, 1, 1, 9), "BCA")])
def test_a_latecomer_leaves_a_tied_pair_in_its_order(faces, expected):
    table = Table(CYBERSUIT, suit("A"), suit("B"))
    table.do(c.Begin(), 10, 10, 1, 2)
    table.join(suit("C"), *faces)
    assert order(table) == expected


@pytest.mark.parametrize("switches", [{}, {"cybersuit_rounds": "auto"}])
def test_a_new_round_follows_the_last_turn(switches):
    table = trio(**switches)
    table.end_turns("A", "B", "C")
    assert (table.state.round, table.waiting) == (2, ["A"])


def test_the_round_can_wait_for_the_gm():
    table = trio(cybersuit_rounds="gm")
    table.end_turns("A", "B", "C")
    assert (table.state.round, table.waiting) == (1, [])
    with refused("round-waits"):
        table.act(c.Move, "A")
    table.do(c.NextRound())
    assert (table.state.round, table.waiting) == (2, ["A"])


def test_a_waiting_round_catches_up_with_a_change_of_switch():
    table = trio(cybersuit_rounds="gm")
    table.end_turns("A", "B", "C")
    table.switch(cybersuit_rounds="auto")
    table.do(c.Batch())
    assert table.state.round == 2


def test_ending_a_round_early_takes_force():
    table = trio()
    table.end_turns("A")
    with refused("still-missing", names=["B", "C"]):
        table.do(c.NextRound())
    table.do(c.NextRound(force=True))
    assert (table.kinds.count("skipped"), table.state.round, table.waiting) == (2, 2, ["A"])


def test_rounds_stop_when_nobody_can_act():
    table = trio()
    table.damage("A, B, C", 150)
    assert (table.state.phase, table.state.round, table.state.turn) == ("running", 1, ())


@pytest.mark.parametrize("plan", ["attack move", "move attack", "move move"])
def test_a_turn_ends_by_itself_when_its_actions_are_spent(plan):
    table = duel()
    for step in plan.split():
        assert table.waiting == ["Aegis"]
        table.act(c.Speak, "Aegis", say="Talk is free")
        table.attack("Aegis", "Drone", 2) if step == "attack" else table.act(c.Move, "Aegis", to="the ridge")
    assert (table.waiting, table["Aegis"].place) == (["Drone"], "the ridge")


def test_a_second_standard_action_takes_the_gms_grant():
    table = duel()
    table.attack("Aegis", "Drone", 2)
    with refused("no-standard-action"):
        table.attack("Aegis", "Drone", 2)
    table.act(GrantAction, "Aegis")
    table.act(c.Move, "Aegis")
    assert table.shown("Aegis", AS_ANA).facts["actions"] == {"standard": 1, "moves": 0}
    table.attack("Aegis", "Drone", 2)
    assert table.waiting == ["Drone"]


def test_an_unused_grant_ends_with_the_turn():
    table = duel()
    table.act(GrantAction, "Aegis")
    table.end_turns("Aegis", "Drone")
    assert table.shown("Aegis", AS_ANA).facts["actions"] == {"standard": 1, "moves": 1}


def test_only_reactions_and_talk_happen_out_of_turn():
    table = duel()
    with refused("not-your-turn", names=["Aegis"]):
        table.attack("Drone", "Aegis")
    table.act(React, "Drone", say="Ducks")
    assert (table.told("reacted"), table.waiting) == ({"say": "Ducks"}, ["Aegis"])


@pytest.mark.parametrize(("kind", "event"), [(c.EndTurn, "turn-ended"), (c.Pass, "passed"), (c.SkipTurn, "skipped")])
def test_a_turn_ends_once_however_often_it_is_asked(kind, event):
    table = trio()
    table.act(kind, "A")
    assert table.kinds == [event]
    with refused("not-your-turn"):
        table.act(kind, "A")
    assert table.waiting == ["B"]


def test_the_moment_changes_with_the_turn_and_only_then():
    table = trio()
    first = table.state.moment
    table.act(c.Move, "A")
    table.damage("B", 1)
    assert table.state.moment == first
    table.end_turns("A")
    assert table.state.moment > first


@pytest.mark.parametrize("how", [{}, {"hidden": True}], ids=["removed", "hidden"])
@pytest.mark.parametrize(
    ("before", "gone", "after", "round_"), [("", "A", "B", 2), ("A", "B", "C", 2), ("AB", "C", "A", 3)]
)
def test_when_the_current_unit_leaves_the_next_turn_starts_once(before, gone, after, round_, how):
    table = trio()
    table.end_turns(*"ABC", *before)
    table.adjust(SetShield, after, to=0)
    table.act(c.SetHidden if how else c.Remove, gone, **how)
    assert (table.waiting, table.state.round, table[after].shield) == ([after], round_, 1)


def test_a_step_can_go_on_after_removing_the_current_unit():
    table = trio()
    table.do(c.Batch(commands=(table.command(c.Remove, "A"), c.Deadline(follow_orders=False))))
    assert table.waiting == ["B"]


@pytest.mark.parametrize(("initiative", "expected"), [(1, "BCA"), (99, "ABC"), (19, "BAC")])
def test_changing_initiative_gives_no_second_recharge_or_fresh_actions(initiative, expected):
    table = trio()
    table.adjust(SetShield, "A", to=0)
    table.end_turns(*"ABC")
    table.attack("A", "B", 2)
    table.act(SetInitiative, "A", initiative=initiative)
    assert (order(table), table.waiting, table["A"].shield, table["A"].standard) == (expected, ["A"], 1, 0)
    table.end_turns(*"ABC")
    assert table.state.round == 3


def test_giving_the_turn_back_lets_no_time_pass():
    table = trio()
    table.adjust(SetShield, "A", to=0)
    table.end_turns(*"ABC")
    table.put_on("A", "Jammed", rounds=1)
    table.end_turns("A")
    table.act(c.Move, "B")
    table.act(GiveTurn, "A")
    assert (table.waiting, table.state.round, table["A"].shield, table["A"].has("Jammed")) == (["A"], 2, 1, True)
    table.attack("A", "B", 2)
    table.act(c.Move, "A")
    assert (table.waiting, table["B"].moves, table["B"].standard) == (["B"], 0, 1)


def test_a_turn_given_early_is_not_played_again():
    table = trio()
    table.act(GiveTurn, "C")
    with refused("already-their-turn"):
        table.act(GiveTurn, "C")
    table.end_turns(*"CAB")
    assert table.state.round == 2


def test_a_latecomer_can_be_given_a_turn_at_once():
    table = trio()
    table.join(suit("D"), 1)
    table.act(GiveTurn, "D")
    assert table.waiting == ["D"]


@pytest.mark.parametrize("turns", ["strict", "block"])
@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("name", "ABC", ids=["has played", "playing", "plays next"])
def test_a_condition_covers_that_many_of_the_units_own_turns(name, rounds, turns):
    table, covered = trio(turns=turns), 0
    table.end_turns("A")
    table.put_on(name, "Jammed", rounds=rounds)
    for current in "BC" + "ABC" * 3:
        covered += current == name and table[name].has("Jammed")
        table.end_turns(current)
    assert covered == rounds


def test_a_condition_on_a_latecomer_waits_for_its_first_turn():
    table = trio()
    table.join(suit("D"), 1)
    table.put_on("D", "Jammed", rounds=1)
    assert table["D"].conditions[0].until == 2


@pytest.mark.parametrize("switches", [{}, {"turns": "strict"}])
def test_allies_wait_for_each_other_in_strict_order(switches):
    with refused("not-your-turn"):
        trio(**switches).act(c.Move, "B")


@pytest.mark.parametrize("sequence", ["AB", "BA"])
def test_neighbours_of_one_side_act_in_any_order_in_a_block(sequence):
    table = squad()
    assert table.waiting == ["A", "B"]
    for outsider in "XC":
        with refused("not-your-turn"):
            table.act(c.Move, outsider)
    moment = table.state.moment
    table.act(c.Move, sequence[1])
    table.end_turns(sequence[0])
    assert (table.waiting, table.state.moment, table[sequence[1]].moves) == ([sequence[1]], moment, 0)
    table.end_turns(sequence[1])
    assert table.waiting == ["X"]


def test_each_unit_of_a_block_recharges_once():
    table = squad()
    for name in "AB":
        table.adjust(SetShield, name, to=0)
    table.end_turns(*"BAXC")
    table.act(c.Move, "A")
    table.end_turns(*"BA")
    assert (table["A"].shield, table["B"].shield) == (1, 1)


def test_a_block_closes_over_a_fallen_enemy():
    table = squad()
    moment = table.state.moment
    table.damage("X", 150)
    assert table.waiting == ["A", "B", "C"]
    assert table.state.moment > moment
