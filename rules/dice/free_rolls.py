"""Free rolls that name their roller's numbers, as in `d20 + luck adv`. Plain notation keeps its meaning."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from rules import refusals
from rules.dice.formulas import Formula, Group, Pair, Part, Term
from rules.dice.game_notation import GameParser
from rules.dice.named import SELF, Call, Name, SizedThrow, Throw, parts_of
from rules.dice.notation import Parser, Reading, as_label, checked, parse, read
from rules.dice.pools import Number, Operation, Pick
from rules.dice.sources import NoDice

Lookup = Callable[[str], tuple[Number, str]]  # a name's value and label
_ADDED_NAME = re.compile(r"(?:[+*]|^- ?|^[x×] ) ?([^\W\d]\w*)")


class _RollParser(GameParser):
    def labels(self) -> Iterator[str]:
        return Parser.labels(self)


@lru_cache(maxsize=1024)
def named_roll(text: str) -> Reading | None:
    """Return the roll as read with its names, or None if it is plain notation. Refuse one that is neither."""
    try:
        parse(text)
    except refusals.BadDice as plain:
        try:
            reading = read(unicodedata.normalize("NFC", text), _RollParser)
        except (refusals.BadDice, refusals.FormulaUnread, refusals.FormulaUnfinished, refusals.FormulaTooDeep):
            raise plain from None
        parts = list(parts_of(reading.tree))
        whole = all(part.function in ("min", "max") for part in parts if isinstance(part, Call))
        if not (whole and all(any(isinstance(part, kind) for part in parts) for kind in (Name, Throw))):
            raise
        if _ADDED_NAME.search(reading.reason) and "#" not in text:
            raise refusals.DiceUnread(text=text, rest=reading.reason) from None
        return reading
    return None


def _bound(formula: Formula, parser: Parser, lookup: Lookup) -> Formula:
    """Return the formula as plain notation, with each name as a number under its label."""

    def inner(each: Formula) -> Formula:
        return _bound(each, parser, lookup)

    def size(each: Formula) -> int:
        if each.dice:
            raise refusals.BadDice(text=parser.typed)
        return int(each.evaluate(NoDice())[0])

    def plain(part: Part) -> Part:
        match part:
            case Name():
                value, label = lookup(part.key if part.of == SELF else part.dotted)
                places = next((n for n in range(6) if value * 10**n % 1 == 0), 6)
                sign = -part.sign if value < 0 else part.sign
                return Term(sign, int(abs(value) * 10**places), label=as_label(label), places=places)
            case SizedThrow():
                count, sides = inner(part.dice), inner(part.sides)
                label = as_label(" ".join(leaf.label for each in (count, sides) for leaf in each.leaves()))
                if min(size(count), size(sides)) <= 0:
                    return Term(part.sign, 0, label=label)
                dice = Parser(part.operations)
                dice.typed = parser.typed
                return replace(dice.dice(part.sign, size(count), size(sides)), label=label)
            case Throw():
                return replace(part.dice.terms[0], sign=part.sign)
            case Call():
                kept = Operation("k", (Pick("h" if part.function == "max" else "l", 1),))
                return Group(part.sign, tuple(map(inner, part.arguments)), (kept,))
            case Group():
                return replace(part, members=tuple(map(inner, part.members)))
            case Pair():
                Parser.check_pair(parser, pair := replace(part, left=inner(part.left), right=inner(part.right)))
                return pair
        return part

    return Formula(tuple(map(plain, formula.terms)))


def parse_roll(text: str, lookup: Lookup) -> Formula:
    """Return a free roll with its names' values in it, or refuse it."""
    if (reading := named_roll(text)) is None:
        return parse(text)
    labelled, bare = (
        checked(reading._replace(tree=_bound(reading.tree, reading.parser, each)))
        for each in (lookup, lambda name: (lookup(name)[0], ""))
    )
    return replace(labelled, doubts=bare.doubts)  # a stat called `resistance` is no idle word


def without_values(text: str) -> str:
    """Return a roll's notation with its names and none of their values, or nothing if it has no names."""
    if (reading := named_roll(text)) is None:
        return ""
    advantage = reading.parser.advantage
    return str(reading.tree) + (" adv" if advantage > 0 else " dis" if advantage else "")


def idle_names(text: str, formula: Formula) -> list[str]:
    """Return what, in a roll's reason, its writer may expect to be added if it names one of their numbers."""
    if not formula.reason or re.search(rf"# *{re.escape(formula.reason)}", text):  # after `#`, it is meant as a note
        return []
    adds_nothing = all(leaf.sides for leaf in formula.leaves())  # `d20+6 dex save` has its bonus already
    return [formula.reason, *formula.reason.split()[:adds_nothing], *_ADDED_NAME.findall(formula.reason)]
