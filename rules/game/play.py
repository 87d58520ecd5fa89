"""The fight during one step: the only mutable thing in the rules, thrown away on a refusal."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeVar, cast

from rules import limits
from rules.commands import Party
from rules.dice import Dice, Formula, Roll
from rules.dice.sources import NoDice, NoDieError
from rules.encounter import Encounter, U, Unit
from rules.events import Audience, Event, Facts
from rules.facts import TypedEvent
from rules.gear import When
from rules.gear.modifiers import Definition
from rules.refusal import Refusal
from rules.refusals import NoFight, NotBegun, UnitGone
from rules.sheet import Sheet

if TYPE_CHECKING:
    from rules.game import Game


T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Context:
    """All that a step needs from outside the encounter."""

    dice: Dice
    settings: Mapping[str, str] = field(default_factory=dict)
    now: int = 0
    actor: int | None = None  # None for a timer
    away: frozenset[int | None] = frozenset()  # None stands for the fight's GM
    sheets: Mapping[int, Sheet] = field(default_factory=dict)  # those about to join
    guests: Mapping[Party, Unit] = field(default_factory=dict)  # a gift's parties that the fight does not hold
    conditions: tuple[Definition, ...] = ()  # the campaign's own


class TriggersStopped(TypedEvent, kind="triggers-stopped"): ...


class Thrower(Protocol):
    def throw(self, formula: Formula) -> Roll: ...


class Cue(NamedTuple):
    """Something has happened to a unit that one of its abilities waits for."""

    when: When
    unit: int
    by: int | None


class Play(Generic[U]):
    """One step under way. A unit held in a variable is stale once it has been `put` again: fetch it by `play[id]`."""

    def __init__(self, game: "Game[U]", state: Encounter[U], context: Context) -> None:
        self.game = game
        self.settings = game.settings(context.settings)
        self.context = context
        self.state = state  # its units are stale until `result`: read `units`
        self.units = {unit.id: unit for unit in state.units}
        self.events: list[Event] = []
        self.faces: list[tuple[int, int]] = []
        self.effort = 0  # spent on the game's formulas
        self.revealed = False
        self.released: dict[int, Sheet | None] = {}  # lasting sheets that leave; None when deleted
        self.guests: dict[Party, Unit] = {}  # those of the context that have changed
        self.cues: list[Cue] = []  # that `rules.actions.triggers` has yet to act on
        self.triggered = 0  # of `size`, what came of cues
        self.planned: dict[int, U] = {}  # units as they were once given orders, which this same step may use up
        self.round_rolled = False  # in a game whose attacks of one round are all rolled together

    def __getitem__(self, unit_id: int) -> U:
        if unit_id not in self.units:
            raise UnitGone()
        return self.units[unit_id]

    def put(self, unit: U) -> U:
        self.units[unit.id] = unit
        return unit

    def party(self, party: Party) -> Unit:
        """Return one side of a gift, whether it is a guest or a unit."""
        return self.guests.get(party) or self.context.guests.get(party) or self[party.unit]

    def put_party(self, party: Party, unit: Unit) -> None:
        if party in self.context.guests:
            self.guests[party] = unit
        else:
            self.put(cast(U, unit))

    def cue(self, when: When, unit: Unit, by: Unit | None = None) -> None:
        if self.state.phase == "running" and any(item.when == when for item in unit.sheet.items):
            self.cues.append(Cue(when, unit.id, by.id if by else None))

    @property
    def size(self) -> int:
        return limits.size(self.events, self.faces, self.effort)

    @property
    def full(self) -> bool:
        """Whether the step is so long that no more units should play by themselves in it."""
        return self.size >= limits.STEP

    @contextmanager
    def triggering(self) -> Iterator[None]:
        """Count what an ability that fires by itself adds to the step, and say so if it is the last that may."""
        before = self.size
        yield
        self.triggered += self.size - before
        if self.triggered >= limits.TRIGGERED:
            self.tell(TriggersStopped())

    def result(self) -> Encounter[U]:
        return replace(self.state, units=tuple(self.units.values()))

    def serial(self) -> int:
        self.state = replace(self.state, serial=self.state.serial + 1)
        return self.state.serial

    def new_moment(self) -> None:
        self.state = replace(self.state, serial=self.state.serial + 1, moment=self.state.serial + 1)

    def require_running(self) -> None:
        if self.state.phase != "running":
            raise NotBegun() if self.state.phase == "lobby" else NoFight()

    def roll(self, sides: int) -> int:
        face = self.context.dice.roll(sides)
        self.faces.append((sides, face))
        return face

    def roll_all(self, rolling: Callable[["Thrower"], T], meaning: Callable[[T], Hashable]) -> T:
        """Return what `rolling` makes of its dice. It changes nothing, so odds need go on with one of each meaning."""
        if isinstance(self.context.dice, NoDice):  # a trial ends here, even with no die to roll
            raise NoDieError
        return rolling(self)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take back all but the dice, if a refusal is raised."""
        state, units, events, cues = self.state, dict(self.units), len(self.events), list(self.cues)
        try:
            yield
        except Refusal:
            self.state, self.units, self.cues = state, units, cues
            del self.events[events:]
            raise

    def throw(self, formula: Formula) -> Roll:
        return formula.roll(self)

    def percentile(self, needed: int) -> tuple[int, bool]:
        """Return a d100, and whether it is at or under the figure."""
        face = self.roll(100)
        return face, face <= needed

    def tell(
        self,
        told: TypedEvent,
        unit: Unit | None = None,
        target: Unit | None = None,
        *,
        seen: Facts | None = None,
        own: Facts | None = None,
        audience: Audience = "table",
    ) -> Event:
        """Record an event and return it. `seen` and `own` add facts that its type lacks, and `audience` narrows it."""
        who, whom = unit.who if unit else None, target.who if target else None
        event = told.about(who, whom, npc=not unit or unit.npc, audience=None if audience == "table" else audience)
        if unit and unit.crew and event.audience == "controller":
            event = replace(event, unit=unit.who_for())
        if seen or own:
            event = replace(event, seen=event.seen | (seen or {}), own=event.own | (own or {}))
        self.events.append(event)
        return event
