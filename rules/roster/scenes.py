"""A fight as it was prepared: its zones, and its NPCs with their places, orders and hiding."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules import roster
from rules.commands import NOBODY, Join, Order, Orders, Ruling
from rules.encounter import ENEMY, Encounter, U
from rules.encounter.zones import Zone, Zones, exact
from rules.game import Play
from rules.gear.modifiers import defined
from rules.roster import battlefield


@dataclass(frozen=True, kw_only=True)
class Role:
    """One NPC of a scene."""

    sheet: int = 0
    name: str  # its sheet's, to find it again or say what is missing
    was: int = 0  # its id in the fight that was saved, by which orders name it
    side: str = ENEMY
    place: str = ""
    hidden: bool = False
    orders: Orders | None = None


@dataclass(frozen=True, kw_only=True)
class Scene:
    name: str
    system: str
    title: str = ""  # of the fight. The scene's own name is for GMs
    zones: Zones = ()
    cast: tuple[Role, ...] = ()
    author: int | None = None


@dataclass(frozen=True, kw_only=True)
class SetScene(Ruling):
    """The command that sets a scene up in an empty lobby."""

    scene: Scene


def of(state: Encounter[U], name: str, author: int | None) -> Scene:
    """Return the fight's zones and NPCs, with their standing orders, as a scene."""
    cast = tuple(
        Role(
            sheet=u.source, name=u.sheet.name, was=u.id, side=u.side, place=u.place, hidden=u.hidden, orders=u.standing
        )
        for u in state.units
        if u.npc
    )
    return Scene(name=name, system=state.system, title=state.name, zones=state.zones, cast=cast, author=author)


def _as_defined(play: Play[U], zone: Zone) -> Zone:
    meant = zone.condition and defined(play.context.conditions, zone.condition.name)
    return replace(zone, condition=meant.as_condition) if meant else zone


def tell_zones(play: Play[U]) -> None:
    for zone in play.state.zones:
        play.tell(battlefield.described(zone))


def set_scene(play: Play[U], command: SetScene) -> None:
    scene, ids = command.scene, {}
    play.state = replace(play.state, zones=tuple(_as_defined(play, zone) for zone in scene.zones))
    tell_zones(play)
    copies = Counter((role.sheet, role.hidden) for role in scene.cast)
    for role in scene.cast:
        place = role.place if not scene.zones or exact(scene.zones, role.place) else ""
        entry = Join(targets=(role.sheet,), side=role.side, hidden=role.hidden, place=place)
        roster.join(play, entry, numbered=copies[role.sheet, role.hidden] > 1)
        ids[role.was] = next(reversed(play.units))
    for role in scene.cast:
        if role.orders:
            unit = play[ids[role.was]]
            play.put(replace(unit, standing=Orders(tuple(_retargeted(s, unit.id, ids) for s in role.orders.steps))))


def _retargeted(step: Order, unit: int, ids: Mapping[int, int]) -> Order:
    """Return the step for this fight's units. A character keeps its id, and a missing copy gives way to the aim."""
    targets = [ids.get(each, each) for each in step.targets if each in ids or each > 0] or [NOBODY]
    action = step.action.aimed_at(*targets) if step.targets else step.action
    return replace(step, action=replace(action, unit=unit))
