"""A unit's stats, figures and counters, found by a name typed in any of the languages."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NoReturn

from bot.core.messages.presenter import GamePresenter
from bot.text import terms
from bot.text.markup import clip
from bot.text.refusals import Refused
from bot.text.synonyms import Synonyms
from bot.text.translator import N_, Translator
from rules.attacks.scope import own_figure
from rules.dice import Formula
from rules.dice.free_rolls import idle_names, parse_roll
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


@dataclass
class SheetNumbers:
    """One unit's numbers, each under its identifier. `rules.roster.new_unit` makes a unit of a sheet at rest."""

    t: Translator
    game: GamePresenter
    unit: Unit

    def __post_init__(self) -> None:
        t, game, sheet = self.t, self.game, self.unit.sheet
        file, book = sheet.game_file, game.file_names
        self._in_file = [key for key in sorted(file.sheet_names) if "." not in key] if file else []
        self._blanks = {b.name: b for b in sheet.BLANKS if b.type in ("whole", "decimal") and b not in COMMON_BLANKS}
        self._written = dict(file.labels if file else {}) | {key: level.name for key, level in sheet.counters.items()}
        self._messages = {**t.words.fields, HP_LEFT: N_("HP left")}
        self._translated = {HP, HP_LEFT, *self._blanks, *game.sheets.derived, *book}
        self.keys = [*dict.fromkeys((*self._in_file, HP, HP_LEFT, *self._blanks, *game.sheets.derived, *self._written))]

    def label(self, key: str) -> str:
        """Return the number's name, unescaped. One that an author or a GM chose stays as they wrote it."""
        if key in self._translated and key in self._messages and key not in self.unit.sheet.counters:
            return self.t(self._messages[key])
        return self._written.get(key, key)

    def find(self, typed: str) -> str | None:
        """Return the identifier that the whole name stands for, if any. The sheet's own names come first."""
        if found := same(identifier(typed), self.keys):
            return found[0]
        spelt = {word: key for key in self.keys for word in _synonyms(self.t.languages.folders).get(key, ())}
        for key in self._messages.keys() & self.keys:
            spelt |= dict.fromkeys(terms.spellings(self.t, key, self._messages[key]), key)
        return next((spelt[word] for word in same(typed, spelt)), None)

    def key(self, typed: str) -> str:
        """Return the identifier that the name stands for, or refuse it with the nearest."""
        if key := self.find(typed):
            return key
        raise unknown_name(typed, [self.label(key).casefold().replace(" ", "_") for key in self.keys])

    def value(self, key: str) -> Number:
        """Return the number as play uses it, or refuse with a `FormulaFailed`."""
        sheet, derived = self.unit.sheet, self.game.sheets.derived
        if key in self._in_file:
            return own_figure(self.unit, key)
        if key in sheet.counters:
            return sheet.counters[key].left
        if key in derived:
            return int(getattr(self.unit if hasattr(self.unit, derived[key]) else sheet, derived[key]))
        if key in (HP, HP_LEFT):
            return sheet.max_hp if key == HP else sheet.hp
        return Fraction(str(getattr(sheet, self._blanks[key].slot) or 0))

    def read(self, typed: str) -> tuple[Number, str]:
        key = self.key(typed)
        return self.value(key), self.label(key)


class NoSheetToRead(Refused):
    WORDS = N_(
        "“{text}” is read as a number on a sheet, and there is no sheet to read here. Write the number, make a sheet "
        "with `/sheet`, or name one with `as`."
    )
    text: str


def _no_sheet(typed: str) -> NoReturn:
    raise NoSheetToRead(text=clip(typed, 50))


def read_roll(typed: str, numbers: SheetNumbers | None) -> Formula:
    """Return a free roll with its roller's numbers in it, and a doubt if its reason names one. Or refuse it."""
    formula = parse_roll(typed, numbers.read if numbers else _no_sheet)
    if numbers and any(map(numbers.find, idle_names(typed, formula))):
        return replace(formula, doubts=(*formula.doubts, "name"))
    return formula
