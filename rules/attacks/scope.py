"""Working out a game's formulas for a unit in play: the values of their names, their dice, and their working."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules import limits
from rules.dice import Formula, Roll, parse
from rules.dice.formulas import Evaluated
from rules.dice.game_notation import with_names
from rules.dice.named import TARGET, GameFormula, Name, Throw, dice_alone
from rules.dice.pools import Number
from rules.encounter import U, Unit
from rules.game.play import Play, Thrower
from rules.game.trials import refused
from rules.game_file import AC
from rules.gear import modifiers
from rules.refusals import FormulaFailed, FormulaTooLong, TooManyDice

MOST_DICE = 3 * limits.DICE  # in one formula, with its weapon's dice rolled twice


class Rolled(NamedTuple):
    total: int
    natural: int  # its dice alone
    text: str

    @property
    def modifier(self) -> int:
        return self.total - self.natural


def shown(value: Number) -> str:
    return (str(value) if value == int(value) else f"{float(value):g}").replace("-", "−")


def require_effort(play: Play[U], rule: str, effort: int = 0) -> None:
    """Refuse to go on with a step that this effort would take past its limit."""
    if play.effort + effort > limits.EFFORT:
        raise FormulaTooLong(rule=rule)


def own_figure(unit: Unit, key: str) -> Number:
    """Return one of the names that the unit's game file gives it. Its AC counts its modifiers."""
    sheet = unit.sheet
    if key != AC:
        return sheet.figures[key]
    return sheet.figures[AC] + modifiers.total(unit.modifier_sources, AC) * sheet.file.ac_sign(sheet.file.attack)


class UnitScope:
    """A unit's names, and any of its target's. `names` come first, and `ac_shift` goes on the target's AC."""

    def __init__(
        self,
        play: Play[U],
        dice: Thrower,
        unit: Unit,
        target: Unit | None = None,
        names: Mapping[str, Number] | None = None,
        ac_shift: int = 0,
        labels: Mapping[str, str] = {},
    ) -> None:
        self.play: Play[Any] = play
        self.dice, self.unit, self.target, self.ac_shift = dice, unit, target, ac_shift
        self.names, self._labels = dict(names or {}), labels
        self.effort = unit.sheet.file.follow_hp_size
        self._thrown = 0
        self._totals: dict[int, int] = {}

    def value(self, name: Name) -> Number:
        if not name.of and name.key in self.names:
            return self.names[name.key]
        if name.of == TARGET:
            assert self.target
            return self.target.sheet.figures[name.key] + self.ac_shift * (name.key == AC)
        return own_figure(self.unit, name.key)

    def read(self, name: Name) -> Evaluated:
        value = self.value(name)
        label = self._labels.get(name.key) or self.unit.sheet.file.labels.get(name.key) or name.key.replace("_", " ")
        return value, f"{shown(value)} {label}"

    def throw(self, formula: Formula, part: Throw | None = None) -> Roll:
        self._thrown += formula.dice
        if self._thrown > MOST_DICE:
            raise TooManyDice(limit=limits.DICE)
        roll = self.dice.throw(formula)
        # Its working is as long as the dice that exploded, or were rolled again, are many.
        self.effort += max(limits.DIE * formula.dice, 2 * len(roll.text)) + formula.looks
        if part:
            self._totals[id(part)] = roll.total
        return roll

    def work_out(self, formula: GameFormula) -> tuple[Number, str]:
        """Return the formula's value and working, or refuse it with a `FormulaFailed`."""
        self._thrown, self._totals = 0, {}
        try:
            require_effort(self.play, formula.rule, self.effort + formula.size)
            self.effort += formula.size
            value, text = formula.work_out(self)
        except FormulaFailed:
            self.play.effort += self.effort  # the step may go on without this move
            raise
        return value, text if len(text) <= limits.WORKING else text[: limits.WORKING] + "…"

    def roll(self, formula: GameFormula) -> Rolled:
        value, text = self.work_out(formula)
        natural = sum(self._totals.values()) if formula.adds_its_dice else dice_alone(formula.tree, self._totals)
        return Rolled(int(value), natural or 0, text)

    def amount(self, typed: str, gear: str, *, doubled: bool = False) -> Roll:
        """Roll the damage or healing that is written on the unit's gear. It does not count as the formula's dice."""
        if not (named := named_amount(self.unit, typed, gear)):
            return self.throw(parse(typed).doubled() if doubled else parse(typed))
        inner = UnitScope(self.play, self.dice, self.unit)  # in which no roll's name hides a stat
        value, text = inner.work_out(named.doubled() if doubled else named)
        self.effort += inner.effort
        return Roll(int(value), text)


def named_amount(unit: Unit, typed: str, gear: str) -> GameFormula | None:
    """Return gear's amount as a formula if it uses its bearer's names, even one that the game has since dropped."""
    if not (unit.sheet.game_file and (named := with_names(typed, gear))):
        return None
    known = any(name.dotted in unit.sheet.file.sheet_names for name in named.names)
    return named if known or refused(lambda: parse(typed)) else None


def roll(play: Play[U], unit: Unit, formula: GameFormula, **names: Number) -> Rolled:
    """Roll one of the game's formulas for the unit."""
    scope = UnitScope(play, play, unit, names=names)
    rolled = scope.roll(formula)
    play.effort += scope.effort
    return rolled
