"""Cybersuit as the shared rules see it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules import commands as c
from rules.cybersuit import attacks, holds, manoeuvres, other_actions, shield
from rules.cybersuit import commands as own
from rules.cybersuit.book import BOOK, SCHEMA
from rules.cybersuit.offers import of_suit
from rules.cybersuit.sheet import Mecha, Suit, energy_rifle
from rules.cybersuit.switches import AC_TIE, CRITICAL
from rules.encounter import Encounter
from rules.events import Facts
from rules.game import Game, Handlers, Play, Switches
from rules.gear import Item
from rules.gear.modifiers import Modification
from rules.offers import Offer
from rules.sheet import Sheet
from rules.shields import SetShield, Shielding
from rules.switches import by_name
from rules.turns.initiative import Initiative

STAND_INS = 21  # each with one more AC than the last, from that of the slowest suit


class SuitTurns(Initiative[Mecha]):
    def start_of_turn(self, play: Play[Mecha], unit: Mecha) -> Mecha:
        return shield.recharge(play, unit)

    def between_actions(self, play: Play[Mecha]) -> None:
        holds.release_holds(play)


class Cybersuit(Game[Mecha]):
    id = "cybersuit"
    unit = Mecha
    sheets = (Suit,)
    turns = SuitTurns()
    attack = own.SuitAttack
    effects = (Shielding(),)
    has_zones = True
    schema = SCHEMA
    game_file = BOOK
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
        return sheet.with_gear(energy_rifle(sheet.file))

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
        if unit.charges_spent and unit.able and unit.sheet.file.number("charges.regained"):
            numbers["recharge_round"] = shield.next_recharge(unit, state.round)
        return seen, numbers

    def stand_ins(self, unit: Mecha, attack: c.Attack) -> list[tuple[int | None, Mecha, c.Attack]]:
        blank = Mecha(id=unit.id, source=0, name=unit.name, side=unit.side, sheet=unit.sheet)
        plain = Suit(name=unit.name, power=0, mobility=0, defense=1, shield=0, game_file=unit.sheet.file)
        suits = {plain.ac + more: replace(plain, mods=(Modification(name="", ac=more),)) for more in range(STAND_INS)}
        return [(ac, replace(blank, sheet=suit), attack) for ac, suit in suits.items()]


CYBERSUIT = Cybersuit()
