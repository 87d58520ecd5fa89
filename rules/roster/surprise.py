"""A side that does nothing in the first round."""

from rules import conditions, limits
from rules.encounter import U
from rules.event_types import Surprised
from rules.game import Play
from rules.gear.modifiers import Condition
from rules.names import fold, tidy
from rules.refusals import NoSuchSide

SURPRISED = Condition("surprised", until=1, stops="all")


def apply(play: Play[U], side: str) -> None:
    """Give the surprised condition to every unit of the side, or refuse a side that has none."""
    caught = [unit for unit in play.units.values() if fold(unit.side) == fold(side)]
    if not caught:
        raise NoSuchSide(text=tidy(side, limits.NAME), side=list(dict.fromkeys(u.side for u in play.units.values())))
    for unit in caught:
        conditions.impose(play, unit, SURPRISED)
    play.tell(Surprised(side=caught[0].side), audience="gm" if all(unit.hidden for unit in caught) else "table")
