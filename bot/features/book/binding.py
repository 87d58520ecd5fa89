"""Filling one file with as much of the book as Discord will take."""

from bot.features.book.chapters import Book
from bot.features.book.forums import BBCode, Markdown
from bot.features.book.html_page import Html
from bot.features.book.writer import Writer

WRITERS: dict[str, type[Writer]] = {"html": Html, "markdown": Markdown, "bbcode": BBCode}
COVER = 8 << 10  # room for what `whole` adds, less the contents
CONTENTS_LINE = 400


def bind(book: Book, kind: type[Writer], limit: int) -> tuple[bytes, int]:
    """The file, and the id of the first step that it had no room for, or 0."""
    writer, body, headings = kind(book), list[str](), list[tuple[str, str]]()
    room, chapter, following = limit - COVER, None, 0
    for fight, each in book.steps:
        heading = [book.heading(fight, each)] if fight != chapter else []
        opening = "".join(writer.chapter(len(headings) + 1, *title) for title in heading)
        text = opening + "".join(map(writer.entry, book.entries(each)))
        room -= len(text.encode()) + CONTENTS_LINE * len(heading)
        if room < 0 and body:
            following = each.step.id
            break
        body.append(text)
        headings += heading
        chapter = fight
    return writer.whole(headings, "".join(body)).encode(), following
