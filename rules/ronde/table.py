"""The d10 table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from rules import reach
from rules.commands import Attack, Use
from rules.encounter.zones import Zones
from rules.events import Facts
from rules.game import Play
from rules.gear import Weapon, modifiers
from rules.ronde.combatant import Combatant
from rules.ronde.events import D10
from rules.ronde.switches import EXCEPTIONAL

RESULTS = ("fumble", "miss", "miss", "miss", "miss", "graze", "graze", "graze", "hit", "exceptional")
LOWEST_MISS, LOWEST_GRAZE = 2, 6


@dataclass(frozen=True)
class Shot:
    attack: Attack
    face: int
    total: int
    result: str
    shares: tuple[Facts, ...] = ()
    ac_shares: tuple[Facts, ...] = ()
    same_roll: bool = False  # for a further target
    cover: int = 0

    @property
    def lands(self) -> bool:
        return self.result not in ("fumble", "miss")


def read(
    units: Mapping[int, Combatant], attack: Attack, face: int, grazes_lost: int, weapon: Weapon, zones: Zones
) -> Shot:
    """Return the shot that a d10's `face` gives after modifiers. The lowest `grazes_lost` grazes become misses."""
    ours = modifiers.shares(units[attack.unit].modifier_sources, "attack", weapon)
    theirs = modifiers.shares(reach.defences(zones, units[attack.unit], units[attack.target]), "ac")
    cover = reach.cover(zones, units[attack.unit], units[attack.target])
    shifted = face + attack.bonus + modifiers.summed(ours) - modifiers.summed(theirs)
    total = min(max(shifted, min(face, LOWEST_MISS)), 10)  # only a natural 1 is a critical failure
    screened = LOWEST_GRAZE <= total < LOWEST_GRAZE + grazes_lost
    result = "miss" if screened else RESULTS[total - 1]
    return Shot(attack, face, total, result, tuple(ours), tuple(theirs), cover=cover)


def volley(
    play: Play[Combatant],
    units: Mapping[int, Combatant],
    use: Use,
    weapon: Weapon,
    grazes_lost: Callable[[int], int] = lambda _: 0,
) -> list[Shot]:
    """Roll one d10, and read it for each target of an ability or an area weapon."""
    face, shots, zones = play.roll(10), [], play.state.zones
    for further, target in enumerate(reach.caught(zones, units, use.unit, use.target_ids, area=weapon.area)):
        say = "" if further else use.say
        attack = Attack(unit=use.unit, target=target, weapon=weapon.name, bonus=use.bonus, say=say)
        shots.append(replace(read(units, attack, face, grazes_lost(target), weapon, zones), same_roll=bool(further)))
    return shots


def percent(play: Play[Combatant], shot: Shot) -> int:
    """Return the share of the weapon's damage that the result deals."""
    return {"graze": 50, "hit": 100, "exceptional": int(EXCEPTIONAL.of(play.settings))}.get(shot.result, 0)


def d10(shot: Shot) -> D10:
    return D10(
        result=shot.result,
        hit=shot.lands,
        total=shot.total,
        say=shot.attack.say,
        d10=shot.face,
        bonus=shot.attack.bonus,
        shares=[*shot.shares] or None,
        ac_shares=[*shot.ac_shares] or None,
        same_roll=shot.same_roll or None,
        cover=shot.cover or None,
    )
