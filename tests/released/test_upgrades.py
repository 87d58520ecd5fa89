"""Each shape in which format 1 stored orders becomes the list of actions that it meant."""

import json

import pytest

from bot.storage.codec import RECORD, Codecs
from rules import commands as c
from rules.cybersuit.commands import Manoeuvre, SuitAttack, Task, Throw
from rules.cybersuit.game import CYBERSUIT

BLANK = {"do": "attack", "target": None, "aim": "weakest", "weapon": "", "intent": "damage", "bonus": 0, "mba": 0}
BLANK |= {"to": "", "say": "", "then": None, "deed": None, "others": [], "spares": False}


def deed(name, target=None, others=(), /, **values):
    return BLANK | {"do": "deed", "deed": {"kind": name, "values": values}, "target": target, "others": [*others]}


@pytest.mark.parametrize(
    ("stored", "actions"),
    [
        ({"do": "attack", "aim": "attacker"}, [SuitAttack(unit=7, target=c.NOBODY)]),
        (
            BLANK | {"target": -2, "weapon": "Lance", "mba": 2, "to": "Gate", "say": "Ha!"},
            [c.Move(unit=7, to="Gate"), SuitAttack(unit=7, target=-2, weapon="Lance", mba=2, say="Ha!")],
        ),
        (
            BLANK | {"target": 3, "intent": "disarm", "then": BLANK | {"do": "move", "to": "Gate"}},
            [SuitAttack(unit=7, target=3, intent="disarm"), c.Move(unit=7, to="Gate")],
        ),
        (BLANK | {"do": "pass", "say": "…"}, [c.Pass(unit=7, say="…")]),
        (deed("Use", 3, [4], item="Kit", target=0), [c.Use(unit=7, item="Kit", target=3, others=(4,))]),
        (deed("Use", item="Kit"), [c.Use(unit=7, item="Kit")]),
        (deed("Throw", 3, [4], targets=[0]), [Throw(unit=7, targets=(3, 4))]),
        (deed("Manoeuvre", 3, kind="trip", target=0), [Manoeuvre(unit=7, manoeuvre="trip", target=3)]),
        (deed("Task", what="Door", check="power"), [Task(unit=7, what="Door", check="power")]),
        (deed("PickUp", weapon="Lance"), [c.PickUp(unit=7, weapon="Lance")]),
    ],
)
def test_orders_become_their_actions(stored, actions):
    scene = {"name": "Heist", "system": "cybersuit", "cast": [{"name": "Drone", "was": 7, "orders": stored}]}
    (role,) = Codecs([CYBERSUIT]).load_scene(json.dumps([1, scene])).cast
    assert [step.action for step in role.orders.steps] == actions


def test_the_event_that_told_of_them_gets_the_same_plan():
    tank = {"id": 3, "name": "Tank"}
    flat = {"do": "attack", "aim": "pass", "weapon": "Lance", "to": "Gate", "standing": True, "moves": "after"}
    legs = [{"do": "deed", "aim": "ask", "deed": {"kind": "Hack", "values": {"target": 0}}, "others": [tank]}]
    events = [
        {"kind": "orders-set", "target": tank | {"side": "enemy"}, "seen": flat},
        {"kind": "orders-dropped", "seen": flat | {"legs": legs}},
    ]
    assert [event.seen["plan"] for event in RECORD.loads(json.dumps([1, {"events": events}])).events] == [
        [
            {"kind": "attack", "aim": "pass", "details": {"weapon": "Lance"}, "targets": [tank]},
            {"kind": "move", "aim": "weakest", "details": {"to": "Gate"}},
        ],
        [{"kind": "hack", "aim": "ask", "details": {}, "targets": [tank]}],
    ]


def test_a_games_own_fields_become_custom_and_defaults_are_dropped():
    stored = {"name": "Aegis", "power": 8, "mobility": 4, "defense": 6, "shield": 3, "kind": "suit"}
    stored["weapons"] = [{"name": "Fist", "damage": "1", "mba": 1}, {"name": "Lance", "damage": "1", "mba": 2}]
    stored["items"] = [{"name": "Cell", "mba": None, "shield": 1}]
    stored["mods"] = [{"name": "Coil", "mba": 1}, {"name": "Plate", "mba": 0}]
    sheet = Codecs([CYBERSUIT]).sheet("suit").loads(json.dumps([1, stored]))
    assert [piece.custom for piece in sheet.gear] == [{}, {"mba": 2}, {"shield": 1}, {"mba": 1}, {}]
    assert sheet.shield == 3


@pytest.mark.parametrize("name", ["rage", "mba", "seen"])
def test_so_do_those_of_a_definition_that_an_undo_would_bring_back(name):
    record = RECORD.loads(json.dumps([1, {"events": [], "conditions": {name: {"name": name, "mba": 2}}}]))
    assert record.conditions[name].modifiers == {"mba": 2}
