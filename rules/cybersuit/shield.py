"""A suit's energy shield, whose charges soften energy hits and come back over time."""

from dataclasses import replace

from rules import shields
from rules.cybersuit.events import Recharged
from rules.cybersuit.refusals import ChargesStartFull
from rules.cybersuit.sheet import Mecha
from rules.game import Play
from rules.gear import ENERGY
from rules.names import fold


def absorb(target: Mecha, damage: int, damage_type: str) -> tuple[Mecha, int, bool]:
    """A charge stops part of an energy hit; anything else goes straight through."""
    if fold(damage_type) != ENERGY or target.shield == 0:
        return target, damage, False
    through = damage * (100 - target.sheet.file.number("charges.stops")) // 100
    return replace(target, charges_spent=target.charges_spent + 1), through, True


def recharge(play: Play[Mecha], unit: Mecha) -> Mecha:
    """Return the suit at the start of its turn, with a charge regained if it lost no HP last round."""
    regained = min(unit.charges_spent, unit.sheet.file.number("charges.regained"))
    if not regained or next_recharge(unit, play.state.round) != play.state.round:
        return unit
    unit = replace(unit, charges_spent=unit.charges_spent - regained)
    play.tell(Recharged(shield=unit.shield), unit)
    return unit


def next_recharge(unit: Mecha, round_: int) -> int:
    """Return the first round in which the suit's turn brings a charge, if it takes no more damage."""
    due = max(round_, unit.started_in + 1, unit.first_round, 2)
    while due - 1 in unit.hurt_in:
        due += 1
    return due


def set_shield(play: Play[Mecha], command: shields.SetShield) -> None:
    if play.state.phase == "camp":
        raise ChargesStartFull()
    shields.set_shield(play, command)
