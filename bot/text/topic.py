"""A rule as players look it up. Every text here is a message, translated when it is shown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.text.rule_words import RuleWords
from bot.text.settings import Setting

# A message, whose blanks are keys of its game's file, or a function that writes lines from that file.
Statement = str | Callable[[RuleWords], Iterable[str]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Topic:
    key: str  # buttons posted long ago still lead to it
    title: str
    words: str  # what else people may call it, with commas
    book: tuple[Statement, ...] = ()
    rulings: tuple[Statement, ...]
    settings: tuple[Setting, ...] = ()
    headings: tuple[str, ...] = ()  # of its game's file: the names that a campaign puts under them also find it


@dataclass(frozen=True, eq=False)
class Chapter:
    key: str
    title: str
    system: str | None  # None for every game
    topics: tuple[Topic, ...]
    own: bool = False  # of a campaign's own game, whose name is its title and no message
