"""Registers the commands with Discord, in three languages, unless it already has them as they are."""

import hashlib
import json
from collections.abc import Iterable
from itertools import product
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.discord_io import command_tree
from bot.discord_io.command_links import LinkingTree
from bot.storage import notes
from bot.storage.database import Database
from bot.text.translator import LANGUAGES, Languages, catalogue_files

# Names stay in English, so that a table can tell each other what to type.
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class CommandsRejectedError(Exception):
    """Discord rejected the command list, and would again. Its answer names the field, and quotes no user's text."""

    def __init__(self, answer: discord.HTTPException) -> None:
        said = " / ".join(line.strip() for line in str(answer).splitlines() if line.strip())
        super().__init__(
            f"Discord rejected the list of commands: {said.rstrip('.')}."
            " Remove or mend any game that you have added, or else upgrade Roundkeeper or report this."
        )


class CommandTranslator(app_commands.Translator):
    def __init__(self, languages: Languages) -> None:
        self._languages = languages

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        menu = isinstance(context.data, app_commands.ContextMenu)  # nobody types these
        if locale.value in LANGUAGES and (menu or context.location in _TRANSLATED):
            return command_tree.translated(self._languages[locale.value], string)
        return None


def _digest(tree: app_commands.CommandTree[discord.Client], languages: Languages) -> str:
    """Return a hash of the commands and catalogue files. Having discord.py translate every text would be slow."""
    payload = [command.to_dict(tree) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps([tree.client.application_id, payload], sort_keys=True).encode())
    for folder, language in product(languages.folders, LANGUAGES):
        for path in catalogue_files(folder, language):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _names(commands: Iterable[Any]) -> list[str]:
    return sorted(command.name for command in commands)


async def sync(tree: LinkingTree, database: Database, languages: Languages, *, registers: bool) -> None:
    """Learn the commands' ids. A process that `registers` sends the commands, if they have changed or gone missing."""
    await tree.set_translator(CommandTranslator(languages))
    digest, listed = _digest(tree, languages), await tree.fetch_commands()
    async with database.read() as db:
        current = await notes.read(db, "commands") == digest and _names(listed) == _names(tree.get_commands())
    if registers and not current:
        try:
            listed = await tree.sync()
        except discord.HTTPException as error:
            if error.status in (400, 403, 404, 413):
                raise CommandsRejectedError(error) from None
            raise
        async with database.write() as db:
            await notes.write(db, "commands", digest)
    tree.learn(listed)
