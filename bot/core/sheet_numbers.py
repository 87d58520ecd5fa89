"""A unit's stats, figures and counters, found by a name typed in any of the languages."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from pathlib import Path

from bot.core.messages.presenter import GamePresenter
from bot.text import terms
from bot.text.synonyms import Synonyms
from bot.text.translator import N_, Translator
from rules.attacks.scope import own_figure
from rules.dice.game_notation import unknown_name
from rules.dice.pools import Number
from rules.encounter import Unit
from rules.game_file import HP, HP_LEFT
from rules.names import identifier, same
from rules.sheet import COMMON_BLANKS


@cache
def _synonyms(folders: tuple[Path, ...]) -> Mapping[str, list[str]]:
    synonyms = Synonyms(folders)
    headings, others = synonyms.table("headings"), synonyms.table("figures")
    return {key: [*headings.get(key, ()), *others.get(key, ())] for key in (*headings, *others)}


class SheetNumbers:
    """One unit's numbers, each under its identifier. `rules.roster.new_unit` makes a unit of a sheet at rest."""

    def __init__(self, t: Translator, game: GamePresenter, unit: Unit) -> None:
        self._t, self._game, self.unit, sheet = t, game, unit, unit.sheet
        file, book = sheet.game_file, game.file_names
        self._in_file = [key for key in sorted(file.sheet_names) if "." not in key] if file else []
        self._blanks = {b.name: b for b in sheet.BLANKS if b.type in ("whole", "decimal") and b not in COMMON_BLANKS}
        self._written = (file.labels if file else {}) | {key: level.name for key, level in sheet.counters.items()}
        self._messages = {**t.words.fields, HP_LEFT: N_("HP left")}
        self._translated = {HP, HP_LEFT, *self._blanks, *game.sheets.derived, *book}
        self.keys = [*dict.fromkeys((*self._in_file, HP, HP_LEFT, *self._blanks, *game.sheets.derived, *self._written))]

    def label(self, key: str) -> str:
        """Return the number's name, unescaped. One that an author or a GM chose stays as they wrote it."""
        if key in self._translated and key in self._messages and key not in self.unit.sheet.counters:
            return self._t(self._messages[key])
        return self._written.get(key, key)

    def find(self, typed: str) -> str | None:
        """Return the identifier that the whole name stands for, if any. The sheet's own names come first."""
        if found := same(identifier(typed), self.keys):
            return found[0]
        spelt = {word: key for key in self.keys for word in _synonyms(self._t.languages.folders).get(key, ())}
        for key in self._messages.keys() & self.keys:
            spelt |= dict.fromkeys(terms.spellings(self._t, key, self._messages[key]), key)
        return next((spelt[word] for word in same(typed, spelt)), None)

    def key(self, typed: str) -> str:
        """Return the identifier that the name stands for, or refuse it with the nearest."""
        if key := self.find(typed):
            return key
        raise unknown_name(typed, [self.label(key).casefold().replace(" ", "_") for key in self.keys])

    def value(self, key: str) -> Number:
        """Return the number as play uses it, or refuse with a `FormulaFailed`."""
        sheet, derived = self.unit.sheet, self._game.sheets.derived
        if key in self._in_file:
            return own_figure(self.unit, key)
        if key in sheet.counters:
            return sheet.counters[key].left
        if key in derived:
            return int(getattr(self.unit if hasattr(self.unit, derived[key]) else sheet, derived[key]))
        if key in (HP, HP_LEFT):
            return sheet.max_hp if key == HP else sheet.hp
        return Fraction(str(getattr(sheet, self._blanks[key].slot) or 0))
