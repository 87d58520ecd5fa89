"""A topic's statements as one campaign plays them, with those that differ from the book set apart."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.features.rulebook import topics
from bot.features.rulebook.contents import Contents
from bot.text.rule_words import RuleWords
from bot.text.topic import Statement, Topic
from bot.text.translator import Translator


class Change(NamedTuple):
    lines: list[str]
    originals: list[str]  # the same statement, with the book's file
    of_book: bool  # or else one of our rulings


class Lesson(NamedTuple):
    changes: list[Change]
    book: list[str]
    rulings: list[str]


def _lines(words: RuleWords, statement: Statement) -> list[str]:
    return [words.say(statement)] if isinstance(statement, str) else [*statement(words)]


def lesson(t: Translator, contents: Contents, topic: Topic) -> Lesson:
    """Return the topic's lines. Each statement is written twice, so that no change can pass as the book's."""
    game = contents.game_of(topic)
    words = game.rule_words(t) if game else RuleWords(t, None, {})
    schema = game.rules.schema if game and words.source and words.source.changed else None
    original = replace(words, source=schema.book) if schema and schema.book_id else None
    changes: list[Change] = []

    def unchanged(statements: Iterable[Statement], *, of_book: bool) -> list[str]:
        kept: list[str] = []
        for statement in statements:
            lines = _lines(words, statement)
            if original and (originals := _lines(original, statement)) != lines:
                changes.append(Change(lines, originals, of_book))
            else:
                kept += lines
        return kept

    book, rulings = unchanged(topic.book, of_book=True), unchanged(topic.rulings, of_book=False)
    return Lesson(changes, book, rulings + ([] if game else topics.remarks(t, topic, contents.played)))
