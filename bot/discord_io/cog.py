"""How a feature or a game declares its commands and buttons.

A handler's first parameter says how it runs:

- `FightContext`: on this channel's fight. It returns the command of the rules to take as one step.
- `UnitOfWork`: in a write transaction. It returns a private answer, or None to let the public result answer.
- `ReadOnlyWork`: on a connection that only reads. It returns a private answer.
- `Responder`: outside any transaction, for slow work. It answers by itself.
"""

import builtins
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.core import suggestions
from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.core.suggestions import Source
from bot.core.work import Exposure
from bot.discord_io.dispatcher import Dispatcher
from rules import limits
from rules.game import Game
from rules.turns.initiative import Initiative

Say = app_commands.Range[str, 1, limits.SAY]
Method = TypeVar("Method", bound=Callable[..., object])
D = TypeVar("D")


@dataclass(frozen=True)
class Option:
    """A command's option. It is private by default: a command in which it is given is never answered in public."""

    description: str
    suggest: Source | None = None
    several: bool = False
    choices: Mapping[str, str] | Callable[[Registry], Mapping[str, str]] = field(default_factory=dict)  # value: label
    exposure: Exposure = Exposure.PRIVATE
    needs: Callable[[Game[Any]], bool] | None = None  # it is offered only if this holds for one of the bot's games
    name: str = ""  # as it is shown, where that is not the parameter's
    type: builtins.type = str  # of a game's option that the handler does not name, and takes in its `**`
    after: str = ""  # the option that such a one follows; by default, the last
    book: GamePresenter | None = None  # whose file fills the description's blanks, as in `{figures_hp}`


def public(option: Option | str) -> Option:
    return replace(Option(option) if isinstance(option, str) else option, exposure=Exposure.PUBLIC)


def numbers(option: Option | str) -> Option:
    """Return the option, made as public as the numbers of the unit that the command is about."""
    return replace(public(option), exposure=Exposure.NUMBERS)


def with_initiative(option: Option) -> Option:
    """Return the option, to be offered only where a game plays by initiative."""
    return replace(option, needs=lambda game: isinstance(game.turns, Initiative))


FROM_GAMES = Option("", needs=lambda game: False)  # offered only if a game describes it, in its cog's `shared_options`
UNIT = public(Option("The unit", suggestions.units))
SEVERAL = Option(
    "One or several, with commas; or a side, or all", suggestions.or_groups(suggestions.units), several=True
)
TARGETS = replace(SEVERAL, suggest=suggestions.or_groups(suggestions.units_or_sheets))  # also between fights
SHEETS = Option("One or several, with commas; or party", suggestions.sheets_or_party, several=True)
MEANS = public(Option("By default, the last one used", suggestions.means_of_attack))
USUAL = {
    "unit": public(Option("Who acts; by default, yours", suggestions.own_units)),
    "target": public(Option("The target", suggestions.units)),
    "weapon": public(Option("By default, the last one used", suggestions.weapons)),
    "sheet": Option("The sheet", suggestions.any_sheets),
    "say": public("What you post, in character"),
    "bonus": numbers("Added to the roll"),
    "reason": public("Why, for the record"),
    "name": Option("Its name"),
    "npc": Option("GM: make it an NPC, which players cannot see"),
    "owner": Option("GM: the player it belongs to"),
    "side": Option("Its side: party, enemy, or any word", suggestions.sides),
    "hidden": Option("Unknown to players until it is revealed or attacks"),
    "type": Option("Type of damage, such as energy", suggestions.types),
    "to": public(Option("Where to: a zone, or a few words", suggestions.places)),
    "place": Option("Its zone, or a few words", suggestions.zones),
}


@dataclass(frozen=True)
class Slash:
    path: str
    description: str
    options: Mapping[str, Option | str]


class Click:
    """The declaration of a button's handler."""


@dataclass(frozen=True)
class MessageMenu:
    name: str
    description: str  # for the docs: Discord shows none


def _declare(declaration: Slash | Click | MessageMenu, method: Method) -> Method:
    vars(method)["declared"] = declaration
    return method


def slash(path: str, description: str, /, **options: Option | str) -> Callable[[Method], Method]:
    """Declare a command at `path`, such as `init begin`. Its parameters are described here, or else in `USUAL`."""

    return partial(_declare, Slash(path, description, options))


def on_click(method: Method) -> Method:
    """Declare the handler of the button or form whose `ButtonId` is its second parameter."""
    return _declare(Click(), method)


def message_menu(name: str, description: str) -> Callable[[Method], Method]:
    """Declare an entry under Apps in a message's menu. The handler's second parameter is the message."""

    return partial(_declare, MessageMenu(name, description))


class BaseCog(commands.Cog):
    groups: ClassVar[Mapping[str, str]] = {}  # descriptions. Any cog may add commands to another's group
    # By command and name, as `attack bonus`: options that a game adds to a shared command, or describes its own way.
    shared_options: ClassVar[Mapping[str, Option | str]] = {}

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__()
        self.dispatcher = dispatcher

    @classmethod
    def handlers(cls, kind: type[D]) -> Iterator[tuple[D, Callable[..., Any]]]:
        for method in vars(cls).values():
            if isinstance(declared := getattr(method, "declared", None), kind):
                yield declared, method
