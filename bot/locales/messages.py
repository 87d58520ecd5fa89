"""Every message that needs a translation: those in the code, and the command tree's descriptions."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Message
from babel.messages.pofile import read_po
from discord import app_commands

from bot.discord_io import command_tree
from bot.discord_io.command_tree import AppCommand
from bot.features.cogs import COGS
from bot.text.translator import catalogue_files

SOURCE = Path(__file__).parent.parent
Key = str | tuple[str, str]  # a message, or its singular and plural


def _in_code() -> Iterator[tuple[Key, str]]:
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                called = "t" if ast.unparse(node.func).startswith("settings.language(") else name
                texts = [
                    arg.value for arg in node.args[:2] if isinstance(arg, ast.Constant) and isinstance(arg.value, str)
                ]
                if called in ("t", "N_", "self") and texts:
                    yield texts[0], path.relative_to(SOURCE).as_posix()
                elif name == "n" and len(texts) == 2:
                    yield (texts[0], texts[1]), path.relative_to(SOURCE).as_posix()


def commands() -> Iterator[AppCommand | app_commands.Group]:
    """Every command and group, without starting a bot."""
    dispatcher: Any = None
    for each in command_tree.build([cog(dispatcher) for cog in COGS]):
        yield each
        yield from each.walk_commands() if isinstance(each, app_commands.Group) else ()


def _in_commands() -> Iterator[tuple[Key, str]]:
    for command in commands():
        where = f"/{command.qualified_name}"
        yield command.description, where
        for option in command.parameters if isinstance(command, app_commands.Command) else ():
            yield option.description, f"{where} {option.display_name}"
            yield from ((choice.name, f"{where} {option.display_name}") for choice in option.choices)


def wanted() -> dict[Key, str]:
    """Each with the first place that uses it."""
    found: dict[Key, str] = {}
    for key, where in (*_in_code(), *_in_commands()):
        found.setdefault(key, where)
    return found


def translated(language: str) -> list[Message]:
    messages: list[Message] = []
    for path in catalogue_files(language):
        with path.open("rb") as file:
            messages += (message for message in read_po(file) if message.id)
    return messages
