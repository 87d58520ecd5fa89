"""The rules. Like Roundkeeper's own, they know nothing of Discord, storage or language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from rules import actions, conditions, health, roster
from rules import commands as c
from rules.encounter import Encounter, Unit
from rules.event_types import Passed
from rules.events import Facts
from rules.facts import Own, Seen, TypedEvent
from rules.forms import Blank
from rules.game import Game, Handlers, Play, Switches
from rules.gear import NAME
from rules.offers import Offer
from rules.orders import choose_target
from rules.refusal import TypedRefusal
from rules.refusals import OptionNotInGame
from rules.sheet import COMMON_BLANKS, Sheet
from rules.switches import Switch, by_name

HITS_ON = 4
SNOW = Switch[Literal["powder", "slush"]]("snow", ("powder", "slush"))


@dataclass(frozen=True, kw_only=True)
class Child(Sheet):
    """What outlives a fight."""

    KIND = "child"
    BLANKS = (NAME, Blank("aim", "whole", high=3), *COMMON_BLANKS)
    RACKS: ClassVar = {}  # no gear

    aim: int

    @property
    def base_hp(self) -> int:
        return 6


@dataclass(frozen=True, kw_only=True)
class Thrower(Unit):
    """What lasts for one fight."""

    sheet: Child
    played_in: int = 0
    ducking: bool = False


@dataclass(frozen=True, kw_only=True)
class Duck(c.Action):
    """The next snowball misses."""


class Threw(TypedEvent, kind="snowball"):
    say: Seen[str]
    hit: Seen[bool]
    damage: Seen[int]
    total: Seen[int]
    d6: Own[int]
    aim: Own[int]


class Ducked(TypedEvent, kind="ducked"):
    say: Seen[str]


class AlreadyPlayed(TypedRefusal, code="already-played"):
    unit: str


def take_turn(play: Play[Thrower], unit_id: int) -> Thrower:
    play.require_running()
    unit = play[unit_id]
    actions.require_able(unit)
    if unit.played_in == play.state.round:
        raise AlreadyPlayed(unit=unit.name)
    return play.put(replace(unit, played_in=play.state.round))


def throw(play: Play[Thrower], attack: c.Attack) -> None:
    take_turn(play, attack.unit)
    play.game.strike(play, attack)


def duck(play: Play[Thrower], command: Duck) -> None:
    play.tell(Ducked(say=command.say), play.put(replace(take_turn(play, command.unit), ducking=True)))


def sit_out(play: Play[Thrower], command: c.Pass) -> None:
    play.tell(Passed(say=command.say), take_turn(play, command.unit))


class Snowballs(Game[Thrower]):
    id = "snowballs"
    unit = Thrower
    sheets = (Child,)
    switches: ClassVar[Switches] = by_name(SNOW)
    handlers: ClassVar[Handlers] = {c.Attack: throw, Duck: duck, c.Pass: sit_out}

    def begin(self, play: Play[Thrower]) -> None:
        conditions.open_round(play)

    def advance(self, play: Play[Thrower]) -> None:
        anyone = any(unit.able and not unit.hidden for unit in play.units.values())
        if anyone and not self.waiting(play.state, play.units):
            conditions.open_round(play)

    def waiting(self, state: Encounter[Thrower], units: Mapping[int, Thrower]) -> list[Thrower]:
        return [unit for unit in units.values() if unit.able and not unit.hidden and unit.played_in < state.round]

    def offers(self, unit: Thrower) -> Iterable[Offer]:
        return (*super().offers(unit), Offer(Duck(unit=unit.id), "turn"))

    def obey(self, play: Play[Thrower], unit: Thrower, orders: c.Orders) -> None:
        if orders.do == "attack" and (target := choose_target(play, unit, orders)):
            throw(play, c.Attack(unit=unit.id, target=target.id, bonus=orders.bonus, say=orders.say))
        else:
            sit_out(play, c.Pass(unit=unit.id, say=orders.say))

    def strike(self, play: Play[Thrower], attack: c.Attack) -> None:
        actions.require_target(play[attack.unit], target := play[attack.target])
        if attack.intent != "damage":
            raise OptionNotInGame(option="intent")
        unit, face = roster.reveal(play, play[attack.unit]), play.roll(6)
        total = face + unit.sheet.aim + attack.bonus
        hit = total >= HITS_ON and not target.ducking
        damage = hit * (3 if SNOW.of(play.settings) == "slush" else 2)
        told = Threw(say=attack.say, hit=hit, damage=damage, total=total, d6=face, aim=unit.sheet.aim + attack.bonus)
        health.hurt(play, replace(target, ducking=False), damage, play.tell(told, unit, target), by=unit)

    def describe(self, state: Encounter[Thrower], unit: Thrower) -> tuple[Facts, Facts]:
        return {"ducking": unit.ducking}, {"aim": unit.sheet.aim}
