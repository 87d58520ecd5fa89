"""Counting the moves that a player lets go by."""

from dataclasses import replace

from rules import commands as c
from rules.encounter import U
from rules.game import Play


def note_miss(play: Play[U], unit: U) -> None:
    """Count a missed move against the unit. A player who has acted, and only left the turn open, missed nothing."""
    present = unit.controller is not None and unit.controller not in play.context.away
    if present and not play.game.turns.has_acted(play, unit):
        play.put(replace(unit, missed=unit.missed + 1))


def note(play: Play[U], command: c.Command) -> None:
    """Update the counts of missed moves for a command that is about to be carried out."""
    if isinstance(command, c.Action):
        if (unit := play.units.get(command.unit)) and unit.missed and play.context.actor == unit.controller:
            play.put(replace(unit, missed=0))
    elif isinstance(command, c.SkipTurn | c.NextRound) and play.state.phase == "running":
        for unit in play.game.waiting(play.state, play.units):
            if isinstance(command, c.NextRound) or command.unit == unit.id:
                note_miss(play, unit)
