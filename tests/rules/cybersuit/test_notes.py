"""What the GM has to tell is left on the desk, and blocks nothing."""

import pytest

from rules import commands as c
from rules.cybersuit.commands import Hack, Manoeuvre, Task
from tests.rules.table import duel


@pytest.mark.parametrize(("faces", "pending"), [((15, 5), [("hack", "Aegis")]), ((5, 15), [])])
def test_only_a_hack_that_is_won_leaves_a_note(faces, pending):
    table = duel()
    table.act(Hack, "Aegis", "Drone", *faces)
    assert table.pending == pending


def test_a_task_leaves_a_note_and_play_goes_on():
    table = duel()
    table.act(Task, "Aegis", None, 12, what="Cut the cable", check="power")
    assert table.pending == [("task", "Aegis")]
    assert table.state.requests[0].evidence[0].seen["what"] == "Cut the cable"
    table.act(c.EndTurn, "Aegis")
    assert table.waiting == ["Drone"]


def test_a_manoeuvre_needs_no_telling():
    table = duel()
    table.do(Manoeuvre(unit=table["Aegis"].id, target=table["Drone"].id, manoeuvre="trip"), 15, 5)
    assert (table["Drone"].has("prone"), table.pending) == (True, [])
