"""What the shared rules ask of the way in which a game takes turns. `rules.turns` has two to pick from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypedDict

from rules.commands import Action, Command, Orders
from rules.encounter import Encounter, U
from rules.events import Event, Facts
from rules.game.play import Play
from rules.offers import Cost
from rules.switches import Switch

Handler = Callable[[Play[Any], Any], None]
Handlers = Mapping[type[Command], Handler]
Settings = Mapping[str, str]


class Span(NamedTuple):
    """The rounds in which a condition holds: see `Condition`."""

    since: int
    until: int
    awaits: tuple[int, ...] = ()


class Ending(TypedDict):
    """Where in its last round a condition ends, by the names of units."""

    after: list[str]  # once these have played. With none, as the turn of `over_for` opens, or else the round
    over_for: list[str]  # those who play before that end, and for whom it no longer counts


class TurnStructure(Generic[U]):
    """Who plays when, and how an action is paid for.

    This base class is for a game that writes its own `begin`, `advance`, `waiting` and `obey`: one action a round.
    """

    moves_and_attacks: ClassVar[bool] = False  # one turn holds both, and it is played at once
    npcs_move_last: ClassVar[bool] = False  # automatic NPCs wait until no player is awaited
    plans_any_action: ClassVar[bool] = False  # orders can hold more than an attack, a move or a pass
    switches: Sequence[Switch[Any]] = ()
    actions: ClassVar[Handlers] = {}  # for the shared actions; a game's `handlers` replace them

    @property
    def handlers(self) -> Handlers:
        """The handlers that do not go through `take`, such as that for ending a turn."""
        return {}

    def take(self, handler: Handler, play: Play[U], action: Action) -> None:
        """Pay for the action, and run its handler when its time comes."""
        handler(play, action)

    def begin(self, play: Play[U]) -> None:
        raise NotImplementedError

    def advance(self, play: Play[U]) -> None:
        raise NotImplementedError

    def waiting(self, state: Encounter[U], units: Mapping[int, U]) -> list[U]:
        raise NotImplementedError

    def obey(self, play: Play[U], unit: U, orders: Orders) -> None:
        raise NotImplementedError

    def arrive(self, play: Play[U], unit: U) -> None:
        """Give a place to a unit that joins, or is revealed in, a fight under way."""

    def finish(self, play: Play[U], unit_id: int) -> None:
        """End the unit's move, once its orders have been played."""

    def after_npcs(self, play: Play[U]) -> None:
        """Do the rest of the GM's one click, once the NPCs have moved."""

    # What a unit can still do

    def has_acted(self, play: Play[U], unit: U) -> bool:
        """Return whether this round is already behind the unit, for orders and for the length of a condition."""
        return False

    def actions_left(self, unit: U, cost: Cost) -> int:
        """Return how many actions of this cost are left to a unit that is due."""
        return 1

    def affords(self, unit: U, costs: Sequence[Cost]) -> bool:
        """Return whether one whole turn pays for actions of these costs."""
        return sum(cost != "free" for cost in costs) <= 1

    def slots_due(self, unit: U, settings: Settings) -> Mapping[str, int]:
        """Return the unit's crew slots that the round waits for, each with its player."""
        return {}

    def time_out_slots(self, play: Play[U]) -> None:
        """Have every crew slot that is due do nothing this round."""

    # For the planner

    def check_order(self, unit: U, action: Action) -> None:
        """Refuse an attack or a move that the unit could never make. Later, the refusal would fall on someone else."""

    def bring_turn_forward(self, play: Play[U], unit: U) -> None:
        """Make the unit due, with a whole turn, in a play that is thrown away."""

    def foresee(self, play: Play[U], unit: U) -> Play[U]:
        """Return a play in which the others stand where the unit can expect them when its action lands."""
        return play

    def order_crew(self, play: Play[U], unit: U, target: U) -> None:
        """Give orders to the crew slots of a unit that has been told to attack the target."""

    def times_attacked(self, play: Play[U], chooser: U, foe: U) -> int:
        """Return how many attacks the foe has drawn this round, as far as the chooser may know."""
        return 0

    def keeps_plans_secret(self, play: Play[U]) -> bool:
        """Return whether the table may not hear what became of orders before they are carried out."""
        return False

    # For conditions

    def span(self, play: Play[U], unit: U, rounds: int) -> Span:
        """Return when a condition that is put on now holds, so that its bearer gets so many turns under it."""
        since = max(play.state.round, 1) + (play.round_rolled or self.has_acted(play, unit))
        return Span(since, since + rounds - 1)

    def endings(self, state: Encounter[U], units: Mapping[int, U], settings: Settings, unit: U) -> Mapping[str, Ending]:
        """Return, by name, the unit's conditions that end before their last round does."""
        return {}

    # For views

    def describe(self, state: Encounter[U], unit: U) -> tuple[Facts, Facts]:
        """Return what anyone can see of the unit's turn, then the numbers behind it."""
        return {}, {}

    def in_order(self, state: Encounter[U], units: Mapping[int, U], settings: Settings) -> Sequence[int]:
        """Return the ids of the units that have a place in the order of play, in that order."""
        return state.order

    def declarations(self, units: Mapping[int, U], unit: U) -> list[Event]:
        """Return what the unit has declared and not yet done."""
        return []
