"""A fight with scripted dice, so that a test reads like a game. Units are named, never numbered."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from rules import commands as c
from rules.commands import SetInitiative
from rules.cybersuit.game import CYBERSUIT
from rules.cybersuit.sheet import Suit
from rules.encounter import Encounter
from rules.engine import apply
from rules.game.play import Context
from rules.gear import Weapon
from rules.refusal import Refusal
from rules.ronde.commands import Deploy
from rules.ronde.game import RONDE
from rules.ronde.sheet import Armour, Person, Ship
from rules.roster import new_unit
from rules.views import Viewer, sight_of, view

GM, ANA, BEN = 900, 901, 902
AS_GM, AS_ANA, AS_BEN = Viewer(GM, gm=True), Viewer(ANA), Viewer(BEN)
PISTOL = Weapon(name="Pistol", damage="20", type="ballistic")
FUMBLE, MISS, GRAZE, HIT, EXCEPTIONAL = 1, 2, 6, 9, 10


class Script:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, sides):
        assert self.faces, f"a d{sides} was rolled that the test did not expect"
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face


@contextmanager
def refused(code, **facts):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code
    assert {name: caught.value.facts[name] for name in facts} == facts


def fitted(sheet, *gear):
    for piece in gear:
        sheet = sheet.with_gear(piece)
    return sheet


def suit(name, *gear, **numbers):
    """150 HP, AC 10, +2 to attack, no shield, and the rifle: (d8 + 8) × 4."""
    numbers = {"power": 8, "mobility": 5, "defense": 6, "shield": 0} | numbers
    return fitted(CYBERSUIT.equip(Suit(name=name, **numbers)), *gear)


def person(name, *gear, weight=70, **numbers):
    return fitted(Person(name=name, weight=weight, **numbers), PISTOL, *gear)


def ship(name, *gear, **numbers):
    return fitted(Ship(name=name, **numbers), *gear)


def vest(quality, name="Vest", **details):
    return Armour(name=name, quality=quality, **details)


class Table:
    def __init__(self, game, *sheets, phase="lobby", **switches):
        self.game = game
        self.state = Encounter(system=game.id, phase=phase)
        self.settings, self.sheets, self.away, self.now = {}, {}, set(), 1_000
        self.switch(**switches)
        for sheet in sheets:
            self.join(sheet)

    def switch(self, **switches):
        for name, value in switches.items():
            name = name.replace("_", "-")
            assert name in self.game.settings({})
            self.settings[name] = value

    def do(self, command, *faces, by=GM, dice=None):
        """One step, which must roll exactly these faces, unless it is given other `dice`."""
        script = Script(faces)
        context = Context(
            dice=dice or script,
            settings=self.settings,
            now=self.now,
            actor=by,
            away=frozenset(self.away),
            sheets=self.sheets,
            conditions=self.game.game_file.conditions if self.game.game_file else (),
        )
        self.last = apply(self.game, self.state, command, context)
        assert not script.faces, f"{script.faces} were never rolled"
        self.state = self.last.state
        return self.last

    def file(self, sheet):
        number = len(self.sheets) + 1
        self.sheets[number] = sheet
        return number

    def join(self, sheet, *faces, **options):
        return self.do(c.Join(targets=(self.file(sheet),), **options), *faces)

    def __getitem__(self, name):
        (unit,) = (unit for unit in self.state.units if unit.name == name)
        return unit

    def ids(self, names):
        return tuple(self[name].id for name in names.split(", "))

    def names(self, ids):
        return [next(unit.name for unit in self.state.units if unit.id == unit_id) for unit_id in ids]

    def command(self, kind, name, target=None, /, **options):
        aimed = {} if target is None else {"target": self[target].id}
        kind = self.game.attack if kind is c.Attack else kind
        return kind(unit=self[name].id, **aimed, **options)

    def act(self, kind, name, target=None, /, *faces, by=GM, **options):
        return self.do(self.command(kind, name, target, **options), *faces, by=by)

    def attack(self, name, target, *faces, **options):
        return self.act(c.Attack, name, target, *faces, **options)

    def adjust(self, kind, names, *faces, **options):
        return self.do(kind(targets=self.ids(names), **options), *faces)

    def damage(self, names, amount, *faces, **options):
        return self.adjust(c.Damage, names, *faces, amount=str(amount), **options)

    def order(self, name, target=None, *faces, do="attack", aim="attacker", to="", standing=False, say="", **fields):
        """An attack, after a move if there is a place; or else a move or a pass."""
        move = c.Move(unit=self[name].id, to=to)
        attack = self.game.attack(unit=move.unit, target=self[target].id if target else c.NOBODY, **fields)
        plan = {"attack": [move, attack] if to else [attack], "move": [move], "pass": [c.Pass(unit=move.unit)]}[do]
        return self.act(c.SetOrders, name, None, *faces, orders=c.Orders.of(*plan, aim=aim), standing=standing, say=say)

    def put_on(self, name, condition, rounds=None, **modifiers):
        return self.do(c.PutCondition(targets=self.ids(name), name=condition, rounds=rounds, modifiers=modifiers))

    def end_turns(self, *names):
        for name in names:
            self.act(c.EndTurn, name)

    def resolve(self, *faces):
        """Whoever has not declared passes."""
        return self.do(c.NextRound(force=True), *faces)

    def decide(self, name, approve, *faces, **options):
        (request,) = (request for request in self.state.requests if request.unit.name == name)
        return self.do(c.Decide(request=request.id, approve=approve, **options), *faces)

    def hp(self, name):
        return self[name].sheet.hp

    def sight(self, viewer):
        return sight_of(viewer, self.state.units, self.game.settings(self.settings))

    def view(self, viewer):
        return view(self.game, self.state, self.sight(viewer))

    def shown(self, name, viewer):
        return self.view(viewer).unit(self[name].id)

    def heard(self, viewer, kind):
        """What the viewer learnt from the last step's events of this kind."""
        return [report.facts for report in self.sight(viewer).reports(self.last.events) if report.kind == kind]

    def told(self, kind):
        (facts,) = self.heard(AS_GM, kind)
        return facts

    @property
    def kinds(self):
        return [event.kind for event in self.last.events]

    @property
    def waiting(self):
        return [unit.name for unit in self.view(AS_GM).waiting]

    @property
    def pending(self):
        return [(request.kind, request.unit.name) for request in self.state.requests]


def suits(*sheets, game=CYBERSUIT, **switches):
    """Round 1, with turns in the order given."""
    table = Table(game, *sheets, **switches)
    for place, unit in enumerate(table.state.units):
        table.do(SetInitiative(unit=unit.id, initiative=20 - place))
    table.do(c.Begin())
    return table


def duel(*gear, foe=None, **switches):
    """Ana's Aegis, to play, against a Drone."""
    return suits(suit("Aegis", *gear, owner=ANA), suit("Drone", **foe or {}), **switches)


def ronde(*sheets, game=RONDE, **switches):
    table = Table(game, *sheets, **switches)
    table.do(c.Begin())
    return table


def brawl(*gear, foe=None, **switches):
    """Ana's Léa, the lighter, against a Guard who carries the gear."""
    return ronde(person("Léa", weight=55, owner=ANA), person("Guard", *gear, weight=90, **foe or {}), **switches)


def battle(ours=None, theirs=None, *others, ship=ship, **switches):
    """Ana's Aube against a Raider, with every craft already out."""
    table = ronde(ship("Aube", owner=ANA, **ours or {}), ship("Raider", **theirs or {}), *others, **switches)
    for unit in table.state.units:
        if unit.sheet.fighters or unit.sheet.bombers:
            table.act(Deploy, unit.name)
    table.resolve()
    return table


def camp(game, *sheets, **switches):
    """Sheets between fights."""
    table = Table(game, phase="camp", **switches)
    table.state = replace(table.state, units=tuple(new_unit(game, table.file(sheet), sheet) for sheet in sheets))
    return table
