"""What a game tells the shared rules, which never ask which game they are playing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property, partial
from typing import Any, ClassVar, Generic

from rules import commands as c
from rules import offers
from rules.encounter import Encounter, U
from rules.events import Facts
from rules.forms import Value
from rules.game.effect import Effect
from rules.game.play import Play
from rules.game.turn_structure import Handler, Handlers, TurnStructure
from rules.game_file import GameFile
from rules.game_file.schema import Schema
from rules.gear import Item
from rules.offers import Cost, Offer
from rules.refusals import NotInGame, OddsSecret, OptionNotInGame
from rules.sheet import Sheet
from rules.switches import ENEMY_STATS, NPC_AIM, NPC_DEATHS, NPC_TURNS, SHEETS, by_name

__all__ = ["Game", "Handlers", "Play", "Switches"]

Switches = Mapping[str, tuple[str, ...]]  # the first value is the default
_PLANNED: tuple[type[c.Action], ...] = (c.Move, c.Use, c.PickUp, c.Pass, c.Flee)


def family(system: str) -> str:
    """Return the id of the code that plays a game. A campaign's own games are numbered after it: `own:2`."""
    return system.partition(":")[0]


class Game(ABC, Generic[U]):
    """A game's rules. Only `id`, `sheets`, `unit`, `turns`, `strike` and `describe` are needed."""

    id: str
    sheets: ClassVar[tuple[type[Sheet], ...]]
    unit: type[U]
    turns: ClassVar[TurnStructure[Any]] = TurnStructure()
    attack: ClassVar[type[c.Attack]] = c.Attack
    handlers: ClassVar[Handlers] = {}  # for its own commands, and for shared ones that it plays its own way
    switches: ClassVar[Switches] = {}
    effects: ClassVar[tuple[Effect, ...]] = ()  # what its custom fields make an item do
    has_zones: ClassVar[bool] = False
    schema: ClassVar[Schema | None] = None  # of the game files that it plays, if it plays any
    game_file: GameFile | None = None

    @abstractmethod
    def strike(self, play: Play[U], attack: c.Attack) -> None:
        """Roll one attack and its damage now, whoever's turn it is."""

    @abstractmethod
    def describe(self, state: Encounter[U], unit: U) -> tuple[Facts, Facts]:
        """Return what anyone can see of the unit, then its numbers."""

    def offers(self, unit: U) -> Iterable[Offer]:
        """Return every action that the unit has, with its cost, whether or not it can take it now."""
        return (*offers.attacks(unit, self.attack), *offers.basics(unit))

    def ability_attack(self, play: Play[U], use: c.Use, item: Item) -> None:
        """Roll an ability's attack now, on all its targets. It has been paid for."""
        raise NotInGame(system=self.name)

    def check_target(self, unit: U, target: U) -> None:
        """Refuse a target that this kind of unit can never attack or help."""

    def instead_of_attack(self, unit: U, order: c.Order, target: U) -> c.Action | None:
        """Return what the unit does on an order to attack, where that is not simply to use a weapon."""
        return None

    def guard(self, play: Play[U], unit: U, damage: int, command: c.Damage) -> tuple[int, Facts, Facts]:
        """Return what is left of damage that a GM deals, what the table sees of why, and the numbers behind it."""
        if command.dodge is not None:
            raise OptionNotInGame(option="dodge")
        return damage, {}, {}

    def equip(self, sheet: Sheet) -> Sheet:
        """Return a new sheet with the gear that every new one carries."""
        return sheet

    @property
    def sheet_fields(self) -> dict[str, Any]:
        """What each new sheet is given beside its blanks."""
        return {"game_file": self.game_file}

    def new_sheet(self, form: type[Sheet], values: Mapping[str, Value]) -> Sheet:
        """Return a sheet of one of its kinds with these values, before `equip`."""
        return form.new(values, **self.sheet_fields)

    def check_odds(self, unit: U, attack: c.Attack) -> None:
        """Refuse an attack whose odds mean nothing."""

    def stand_ins(self, unit: U, attack: c.Attack) -> list[tuple[int | None, U, c.Attack]]:
        """Return blank targets, each with its AC if it has one, for odds that must not give the real one away."""
        raise OddsSecret(target=unit.name)

    # A game that picks no turn structure writes these four.

    def begin(self, play: Play[U]) -> None:
        """Open the first round."""
        self.turns.begin(play)

    def advance(self, play: Play[U]) -> None:
        """Move on as far as the fight goes by itself. It runs after every command."""
        self.turns.advance(play)

    def waiting(self, state: Encounter[U], units: Mapping[int, U]) -> list[U]:
        """Return the units that owe a move now."""
        return self.turns.waiting(state, units)

    def obey(self, play: Play[U], unit: U, orders: c.Orders) -> None:
        """Make the unit's whole move from its orders."""
        self.turns.obey(play, unit, orders)

    # The rest is worked out from the above.

    def under(self, system: str, file: GameFile) -> "Game[U]":
        """Return the game as one campaign's file has it."""
        game = copy(self)
        game.game_file = file
        return game

    @property
    def name(self) -> str:
        """What messages know it by: its id, or the name that its author gave it."""
        return self.game_file.name if self.game_file and not self.game_file.based_on else self.id

    @cached_property
    def all_switches(self) -> Switches:
        return {**by_name(NPC_DEATHS, ENEMY_STATS, NPC_TURNS, NPC_AIM, SHEETS, *self.turns.switches), **self.switches}

    def settings(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """Return the value of every switch: the campaign's choice, or else the default."""
        return {name: chosen.get(name, values[0]) for name, values in self.all_switches.items()}

    @cached_property
    def _all_handlers(self) -> Handlers:
        own = {**self.turns.actions, **self.handlers}
        paid = {kind: partial(self.turns.take, run) if issubclass(kind, c.Action) else run for kind, run in own.items()}
        return {**paid, **self.turns.handlers}

    def handler(self, command: c.Command) -> Handler | None:
        """Return the function that carries the command out, if the game or its turn structure has one."""
        return self._all_handlers.get(c.Attack if isinstance(command, c.Attack) else type(command))

    @cached_property
    def action_kinds(self) -> dict[str, type[c.Action]]:
        """The classes of the actions that can be stored, by kind."""
        handled = (kind for kind in self._all_handlers if issubclass(kind, c.Action))
        return {kind.KIND: kind for kind in (*_PLANNED, *handled, self.attack)}

    @cached_property
    def adjustments(self) -> list[type[c.Adjustment]]:
        """The classes of what a player can request."""
        return [*c.ADJUSTMENTS, *(kind for kind in self.handlers if issubclass(kind, c.Adjustment))]

    def cost(self, unit: U, action: c.Action) -> Cost:
        """Return the cost that `offers` gives for the action's kind and item. What is not offered is standard."""
        wanted = action.KIND, getattr(action, "item", None)
        costs = (o.cost for o in self.offers(unit) if (o.action.KIND, getattr(o.action, "item", None)) == wanted)
        return next(costs, "standard")
