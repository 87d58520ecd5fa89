"""The cogs' slash commands, as discord.py's objects."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import starmap
from typing import Any, cast, get_args, get_type_hints

import discord
from discord import app_commands
from discord.ext import commands

from bot.core import suggestions
from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.core.suggestions import Source
from bot.core.work import Exposure, UnitOfWork
from bot.discord_io.callers import caller_of
from bot.discord_io.cog import USUAL, BaseCog, MessageMenu, Option, Slash
from bot.discord_io.dispatcher import Handler, parameters_of
from bot.text.translator import Translator
from rules.refusal import Refusal

AppCommand = app_commands.Command[Any, ..., None]


@cache
def build(cogs: tuple[type[BaseCog], ...], *games: GamePresenter) -> Sequence[AppCommand | app_commands.Group]:
    """Return the top-level commands. They belong to no bot: each runs on the one that received the interaction."""
    groups = {
        name: app_commands.Group(name=name, description=text) for cog in cogs for name, text in cog.groups.items()
    }
    from_games = {key: option for cog in reversed(cogs) for key, option in cog.shared_options.items()}
    registry = Registry(games)
    top: list[AppCommand | app_commands.Group] = []
    for cog in cogs:
        top += (groups[name] for name in cog.groups)
        for declared, function in cog.handlers(Slash):
            command, group = _command(cog, registry, declared, function, from_games), declared.path.rpartition(" ")[0]
            (groups[group].add_command if group else top.append)(command)
    return top


def menus(cogs: Sequence[type[BaseCog]]) -> list[app_commands.ContextMenu]:
    def entry(owner: type[BaseCog], name: str, handler: Handler) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            cog = _instance(owner, interaction)
            await cog.dispatcher.dispatch(interaction, handler.bound_to(cog).with_arguments(message))

        return app_commands.ContextMenu(name=name, callback=callback)

    return [entry(cog, menu.name, Handler.of(function)) for cog in cogs for menu, function in cog.handlers(MessageMenu)]


def _instance(cog: type[BaseCog], interaction: discord.Interaction) -> BaseCog:
    """Return the cog of that class in the bot that received the interaction."""
    return next(each for each in cast(commands.Bot, interaction.client).cogs.values() if type(each) is cog)


def walk(top: Iterable[AppCommand | app_commands.Group]) -> Iterator[AppCommand | app_commands.Group]:
    for each in top:
        yield each
        yield from each.walk_commands() if isinstance(each, app_commands.Group) else ()


def _option_name(parameter: str) -> str:
    return parameter.rstrip("_").replace("_", "-")


def _optional(name: str, annotation: object) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation)


def _parameters(method: Callable[..., Any]) -> Iterator[inspect.Parameter]:
    """Yield the handler's options. `**options: Unpack[…]` stands for an optional one for each key."""
    for parameter in parameters_of(method)[1:]:
        if parameter.kind is not parameter.VAR_KEYWORD:
            yield parameter
        elif unpacked := get_args(parameter.annotation):
            yield from starmap(_optional, get_type_hints(unpacked[0]).items())


def _options(
    games: Registry, declared: Slash, method: Callable[..., Any], from_games: Mapping[str, Option | str]
) -> dict[inspect.Parameter, Option]:
    """Return the command's options in order: the handler's, with those that the games add or describe."""
    own = {key.split()[-1]: option for key, option in from_games.items() if key.rpartition(" ")[0] == declared.path}
    options: list[tuple[inspect.Parameter, Option]] = []
    for parameter in _parameters(method):
        name = _option_name(parameter.name)
        if (option := declared.options.get(parameter.name) or USUAL.get(name)) is None:
            raise TypeError(f"describe the option {name!r} of /{declared.path} in its @slash")
        option = Option(option) if isinstance(option, str) else option
        if given := own.pop(name, None):
            options.append((parameter, replace(option, description=given) if isinstance(given, str) else given))
        elif option.needs is None or any(option.needs(game.rules) for game in games):
            options.append((parameter, option))
    for name, added in own.items():
        if isinstance(added, str) or parameters_of(method)[-1].kind is not inspect.Parameter.VAR_KEYWORD:
            raise TypeError(f"/{declared.path} has no option {name!r}, and cannot take it")
        place = next((at for at, (each, _) in enumerate(options, 1) if each.name == added.after), len(options))
        options.insert(place, (_optional(name.replace("-", "_"), added.type | None), added))
    return dict(options)


def _command(
    owner: type[BaseCog],
    games: Registry,
    declared: Slash,
    method: Callable[..., Any],
    from_games: Mapping[str, Option | str],
) -> AppCommand:
    handler, options = Handler.of(method), _options(games, declared, method, from_games)

    async def callback(interaction: discord.Interaction, **values: object) -> None:
        given = (
            option.exposure for parameter, option in options.items() if values[parameter.name] != parameter.default
        )
        labels = {p.name: o for p, o in options.items() if o.suggest and suggestions.labelled(str(values[p.name]))}
        cog, exposure = _instance(owner, interaction), max(given, default=Exposure.PUBLIC)
        unlabel = partial(_unlabelled, handler.bound_to(cog), values, labels) if labels else None
        await cog.dispatcher.dispatch(interaction, handler.bound_to(cog).with_arguments(**values), exposure, unlabel)

    # discord.py reads a command's options from its callback's signature.
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    vars(callback)["__signature__"] = inspect.Signature([first, *options])
    for parameter, option in options.items():
        _describe(owner, games, callback, parameter.name, option)
    return app_commands.Command(name=declared.path.split()[-1], description=declared.description, callback=callback)


async def _unlabelled(
    handler: Handler, values: dict[str, object], labels: Mapping[str, Option], work: UnitOfWork
) -> Handler:
    """Return the handler with labels turned into values. It takes two passes, as one option may depend on another."""
    for name, option in (*labels.items(), *labels.items()):
        filled = {_option_name(key): value for key, value in values.items() if isinstance(value, str) and value}
        if option.suggest and suggestions.labelled(typed := str(values[name])):
            values[name] = await suggestions.unlabelled(option.suggest, work, filled, typed, several=option.several)
    return handler.with_arguments(**values)


def message_of(text: app_commands.locale_str) -> str:
    """Return the catalogues' message for one of the tree's texts."""
    return str(text.extras.get("template", text.message))


def translated(t: Translator, text: app_commands.locale_str) -> str:
    book: GamePresenter | None = text.extras.get("book")
    return book.rule_words(t).plain(message_of(text)) if book else t.template(text.message)


def description_of(option: app_commands.Parameter) -> app_commands.locale_str:
    return option.locale_description or app_commands.locale_str(option.description)


def _describe(owner: type[BaseCog], games: Registry, callback: Callable[..., Any], name: str, option: Option) -> None:
    english = option.book.rule_words(games.languages["en"]).plain(option.description) if option.book else ""
    quoting = english and app_commands.locale_str(english, template=option.description, book=option.book)
    app_commands.describe(**{name: quoting or option.description})(callback)
    app_commands.rename(**{name: option.name or _option_name(name)})(callback)
    if option.suggest:
        app_commands.autocomplete(**{name: _Completer(owner, option.suggest, option.several).complete})(callback)
    if choices := option.choices(games) if callable(option.choices) else option.choices:
        listed = [app_commands.Choice(name=label, value=value) for value, label in choices.items()]
        app_commands.choices(**{name: listed})(callback)


@dataclass(frozen=True)
class _Completer:
    owner: type[BaseCog]
    source: Source
    several: bool

    async def complete(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        filled = {name: value for name, value in interaction.namespace if isinstance(value, str) and value}
        transactions = _instance(self.owner, interaction).dispatcher.transactions
        try:
            async with transactions.read(await caller_of(interaction)) as work:
                found = await suggestions.matching(self.source, work, filled | {"": typed}, several=self.several)
        except Refusal:
            return []
        return [app_commands.Choice(name=label, value=value) for value, label in found]
