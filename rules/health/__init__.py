"""Losing and regaining HP, and the status that follows."""

from dataclasses import replace

from rules.encounter import U
from rules.event_types import Beaten, Disabled, HealthChanged, Recovered
from rules.events import Event, Facts
from rules.game import Play
from rules.refusals import OUT_OF_ACTION
from rules.requests.approvals import file_death


def require_alive(unit: U) -> None:
    if unit.status in ("dying", "dead"):
        raise OUT_OF_ACTION[unit.status](unit=unit.name)


def hp_facts(unit: U) -> Facts:
    return {"hp": unit.sheet.hp, "max_hp": unit.sheet.max_hp, "temp_hp": unit.sheet.temp_hp}


def hurt(play: Play[U], unit: U, damage: int, blow: Event, by: U | None = None) -> U:
    """Take HP from the unit and return it, downed or dying if need be. A death request shows the GM `blow`."""
    if damage <= 0:
        return play.put(unit)
    unit = replace(unit, sheet=unit.sheet.hurt(damage, play.context.now), last_hit_by=by.id if by else unit.last_hit_by)
    unit = play.put(unit.noting_harm(play.state.round))
    felled = unit.status == "active" and unit.sheet.status != "active"
    report(play, unit, by, damage, felled)
    if 2 * unit.sheet.hp <= unit.sheet.max_hp:
        play.cue("half", unit, by)
    if felled and by and by.side != unit.side and not unit.hidden:
        play.cue("kill", by, by)
    return reassess(play, unit, blow)


def report(play: Play[U], unit: U, by: U | None = None, damage: int | None = None, felled: bool | None = None) -> None:
    """Tell the unit's health and counters as they now stand."""
    told = HealthChanged(band=unit.sheet.band, kind=unit.sheet.KIND, damage=damage, felled=felled, **hp_facts(unit))
    play.tell(told, unit, by, own=unit.counters)


def reassess(play: Play[U], unit: U, blow: Event | None = None) -> U:
    """Set the unit's status from its HP, and file a death request that shows `blow` if it is now dying.

    Only a GM's decision changes `dying` or `dead`, and a unit that is `out` can only become dying.
    """
    status = unit.sheet.status
    if unit.status in (status, "dying", "dead") or (unit.status == "out" and status != "dying"):
        return unit
    unit = play.put(replace(unit, status=status))
    if status == "dying":
        file_death(play, unit, blow)
    elif status == "out":
        play.tell(Beaten(), unit)
    else:
        play.tell(Disabled() if status == "disabled" else Recovered(abandoned=None if unit.able else True), unit)
    return play[unit.id]


def follow_the_game(play: Play[U]) -> None:
    """Bring down, or back up, the units whose HP a change to their game's file has moved past a threshold."""
    for unit in [u for u in play.units.values() if u.status in ("active", "disabled") and u.sheet.game_file]:
        if unit.status != unit.sheet.status:
            report(play, unit)
            reassess(play, unit)


def restore(play: Play[U], unit: U, amount: int, *, temporary: bool) -> U:
    """Heal the unit or give it temporary HP, and return it. A disabled unit may recover."""
    sheet = unit.sheet
    sheet = replace(sheet, temp_hp=sheet.temp_hp + amount) if temporary else sheet.healed(amount)
    unit = play.put(replace(unit, sheet=sheet))
    report(play, unit)
    return reassess(play, unit)
