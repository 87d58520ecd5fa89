"""The wings that a round waits for, where it would otherwise resolve by itself without them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules import limits
from rules.game import Play
from rules.ronde.combatant import SELF, Combatant
from rules.ronde.events import WingLate, WingUnawaited
from rules.ronde.sheet import WINGS
from rules.ronde.switches import RONDE_ROUNDS


def idle_wings(unit: Combatant) -> list[str]:
    return [wing for wing in WINGS if unit.flying(wing) and wing not in unit.declared and wing not in unit.holding]


def due(unit: Combatant, settings: Mapping[str, str]) -> dict[str, int]:
    """Each with its player. A captain's own are due only once the ship is not."""
    if not unit.deployed or RONDE_ROUNDS.of(settings) == "gm" or unit.hidden or unit.stopped("attack"):
        return {}
    captain = None if unit.able and SELF not in unit.declared else unit.controller
    awaited = (wing for wing in idle_wings(unit) if unit.lapses.count(wing) < limits.MISSED_MOVES)
    return {wing: player for wing in awaited if (player := unit.crew.get(wing, captain)) is not None}


def time_out(play: Play[Combatant], unit: Combatant) -> None:
    late = due(unit, play.settings)
    stand_down(play, replace(unit, lapses=(*unit.lapses, *late)), late)
    for wing in late:
        play.tell(WingLate(wing=wing), unit)
        if play[unit.id].lapses.count(wing) == limits.MISSED_MOVES:
            play.tell(WingUnawaited(wing=wing), unit)


def ordered(unit: Combatant, wing: str) -> Combatant:
    return replace(unit, lapses=tuple(each for each in unit.lapses if each != wing))


def stand_down(play: Play[Combatant], unit: Combatant, wings: Iterable[str]) -> None:
    if held := set(wings):
        play.put(replace(unit, holding=tuple(wing for wing in WINGS if wing in held or wing in unit.holding)))


def stand_down_own(play: Play[Combatant], unit: Combatant) -> None:
    """Those that were not handed to another player."""
    stand_down(play, unit, due(unit, play.settings).keys() - unit.crew.keys())


def excuse_the_away(play: Play[Combatant]) -> None:
    for unit in list(play.units.values()):
        stand_down(play, unit, (w for w, player in due(unit, play.settings).items() if player in play.context.away))
