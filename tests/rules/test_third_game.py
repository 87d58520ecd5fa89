"""A game that the core has never heard of: everyone throws one snowball a round, for a d6."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from pydantic import TypeAdapter

from rules import actions, conditions, health
from rules import commands as c
from rules.dice import RandomDice
from rules.encounter import Encounter, Unit
from rules.game import Game
from rules.odds import odds
from rules.orders import choose_target
from rules.rehearsal import rehearse
from rules.sheet import Sheet
from tests.rules.table import ANA, AS_ANA, Table, refused


@dataclass(frozen=True, kw_only=True)
class Child(Sheet):
    KIND = "child"

    @property
    def base_hp(self):
        return 6


@dataclass(frozen=True, kw_only=True)
class Thrower(Unit):
    sheet: Child
    threw_in: int = 0


def throw(play, attack):
    play.game.strike(play, attack)
    play.put(replace(play[attack.unit], threw_in=play.state.round))


class Snowballs(Game[Thrower]):
    id, unit, sheets = "snowballs", Thrower, (Child,)
    handlers: ClassVar = {c.Attack: throw}

    def begin(self, play):
        conditions.open_round(play)

    def advance(self, play):
        if not self.waiting(play.state, play.units) and any(unit.able for unit in play.units.values()):
            conditions.open_round(play)

    def waiting(self, state, units):
        return [unit for unit in units.values() if unit.able and unit.threw_in < state.round]

    def obey(self, play, unit, orders):
        play.put(replace(unit, threw_in=play.state.round))
        if orders.do == "attack" and (target := choose_target(play, unit, orders)):
            self.strike(play, c.Attack(unit=unit.id, target=target.id))

    def strike(self, play, attack):
        unit, target = play[attack.unit], play[attack.target]
        actions.require_target(unit, target)
        face = play.roll(6)
        health.hurt(play, target, face, play.tell("splat", unit, target, seen={"hit": True, "damage": face}), by=unit)

    def describe(self, state, unit):
        return {}, {}


def snowfight():
    table = Table(Snowballs(), Child(name="Zoé", owner=ANA), Child(name="Max"))
    table.do(c.Begin())
    return table


def test_it_gets_rounds_npcs_secrets_approvals_and_storage():
    table = snowfight()
    table.attack("Zoé", "Max", 2)
    table.do(c.RunNpcs(), 6)
    assert (table.state.round, table.hp("Max"), table.pending) == (2, 4, [("death", "Zoé")])
    assert table.shown("Max", AS_ANA).facts == {}
    with refused("not-in-game"):
        table.act(c.Move, "Max")
    storage = TypeAdapter(Encounter[Thrower])
    assert storage.validate_json(storage.dump_json(table.state)) == table.state
    table.decide("Zoé", True)
    assert table.do(c.End()).released[1].death.struck_by == "Max"


def test_it_gets_odds_and_forecasts():
    table = snowfight()
    found = odds(table.game, table.state, table.command(c.Attack, "Zoé", "Max"), {})
    assert (found.damage, found.down) == (Fraction(7, 2), Fraction(1, 6))
    assert rehearse(table.game, table.state, {}, RandomDice(1)).winner in ("party", "enemy")
