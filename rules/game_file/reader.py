"""Turning the tables of a game file into a `GameFile`, with every mistake that they hold."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar
from unicodedata import normalize

from rules import limits, refusals
from rules.dice.game_notation import KEYWORDS, parse_game_formula
from rules.dice.named import SELF, TARGET, GameFormula
from rules.dice.notation import DICE
from rules.forms import CustomFields, Form, Value
from rules.game_file import (
    ACTIONS,
    BASE_HP,
    DIES_AT,
    HP,
    HP_LEFT,
    MAX,
    NATURAL,
    START,
    WEAPON,
    AttackRules,
    Counter,
    GameFile,
    Stat,
    mistakes,
    results,
)
from rules.game_file.blanks import gear_blanks
from rules.game_file.keys import BookKeys
from rules.game_file.mistakes import BadGameFileError, Mistake
from rules.game_file.sections import Section
from rules.gear import Item, Weapon
from rules.gear.modifiers import Definition
from rules.names import fold, identifier
from rules.refusal import Refusal

F = TypeVar("F", bound=Form)
TOP = (
    *("name", "based_on", "better", "stats", "figures", "counters", "health", "turns", "rolls", "results"),
    *("attacks", "check", "weapon", "ability", "condition"),
)
_NAME = re.compile(r"[^\W\d_]\w*")
# Names that formulas, or a sheet's own blanks, have already.
_RESERVED = {*KEYWORDS, TARGET, SELF, WEAPON, NATURAL, HP_LEFT, "stat", "against", "check"}
_RESERVED_ON_SHEETS = {"name", "owner", "portrait", "unique", "hp_lost", "temp_hp", "hp_change", "max_hp", "kind"}
_WEAR = ("used", "broken")


class Reader:
    def __init__(self, tables: Mapping[str, Any], book: BookKeys, common_type: Callable[[str], str]) -> None:
        self.found: list[Mistake] = []
        self.top, self.book, self.common_type = Section(tables, (), self.found), book, common_type
        self.labels: dict[str, str] = {}
        self.figures: dict[str, GameFormula] = {}
        self._sources: dict[str, tuple[Section, str]] = {}  # where each figure stands
        self._results = 0

    def read(self, **identity: Any) -> GameFile:
        """Return the file, or raise `BadGameFileError`. `identity` has the fields that come from its text."""
        top = self.top
        top.allow([*TOP, *self.book.headings])
        if top.lacks("name"):
            top.note("name", mistakes.KeyMissing(example='name = "…"'))
        health, turns = top.table("health"), top.table("turns")
        health.allow(("down", "dies_at", "refill"))
        turns.allow(("order", "initiative", "actions"))
        for table, prefix in ((top, ""), (health, "health."), (turns, "turns.")):
            for key in (key for key in table.values if prefix + key in self.book.fixed):
                table.note(key, mistakes.KeyNotInBook(text=prefix + key))
        stats, counters = self._names()
        self._figure(health, "dies_at", DIES_AT)
        self._figure(turns, "actions", ACTIONS)
        nobody_dies = health.choice("down", ("dying", "out")) == "out"
        self._check_health(health, nobody_dies=nobody_dies)
        self._check_figures()
        attack, needs = self._attack(top, AttackRules()), self._needs(counters)
        custom = (*self.book.custom, *gear_blanks(self.of_sheet, counters))
        file = GameFile(
            name=top.name("name"),
            **identity,
            labels=self.labels,
            sheet_names=frozenset(self.of_sheet),
            low_is_better=top.choice("better", ("high", "low")) == "low",
            stats=stats,
            figures=self.figures,
            counters=counters,
            needs={key: tuple(each for each in needed if each in self.figures) for key, needed in needs.items()},
            follow_hp=frozenset(key for key, needed in needs.items() if HP_LEFT in needed),
            nobody_dies=nobody_dies,
            refills_hp=health.choice("refill", ("never", "fight")) == "fight",
            declared=turns.choice("order", ("initiative", "declared")) == "declared",
            initiative=turns.formula("initiative", self.of_sheet),
            attack=attack,
            special_attacks=self._special_attacks(attack),
            check=self._check(),
            gear=self._gear(custom),
            conditions=tuple(self._forms("condition", Definition, custom, limits.DEFINITIONS)),
            own=self.book.read(top, self.of_sheet),
        )
        if self.found:
            raise BadGameFileError(self.found)
        return file

    def _declare(self, table: Section, key: str, *, on_sheets: bool = True) -> None:
        typed = " ".join(table.typed[key].replace("_", " ").split())
        if not _NAME.fullmatch(key) or len(typed) > limits.NAME or identifier(typed) != key:
            table.note(key, mistakes.NotAName(text=typed[: limits.NAME]))
        elif DICE.match(key) or DICE.match(normalize("NFC", typed).replace(" ", "_")) or key == "d":
            table.note(key, mistakes.NamedLikeADie(text=typed))
        elif (
            key in _RESERVED
            or key in self.book.extras
            or (key == HP and not on_sheets)
            or (on_sheets and (key in _RESERVED_ON_SHEETS or key in (*self.book.reserved, *self.book.names)))
        ):
            table.note(key, mistakes.NameReserved(text=key))
        elif on_sheets and key in self.labels:
            table.note(key, mistakes.NameUsedTwice(text=typed))
        self.labels.setdefault(key, typed)

    def _names(self) -> tuple[dict[str, Stat], dict[str, Counter]]:
        """Read the stats, figures and counters, which may all name each other."""
        stats, figures, counters = tables = [self.top.table(key) for key in ("stats", "figures", "counters")]
        for table, most in zip(tables, (limits.STATS, limits.FIGURES, limits.COUNTERS), strict=True):
            table.limit(most)
            for key in table.values:
                self._declare(table, key)
        if HP in counters:
            counters.note(HP, mistakes.NameReserved(text=HP))
        elif HP not in self.labels:
            figures.note(HP, mistakes.KeyMissing(example="[figures] hp = 20"))
        own = [*self.labels, *self.book.names, HP, HP_LEFT]
        self.of_sheet = [*dict.fromkeys(own), *(f"{SELF}.{key}" for key in own)]
        self.in_attacks = [*self.of_sheet, *(f"{TARGET}.{key}" for key in own), WEAPON, *self.book.extras]
        self.counters = {key: self.labels[key] for key in counters.values}
        for key in figures.values:
            self._figure(figures, key, BASE_HP if key == HP else key)
        read = {key: self._stat(stats, key) for key in stats.values}
        return read, {key: self._counter(counters, key) for key in counters.values}

    def _stat(self, stats: Section, key: str) -> Stat:
        floor = 1 if key == HP else -limits.QUANTITY
        if not isinstance(stats.values[key], dict):
            return Stat(self.labels[key], stats.whole(key, floor), 1 if key == HP else None)
        table = stats.table(key)
        table.allow(("default", "min", "max"))
        low = table.whole("min", floor)
        high = table.whole("max", floor if low is None else low)
        ends = floor if low is None else low, limits.QUANTITY if high is None else high
        default = table.whole("default", *ends)
        if default is None and key not in self.book.stats:
            default = min(max(0, ends[0]), ends[1])
        return Stat(self.labels[key], default, 1 if low is None and key == HP else low, high)

    def _counter(self, counters: Section, key: str) -> Counter:
        if not isinstance(counters.values[key], dict):  # `mana = 10`, or `gold = 0` for one that only starts there
            self._figure(counters, key, (START if counters.values[key] in (0, "0") else MAX) + key)
            return Counter(self.labels[key])
        table = counters.table(key)
        table.allow(("max", "start", "refill", "reset"))
        if "refill" in table and "reset" in table:
            table.note("reset", refusals.EitherOption(first="refill", second="reset"))
        self._figure(table, "max", MAX + key)
        self._figure(table, "start", START + key)
        return Counter(
            self.labels[key],
            table.choice("refill", ("never", "turn", "fight")),
            table.choice("reset", ("never", "attack", "turn", "fight")),
        )

    def _figure(self, table: Section, key: str, figure: str) -> None:
        if formula := table.formula(key, self.of_sheet, dice=False):
            self.figures[figure], self._sources[figure] = formula, (table, key)

    def _check_health(self, health: Section, *, nobody_dies: bool) -> None:
        if nobody_dies and "dies_at" in health:
            health.note("dies_at", mistakes.NobodyDies())
        elif str(health.values.get("dies_at")).isdecimal() and str(health.values["dies_at"]).strip("0"):
            health.note("dies_at", mistakes.DiesAboveZero())

    def _check_figures(self) -> None:
        """Note a plain number that play would have to change, and figures that are too long together."""
        for figure, most in ((BASE_HP, limits.QUANTITY), (ACTIONS, limits.ACTIONS + 1)):
            formula = self.figures.get(figure)
            if formula and formula.size == 1 and not formula.names and not 1 <= formula.tree.highest <= most:
                table, key = self._sources[figure]
                table.note(key, refusals.OutOfRange(field=key, low=1, high=most))
        if sum(formula.size for formula in self.figures.values()) > limits.FIGURE_PARTS:
            table, key = self._sources[max(self.figures, key=lambda figure: self.figures[figure].size)]
            table.note(key, mistakes.FiguresTooLong(limit=limits.FIGURE_PARTS))

    def _needs(self, counters: Collection[str]) -> dict[str, tuple[str, ...]]:
        """Return all that each name is worked out from, the simplest first, or note figures that need each other."""
        direct = {key: [name.key for name in formula.names] for key, formula in self.figures.items()}
        direct |= {key: [MAX + key, START + key] for key in counters} | {HP: [BASE_HP], HP_LEFT: [HP]}
        needs: dict[str, tuple[str, ...]] = {}
        try:
            for key in TopologicalSorter(direct).static_order():
                needs[key] = tuple(dict.fromkeys(n for each in direct.get(key, ()) for n in (*needs[each], each)))
        except CycleError as cycle:
            table, key = next(self._sources[key] for key in cycle.args[1] if key in self._sources)
            names = [self.labels.get(key, key) for key in dict.fromkeys(cycle.args[1]) if " " not in key]
            alone = mistakes.FigureNeedsItself(text=names[0]) if len(names) == 1 else None
            table.note(key, alone or mistakes.FiguresNeedEachOther(choices=names))
        return needs

    def _attack(self, table: Section, base: AttackRules) -> AttackRules:
        rolls = table.table("rolls")
        rolls.limit(limits.ROLLS)
        for key in rolls.values:
            self._declare(rolls, key, on_sheets=False)
        rules = replace(base, rolls=results.read_rolls(rolls, self.in_attacks, base.rolls))
        if len(rules.rolls) > limits.ROLLS:
            table.note("rolls", mistakes.TooManyEntries(field="rolls", limit=limits.ROLLS))
        if self.book.own and table.values.get("results") == []:
            table.note("results", mistakes.KeyMissing(example="[[results]]"))
        if "results" not in table or self._results > limits.RESULTS:
            return rules
        names = [*self.in_attacks, *base.rolls, *rolls.values, *([NATURAL] if base.rolls or rolls.values else [])]
        keys = [key for key in (*results.KEYS, *self.book.marks) if f"results.{key}" not in self.book.fixed]
        rules = replace(rules, results=results.read_results(table, rules, names, keys, self.counters))
        self._results += len(rules.results)
        if self._results > limits.RESULTS:
            table.note("results", mistakes.TooManyEntries(field="results", limit=limits.RESULTS))
        return rules

    def _special_attacks(self, base: AttackRules) -> tuple[AttackRules, ...]:
        attacks, found = self.top.table("attacks"), []
        attacks.limit(limits.GEAR)
        for key in attacks.values:
            table = attacks.table(key)
            table.allow(("types", "rolls", "results"))
            name, words = attacks.typed[key][: limits.NAME], table.words("types")
            types = tuple(dict.fromkeys(identifier(self.common_type(word)) for word in (name, *words)))
            found.append(replace(self._attack(table, base), name=name, types=types))
        return tuple(found)

    def _check(self) -> AttackRules:
        table = self.top.table("check")
        table.allow(("roll", "results"))
        known = [*self.of_sheet, "stat"]
        roll = table.formula("roll", known) or parse_game_formula("d20 + stat", "check.roll")
        rules, names = AttackRules(rolls={"check": roll}), [*known, "check", "against", NATURAL]
        return replace(rules, results=results.read_results(table, rules, names, ("name", "on", "when"), {}))

    def _gear(self, custom: CustomFields) -> tuple[Weapon | Item, ...]:
        weapons = self._forms("weapon", Weapon, custom, limits.GAME_GEAR)
        items = self._forms("ability", Item, custom, limits.GAME_GEAR, {fold(w.name) for w in weapons})
        return (*weapons, *items)

    def _forms(self, key: str, form: type[F], custom: CustomFields, most: int, taken: Collection[str] = ()) -> list[F]:
        found: dict[str, F] = {}
        for row in self.top.tables(key, most):
            if (piece := self._form(row, form, custom)) and fold(piece.name) in (*found, *taken):
                row.note("name", mistakes.NameUsedTwice(text=piece.name))
            elif piece:
                found[fold(piece.name)] = piece
        return list(found.values())

    def _form(self, row: Section, form: type[F], custom: CustomFields) -> F | None:
        blanks = {identifier(b.name): b for b in form.blanks(custom) if b.name not in (*self.book.foreign, *_WEAR)}
        before, values = len(self.found), dict[str, Value]()
        row.allow(blanks)
        for key, blank in ((key, blanks[key]) for key in row.values):
            value: Value
            if blank.type == "flag":
                value = row.flag(key)
            elif blank.type == "whole":
                value = row.whole(key)
            elif blank.type == "words":
                value = ", ".join(map(self.common_type, row.words(key)))
            else:
                value = row.text(key)
                value = self.common_type(value) if key == "type" else fold(value) if blank.type == "choice" else value
            with row.at(key):
                if key == "cost" and str(value)[:1].isdigit():
                    raise mistakes.CostIsAnAction()
                values[blank.name] = value if value in (None, "") else blank.check(value)
        if len(self.found) == before:
            try:
                return form.filled(values, custom)
            except refusals.FieldRequired as lack:
                row.note("", mistakes.KeyMissing(example=f'{lack.field} = "…"'))
            except Refusal as cause:
                row.note(identifier(str(cause.facts.get("field") or cause.facts.get("first"))), cause)
        return None
