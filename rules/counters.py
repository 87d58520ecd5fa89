"""Spending and earning the counters that a game's file gives its sheets."""

from dataclasses import replace

from rules import limits
from rules.encounter import U
from rules.event_types import Earned, Spent
from rules.game import Play
from rules.game_file import HP


def add(play: Play[U], unit: U, counter: str, amount: int) -> U:
    """Move the counter as far as its bounds allow, tell the unit's side, and return the unit."""
    figures = unit.sheet.figures
    before, most = int(figures[counter]), figures.most(counter)
    left = max(min(before + amount, max(limits.QUANTITY, before) if most is None else most), 0)
    if left == before:
        return unit
    sheet = unit.sheet.with_counters({counter: left})
    sheet.figures[HP]  # a formula of HP that now fails refuses the move, and brings nobody down
    told = (Earned if left > before else Spent)(term=sheet.file.labels[counter], amount=abs(left - before), left=left)
    play.tell(told, unit := play.put(replace(unit, sheet=sheet)))
    return unit
