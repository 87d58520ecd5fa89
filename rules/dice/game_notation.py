"""Reading a game's formula. Every word is a name, `=` compares, and nothing may be left over."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import ClassVar, cast

from rules import limits, refusals
from rules.dice.formulas import Formula, Pair, Part, Term
from rules.dice.named import Call, Function, GameFormula, Name, SizedThrow, Throw, height
from rules.dice.notation import DEPTH, DICE, LABEL, OPEN, SIGN, Parser, as_label, with_keep_or_drop
from rules.names import identifier
from rules.refusal import Refusal

KEYWORDS = ("and", "or", "not", "min", "max", "if", "x")
_EXAMPLES = {"min": "min(a, b)", "max": "max(a, b)", "if": "if(a > b, 1, 0)"}
HEIGHT = (
    2 * DEPTH + 5
)  # of the tree, where each factor of a product is a level. Rolling and pickling recurse through it
_NAME = re.compile(r" ?(?:([^\W\d]\w*) ?\. ?)?([^\W\d]\w*(?:['’]\w+)*)")
_FUNCTION = re.compile(r" ?(min|max|if) ?\(", re.IGNORECASE)
_AND, _OR, _NOT = (re.compile(rf" ?{word}\b", re.IGNORECASE) for word in ("and", "or", "not"))
_COMPARISON = re.compile(r" ?(==|!=|<>|>=|=>|<=|=<|≥|≤|≠|<|>|=)")
_SYMBOLS = {"=": "==", "<>": "!=", "≠": "!=", "≥": ">=", "=>": ">=", "≤": "<=", "=<": "<="}
_SIZE_IN_BRACKETS = re.compile(r" ?([0-9]*)d\(", re.IGNORECASE)
_AFTER_A_COUNT = re.compile(r" ?d(?:([0-9]+|%)|\()", re.IGNORECASE)


def _number(value: int) -> Formula:
    return Formula((Term(1, value),))


def _is_plain(formula: Formula) -> bool:
    return all(isinstance(part, Name | Term) for part in formula.terms)


def _call(function: Function, arguments: list[Formula]) -> Formula:
    return Formula((Call(1, function, tuple(arguments)),))


class GameParser(Parser):
    TIMES: ClassVar = re.compile(r" ?(\*|//|/|%|[xX](?=[ (0-9]|[dD][0-9%(]))")
    THOUSANDS: ClassVar = re.compile(r" ?[1-9][0-9]{0,2},[0-9]{3}")

    in_function = False  # where a comma always parts two arguments

    def syntax_error(self) -> Refusal:
        if rest := self.text[self.at :].strip():
            return refusals.FormulaUnread(text=self.typed, rest=rest)
        return refusals.FormulaUnfinished(text=self.typed)

    def comparison(self, depth: int) -> Formula:
        """Parse a whole expression: `or` binds least, then `and`, `not` and comparisons."""
        either = [self._all_of(depth)]
        while self.take(_OR):
            either.append(self._all_of(depth))
        return _call("or", either) if len(either) > 1 else either[0]

    def _all_of(self, depth: int) -> Formula:
        tests = [self._test(depth)]
        while self.take(_AND):
            tests.append(self._test(depth))
        return _call("and", tests) if len(tests) > 1 else tests[0]

    def _test(self, depth: int) -> Formula:
        if depth > DEPTH:
            raise refusals.FormulaTooDeep()
        if self.take(_NOT):
            return _call("not", [self._test(depth + 1)])
        sides, symbols = [self.sum(depth)], list[str]()
        while found := self.take(_COMPARISON):
            if symbols and not _is_plain(sides[-1]):  # `1 < d6 < 5` would roll twice
                self.at = found.start()
                raise self.syntax_error()
            symbols.append(_SYMBOLS.get(found[1], found[1]))
            sides.append(self.sum(depth))
        tests = [Formula((Pair(1, a, symbol, b),)) for (a, b), symbol in zip(pairwise(sides), symbols, strict=True)]
        return _call("and", tests) if len(tests) > 1 else (tests or sides)[0]

    def sum(self, depth: int) -> Formula:
        parts = [self.product(depth)]
        while sign := self.take(SIGN):
            part = self.product(depth)
            parts.append(part if sign[1] == "+" else replace(part, sign=-part.sign))
        return Formula(tuple(parts))

    def check_pair(self, pair: Pair) -> None:
        """Refuse a division by a plain 0. Any other failure depends on a sheet, and is found in play."""
        if pair.divides and isinstance(divisor := pair.right.terms[0], Term) and not divisor.count:
            raise refusals.DividesByZero(text=self.typed)

    def factor(self, depth: int, *, commas: bool) -> Part:
        sign, start = self.signs(), self.at
        if found := self.take(_FUNCTION):
            return self._function(sign, found[1].lower(), self._within(depth, function=True))
        if found := self.take(_SIZE_IN_BRACKETS):
            return self._sized(sign, start, _number(int(found[1] or 1)), self._lone(depth))
        if found := self.take(DICE):
            term = self.dice(1, int(found[1] or 1), 100 if found[2] == "%" else int(found[2]))
            typed = self.text[start : self.at].strip()
            return Throw(sign, typed, Formula((replace(term, label=as_label(" ".join(self.labels()))),)))
        if number := self.number(sign, commas=commas and not self.in_function):
            return replace(number, label=as_label(" ".join(self.labels())))
        if self.take(OPEN):
            return self._bracket(sign, start, depth)
        if (found := _NAME.match(self.plain, self.at)) and identifier(found[2]) not in KEYWORDS:
            self.at = found.end()
            return Name(sign, identifier(found[2]), identifier(found[1] or ""))
        raise self.syntax_error()

    def labels(self) -> Iterator[str]:
        while found := self.take(LABEL):
            yield found[1]

    def _within(self, depth: int, *, function: bool = False) -> list[Formula]:
        outer, self.in_function = self.in_function, function
        members, self.in_function = self.members(depth + 1), outer
        return members

    def _function(self, sign: int, function: str, arguments: list[Formula]) -> Part:
        if len(arguments) != 3 if function == "if" else len(arguments) < 2:
            raise refusals.WrongArguments(text=self.typed, example=_EXAMPLES[function])
        return Call(sign, cast(Function, function), tuple(arguments))

    def _lone(self, depth: int) -> Formula:
        start, members = self.at, self._within(depth)
        if len(members) != 1:
            self.at = start
            raise self.syntax_error()
        return members[0]

    def _bracket(self, sign: int, start: int, depth: int) -> Part:
        """Parse a group, or the count of the dice that follow it."""
        if not (members := self._within(depth)):
            raise refusals.FormulaUnread(text=self.typed, rest="()")
        if len(members) == 1 and (found := self.take(_AFTER_A_COUNT)):
            sides = _number(100 if found[1] == "%" else int(found[1])) if found[1] else self._lone(depth)
            return self._sized(sign, start, members[0], sides)
        group = self.group(sign, members)
        if not (group.operations and len(members) == 1 == len(members[0].terms)):
            return replace(group, label=as_label(" ".join(self.labels())))
        inner, typed = members[0].terms[0], self.text[start : self.at].strip()  # `(4d6)kh3` keeps dice, not totals
        if type(inner) is not Throw or inner.sign < 0 or "," in typed:
            raise refusals.FormulaUnread(text=self.typed, rest=typed)
        return Throw(sign, typed, Formula((cast(Term, with_keep_or_drop(inner.dice.terms[0], group.operations)),)))

    def _sized(self, sign: int, start: int, count: Formula, sides: Formula) -> Part:
        fixed = sides.terms[0] if len(sides.terms) == 1 else None
        before = self.at
        self.dice(1, limits.DICE, int(fixed.bounds[0]) if isinstance(fixed, Term) else limits.SIDES)
        return SizedThrow(sign, self.text[start : self.at].strip(), count, sides, self.plain[before : self.at])


@lru_cache(maxsize=1024)
def parse_game_formula(text: str, rule: str = "") -> GameFormula:
    """Return the formula, or refuse its notation. Its names are not checked."""
    if len(text) > limits.GAME_FORMULA:
        raise refusals.TooLong(limit=limits.GAME_FORMULA, text=text[:20] + "…")
    parser = GameParser(unicodedata.normalize("NFC", text))
    tree = parser.comparison(0)
    if parser.at < len(parser.text):
        raise parser.syntax_error()
    if height(tree) > HEIGHT:
        raise refusals.FormulaTooDeep()
    if (formula := GameFormula(" ".join(text.split()), tree, rule)).fixed_dice > limits.DICE:
        raise refusals.TooManyDice(limit=limits.DICE)
    return formula


def unknown_name(typed: str, known: Collection[str]) -> Refusal:
    """Return the refusal of a word that is not among the known ones, with the nearest if there is one."""
    joined = sorted(name for name in known if name.startswith(f"{typed}_"))  # a hyphen in it was read as a minus
    if nearest := joined or get_close_matches(typed[: 2 * limits.NAME], known, n=1, cutoff=0.6):
        return refusals.MisspeltName(text=typed[: 2 * limits.NAME], first=nearest[0])
    return refusals.NoSuchName(text=typed[: 2 * limits.NAME], choices=sorted({n for n in known if "." not in n}))


def require_known(formula: GameFormula, known: Collection[str], *, dice: bool = True) -> GameFormula:
    """Return the formula, or refuse a name that is not known, or dice where there may be none."""
    for name in formula.names:
        if name.dotted not in known:
            raise unknown_name(name.dotted, known)
    if formula.dice and not dice:
        raise refusals.NoDiceHere(text=formula.text)
    return formula


@lru_cache(maxsize=1024)
def with_names(amount: str, rule: str = "") -> GameFormula | None:
    """Return gear's amount as a game's formula if it has names, or None if it is plain dice with any words after."""
    try:
        formula = parse_game_formula(amount, rule)
    except Refusal:
        return None
    return formula if formula.names else None


def split_price(price: str) -> tuple[str, str]:
    """Return the amount and the counter's identifier in a price such as `5 stamina`. The amount is 1 by default."""
    amount, _, counter = price.strip().rpartition(" ")
    return amount or "1", identifier(counter)


def as_price(text: str, counters: Collection[str]) -> str:
    """Return the text with `_` for each space in its counter's name, or refuse it if it ends with none of them."""
    if not counters:
        raise refusals.NoCounters()
    words = text.split()
    spaced = (" ".join([*words[:at], "_".join(words[at:])]) for at in range(len(words)))
    if (price := next((each for each in spaced if split_price(each)[1] in counters), None)) is None:
        raise refusals.BadPrice(text=text, choices=list(counters))
    return price
