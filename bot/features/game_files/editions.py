"""A campaign's version of a game, as its text and the settings that say the same as one of its keys."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core.registry import Registry
from bot.features.game_files import documents, reading
from bot.features.game_files.translations import formula_meant, key_meant
from rules.game_file import GameFile
from rules.game_file.schema import Schema


@dataclass(frozen=True)
class Edition:
    stored: GameFile  # without the keys that settings hold
    shown: GameFile  # with them
    settings: Mapping[str, str]


def schema_of(games: Registry, file: GameFile) -> Schema:
    schema = (games[file.based_on] if file.based_on else games.own or games.default).rules.schema
    assert schema
    return schema


def text_of(games: Registry, file: GameFile, settings: Mapping[str, str]) -> str:
    """Return the text that a GM edits: for a book, the campaign's changes, with those that settings hold."""
    schema, text = schema_of(games, file), file.text or f'based_on = "{file.based_on}"\n'
    for key, setting in schema.settings.items():
        if setting in settings and int(settings[setting]) != schema.book.number(key):
            text = documents.with_key(text, schema, key, int(settings[setting]))
    return text


def as_shown(games: Registry, file: GameFile, settings: Mapping[str, str]) -> GameFile:
    """Return the game with every key as the campaign plays it."""
    schema = schema_of(games, file)
    if all(int(settings.get(setting, file.own[key])) == file.own[key] for key, setting in schema.settings.items()):
        return file
    return games.codecs.game_file(file.based_on, text_of(games, file, settings))


def read(games: Registry, typed: str) -> Edition:
    """Return what a text would make of its game, or raise `BadGame`."""
    shown = reading.read(games, text := reading.mended(reading.cleaned(typed)))
    if not shown.based_on:
        return Edition(shown, shown, {})
    schema = schema_of(games, shown)
    for key in (key for key in schema.settings if key in shown.changed):
        text = documents.with_key(text, schema, key, None)
    text = documents.only_changes(text, schema)
    settings = {setting: str(shown.number(key)) for key, setting in schema.settings.items()}
    return Edition(games.codecs.game_file(shown.based_on, text) if text else schema.book, shown, settings)


def with_rule(games: Registry, file: GameFile, settings: Mapping[str, str], rule: str, typed: str) -> str:
    """Return the game's text with one key changed. A dash puts the book's value back, or removes the key."""
    value = None if typed.strip() in ("-", "—", "–") else documents.typed_value(reading.cleaned(typed).strip())
    ending = [key for key in file.keys if key.endswith(f".{rule.strip().lower()}")]
    known = rule.strip() if len(ending) != 1 or rule.strip().lower() in file.keys else ending[0]
    known = key_meant(games, file, known)
    if isinstance(value, str) and not known.endswith((".name", ".type", ".condition")) and "." in known:
        value = formula_meant(games, file, value)
    return documents.with_key(text_of(games, file, settings), schema_of(games, file), known, value)
