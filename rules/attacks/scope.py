"""Working out a game's formulas for a unit in play: the values of their names, their dice, and their working."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules import limits
from rules.dice import Formula, Roll, parse
from rules.dice.formulas import Evaluated
from rules.dice.game_notation import with_names
from rules.dice.named import TARGET, GameFormula, Name
from rules.dice.pools import Number
from rules.encounter import U, Unit
from rules.game.play import Play, Thrower
from rules.game.trials import refused
from rules.game_file import AC
from rules.gear import modifiers
from rules.refusals import FormulaTooLong, TooManyDice

DIE = 10  # of effort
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
    ) -> None:
        self.play: Play[Any] = play
        self.dice, self.unit, self.target, self.ac_shift = dice, unit, target, ac_shift
        self.names = dict(names or {})
        self.effort = unit.sheet.file.follow_hp_size
        self._natural = self._thrown = 0

    def value(self, name: Name) -> Number:
        if not name.of and name.key in self.names:
            return self.names[name.key]
        if name.of == TARGET:
            assert self.target
            return self.target.sheet.figures[name.key] + self.ac_shift * (name.key == AC)
        value = self.unit.sheet.figures[name.key]
        if name.key == AC:
            return value + modifiers.total(self.unit.modifier_sources, AC) * self.unit.sheet.file.ac_sign(
                self.unit.sheet.file.attack
            )
        return value

    def read(self, name: Name) -> Evaluated:
        value = self.value(name)
        return value, f"{shown(value)} {self.unit.sheet.file.labels.get(name.key) or name.key.replace('_', ' ')}"

    def throw(self, formula: Formula) -> Roll:
        self._thrown += formula.dice
        if self._thrown > MOST_DICE:
            raise TooManyDice(limit=limits.DICE)
        roll = self.dice.throw(formula)
        self.effort, self._natural = self.effort + DIE * formula.dice, self._natural + roll.total
        return roll

    def work_out(self, formula: GameFormula) -> tuple[Number, str]:
        """Return the formula's value and working, or refuse it with a `FormulaFailed`."""
        self._natural = self._thrown = 0
        self.effort += formula.size
        if self.play.effort + self.effort > limits.EFFORT:
            raise FormulaTooLong(rule=formula.rule)
        return formula.work_out(self)

    def roll(self, formula: GameFormula) -> Rolled:
        value, text = self.work_out(formula)
        return Rolled(int(value), self._natural, text)

    def amount(self, typed: str, gear: str, *, doubled: bool = False) -> Roll:
        """Roll the damage or healing that is written on the unit's gear. It does not count as the formula's dice."""
        natural, named = self._natural, named_amount(self.unit, typed, gear)
        if named:
            inner = UnitScope(self.play, self.dice, self.unit)  # in which no roll's name hides a stat
            value, text = inner.work_out(named.doubled() if doubled else named)
            self.effort, roll = self.effort + inner.effort, Roll(int(value), text)
        else:
            roll = self.throw(parse(typed).doubled() if doubled else parse(typed))
        self._natural = natural
        return roll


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
