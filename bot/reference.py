"""`python -m bot.reference` rewrites the pages of `docs/` that are made from the code."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discord import app_commands

from bot.core.messages.settings import LANGUAGE
from bot.core.registry import Registry
from bot.discord_io import command_tree
from bot.discord_io.cog import MessageMenu
from bot.discord_io.command_tree import AppCommand
from bot.features.cogs import cogs_of
from bot.features.rulebook import pages as rulebook
from bot.games.registry import installed_games
from bot.text.settings import DurationSetting

DOCS = Path(__file__).parent.parent / "docs"
_INTRO = """# Commands

Made from the command tree by `python -m bot.reference`. `[x]` is optional. Command and option names are English in
every language. Options that name something autocomplete, and take any case, missing accents or a unique prefix.
See also [who may do what](campaigns.md#who-may-do-what) and [the limits](campaigns.md#limits).
"""
_MENUS = """## A message's menu

Hold a message, or right-click it, then choose Apps.

| Entry | Meaning |
|---|---|
"""
_SETTINGS = """# Settings

Made by `python -m bot.reference`. A GM changes them with `/campaign set`; a change applies at once.

| Setting | Value | Meaning |
|---|---|---|"""


def _option(option: app_commands.Parameter) -> str:
    values = ", ".join(f"`{choice.value}`" for choice in option.choices)
    kinds = {"string": "text", "boolean": "true or false", "attachment": "file"}
    kind = values or kinds.get(option.type.name, option.type.name)
    return f"| `{option.display_name}` | {kind} | {option.description} |"


def commands(games: Registry) -> Iterator[AppCommand | app_commands.Group]:
    """Return every command and group, without starting a bot."""
    return command_tree.walk(command_tree.build(cogs_of(games), *games))


def _command(command: app_commands.Command[Any, ..., Any]) -> str:
    options = [o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters]
    rows = ["", "| Option | Takes | Meaning |", "|---|---|---|", *map(_option, command.parameters)] if options else []
    return "\n".join(
        [f"## `/{' '.join([command.qualified_name, *options])}`", "", f"{command.description}.", *rows, ""]
    )


def _menus(games: Registry) -> str:
    entries = (entry for cog in cogs_of(games) for entry, _ in cog.handlers(MessageMenu))
    return _MENUS + "".join(f"| {entry.name} | {entry.description} |\n" for entry in entries)


def _settings(games: Registry) -> str:
    t, rows = games.languages["en"], [_SETTINGS]
    for name, setting in games.settings.items():
        if isinstance(setting, DurationSetting):
            default = setting.shown(t, setting.default)
            rows.append(
                f"| `{name}` | a duration (`36h`, `2 days`, `1d12h`) or `off`; default {default} | {setting.title} |"
            )
            continue
        for value in setting.switch.values:
            mark = " (default)" if value == setting.of({}) and setting is not LANGUAGE else ""
            rows.append(f"| `{name}` | `{value}`{mark} | {setting.title}. {setting.meaning(t, value)} |")
    return "\n".join([*rows, "", "A new campaign takes the language of the GM who opens it.", ""])


def pages() -> dict[str, str]:
    games = Registry(installed_games())
    leaves = (_command(command) for command in commands(games) if isinstance(command, app_commands.Command))
    return {
        "commands.md": "\n".join([_INTRO, *leaves, _menus(games)]),
        "settings.md": _settings(games),
        **rulebook.pages(games),
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8")
