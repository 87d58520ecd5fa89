"""Cybersuit as the shared rules see it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules import commands as c
from rules.cybersuit import attacks, holds, manoeuvres, other_actions, shield
from rules.cybersuit import commands as own
from rules.cybersuit.offers import of_suit
from rules.cybersuit.sheet import BASE_AC, ENERGY_RIFLE, Mecha, Suit
from rules.cybersuit.switches import AC_TIE, CRITICAL, CYBERSUIT_ROUNDS
from rules.encounter import Encounter
from rules.events import Facts
from rules.game import Game, Handlers, Play, Switches
from rules.gear import Item
from rules.offers import Offer
from rules.sheet import Sheet
from rules.shields import SetShield, Shielding
from rules.switches import by_name
from rules.turns.initiative import Initiative

SECONDS_PER_ROUND = 20
STAND_IN_ACS = range(BASE_AC, 26)


class SuitTurns(Initiative[Mecha]):
    def start_of_turn(self, play: Play[Mecha], unit: Mecha) -> Mecha:
        return shield.recharge(play, unit)

    def between_actions(self, play: Play[Mecha]) -> None:
        holds.release_holds(play)


class Cybersuit(Game[Mecha]):
    id = "cybersuit"
    unit = Mecha
    sheets = (Suit,)
    turns = SuitTurns(CYBERSUIT_ROUNDS)
    attack = own.SuitAttack
    effects = (Shielding(),)
    has_zones = True
    switches: ClassVar[Switches] = by_name(AC_TIE, CRITICAL)
    handlers: ClassVar[Handlers] = {
        c.Attack: attacks.attack,
        c.Move: other_actions.move,
        c.Use: other_actions.use,
        SetShield: shield.set_shield,
        own.Throw: attacks.throw,
        own.Manoeuvre: manoeuvres.manoeuvre,
        own.Hack: manoeuvres.hack,
        own.Task: other_actions.task,
        own.React: other_actions.react,
        own.Eject: other_actions.eject,
    }

    def equip(self, sheet: Sheet) -> Sheet:
        return sheet.with_gear(ENERGY_RIFLE)

    def offers(self, unit: Mecha) -> Iterable[Offer]:
        return of_suit(unit)

    def strike(self, play: Play[Mecha], attack: c.Attack) -> None:
        assert isinstance(attack, own.SuitAttack)
        attacks.strike(play, attack)

    def ability_attack(self, play: Play[Mecha], use: c.Use, item: Item) -> None:
        attacks.ability_attack(play, use, item)

    def guard(self, play: Play[Mecha], unit: Mecha, damage: int, command: c.Damage) -> tuple[int, Facts, Facts]:
        return attacks.guard(play, unit, damage, command)

    def describe(self, state: Encounter[Mecha], unit: Mecha) -> tuple[Facts, Facts]:
        seen: Facts = {"pilot": "ejected" if unit.ejected else "dead" if unit.status == "dead" else "aboard"}
        if holders := {held.holder for held in unit.conditions if held.holder is not None}:
            seen["held_by"] = [other.name for other in state.units if other.id in holders]
        numbers: Facts = {"shield": unit.shield, "max_shield": unit.sheet.shield, "ac": unit.ac}
        if unit.charges_spent and unit.able:
            numbers["recharge_round"] = shield.next_recharge(unit, state.round)
        return seen, numbers

    def stand_ins(self, unit: Mecha, attack: c.Attack) -> list[tuple[int | None, Mecha, c.Attack]]:
        blank = Mecha(id=unit.id, source=0, name=unit.name, side=unit.side, sheet=unit.sheet)
        suits = {ac: Suit(name=unit.name, power=0, mobility=ac - BASE_AC, defense=1, shield=0) for ac in STAND_IN_ACS}
        return [(ac, replace(blank, sheet=suit), attack) for ac, suit in suits.items()]


CYBERSUIT = Cybersuit()
