from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from rules import commands as c
from rules import conditions
from rules.actions import triggers
from rules.encounter import Encounter
from rules.events import Event, Facts
from rules.game import Game, Handlers, Play, Switches
from rules.gear import Item
from rules.offers import Offer
from rules.refusals import OddsSecret, OptionNotInGame
from rules.ronde import declarations, fleet, protection, wings
from rules.ronde.combatant import SELF, Combatant, Deploy, Hold, Recall
from rules.ronde.offers import of_person, of_ship
from rules.ronde.orders import obey
from rules.ronde.refusals import PeopleOnly, StationCannotMove
from rules.ronde.round import next_round, strike, undeclared
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL, WINGS, Person, Ship
from rules.ronde.switches import (
    ARMOUR_WEAR,
    BOMBER_DAMAGE,
    DECLARATIONS,
    EXCEPTIONAL,
    EXCEPTIONAL_WEAR,
    LIGHTER,
    RONDE_ROUNDS,
    SELF_HEAL,
)
from rules.switches import by_name


class Ronde(Game[Combatant]):
    id = "ronde"
    unit = Combatant
    sheets = (Person, Ship)
    idle_options = ("mba",)
    obeys_deeds = True
    has_zones = True
    npcs_move_last = True
    switches: ClassVar[Switches] = by_name(
        DECLARATIONS, RONDE_ROUNDS, EXCEPTIONAL, ARMOUR_WEAR, EXCEPTIONAL_WEAR, LIGHTER, SELF_HEAL, BOMBER_DAMAGE
    )
    handlers: ClassVar[Handlers] = {
        **dict.fromkeys((c.Attack, c.Move, c.Use, c.PickUp, c.Pass, c.Flee, Deploy, Recall), declarations.declare),
        c.EndTurn: declarations.sit_out,
        c.SkipTurn: declarations.sit_out,
        c.NextRound: next_round,
        c.SetShield: protection.set_shield,
        c.ClearOrders: declarations.clear_orders,
        Hold: declarations.hold,
    }

    def begin(self, play: Play[Combatant]) -> None:
        conditions.open_round(play)

    def advance(self, play: Play[Combatant]) -> None:
        triggers.fire(play)
        declarations.ask_again(play)
        wings.excuse_the_away(play)
        if RONDE_ROUNDS.of(play.settings) == "gm" or undeclared(play.units):
            return
        if any(wings.due(unit, play.settings) for unit in play.units.values()):
            return
        if any(SELF in unit.declared and not unit.hidden for unit in play.units.values()):
            next_round(play, c.NextRound())

    def waiting(self, state: Encounter[Combatant], units: Mapping[int, Combatant]) -> list[Combatant]:
        return undeclared(units)

    def after_npcs(self, play: Play[Combatant]) -> None:
        if not undeclared(play.units):
            next_round(play, c.NextRound())

    def posts(self, unit: Combatant) -> Sequence[str]:
        return WINGS if isinstance(unit.sheet, Ship) else ()

    def offers(self, unit: Combatant) -> Iterable[Offer]:
        return of_ship(unit) if isinstance(unit.sheet, Ship) else of_person(unit)

    def check_reach(self, unit: Combatant, target: Combatant) -> None:
        declarations.check_reach(unit, target)

    def check_orders(self, orders: c.Orders) -> None:
        if orders.mba:
            raise OptionNotInGame(option="mba")

    def check_plan(self, unit: Combatant, orders: c.Orders) -> None:
        if isinstance(unit.sheet, Ship):
            if orders.do == "move" and unit.sheet.station:
                raise StationCannotMove(unit=unit.name)
            if orders.weapon or orders.intent != "damage":
                raise PeopleOnly(unit=unit.name)

    def idle_posts(self, unit: Combatant) -> Sequence[str]:
        return wings.idle_wings(unit)

    def posts_due(self, unit: Combatant, settings: Mapping[str, str]) -> Mapping[str, int]:
        return wings.due(unit, settings)

    def time_out_posts(self, play: Play[Combatant]) -> None:
        for unit in list(play.units.values()):
            wings.time_out(play, unit)

    def misaimed(self, unit: Combatant) -> Sequence[int]:
        players = (unit.crew.get(post, unit.controller) for post, each in unit.declared.items() if each.aimless)
        return [player for player in players if player is not None and unit.fighting]

    def obey(self, play: Play[Combatant], unit: Combatant, orders: c.Orders) -> None:
        obey(play, unit, orders)

    def strike(self, play: Play[Combatant], command: c.Attack) -> None:
        checked = declarations.check(play, command)
        assert isinstance(checked, c.Attack)
        strike(play, [checked])

    def assail(self, play: Play[Combatant], use: c.Use, item: Item) -> None:
        strike(play, [use])

    def bring_turn_forward(self, play: Play[Combatant], unit: Combatant) -> None:
        play.state = replace(play.state, round=play.state.round + (SELF in unit.declared))

    def keeps_plans_secret(self, play: Play[Combatant]) -> bool:
        return DECLARATIONS.of(play.settings) == "sealed"

    def times_attacked(self, play: Play[Combatant], chooser: Combatant, foe: Combatant) -> int:
        return declarations.aimed_at(play, chooser, foe)

    def when_leaving(self, unit: Combatant) -> Combatant:
        return replace(unit, declared={}, holding=())

    def guard(self, play: Play[Combatant], unit: Combatant, damage: int, command: c.Damage) -> tuple[int, Facts, Facts]:
        unguarded = super().guard(play, unit, damage, command)
        return protection.absorb(play, unit, damage) if command.type else unguarded

    def when_edited(self, unit: Combatant) -> Combatant:
        return replace(unit, deployed={wing: min(out, unit.ship.craft(wing)) for wing, out in unit.deployed.items()})

    def when_handed_over(self, unit: Combatant, post: str) -> Combatant:
        theirs = [post] if post else [each for each in unit.declared if each not in unit.crew]
        mute = {
            p: replace(d, action=replace(d.action, say=""), posted="") for p, d in unit.declared.items() if p in theirs
        }
        return replace(unit, declared=unit.declared | mute)

    def when_killed(self, unit: Combatant) -> Combatant:
        return fleet.lose_hangar(unit) if isinstance(unit.sheet, Ship) else unit

    def plans(self, state: Encounter[Combatant], units: Mapping[int, Combatant], unit: Combatant) -> list[Event]:
        return [declarations.plan(units, unit, declaration) for declaration in unit.declared.values()]

    def describe(self, state: Encounter[Combatant], unit: Combatant) -> tuple[Facts, Facts]:
        sheet = unit.sheet
        seen: Facts = {"declared": SELF in unit.declared}
        numbers: Facts = {"shield": unit.shield, "max_shield": sheet.shield}
        numbers["armour"] = [{"name": piece.name, "condition": piece.condition} for piece in sheet.armour]
        if isinstance(sheet, Ship):
            seen |= {"station": sheet.station, "armed": sheet.intact_cannons > 0}
            seen["wings_out"] = [wing for wing in WINGS if unit.flying(wing)]
            numbers["cannons"] = sheet.intact_cannons
            if worn := sheet.cannon_hp_lost % sheet.cannon_hp:
                numbers["worn_cannon"] = [sheet.cannon_hp - worn, sheet.cannon_hp]
            lost = {
                CANNONS: sheet.cannons - sheet.intact_cannons,
                FIGHTERS: sheet.fighters_lost,
                BOMBERS: sheet.bombers_lost,
            }
            numbers |= {"lost": lost} if any(lost.values()) else {}
            numbers |= {wing: {"hangar": unit.hangar(wing), "deployed": unit.deployed.get(wing, 0)} for wing in WINGS}
        else:
            numbers |= {"weight": sheet.weight} | ({"wound": sheet.wound} if sheet.wound else {})
        return seen, numbers

    def stand_ins(self, unit: Combatant, attack: c.Attack) -> list[tuple[int | None, Combatant, c.Attack]]:
        if attack.part == FIGHTERS and attack.using in WINGS:  # a dogfight turns on the other wing's size
            raise OddsSecret(target=unit.name)
        sheet = Ship(name=unit.name) if isinstance(unit.sheet, Ship) else Person(name=unit.name, weight=1)
        blank = Combatant(id=unit.id, source=0, name=unit.name, side=unit.side, sheet=sheet)
        return [(None, blank, replace(attack, part=HULL) if attack.part == FIGHTERS else attack)]


RONDE = Ronde()
