"""Ronde as the shared rules see it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules import commands as c
from rules.encounter import Encounter
from rules.events import Facts
from rules.game import Game, Handlers, Play, Switches
from rules.gear import Item
from rules.offers import Offer
from rules.orders.tactics import left_to_itself
from rules.refusals import OddsSecret
from rules.ronde import fleet, protection
from rules.ronde.book import BOOK, SCHEMA
from rules.ronde.combatant import Combatant
from rules.ronde.commands import Deploy, Recall, RondeAttack
from rules.ronde.offers import of_person, of_ship
from rules.ronde.refusals import OutOfScale
from rules.ronde.rounds import RondeRounds
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL, WINGS, Person, Ship
from rules.ronde.switches import RULE_SWITCHES
from rules.shields import SetShield, Shielding, set_shield


class Ronde(Game[Combatant]):
    id = "ronde"
    unit = Combatant
    sheets = (Person, Ship)
    effects = (Shielding(),)
    turns: ClassVar[RondeRounds] = RondeRounds()
    attack = RondeAttack
    has_zones = True
    schema = SCHEMA
    game_file = BOOK
    switches: ClassVar[Switches] = RULE_SWITCHES
    handlers: ClassVar[Handlers] = {Deploy: fleet.fly, Recall: fleet.fly, SetShield: set_shield}

    def offers(self, unit: Combatant) -> Iterable[Offer]:
        return of_ship(unit) if isinstance(unit.sheet, Ship) else of_person(unit)

    def check_target(self, unit: Combatant, target: Combatant) -> None:
        if unit.sheet.KIND != target.sheet.KIND:
            raise OutOfScale(unit=unit.name, target=target.name)

    def instead_of_attack(self, unit: Combatant, order: c.Order, target: Combatant) -> c.Action | None:
        """Return a ship's action. One that is left to itself launches first, and so does one with no cannon."""
        if not isinstance(unit.sheet, Ship):
            return None
        attack, armed = order.action, unit.sheet.intact_cannons
        assert isinstance(attack, RondeAttack)
        unprompted = left_to_itself(unit, order) and order.aim in ("attacker", "spread") and not attack.bonus
        if (unprompted or not armed) and not unit.exposed_wing and any(map(unit.hangar, WINGS)):
            return Deploy(unit=unit.id)
        part = "" if target.able else FIGHTERS
        return replace(attack, target=target.id, part=part) if armed else c.Pass(unit=unit.id)

    def strike(self, play: Play[Combatant], attack: c.Attack) -> None:
        checked = self.turns.check(play, attack)
        assert isinstance(checked, c.Attack)
        self.turns.strike(play, [checked])

    def ability_attack(self, play: Play[Combatant], use: c.Use, item: Item) -> None:
        self.turns.strike(play, [use])

    def guard(self, play: Play[Combatant], unit: Combatant, damage: int, command: c.Damage) -> tuple[int, Facts, Facts]:
        unguarded = super().guard(play, unit, damage, command)
        return protection.absorb(play, unit, damage) if command.type else unguarded

    def describe(self, state: Encounter[Combatant], unit: Combatant) -> tuple[Facts, Facts]:
        sheet = unit.sheet
        seen: Facts = {}
        numbers: Facts = {"shield": unit.shield, "max_shield": sheet.shield}
        numbers["armour"] = [{"name": piece.name, "condition": piece.condition} for piece in sheet.armour]
        if isinstance(sheet, Ship):
            seen |= {"station": sheet.station, "armed": sheet.intact_cannons > 0}
            seen["wings_out"] = [wing for wing in WINGS if unit.flying(wing)]
            numbers["cannons"] = sheet.intact_cannons
            if worn := sheet.cannon_hp_lost % sheet.rate("cannon_hp"):
                numbers["worn_cannon"] = [sheet.rate("cannon_hp") - worn, sheet.rate("cannon_hp")]
            cannons = sheet.cannons - sheet.intact_cannons
            lost = {CANNONS: cannons, FIGHTERS: sheet.fighters_lost, BOMBERS: sheet.bombers_lost}
            numbers |= {"lost": lost} if any(lost.values()) else {}
            numbers |= {wing: {"hangar": unit.hangar(wing), "deployed": unit.deployed.get(wing, 0)} for wing in WINGS}
        else:
            numbers |= {"weight": sheet.weight} | ({"wound": sheet.wound} if sheet.wound else {})
        return seen, numbers

    def stand_ins(self, unit: Combatant, attack: c.Attack) -> list[tuple[int | None, Combatant, c.Attack]]:
        assert isinstance(attack, RondeAttack)
        if attack.part == FIGHTERS and attack.using in WINGS:  # a dogfight turns on the other wing's size
            raise OddsSecret(target=unit.name)
        sheet = Ship(name=unit.name) if isinstance(unit.sheet, Ship) else Person(name=unit.name, weight=1)
        blank = Combatant(id=unit.id, source=0, name=unit.name, side=unit.side, sheet=sheet.under(unit.sheet.file))
        return [(None, blank, replace(attack, part=HULL) if attack.part == FIGHTERS else attack)]


RONDE = Ronde()
