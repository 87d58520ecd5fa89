"""What every cog shares: the door, and one way to declare a command."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.core import steps, suggestions
from bot.core.fight import FightContext, load_fight
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.discord_io.callers import caller_of
from bot.discord_io.dispatcher import Dispatcher
from bot.text.post import Reply
from rules.commands import Command
from rules.refusal import Refusal

Say = app_commands.Range[str, 1, 1500]
Callback = Callable[..., Coroutine[Any, Any, None]]


class BaseCog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__()
        self.dispatcher = dispatcher

    async def play(
        self, interaction: discord.Interaction, build: Callable[[FightContext], Command], *, discreet: bool = False
    ) -> None:
        """One step of this channel's fight. `discreet` answers privately, for options that may hold a secret."""

        async def handle(work: UnitOfWork) -> Reply:
            here = await load_fight(work)
            here.discreet = discreet
            return await steps.take(here, build(here))

        await self.dispatcher.write(interaction, handle)


class Group(BaseCog, commands.GroupCog):
    pass


@dataclass(frozen=True)
class Option:
    description: str
    suggest: suggestions.Source | None = None
    several: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)  # value: label


UNIT = Option("The unit", suggestions.units)
USUAL = {
    "unit": Option("Who acts; by default, yours", suggestions.own_units),
    "target": Option("The target", suggestions.units),
    "weapon": Option("By default, the last one used", suggestions.weapons),
    "sheet": Option("The sheet", suggestions.any_sheets),
    "say": Option("What you post, in character"),
    "bonus": Option("Added to the roll"),
    "reason": Option("Why, for the record"),
    "name": Option("Its name"),
    "npc": Option("GM: make it an NPC, which players cannot see"),
    "owner": Option("GM: the player it belongs to"),
    "side": Option("Its side: party, enemy, or any word", suggestions.sides),
    "hidden": Option("Unknown to players until it is revealed or attacks"),
    "type": Option("Type of damage, such as energy", suggestions.types),
    "to": Option("Where to, in a few words"),
}


def slash(
    description: str, rename: str = "", /, **options: Option | str
) -> Callable[[Callback], app_commands.Command[Any, ..., None]]:
    """A slash command named after its function. An option not described here is one of the usual ones."""

    def declare(callback: Callback) -> app_commands.Command[Any, ..., None]:
        for name in list(inspect.signature(callback).parameters)[2:]:
            given = options.get(name) or USUAL[name.rstrip("_")]
            option = Option(given) if isinstance(given, str) else given
            app_commands.describe(**{name: option.description})(callback)
            app_commands.rename(**{name: name.rstrip("_")})(callback)
            if option.suggest:
                app_commands.autocomplete(**{name: _Completer(option.suggest, option.several).complete})(callback)
            if option.choices:
                choices = [app_commands.Choice(name=label, value=value) for value, label in option.choices.items()]
                app_commands.choices(**{name: choices})(callback)
        return app_commands.command(name=rename or callback.__name__.rstrip("_"), description=description)(callback)

    return declare


@dataclass(frozen=True)
class _Completer:
    source: suggestions.Source
    several: bool

    async def complete(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        dispatcher: Dispatcher = cast(Any, interaction.client).dispatcher
        filled = {name: value for name, value in interaction.namespace if isinstance(value, str) and value}
        try:
            async with dispatcher.transactions.read(caller_of(interaction)) as work:
                found = await suggestions.matching(self.source, work, filled | {"": typed}, several=self.several)
        except Refusal:
            return []
        return [app_commands.Choice(name=label, value=value) for value, label in found]


@dataclass(frozen=True)
class Click:
    """A button's or dialog's own arguments, what was filled in, and the text of the message it was on."""

    arguments: list[int]
    values: Mapping[str, str]
    source: str


ClickHandler = Callable[[UnitOfWork, Click], Awaitable[Reply]]
CLICKS: dict[str, tuple[ClickHandler, bool]] = {}


def on_click(verb: str, *, writes: bool = True) -> Callable[[ClickHandler], ClickHandler]:
    """Verbs and their arguments are a promise: buttons posted long ago still carry them."""

    def register(handler: ClickHandler) -> ClickHandler:
        CLICKS[verb] = handler, writes
        return handler

    return register


async def at_moment(work: UnitOfWork, click: Click) -> FightContext:
    """The fight that a button names, if it is still at the turn or round that the button was made for."""
    here = await load_fight(work, click.arguments[0])
    if here.state.phase != "running" or here.state.moment != click.arguments[1]:
        raise Stale()
    return here
