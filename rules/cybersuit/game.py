from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from rules import commands as c
from rules.cybersuit import attack, deeds, initiative, lengths, lineup, manoeuvres, shield, turns
from rules.cybersuit import commands as own
from rules.cybersuit.offers import of_suit
from rules.cybersuit.orders import obey
from rules.cybersuit.sheet import BASE_AC, ENERGY_RIFLE, Mecha, Suit
from rules.cybersuit.switches import AC_TIE, CRITICAL, CYBERSUIT_ROUNDS, TURNS
from rules.encounter import Encounter
from rules.events import Facts
from rules.game import Ending, Game, Handlers, Play, Span, Switches
from rules.gear import Item
from rules.offers import Cost, Offer
from rules.sheet import Sheet
from rules.switches import by_name

STAND_IN_ACS = range(BASE_AC, 26)


class Cybersuit(Game[Mecha]):
    id = "cybersuit"
    unit = Mecha
    sheets = (Suit,)
    npcs_run_across_rounds = True
    moves_and_attacks = True
    obeys_deeds = True
    has_zones = True
    switches: ClassVar[Switches] = by_name(AC_TIE, CRITICAL, CYBERSUIT_ROUNDS, TURNS)
    handlers: ClassVar[Handlers] = {
        c.Attack: attack.attack,
        c.Move: deeds.move,
        c.PickUp: deeds.pick_up,
        c.Use: deeds.use,
        c.Flee: deeds.flee,
        c.Pass: turns.end_turn,
        c.EndTurn: turns.end_turn,
        c.SkipTurn: turns.end_turn,
        c.NextRound: turns.next_round,
        c.SetShield: shield.set_shield,
        own.Throw: attack.throw,
        own.Manoeuvre: manoeuvres.manoeuvre,
        own.Hack: manoeuvres.hack,
        own.Task: deeds.task,
        own.React: deeds.react,
        own.Eject: deeds.eject,
        own.GiveTurn: turns.give_turn,
        c.GrantAction: turns.grant_action,
        c.SetInitiative: initiative.set_initiative,
    }

    def equip(self, sheet: Sheet) -> Sheet:
        return sheet.fitted(ENERGY_RIFLE)

    def begin(self, play: Play[Mecha]) -> None:
        turns.open_round(play)
        initiative.roll_for_all(play)

    def arrive(self, play: Play[Mecha], unit: Mecha) -> None:
        initiative.roll_for_latecomer(play, unit)

    def advance(self, play: Play[Mecha]) -> None:
        turns.advance(play)

    def waiting(self, state: Encounter[Mecha], units: Mapping[int, Mecha]) -> list[Mecha]:
        # Within one step, the turn can still name a unit that has just been removed or hidden.
        due = [units[unit_id] for unit_id in state.turn if unit_id in state.order]
        return [unit for unit in due if unit.able and unit.finished_in < unit.started_in == state.round]

    def has_acted(self, play: Play[Mecha], unit: Mecha) -> bool:
        round_ = play.state.round
        return round_ > 0 and (unit.first_round > round_ or (unit.started_in == round_ and not unit.standard))

    def offers(self, unit: Mecha) -> Iterable[Offer]:
        return of_suit(unit)

    def bring_turn_forward(self, play: Play[Mecha], unit: Mecha) -> None:
        round_ = play.state.round + self.has_acted(play, unit)
        play.put(replace(unit, started_in=round_, finished_in=round_ - 1, standard=1, moves=1, more_spent=0))
        play.state = replace(play.state, round=round_, order=(unit.id,), turn=(unit.id,))

    def span(self, play: Play[Mecha], unit: Mecha, rounds: int) -> Span:
        return lengths.span(play, unit, rounds)

    def endings(
        self, state: Encounter[Mecha], units: Mapping[int, Mecha], settings: Mapping[str, str], unit: Mecha
    ) -> Mapping[str, Ending]:
        return lengths.endings(state, units, settings, unit)

    def affords(self, unit: Mecha, costs: Sequence[Cost]) -> bool:
        paid = [cost for cost in costs if cost != "free"]
        standards = 1 + unit.extra + unit.added_actions
        return len(paid) <= 1 or ("turn" not in paid and paid.count("standard") <= standards >= len(paid) - 1)

    def has_left(self, unit: Mecha, cost: Cost) -> bool:
        left = {"standard": unit.standards, "move": unit.moves, "turn": unit.standard and unit.moves, "free": True}
        return bool(left[cost])

    def times_attacked(self, play: Play[Mecha], chooser: Mecha, foe: Mecha) -> int:
        return foe.attacks_in(play.state.round)

    def in_order(
        self, state: Encounter[Mecha], units: Mapping[int, Mecha], settings: Mapping[str, str]
    ) -> Sequence[int]:
        return lineup.in_order(state.order, units, settings)

    def assail(self, play: Play[Mecha], use: c.Use, item: Item) -> None:
        attack.assail(play, use, item)

    def obey(self, play: Play[Mecha], unit: Mecha, orders: c.Orders) -> None:
        obey(play, unit, orders)

    def strike(self, play: Play[Mecha], command: c.Attack) -> None:
        attack.strike(play, command)

    def guard(self, play: Play[Mecha], unit: Mecha, damage: int, command: c.Damage) -> tuple[int, Facts, Facts]:
        return attack.guard(play, unit, damage, command)

    def when_hurt(self, play: Play[Mecha], unit: Mecha) -> Mecha:
        if play.state.round in unit.hurt_in:
            return unit
        return replace(unit, hurt_in=(*unit.hurt_in[-1:], play.state.round))

    def when_edited(self, unit: Mecha) -> Mecha:
        return replace(unit, charges_spent=min(unit.charges_spent, unit.sheet.shield))

    def when_spared(self, unit: Mecha) -> Mecha:
        return replace(unit, status="disabled")

    def when_killed(self, unit: Mecha) -> Mecha:
        death = unit.sheet.death and replace(unit.sheet.death, survivor=unit.ejected)
        return replace(unit, sheet=replace(unit.sheet, death=death))

    def describe(self, state: Encounter[Mecha], unit: Mecha) -> tuple[Facts, Facts]:
        seen: Facts = {"pilot": "ejected" if unit.ejected else "dead" if unit.status == "dead" else "aboard"}
        if holders := {held.holder for held in unit.conditions if held.holder is not None}:
            seen["held_by"] = [other.name for other in state.units if other.id in holders]
        if unit.initiative is not None:
            seen["initiative"] = unit.initiative
        numbers: Facts = {"shield": unit.shield, "max_shield": unit.sheet.shield, "ac": unit.ac}
        if unit.id in state.turn:  # a second attack is a secret until the first is made
            seen["actions"] = {"standard": unit.standard + unit.extra or min(unit.more, 1), "moves": unit.moves}
            numbers["actions"] = {"standard": unit.standards, "moves": unit.moves}
        if unit.charges_spent and unit.able:
            numbers["recharge_round"] = shield.next_recharge(unit, state.round)
        return seen, numbers

    def stand_ins(self, unit: Mecha, attack: c.Attack) -> list[tuple[int | None, Mecha, c.Attack]]:
        blank = Mecha(id=unit.id, source=0, name=unit.name, side=unit.side, sheet=unit.sheet)
        suits = {ac: Suit(name=unit.name, power=0, mobility=ac - BASE_AC, defense=1, shield=0) for ac in STAND_IN_ACS}
        return [(ac, replace(blank, sheet=suit), attack) for ac, suit in suits.items()]


CYBERSUIT = Cybersuit()
