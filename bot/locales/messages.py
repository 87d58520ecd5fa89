"""Every message that needs a translation: those in the code, and the descriptions of commands.

The bot's own are in this folder. A game keeps those that it adds in a `locales` folder of its own.
"""

import ast
import inspect
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.pofile import read_po
from discord import app_commands

from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.discord_io import command_tree
from bot.features.cogs import COGS, cogs_of
from bot.text.translator import LOCALES, catalogue_files

SOURCE = Path(__file__).parent.parent
Key = str | tuple[str, str]  # a message, or its singular and plural


def _in_code(paths: Iterable[Path]) -> Iterator[tuple[Key, str]]:
    """Yield each message with its file. Babel's extractor would miss those in f-strings and in nested calls."""
    for path in sorted(paths):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                texts = [
                    arg.value for arg in node.args[:2] if isinstance(arg, ast.Constant) and isinstance(arg.value, str)
                ]
                if name in ("t", "N_", "self") and texts:
                    yield texts[0], path.name
                elif name == "n" and len(texts) == 2:
                    yield (texts[0], texts[1]), path.name


def _in_commands(game: GamePresenter, *, its_own: bool) -> Iterator[tuple[Key, str]]:
    cogs = cogs_of(Registry([game])) if its_own else COGS
    for command in command_tree.walk(command_tree.build(cogs, game)):
        where = f"/{command.qualified_name}"
        yield command.description, where
        for option in command.parameters if isinstance(command, app_commands.Command) else ():
            labels = (choice.name for choice in option.choices if choice.name != game.title)
            texts = (command_tree.message_of(command_tree.description_of(option)), *labels)
            yield from ((text, f"{where} {option.display_name}") for text in texts)


def wanted(games: Sequence[GamePresenter]) -> dict[Path, dict[Key, str]]:
    """Return the messages that each folder of catalogues needs, each with a place that uses it."""
    own = (path for path in SOURCE.rglob("*.py") if SOURCE / "games" not in path.parent.parents)
    shared = dict([*_in_code(own), *_in_commands(games[0], its_own=False)])
    found = {LOCALES: shared}
    for game in games:
        every = [*_in_code(Path(inspect.getfile(module)) for module in game.modules), *_in_commands(game, its_own=True)]
        found[game.folder / "locales"] = {key: where for key, where in every if key not in shared}
    return found


def translated(folder: Path, language: str) -> list[Message]:
    catalogues = (read_po(BytesIO(path.read_bytes())) for path in catalogue_files(folder, language))
    return [message for catalogue in catalogues for message in catalogue if message.id]
