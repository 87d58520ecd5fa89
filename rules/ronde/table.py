"""The d10 table."""

from dataclasses import dataclass

from rules.commands import Attack
from rules.events import Facts
from rules.game import Play
from rules.ronde.combatant import Combatant
from rules.ronde.events import D10
from rules.ronde.switches import EXCEPTIONAL

RESULTS = ("fumble", "miss", "miss", "miss", "miss", "graze", "graze", "graze", "hit", "exceptional")
LOWEST_GRAZE = 6


@dataclass(frozen=True)
class Shot:
    attack: Attack
    face: int
    total: int
    result: str

    @property
    def lands(self) -> bool:
        return self.result not in ("fumble", "miss")


def roll(play: Play[Combatant], attack: Attack, grazes_lost: int = 0) -> Shot:
    face = play.roll(10)
    shift = attack.bonus + play[attack.unit].modifier("attack") - play[attack.target].modifier("ac")
    total = min(max(face + shift, 1), 10)
    screened = LOWEST_GRAZE <= total < LOWEST_GRAZE + grazes_lost
    return Shot(attack, face, total, "miss" if screened else RESULTS[total - 1])


def percent(play: Play[Combatant], shot: Shot) -> int:
    """The share of the weapon's damage that the result deals."""
    return {"graze": 50, "hit": 100, "exceptional": int(EXCEPTIONAL.of(play.settings))}.get(shot.result, 0)


def d10(shot: Shot) -> D10:
    attack = shot.attack
    return D10(result=shot.result, hit=shot.lands, total=shot.total, say=attack.say, d10=shot.face, bonus=attack.bonus)


def facts(play: Play[Combatant], shot: Shot) -> tuple[Facts, Facts]:
    """`d10`, as it is stored: what the table sees of the roll, then the numbers behind it."""
    return d10(shot).filed(npc=play[shot.attack.unit].npc)[:2]
