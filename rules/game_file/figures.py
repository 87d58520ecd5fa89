"""One sheet's stats, figures and counters, by the names that formulas give them."""

from contextlib import suppress
from copy import copy
from functools import lru_cache

from rules.dice import Formula, Roll
from rules.dice.formulas import Evaluated
from rules.dice.named import GameFormula, Name, Throw
from rules.dice.pools import Number
from rules.game_file import BASE_HP, HP, HP_LEFT, MAX, START, GameFile, Moment
from rules.refusals import FormulaFailed

Written = tuple[tuple[str, Number], ...]  # a sheet's stats, and those of its counters that have moved


class Figures:
    """The values are worked out when first read, and kept. A name that the game lacks raises KeyError."""

    def __init__(self, file: GameFile, written: Written, hp_change: int, hp_lost: int = 0) -> None:
        self.file, self._written, self._hp_change, self._hp_lost = file, dict(written), hp_change, hp_lost
        self._known: dict[str, Number | FormulaFailed] = {}
        self._unhurt = figures_of(file, written, hp_change, 0) if hp_lost else None

    def __getitem__(self, key: str) -> Number:
        if type(known := self._known.get(key)) is int:
            return known
        if known is None:
            try:
                self._known[key] = self._work_out(key)
            except FormulaFailed as failure:
                self._known[key] = copy(failure)
        if isinstance(known := self._known[key], FormulaFailed):
            raise copy(known)
        return known

    def _work_out(self, key: str) -> Number:
        file = self.file
        if key == HP_LEFT:
            return self[HP] - self._hp_lost
        if self._unhurt and key not in file.follow_hp:
            return self._unhurt[key]
        if key == HP:
            return max(self[BASE_HP] + self._hp_change, 1)
        if key in file.counters:
            level = self._written[key] if key in self._written else self.start(key)
            return max(level if (most := self.most(key)) is None else min(level, most), 0)
        if key in self._written:
            return self._written[key]
        for needed in file.needs[key]:  # in order, so that a long chain of figures takes no deep recursion
            with suppress(FormulaFailed):
                self[needed]
        return int(file.figures[key].work_out(self)[0])

    def get(self, key: str) -> int | None:
        """Return a whole figure, or None if the game has none such or its formula fails for this sheet."""
        try:
            return int(self[key])
        except (FormulaFailed, KeyError):
            return None

    def most(self, counter: str) -> int | None:
        return int(self[MAX + counter]) if MAX + counter in self.file.figures else None

    def start(self, counter: str) -> int:
        return int(self[START + counter]) if START + counter in self.file.figures else self.most(counter) or 0

    def renewals(self, moment: Moment) -> dict[str, int]:
        """Return the level of each counter that this moment refills or resets, where it is not there already."""
        levels = {}
        for key, counter in self.file.counters.items():
            if moment in (counter.refill, counter.reset):
                with suppress(FormulaFailed):
                    most = self.most(key) if moment == counter.refill else None
                    if (level := max(self.start(key) if most is None else most, 0)) != self[key]:
                        levels[key] = level
        return levels

    def follows_its_most(self, counter: str, level: int) -> bool:
        """Return whether a counter at this level is full, as it started, and so need not be written down."""
        figures = self.file.figures
        return MAX + counter in figures and START + counter not in figures and level == self.get(MAX + counter)

    def check(self) -> None:
        """Refuse a sheet for which a figure cannot be worked out."""
        for key in self.file.figures:
            self[key]

    def amount(self, formula: GameFormula) -> int:
        """Return a formula with no dice, such as a price, for this sheet."""
        return int(formula.work_out(self)[0])

    def bonus(self, roll: GameFormula) -> int:
        """Return what a roll adds to its dice for this sheet, whatever the target."""
        parts = (GameFormula("", Formula((part,))) for part in roll.tree.terms)
        own = (part for part in parts if all(name.dotted in self.file.sheet_names for name in part.names))
        with suppress(FormulaFailed):
            return int(sum(part.work_out(self)[0] for part in own if not part.dice))
        return 0

    def read(self, name: Name) -> Evaluated:
        return self[name.key], ""

    def throw(self, formula: Formula, part: Throw) -> Roll:
        raise TypeError("a figure has no dice")


@lru_cache(maxsize=1024)
def figures_of(file: GameFile, written: Written, hp_change: int, hp_lost: int) -> Figures:
    """Return the figures, shared by all sheets alike, since each change to a sheet makes a new one."""
    return Figures(file, written, hp_change, hp_lost)
