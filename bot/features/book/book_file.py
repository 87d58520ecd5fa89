"""Filling one file with as much of the book as Discord will take."""

from collections.abc import Iterable, Iterator, Sequence

from bot.features.book.chapters import Book, Chapter
from bot.narration.story import Stretch
from bot.play.readers import LocatedStep
from bot.text.documents.writer import Writer
from bot.text.markup import escape
from rules.event_types import RoundOpened

COVER = 8 << 10  # room for what `content` adds, less the contents
CONTENTS_LINE = 400


class BookFile:
    def __init__(self, book: Book, writer: Writer, limit: int, warning: str = "") -> None:
        self._book, self._writer, self._room = book, writer, limit - COVER
        self._body, self._headings = list[bytes](), list[tuple[str, str]]()
        self._warning = self._writer.prose(warning)
        self._chapter: Chapter | None = None
        self._round = ""  # the heading of a round in which nothing has been told yet
        self.next_step = 0  # the id of the first step that it had no room for

    @property
    def empty(self) -> bool:
        return not self._body

    def add(self, steps: Iterable[tuple[Chapter, LocatedStep, Sequence[Stretch]]]) -> None:
        """Write steps until the file is full."""
        book, writer = self._book, self._writer
        for chapter, each, told in steps:
            # Repairs and the like make no interlude until somebody speaks.
            worth_one = chapter.fight or self.empty or any(stretch.speech for stretch in told)
            heading = [book.heading(chapter, each, opens=self.empty)] if chapter != self._chapter and worth_one else []
            opening = "".join(writer.chapter(len(self._headings) + 1, *title) for title in heading)
            self._round = "" if heading else self._round
            text = (opening + "".join(self._written(each, told))).encode()
            self._room -= len(text) + CONTENTS_LINE * len(heading)
            if self._room < 0 and self._body:
                self.next_step = each.step.id
                return
            self._body.append(text)
            self._headings += heading
            self._chapter = chapter if heading else self._chapter

    def _written(self, each: LocatedStep, told: Sequence[Stretch]) -> Iterator[str]:
        """Yield the step's entries. A round's heading waits until that round has something to tell."""
        for stretch, entry in zip(told, self._book.entries(each, told), strict=True):
            waiting, self._round = self._round, ""
            if not stretch.speech and all(report.is_a(RoundOpened) for report in stretch.reports):
                self._round = self._writer.entry(entry)
            else:
                yield waiting + self._writer.entry(entry)

    def content(self) -> bytes:
        writer = self._writer
        head = writer.head(escape(self._book.title), "book") + writer.contents(self._headings) + self._warning
        # As one string, a body with an emoji in it would take four bytes a letter.
        return b"".join([head.encode(), *self._body, writer.TAIL.encode()])
