"""The one place where secrets are removed. Whatever is shown to anyone starts from a view, never the state."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules import limits
from rules.actions import abilities, flaw
from rules.commands import NOBODY, Order, Orders
from rules.encounter import PARTY, Encounter, Phase, Request, U, Unit, zone_of
from rules.encounter.questions import Question
from rules.encounter.zones import Zones
from rules.event_types import OrdersSet
from rules.events import BOTH, Event, Facts, Who
from rules.facts import F, TypedEvent
from rules.game import Game
from rules.game_file import BASE_HP, HP
from rules.gear import Item
from rules.gear.modifiers import Condition
from rules.health import hp_facts
from rules.names import fold
from rules.sheet import Sheet, Status
from rules.switches import ENEMY_STATS


@dataclass(frozen=True)
class Viewer:
    user: int | None = None
    gm: bool = False


PUBLIC = Viewer()


@dataclass(frozen=True)
class Report:
    """An event, cut down to what one viewer may learn."""

    kind: str
    unit: Who | None
    target: Who | None
    facts: Facts

    def is_a(self, *kinds: type[TypedEvent]) -> bool:
        return any(self.kind == kind.KIND for kind in kinds)

    def read(self, facts: type[F]) -> F:
        return facts.read(self.facts)


@dataclass(frozen=True)
class Sight:
    viewer: Viewer
    sides: frozenset[str] | None  # whose numbers the viewer may see; None for all
    units: frozenset[int] = frozenset()  # and those on other sides that were handed to the viewer

    def knows(self, side: str) -> bool:
        return self.sides is None or side in self.sides

    def knows_unit(self, who: Who | Unit) -> bool:
        """Return whether the viewer may see the unit's numbers."""
        return self.knows(who.side) or who.id in self.units or self.viewer.user in who.players

    def notices(self, who: Who | Unit | None) -> bool:
        return who is None or self.viewer.gm or not who.hidden

    def commands(self, who: Who | Unit | None) -> bool:
        return self.viewer.gm or (who is not None and self.viewer.user in who.players)

    def _admitted(self, event: Event) -> bool:
        match event.audience:
            case "table":
                return True
            case "side":
                return event.unit is not None and self.knows_unit(event.unit)
            case "controller":
                return self.commands(event.unit)
        return self.viewer.gm

    def report(self, event: Event) -> Report | None:
        """Return the event with only the facts that the viewer may know, or None if it is hidden from them."""
        if not (self._admitted(event) and self.notices(event.unit) and self.notices(event.target)):
            return None
        facts = dict(event.seen)
        for who, numbers in ((event.unit, event.own), (event.target, event.theirs)):
            if who and self.knows_unit(who):
                facts |= numbers
        if (both := facts.pop(BOTH, None)) and event.target and self.knows_unit(event.target):
            facts |= both
        return Report(event.kind, event.unit, event.target, facts)

    def reports(self, events: Iterable[Event]) -> list[Report]:
        return [report for event in events if (report := self.report(event))]


def sight_of(viewer: Viewer, units: Collection[Unit], settings: Mapping[str, str]) -> Sight:
    """Return what the viewer may know: whose numbers they see, given their units and the campaign's settings."""
    if viewer.gm or ENEMY_STATS.of(settings) == "shown":
        return Sight(viewer, None)
    # An enemy that is handed to a player opens its own numbers to them, and not its side's.
    played = [unit for unit in units if unit.players and (unit.side == PARTY or not unit.npc)]
    sides = frozenset(unit.side for unit in played)
    # The channel knows what all players know. A player among the GM's own units does not open those to it.
    if len(sides) > 1 or (PARTY not in sides and any(u.side in sides and u.npc for u in units)):
        sides = frozenset(unit.side for unit in played if viewer.user in unit.players)
    own = () if viewer.user is None else (unit.id for unit in units if viewer.user in unit.players)
    return Sight(viewer, sides, frozenset(own))


@dataclass(frozen=True, kw_only=True)
class UnitView:
    id: int
    name: str
    kind: str
    side: str
    controller: int | None
    crew: Mapping[str, int]
    status: Status
    able: bool
    hidden: bool
    band: int
    place: str
    dropped: tuple[str, ...]
    conditions: tuple[Condition, ...]
    facts: Facts  # holds "hp" only if the viewer may see the unit's numbers
    plans: tuple[Report, ...]
    orders: tuple[Report, ...]
    fighting: bool = False
    deputies: tuple[int, ...] = ()
    idle_slots: tuple[str, ...] = ()  # known only to those who command it
    source: int = 0  # its sheet's number, for its portrait
    released: bool = False


@dataclass(frozen=True, kw_only=True)
class RequestView:
    id: int
    kind: str
    unit: Who
    at: int
    personal: bool
    asker: int | None
    evidence: tuple[Report, ...]
    is_note: bool = False
    effect: tuple[Report, ...] | None = None
    version: int = 0
    deciders: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class View:
    system: str
    name: str
    phase: Phase
    round: int
    moment: int
    units: tuple[UnitView, ...]  # in order of play
    turn: tuple[int, ...]
    waiting: tuple[UnitView, ...]
    requests: tuple[RequestView, ...]
    zones: Zones = ()  # their conditions are names alone
    private: bool = False
    questions: tuple[Question, ...] = ()
    duel: bool = False

    @property
    def decisions(self) -> list[RequestView]:
        """The requests that need a yes or a no; the others are only notes."""
        return [request for request in self.requests if not request.is_note]

    def unit(self, unit_id: int) -> UnitView | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)


def view(game: Game[U], state: Encounter[U], sight: Sight, settings: Mapping[str, str] | None = None) -> View:
    """Return the fight as `sight` may see it, with its units in order of play."""
    units = {unit.id: unit for unit in state.units}
    settings = settings or {}
    ordered = [units[unit_id] for unit_id in game.turns.in_order(state, units, settings)]
    ordered += [unit for unit in state.units if unit.id not in state.order]
    shown = {unit.id: _unit_view(game, state, units, unit, sight, settings) for unit in ordered if sight.notices(unit)}
    waiting = game.waiting(state, units) if state.phase == "running" else []
    return View(
        system=state.system,
        name=state.name,
        phase=state.phase,
        round=state.round,
        moment=state.moment,
        units=tuple(shown.values()),
        turn=state.turn,
        waiting=tuple(shown[unit.id] for unit in waiting),
        requests=request_views(state, sight),
        zones=tuple(replace(z, condition=Condition(z.condition.name)) if z.condition else z for z in state.zones),
        private=state.private,
        duel=state.duel is not None,
        questions=tuple(
            replace(each, against=None, results=()) if each.secret and not sight.viewer.gm else each
            for each in state.questions
        ),
    )


def request_views(state: Encounter[U], sight: Sight) -> tuple[RequestView, ...]:
    hidden = {unit.id for unit in state.units if not sight.notices(unit)}
    return tuple(
        request_view(request, sight)
        for request in state.requests
        if sight.notices(request.unit) and request.unit.id not in hidden
    )


def request_view(request: Request, sight: Sight) -> RequestView:
    sight = replace(sight, sides=None) if request.deciders else sight  # who must see the sheet that they let in
    return RequestView(
        id=request.id,
        kind=request.kind,
        unit=request.unit,
        at=request.at,
        personal=request.personal,
        asker=request.asker,
        evidence=tuple(sight.reports(request.evidence)),
        is_note=request.is_note,
        version=request.version,
        deciders=request.deciders,
        effect=None if request.effect is None else tuple(sight.reports(request.effect)),
    )


def _item(state: Encounter[U], unit: U, item: Item) -> Facts:
    ready = abilities.ready_in(unit, item)
    facts: Facts = {"name": item.name} | ({} if item.left is None else {"uses": item.left})
    if abilities.spent(unit, item):
        return facts | {"spent": True}
    return facts | {"ready_in": ready} if ready > state.round else facts


def _stats_and_counters(sheet: Sheet) -> Facts:
    """Return the stats that the sheet has from its game's file, and its counters, by name."""
    levels, facts = sheet.counters.values(), dict[str, Any]()
    if file := sheet.game_file:
        facts["stats"] = {s.name: sheet.figures.get(BASE_HP if key == HP else key) for key, s in file.stats.items()}
    if file or levels:
        facts["counters"] = {level.name: level.left for level in levels}
    most = {level.name: level.most for level in levels if level.most is not None}
    return facts | {"max_counters": most} if most else facts


def _unit_view(
    game: Game[U], state: Encounter[U], units: Mapping[int, U], unit: U, sight: Sight, settings: Mapping[str, str]
) -> UnitView:
    (facts, numbers), (of_turn, its_numbers) = game.describe(state, unit), game.turns.describe(state, unit)
    facts, numbers = facts | of_turn, numbers | its_numbers
    # Several can hold one unit, each with a condition of the same name.
    sheet, lasting = unit.sheet, (held.as_condition for held in unit.sheet.afflictions)
    ground = [unit.ground] if unit.ground and unit.able else []
    conditions = tuple({fold(held.name): held for held in (*ground, *lasting, *unit.conditions)}.values())
    facts |= {"left": unit.left} if unit.left else {}
    facts |= {"missed": unit.missed} if unit.missed >= limits.MISSED_MOVES and unit.able else {}
    facts |= {"lasting": [held.name for held in sheet.afflictions]} if sheet.afflictions else {}
    facts |= {"endings": endings} if (endings := game.turns.endings(state, units, settings, unit)) else {}
    if sight.knows_unit(unit):
        facts = facts | numbers | hp_facts(unit) | _stats_and_counters(sheet)
        facts["weapons"] = [
            {"name": w.name, "broken": w.broken} | ({} if w.left is None else {"ammo": w.left}) for w in sheet.weapons
        ]
        usable = (weapon for weapon in reversed(sheet.arsenal) if weapon.name and not flaw(unit, weapon))
        facts["usable"] = [weapon.name for weapon in sorted(usable, key=lambda w: w != sheet.usual_weapon)]
        facts["items"] = [_item(state, unit, item) for item in sheet.items]
    else:
        conditions = tuple(Condition(held.name, held.until, awaits=held.awaits) for held in conditions)
    held = [(unit.queued, False), (unit.standing, True)]
    return UnitView(
        id=unit.id,
        name=unit.name,
        kind=sheet.KIND,
        side=unit.side,
        controller=unit.controller,
        crew=unit.crew,
        status=unit.status,
        able=unit.able,
        fighting=unit.fighting,
        deputies=unit.deputies if unit.crew else (),
        idle_slots=tuple(unit.idle_slots) if sight.commands(unit) else (),
        hidden=unit.hidden,
        band=sheet.band,
        place=zone_of(state.zones, unit).name if state.zones else unit.place,
        source=unit.source,
        released=unit.released,
        dropped=unit.dropped,
        conditions=conditions,
        facts=facts,
        plans=tuple(sight.reports(game.turns.declarations(units, unit))),
        orders=tuple(sight.reports(orders_event(units, unit, orders, standing) for orders, standing in held if orders)),
    )


def named(units: Mapping[int, U], ids: Iterable[int]) -> list[Facts]:
    """Return the id and name of each of these units that is in sight, as events list targets."""
    return [{"id": each, "name": units[each].name} for each in ids if each in units and not units[each].hidden]


def _step_facts(units: Mapping[int, U], step: Order) -> Facts:
    facts: Facts = {"kind": step.action.KIND, "aim": step.aim, "details": step.action.details}
    return facts | {"targets": named(units, step.targets)} if step.action.target_ids else facts


def orders_event(
    units: Mapping[int, U], unit: U, orders: Orders, standing: bool, kind: type[OrdersSet] = OrdersSet
) -> Event:
    main, plan = orders.main, [_step_facts(units, step) for step in orders.steps]
    target = units.get(main.target or NOBODY)
    told = kind(do=orders.do, aim=main.aim, plan=plan, standing=standing)
    event = told.about(unit.who_for(), target.who if target and not target.hidden else None)
    return replace(event, seen={"weapon": "", "to": ""} | main.action.details | event.seen)


def without_prose(report: Report) -> Report:
    return replace(report, facts=report.facts | {"say": ""})
