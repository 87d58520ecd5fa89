"""A game as data: what a game file holds once it is read. `schema.load` reads one, and `figures` applies it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from rules import limits
from rules.dice.named import TARGET, GameFormula, leaning
from rules.gear import Item, Weapon
from rules.gear.modifiers import Definition
from rules.names import identifier

HP, HP_LEFT, AC, WEAPON, NATURAL = "hp", "hp_left", "ac", "weapon", "natural"
# Figures that no formula can name, since a name holds no space.
BASE_HP, DIES_AT, ACTIONS, MAX, START = "base hp", "dies at", "turn actions", "max ", "start "


@dataclass(frozen=True)
class Stat:
    name: str
    default: int | None = None  # None leaves it to the book's own sheet
    low: int | None = None
    high: int | None = None


@dataclass(frozen=True)
class Counter:
    name: str
    refill: Literal["turn", "fight", "never"] = "never"


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    name: str
    on: tuple[int, int] | None = None  # an open end is `limits.LARGEST`
    when: GameFormula | None = None
    damage: GameFormula | None = None
    backlash: GameFormula | None = None
    condition: str = ""
    own_condition: str = ""
    rounds: int | None = None
    again: bool = False
    mishap: bool = False
    marks: frozenset[str] = frozenset()  # a book's own flags

    @property
    def hit(self) -> bool:
        return bool(self.damage or self.condition)

    @property
    def formulas(self) -> list[GameFormula]:
        return [formula for formula in (self.when, self.damage, self.backlash) if formula]


@dataclass(frozen=True, kw_only=True, eq=False)
class AttackRules:
    """The rolls and results of attacks: those of the whole game, or of some weapons."""

    name: str = ""
    types: tuple[str, ...] = ()
    rolls: Mapping[str, GameFormula] = field(default_factory=dict)  # by identifier, in the order rolled
    results: tuple[Result, ...] = ()

    @cached_property
    def attack(self) -> str:
        """The roll that takes the bonus and is read on ranges: `attack`, else the first."""
        return "attack" if "attack" in self.rolls else next(iter(self.rolls), "")

    @cached_property
    def defence(self) -> str:
        return next((key for key in self.rolls if key.replace("s", "c") == "defence"), "")

    @cached_property
    def formulas(self) -> list[GameFormula]:
        return [*self.rolls.values(), *(formula for result in self.results for formula in result.formulas)]

    @cached_property
    def per_target(self) -> frozenset[str]:
        """The rolls that each target has for itself. The others are rolled once for all."""
        found = {self.defence}
        for key, roll in self.rolls.items():
            if any(name.of == TARGET or name.dotted in found for name in roll.names):
                found.add(key)
        return frozenset(found)

    def reads_target(self, formula: GameFormula) -> bool:
        return any(name.of == TARGET or name.dotted in self.per_target for name in formula.names)

    @cached_property
    def reads_ac(self) -> bool:
        return any(name.dotted == f"{TARGET}.{AC}" for formula in self.formulas for name in formula.names)

    @cached_property
    def ac_leaning(self) -> int:
        """Positive if a higher AC makes a hit more likely, negative if less, and 0 if the results do not say."""
        tests = ((result.when, 1 if result.hit else -1) for result in self.results if result.when)
        return next(filter(None, (way * leaning(test.tree, f"{TARGET}.{AC}") for test, way in tests)), 0)


@dataclass(frozen=True, kw_only=True, eq=False)
class GameFile:
    """A game's numbers, formulas and tables, with each name under its identifier. Files compare by identity."""

    name: str
    based_on: str  # a book's id, or nothing
    text: str  # as it is stored: for a book, the campaign's changes alone
    digest: str  # of the text; nothing for an unchanged book
    keys: Mapping[str, Any]  # every value as it was typed, by dotted key, with those of the book
    changed: frozenset[str]  # the keys that differ from the book
    labels: Mapping[str, str]  # each name as its author wrote it
    sheet_names: frozenset[str]  # that a formula over one sheet may use
    low_is_better: bool
    stats: Mapping[str, Stat]
    figures: Mapping[str, GameFormula]
    counters: Mapping[str, Counter]
    needs: Mapping[str, tuple[str, ...]]  # the figures that each is worked out from, the simplest first
    follow_hp: frozenset[str]  # the figures that change with the HP left
    nobody_dies: bool
    refills_hp: bool
    declared: bool
    initiative: GameFormula | None
    attack: AttackRules
    special_attacks: tuple[AttackRules, ...]
    check: AttackRules  # its one roll is `check`
    gear: tuple[Weapon | Item, ...]
    conditions: tuple[Definition, ...]
    own: Mapping[str, Any]  # a book's own keys: whole numbers, amounts and formulas

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, object]:
        """Keep the codecs out: a sheet or a fight refers to its game's file, and is never stored with it."""
        return {"type": "is-instance", "cls": cls}

    def number(self, key: str) -> int:
        return int(self.own[key])

    def formula(self, key: str) -> GameFormula:
        formula: GameFormula = self.own[key]
        return formula

    def differs(self, *keys: str) -> bool:
        """Return whether any of these keys, or any key under them, differs from the book."""
        return any(each == key or each.startswith(f"{key}.") for each in self.changed for key in keys)

    @cached_property
    def attacks_by_the_book(self) -> bool:
        return bool(self.based_on) and not self.differs("rolls", "results", "attacks")

    def attack_with(self, weapon: Weapon) -> AttackRules:
        """Return the rules for a weapon: those of its name, else of its type, else the game's."""
        if not self.special_attacks:
            return self.attack
        name, kind = identifier(weapon.name), identifier(weapon.type)
        named = (rules for rules in self.special_attacks if identifier(rules.name) == name)
        return next(named, None) or next((r for r in self.special_attacks if kind in r.types), self.attack)

    def ac_sign(self, rules: AttackRules) -> int:
        """Return 1 if a bonus to AC is added to the figure, or -1 if it must be taken off to protect its bearer."""
        return -1 if rules.ac_leaning > 0 or (self.low_is_better and not rules.ac_leaning) else 1

    def formulas(self) -> Iterator[GameFormula]:
        yield from self.figures.values()
        for rules in (self.attack, *self.special_attacks):
            yield from rules.formulas

    @cached_property
    def is_light(self) -> bool:
        """Whether its formulas are so few that an attack cannot take long."""
        return sum(formula.size + 10 * len(formula.throws) for formula in self.formulas()) <= limits.EFFORT // 1000

    @cached_property
    def follow_hp_size(self) -> int:
        return sum(self.figures[key].size for key in self.follow_hp if key in self.figures)
