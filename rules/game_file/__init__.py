"""A game as data: what a game file holds once it is read. `schema.load` reads one, and `figures` applies it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, Literal

from rules import limits
from rules.dice.named import TARGET, GameFormula, leaning
from rules.gear import Item, Weapon
from rules.gear.modifiers import Definition
from rules.names import identifier

HP, HP_LEFT, AC, WEAPON, NATURAL = "hp", "hp_left", "ac", "weapon", "natural"
DEFENCE = ("defence", "defense")
# Figures that no formula can name, since a name holds no space.
BASE_HP, DIES_AT, ACTIONS, MAX, START = "base hp", "dies at", "turn actions", "max ", "start "
Moment = Literal["attack", "turn", "fight"]  # once its bearer has attacked, as its turn begins, as a fight ends


@dataclass(frozen=True)
class Stat:
    name: str
    default: int | None = None  # None leaves it to the book's own sheet
    low: int | None = None
    high: int | None = None


@dataclass(frozen=True)
class Counter:
    name: str
    refill: Literal["turn", "fight", "never"] = "never"  # to its most
    reset: Moment | Literal["never"] = "never"  # to its start

    @property
    def renews(self) -> bool:
        return (self.refill, self.reset) != ("never", "never")


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    name: str
    on: tuple[int, int] | None = None  # an open end is `limits.LARGEST`
    when: GameFormula | None = None
    damage: GameFormula | None = None
    backlash: GameFormula | None = None
    earns: GameFormula | None = None
    counter: str = ""  # the name of the one that it earns
    condition: str = ""
    own_condition: str = ""
    rounds: int | None = None
    again: bool = False
    mishap: bool = False
    marks: frozenset[str] = frozenset()  # a book's own flags

    @property
    def hit(self) -> bool:
        return bool(self.damage or self.condition)

    @cached_property
    def by_natural(self) -> bool:
        return any(name.dotted == NATURAL for name in (self.when.names if self.when else ()))

    @property
    def formulas(self) -> list[GameFormula]:
        return [formula for formula in (self.when, self.damage, self.backlash, self.earns) if formula]


def attack_among(rolls: Collection[str]) -> str:
    """Return the roll that takes the bonus and is read on ranges: `attack`, else the first that is no defence."""
    return "attack" if "attack" in rolls else min(rolls, key=DEFENCE.__contains__, default="")


@dataclass(frozen=True, kw_only=True, eq=False)
class AttackRules:
    """The rolls and results of attacks: those of the whole game, or of some weapons."""

    name: str = ""
    types: tuple[str, ...] = ()
    rolls: Mapping[str, GameFormula] = field(default_factory=dict)  # by identifier, in the order rolled
    results: tuple[Result, ...] = ()

    @cached_property
    def attack(self) -> str:
        return attack_among(self.rolls)

    @cached_property
    def defence(self) -> str:
        return next((key for key in self.rolls if key in DEFENCE), "")

    @cached_property
    def formulas(self) -> list[GameFormula]:
        return [*self.rolls.values(), *(formula for result in self.results for formula in result.formulas)]

    @cached_property
    def guarded(self) -> str:
        """What a target's `ac` modifiers and cover go on: its AC, else its defence roll, else the attack."""
        return AC if self.reads_ac else self.defence or self.attack

    @cached_property
    def per_target(self) -> frozenset[str]:
        """The rolls that each target has for itself. The others are rolled once for all."""
        found, guarded = {self.defence}, set[str]()
        for key, roll in self.rolls.items():
            if any(name.of == TARGET or name.dotted in found or name.dotted in guarded for name in roll.names):
                found.add(key)
            if key == self.attack:
                found |= {NATURAL} if key in found else set()
                guarded = {self.guarded} & {key}  # one roll, but a total for each target
        return frozenset(found)

    def reads_target(self, formula: GameFormula) -> bool:
        return any(name.of == TARGET or name.dotted in self.per_target for name in formula.names)

    @cached_property
    def tested(self) -> tuple[str, ...]:
        """The target's figures that the results test."""
        tests = (result.when for result in self.results if result.when)
        return tuple(dict.fromkeys(name.key for test in tests for name in test.names if name.of == TARGET))

    @cached_property
    def reads_ac(self) -> bool:
        return any(name.dotted == f"{TARGET}.{AC}" for formula in self.formulas for name in formula.names)

    @cached_property
    def ac_leaning(self) -> int:
        """Positive if a higher AC helps the attacker, negative if it hinders, and 0 if the results do not say."""
        ways = {f"{TARGET}.{AC}": 1}
        for key, roll in self.rolls.items():
            ways[key] = leaning(roll.tree, ways)
        tests = (leaning(each.when.tree, ways) * (1 if each.hit else -1) for each in self.results if each.when)
        amounts = (leaning(each.damage.tree, ways) for each in self.results if each.damage)
        return next(filter(None, chain(tests, amounts)), 0) or ways.get(self.attack, 0) * self.range_leaning

    @property
    def range_leaning(self) -> int:
        """1 if the highest range is a hit and the lowest is none, -1 for the reverse, and else 0."""
        ranged = sorted((each.on, each.hit) for each in self.results if each.on)
        return ranged[-1][1] - ranged[0][1] if ranged else 0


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

    @property
    def actions_vary(self) -> bool:
        """Whether the number of actions in a turn is one of each sheet's own figures."""
        return ACTIONS in self.figures and bool(self.figures[ACTIONS].names)

    def attack_with(self, weapon: Weapon) -> AttackRules:
        """Return the rules for a weapon: those of its name, else of its type, else the game's."""
        if not self.special_attacks:
            return self.attack
        name, kind = identifier(weapon.name), identifier(weapon.type)
        named = (rules for rules in self.special_attacks if identifier(rules.name) == name)
        typed = sorted((r for r in self.special_attacks if kind in r.types), key=lambda r: r.types[0] != kind)
        return next(chain(named, typed), self.attack)

    def ac_sign(self, rules: AttackRules) -> int:
        """Return 1 if a bonus to AC is added to the figure, or -1 if it must be taken off to protect its bearer."""
        return -1 if rules.ac_leaning > 0 or (self.low_is_better and not rules.ac_leaning) else 1

    def formulas(self) -> Iterator[GameFormula]:
        yield from self.figures.values()
        for rules in (self.attack, *self.special_attacks):
            yield from rules.formulas

    def reads(self, key: str) -> bool:
        """Return whether any of its formulas uses the name."""
        every = (*self.formulas(), *self.check.formulas, *filter(None, [self.initiative]))
        return any(name.key == key for formula in every for name in formula.names)

    @cached_property
    def is_light(self) -> bool:
        """Whether its formulas are so few that an attack cannot take long."""
        return sum(each.size + limits.DIE * each.fixed_dice for each in self.formulas()) <= limits.EFFORT // 1000

    @cached_property
    def follow_hp_size(self) -> int:
        return sum(self.figures[key].size for key in self.follow_hp if key in self.figures)
