"""Who holds whom. A suit has one `grappled` condition for each suit that holds it."""

from rules import conditions, reach
from rules.cybersuit.events import LetGo
from rules.cybersuit.sheet import Mecha
from rules.encounter import GRAPPLED
from rules.game import Play
from rules.gear.modifiers import Condition
from rules.names import fold


def on(unit: Mecha) -> list[Condition]:
    """Return the holds on the suit. One with no holder was put on by a GM."""
    return [held for held in unit.conditions if fold(held.name) == GRAPPLED]


def let_go(play: Play[Mecha], holder: Mecha) -> None:
    for unit in list(play.units.values()):
        for held in on(unit):
            if held.holder == holder.id:
                play.tell(LetGo(), holder, unit)
                conditions.end(play, unit, held)


def release_holds(play: Play[Mecha]) -> None:
    """End each hold whose holder is out, hidden or in another zone."""
    for unit in list(play.units.values()):
        for held in unit.conditions:
            if held.holder is not None:
                holder = play.units.get(held.holder)
                if holder is None or not holder.able or holder.hidden or reach.distance(play.state.zones, holder, unit):
                    unit = conditions.end(play, unit, held)
