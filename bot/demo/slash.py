"""The page's message box: a typed line as a slash command, and suggestions while it is typed."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.demo.stage import Stage
from bot.discord_io import command_tree
from bot.text.synonyms import first_synonym
from rules.names import fold

Command = app_commands.Command[Any, ..., Any]
Upload = tuple[str, bytes]


class InputError(Exception):
    """Input that Discord's own client would not have let through. Its text is for the visitor."""


@dataclass(frozen=True)
class Suggestion:
    label: str
    hint: str
    line: str  # what the box holds once it is chosen


def _commands(stage: Stage) -> dict[str, Command]:
    every = stage.bot.tree.walk_commands()
    return {each.qualified_name: each for each in every if isinstance(each, app_commands.Command)}


def _split(stage: Stage, line: str) -> tuple[Command | None, dict[str, str]]:
    """Return the line's command and its options as text. Words before any option's name go to the first option."""
    found = (c for name, c in _commands(stage).items() if re.match(rf"/{name}(\s|$)", line, re.IGNORECASE))
    if (command := next(found, None)) is None:
        return None, {}
    names, rest = [option.display_name for option in command.parameters], line[len(command.qualified_name) + 1 :]
    bare, *pairs = re.split(rf"\s({'|'.join(names)}):", rest) if names else [rest]
    typed = {name: text.strip() for name, text in zip(pairs[::2], pairs[1::2], strict=True)}
    if twice := [name for name in typed if pairs[::2].count(name) > 1]:
        raise InputError(stage.t("{option} is given twice.", option=twice[0]))
    if bare.strip() and (not names or names[0] in typed):
        raise InputError(stage.t("“{text}” is not an option of this command.", text=bare.strip()))
    return command, ({names[0]: bare.strip()} if bare.strip() else {}) | typed


def _choices(stage: Stage, option: app_commands.Parameter) -> Mapping[str, Any]:
    """Return all the values that the option takes, by name, where they can be listed."""
    guild, t = stage.server.guild, stage.t
    lists: dict[Kind, Mapping[str, Any]] = {
        Kind.boolean: {first_synonym(t, "answers", "yes"): True, first_synonym(t, "answers", "no"): False},
        Kind.user: stage.server.members,
        Kind.channel: guild.channels,
        Kind.role: guild.roles,
    }
    return {t.template(choice.name): choice.value for choice in option.choices} or lists.get(option.type, {})


def _parse_value(stage: Stage, option: app_commands.Parameter, text: str) -> Any:
    t, name = stage.t, option.display_name
    if option.type is Kind.attachment:
        raise InputError(t("{option} takes a file: attach it with 📎.", option=name))
    if named := _choices(stage, option):
        # Discord shows a list to pick from. Here a choice is typed: its label, how that starts, or its English value.
        typed, listed = fold(text.lstrip("@#")), option.choices or option.type is Kind.boolean
        exact = (v for key, v in named.items() if typed in (fold(key.lstrip("@")), listed and str(v).lower()))
        for value in (*exact, *(v for key, v in named.items() if option.choices and fold(key).startswith(typed))):
            return value
        raise InputError(t("{option} takes one of these: {values}.", option=name, values=", ".join(named)))
    readers: dict[Kind, Callable[[str], Any]] = {Kind.integer: int, Kind.number: float}
    try:
        return readers.get(option.type, str)(text)
    except ValueError:
        raise InputError(t("{option} takes a number, not “{text}”.", option=name, text=text)) from None


def read(stage: Stage, line: str, upload: Upload | None) -> tuple[str, dict[str, Any]]:
    """Parse a line into the command's name and its options, or raise `InputError`."""
    t = stage.t
    command, typed = _split(stage, line)
    if command is None:
        raise InputError(t("There is no command {command}. Type / to see them all.", command=line[:40]))
    options = {option.display_name: option for option in command.parameters}
    values = {name: _parse_value(stage, options[name], text) for name, text in typed.items() if text}
    if upload:
        slot = next((name for name, option in options.items() if option.type is Kind.attachment), None)
        if slot is None:
            raise InputError(t("This command takes no file."))
        values[slot] = upload
    if missing := [name for name, option in options.items() if option.required and name not in values]:
        raise InputError(t("This command also needs {options}.", options=t.listed(missing)))
    return command.qualified_name, values


async def suggest(stage: Stage, who: str, line: str) -> list[Suggestion]:
    t = stage.t
    command, typed = _split(stage, line)
    if command is None or not re.search(r"\s", line[len(command.qualified_name) + 1 :]):
        commands = sorted(_commands(stage).items(), key=lambda each: (not each[0].startswith(line[1:]), each[0]))
        return [
            Suggestion(f"/{name}", t.template(each.description), f"/{name} ")
            for name, each in commands
            if line[1:].lower() in name
        ]
    name, text = next(reversed(typed.items()), ("", ""))
    head, begun = line.removesuffix(text), "" if line.endswith(" ") else line.rsplit(maxsplit=1)[-1]
    options = [
        Suggestion(
            f"{each.display_name}:",
            command_tree.translated(t, command_tree.description_of(each)),
            f"{line.removesuffix(begun)}{each.display_name}:",
        )
        for each in command.parameters
        if each.display_name not in typed or (each.display_name == name and not head.endswith(":") and text == begun)
        if each.display_name.startswith(begun) and each.type is not Kind.attachment
    ]
    if not name or line.endswith(" "):
        return options
    option = next(each for each in command.parameters if each.display_name == name)
    values = [(key, re.split(r"\s?:", key)[0]) for key in _choices(stage, option) if text.casefold() in key.casefold()]
    if option.autocomplete:
        # Another option, such as the sheet, may narrow this one down.
        filled = {
            each.display_name: typed[each.display_name]
            for each in command.parameters
            if each.autocomplete and each is not option and typed.get(each.display_name)
        }
        member = stage.server.member(who)
        choices = await member.autocomplete(stage.channel, command.qualified_name, name, text, **filled)
        values = [(choice["name"], choice["value"]) for choice in choices]
    return [*(Suggestion(label, "", f"{head}{value} ") for label, value in values), *options]
