"""A rule as players look it up. Every text here is a message, translated when it is shown."""

from dataclasses import dataclass

from bot.text.settings import Setting


@dataclass(frozen=True, kw_only=True)
class Topic:
    key: str  # buttons posted long ago still lead to it
    title: str
    words: str  # what else people may call it, with commas
    book: tuple[str, ...] = ()
    rulings: tuple[str, ...]
    settings: tuple[Setting, ...] = ()


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    system: str | None  # None for every game
    topics: tuple[Topic, ...]
