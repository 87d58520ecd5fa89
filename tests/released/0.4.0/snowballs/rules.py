"""The rules. Like Roundkeeper's own, they know nothing of Discord, storage or language."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from rules import actions, health, roster
from rules import commands as c
from rules.encounter import Encounter
from rules.events import Facts
from rules.facts import Own, Seen, TypedEvent
from rules.forms import Blank
from rules.game import Game, Handlers, Play, Switches
from rules.gear import NAME
from rules.offers import Offer
from rules.refusal import TypedRefusal
from rules.refusals import OptionNotInGame
from rules.sheet import COMMON_BLANKS, Sheet
from rules.switches import Switch, by_name
from rules.turns.initiative import Initiative
from rules.turns.initiative.unit import TurnTaker

HITS_ON = 4
SNOW = Switch[Literal["powder", "slush"]]("snow", ("powder", "slush"))


@dataclass(frozen=True, kw_only=True)
class Child(Sheet):
    """The sheet: what outlives a fight."""

    KIND = "child"
    BLANKS = (NAME, Blank("aim", "whole", high=3), *COMMON_BLANKS)
    RACKS: ClassVar = {}  # no gear

    aim: int

    @property
    def base_hp(self) -> int:
        return 6


@dataclass(frozen=True, kw_only=True)
class Thrower(TurnTaker):
    """The unit: what lasts for one fight."""

    sheet: Child
    ducking: bool = False


@dataclass(frozen=True, kw_only=True)
class Duck(c.Action, kind="duck"):
    """The action of ducking, which makes the next snowball miss."""


class Threw(TypedEvent, kind="snowball"):
    say: Seen[str]
    hit: Seen[bool]
    damage: Seen[int]
    total: Seen[int]
    d6: Own[int]
    aim: Own[int]


class Ducked(TypedEvent, kind="ducked"):
    say: Seen[str]


class AlreadyDucking(TypedRefusal, code="already-ducking"):
    unit: str


def duck(play: Play[Thrower], command: Duck) -> None:
    if (unit := play[command.unit]).ducking:
        raise AlreadyDucking(unit=unit.name)
    play.tell(Ducked(say=command.say), play.put(replace(unit, ducking=True)))


class Snowballs(Game[Thrower]):
    id = "snowballs"
    unit = Thrower
    sheets = (Child,)
    turns = Initiative[Thrower]()
    has_zones = True
    switches: ClassVar[Switches] = by_name(SNOW)
    handlers: ClassVar[Handlers] = {Duck: duck}

    def offers(self, unit: Thrower) -> Iterable[Offer]:
        return (*super().offers(unit), Offer(Duck(unit=unit.id), "standard"))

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
