"""What a game must tell the shared core. The core never asks which game it is playing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypedDict

from rules.commands import Attack, Command, Damage, Orders, Use
from rules.encounter import Encounter, U
from rules.events import Event, Facts
from rules.game.scratchpad import Context, Scratchpad
from rules.gear import Item
from rules.offers import Cost, Offer, attacks, basics
from rules.refusals import NotInGame, OddsSecret, OptionNotInGame
from rules.sheet import Sheet
from rules.switches import ENEMY_STATS, NPC_AIM, NPC_DEATHS, NPC_TURNS, by_name

Switches = Mapping[str, tuple[str, ...]]  # the first value is the default
Handlers = Mapping[type[Command], Callable[["Play[Any]", Any], None]]
SHARED_SWITCHES: Switches = by_name(NPC_DEATHS, ENEMY_STATS, NPC_TURNS, NPC_AIM)


class Span(NamedTuple):
    """When a condition holds: see `Condition`."""

    since: int
    until: int
    awaits: tuple[int, ...] = ()


class Ending(TypedDict):
    """Where in its last round a condition ends, by the names of units."""

    after: list[str]  # once these have played. With none, as the turn of `over_for` opens, or else the round
    over_for: list[str]  # those who play before that end, and for whom it no longer counts


class Play(Scratchpad[U]):
    """One step under way. It stands beside `Game` because each names the other."""

    def __init__(self, game: "Game[U]", state: Encounter[U], context: Context) -> None:
        super().__init__(state, context)
        self.game = game
        self.settings = game.settings(context.settings)


class Game(ABC, Generic[U]):
    id: ClassVar[str]
    sheets: ClassVar[tuple[type[Sheet], ...]]
    switches: ClassVar[Switches] = {}
    handlers: ClassVar[Handlers]  # for the commands that the core does not handle itself
    idle_options: ClassVar[tuple[str, ...]] = ()  # modifiers of a condition that its rules never read
    npcs_run_across_rounds: ClassVar[bool] = False  # whether one run of the NPCs goes on into the next round
    moves_and_attacks: ClassVar[bool] = False  # whether one turn holds both
    npcs_move_last: ClassVar[bool] = False  # whether automatic NPCs wait until no player is awaited
    obeys_deeds: ClassVar[bool] = False  # whether its orders can hold any action, and not just an attack or a move
    has_zones: ClassVar[bool] = False  # whether its handlers and orders heed `rules.reach` and `rules.approach`
    unit: type[U]

    def settings(self, chosen: Mapping[str, str]) -> dict[str, str]:
        return {name: chosen.get(name, values[0]) for name, values in {**SHARED_SWITCHES, **self.switches}.items()}

    @abstractmethod
    def begin(self, play: Play[U]) -> None:
        """Open the first round."""

    @abstractmethod
    def advance(self, play: Play[U]) -> None:
        """Move on as far as the fight goes by itself. Called after every command."""

    @abstractmethod
    def waiting(self, state: Encounter[U], units: Mapping[int, U]) -> list[U]:
        """Who owes a move now."""

    @abstractmethod
    def obey(self, play: Play[U], unit: U, orders: Orders) -> None:
        """Make the unit's whole move from its orders."""

    @abstractmethod
    def strike(self, play: Play[U], attack: Attack) -> None:
        """Roll one attack and its damage now, whoever's turn it is."""

    @abstractmethod
    def describe(self, state: Encounter[U], unit: U) -> tuple[Facts, Facts]:
        """What anyone can see of the unit, then its numbers."""

    def offers(self, unit: U) -> Iterable[Offer]:
        """Every action that the unit has, whether or not it can take it now: `rules.repertoire` tries each."""
        return (*attacks(unit, "turn"), *basics(unit, using="turn", moving="turn"))

    def bring_turn_forward(self, play: Play[U], unit: U) -> None:
        """Make the unit due, with a whole turn, in a play that is thrown away."""

    def equip(self, sheet: Sheet) -> Sheet:
        """A new sheet with what every new one carries."""
        return sheet

    def posts(self, unit: U) -> Sequence[str]:
        """The parts of a unit that can be handed to other players."""
        return ()

    def posts_due(self, unit: U, settings: Mapping[str, str]) -> Mapping[str, int]:
        """Those of its parts that the round waits for, each with its player."""
        return {}

    def time_out_posts(self, play: "Play[U]") -> None:
        """The parts that are due do nothing this round."""

    def misaimed(self, unit: U) -> Sequence[int]:
        """The players whose move has lost its target, and can still be changed."""
        return ()

    def idle_posts(self, unit: U) -> Sequence[str]:
        """Those that could take an order now, and have none. The fight does not wait for them."""
        return ()

    def check_plan(self, unit: U, orders: Orders) -> None:
        """As `check_orders`, for what depends on the unit."""

    def check_reach(self, unit: U, target: U) -> None:
        """Refuse a target that this kind of unit can never attack."""

    def check_orders(self, orders: Orders) -> None:
        """Refuse now what could never be obeyed: later, the refusal would fall on someone else's command."""

    def arrive(self, play: Play[U], unit: U) -> None:
        """A unit joins, or is revealed, in a fight under way."""

    def has_acted(self, play: Play[U], unit: U) -> bool:
        """Whether this round is already behind the unit, for the length of a condition and for orders."""
        return False

    def span(self, play: Play[U], unit: U, rounds: int) -> Span:
        """For a condition put on now, so that its bearer gets so many turns under it."""
        since = max(play.state.round, 1) + (play.round_rolled or self.has_acted(play, unit))
        return Span(since, since + rounds - 1)

    def endings(
        self, state: Encounter[U], units: Mapping[int, U], settings: Mapping[str, str], unit: U
    ) -> Mapping[str, Ending]:
        """By name, the unit's conditions that end before their last round does."""
        return {}

    def assail(self, play: Play[U], use: Use, item: Item) -> None:
        """Roll an ability's attack now, on all its targets. It has been paid for."""
        raise NotInGame(system=self.id)

    def affords(self, unit: U, costs: Sequence[Cost]) -> bool:
        """Whether one turn pays for actions of these costs."""
        paid = sorted(cost for cost in costs if cost != "free")
        return len(paid) <= 1 or (self.moves_and_attacks and paid == ["move", "standard"])

    def has_left(self, unit: U, cost: Cost) -> bool:
        """Whether a unit that is due still has an action of this cost in its turn. A `turn` is an untouched one."""
        return True

    def keeps_plans_secret(self, play: Play[U]) -> bool:
        """Whether the table may not hear what became of orders before they are carried out."""
        return False

    def times_attacked(self, play: Play[U], chooser: U, foe: U) -> int:
        """In this round, as far as the chooser may know."""
        return 0

    def in_order(self, state: Encounter[U], units: Mapping[int, U], settings: Mapping[str, str]) -> Sequence[int]:
        """The order of play, where it is not that of initiative."""
        return state.order

    def after_npcs(self, play: Play[U]) -> None:
        """What else the GM's one click does once the NPCs have moved."""

    def guard(self, play: Play[U], unit: U, damage: int, command: Damage) -> tuple[int, Facts, Facts]:
        """What is left of damage dealt by decree, what the table sees of why, and the numbers behind it."""
        if command.dodge is not None:
            raise OptionNotInGame(option="dodge")
        return damage, {}, {}

    def when_hurt(self, play: Play[U], unit: U) -> U:
        return unit

    def when_edited(self, unit: U) -> U:
        """Bring the fight's own counts back within an edited sheet."""
        return unit

    def when_handed_over(self, unit: U, post: str) -> U:
        """Without the prose that whoever played it, or that part of it, had waiting."""
        return unit

    def when_leaving(self, unit: U) -> U:
        """Without whatever it had declared."""
        return unit

    def when_spared(self, unit: U) -> U:
        return unit

    def when_killed(self, unit: U) -> U:
        return unit

    def plans(self, state: Encounter[U], units: Mapping[int, U], unit: U) -> list[Event]:
        """What the unit has declared and not yet done."""
        return []

    def stand_ins(self, unit: U, attack: Attack) -> list[tuple[int | None, U, Attack]]:
        """Blank targets, each with its AC if it has one, for odds that must not give the real one away."""
        raise OddsSecret(target=unit.name)
