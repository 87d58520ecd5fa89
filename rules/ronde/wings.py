"""The wings that a round waits for, and the orders that they get when their player gives none."""

from collections.abc import Mapping
from dataclasses import replace

from rules import limits
from rules.event_types import Spoke, WordsReturned
from rules.game import Play, trials
from rules.ronde.combatant import Combatant
from rules.ronde.commands import Hold, RondeAttack
from rules.ronde.events import Holds, WingLate, WingUnawaited
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL
from rules.switches import DECLARED_ROUNDS
from rules.turns.declared.unit import SELF


def due(unit: Combatant, settings: Mapping[str, str]) -> dict[str, int]:
    """Return the wings that the round waits for, each with its player. A captain's own come after the ship."""
    if not unit.deployed or DECLARED_ROUNDS.of(settings) == "gm" or unit.hidden or unit.stopped("attack"):
        return {}
    captain = None if unit.able and SELF not in unit.declared else unit.controller
    awaited = (wing for wing in unit.idle_slots if unit.lapses.count(wing) < limits.MISSED_MOVES)
    return {wing: player for wing in awaited if (player := unit.crew.get(wing, captain)) is not None}


def time_out(play: Play[Combatant], unit: Combatant) -> None:
    """Have the unit's overdue wings hold, and count a missed move for each."""
    if late := due(unit, play.settings):
        unit = play.put(replace(unit.holding_back(late), lapses=(*unit.lapses, *late)))
    for wing in late:
        play.tell(WingLate(wing=wing), unit)
        if unit.lapses.count(wing) == limits.MISSED_MOVES:
            play.tell(WingUnawaited(wing=wing), unit)


def excuse_the_away(play: Play[Combatant]) -> None:
    for unit in list(play.units.values()):
        if away := [wing for wing, player in due(unit, play.settings).items() if player in play.context.away]:
            play.put(unit.holding_back(away))


def hold(play: Play[Combatant], command: Hold) -> None:
    """Have a wing hold this round, withdrawing any order that it had."""
    unit, sealed = play[command.unit], play.game.turns.keeps_plans_secret(play)
    others = {key: each for key, each in unit.kept_beside(command.wing).items() if key != command.wing}
    play.put(replace(unit.holding_back([command.wing]), declared=others))
    who = unit.who_for(command.wing) if sealed else unit.who
    if others != unit.declared:
        play.events.append(Holds(wing=command.wing).about(who, audience="controller" if sealed else "table"))
    if command.say:  # posted in a sealed round, it would tell that the wing does not attack
        play.events.append((WordsReturned if sealed else Spoke)(say=command.say).about(who))


def send_against(play: Play[Combatant], unit: Combatant, target: Combatant) -> None:
    """Declare an attack for each idle wing that was not handed to another player."""
    prey = FIGHTERS if target.exposed_wing else CANNONS if target.ship.intact_cannons else None
    for wing, part in ((FIGHTERS, prey), (BOMBERS, HULL if target.able else prey)):
        if part and not unit.stopped("attack") and wing in unit.idle_slots and wing not in unit.crew:
            trials.take(play, RondeAttack(unit=unit.id, target=target.id, using=wing, part=part))
