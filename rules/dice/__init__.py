"""Dice as people type them. `notation` reads a formula, `formulas` rolls it, and `chances` says what it may give."""

from rules.dice.amounts import parse_amount
from rules.dice.formulas import Formula, Term
from rules.dice.notation import parse, parse_single
from rules.dice.secrecy import only_asks_for_secrecy, split_secrecy
from rules.dice.sources import Dice, RandomDice, Roll

__all__ = [
    "Dice",
    "Formula",
    "RandomDice",
    "Roll",
    "Term",
    "only_asks_for_secrecy",
    "parse",
    "parse_amount",
    "parse_single",
    "split_secrecy",
]
