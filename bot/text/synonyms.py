"""What people may type, from the `synonyms.toml` of each language. Every language is accepted from every user."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from bot.text.translator import LOCALES, Translator
from rules.names import fold


class Synonyms:
    """The files of some `locales` folders, merged. Tables and lists are asked for by their dotted names."""

    def __init__(self, folders: Iterable[Path], language: str = "*") -> None:
        self._tables: dict[str, dict[str, list[str]]] = {}
        for folder in folders:
            for path in sorted(folder.glob(f"{language.replace('-', '_')}/synonyms.toml")):
                self._merge("", tomllib.loads(path.read_text(encoding="utf-8")))

    def _merge(self, name: str, table: Mapping[str, Any]) -> None:
        for key, value in table.items():
            if isinstance(value, dict):
                self._merge(f"{name}.{key}" if name else key, value)
            elif isinstance(value, list):
                self._tables.setdefault(name, {}).setdefault(key, []).extend(value)
            else:
                raise TypeError(f"the synonyms of {name}.{key} must be a list of words")

    def table(self, name: str) -> Mapping[str, list[str]]:
        """Return a table's lists by key, with the words as they are written."""
        return self._tables.get(name, {})

    def meanings(self, name: str) -> dict[str, str]:
        """Return the key that each of a table's words stands for, by the folded word."""
        return {fold(word): key for key, words in self._tables[name].items() for word in words}

    def words(self, *lists: str) -> frozenset[str]:
        """Return the words of these lists, folded."""
        return frozenset(map(fold, self._written(lists)))

    def pattern(self, *lists: str) -> str:
        """Return a regular expression for any word of these lists, as written or folded."""
        return any_of({*self._written(lists), *self.words(*lists)})

    def _written(self, lists: Iterable[str]) -> list[str]:
        paths = (name.rpartition(".") for name in lists)
        return [word for table, _, key in paths for word in self._tables[table][key]]


def any_of(words: Iterable[str]) -> str:
    """Return a regular expression for any of the words, which tries the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


SYNONYMS = Synonyms([LOCALES])  # without those of the games


@cache
def _synonyms(folders: tuple[Path, ...], language: str) -> Synonyms:
    return Synonyms(folders, language)


def first_synonym(t: Translator, table: str, key: str) -> str:
    """Return the word that the reader's language lists first, if it lists any."""
    return next(iter(_synonyms(t.languages.folders, t.language).table(table).get(key, ())), "")


def setting_word(t: Translator, setting: str, value: str = "name") -> str:
    """Return a setting's name, or one of its values, in the reader's language."""
    return first_synonym(t, f"settings.{setting}", value) or (setting if value == "name" else value)


def setting_spellings(t: Translator, setting: str, value: str = "name") -> list[str]:
    """Return all that may be typed for a setting's name, or for one of its values, in any language."""
    words = _synonyms(t.languages.folders, "*").table(f"settings.{setting}").get(value, ())
    return [setting if value == "name" else value, *words]
