"""Registers the commands with Discord, in three languages, and only when they have changed."""

import hashlib
import json
from itertools import product

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.discord_io import command_tree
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


async def sync(tree: app_commands.CommandTree[discord.Client], database: Database, languages: Languages) -> None:
    """Register the commands with Discord, unless they are unchanged since the last time."""
    await tree.set_translator(CommandTranslator(languages))
    digest = _digest(tree, languages)
    async with database.read() as db:
        if await notes.read(db, "commands") == digest:
            return
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.status in (400, 403, 404, 413):
            raise CommandsRejectedError(error) from None
        raise
    async with database.write() as db:
        await notes.write(db, "commands", digest)
