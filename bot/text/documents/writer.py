"""What the book's formats share. Discord's Markdown is parsed and written afresh, so nothing typed passes through."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import ClassVar

from bot.features.book.chapters import Book, Entry
from bot.text.documents import inline_markdown

_BLOCK = re.compile(r"(>(?: |$)|-# |#{1,3} )?(.*)", re.DOTALL)
_STYLES = {">": "quote", "-": "small", "#": "heading"}
_SPOILER = re.compile(r"(?<!\\)\|\|(.+?)\|\|", re.DOTALL)
_MARKED = re.compile(r"[*_~`\\|]")


def blocks(words: str) -> Iterator[tuple[str, str]]:
    """Paragraphs, each with its style. Unlike CommonMark's, Discord's quote ends with its line."""
    head, _, quoted = f"\n{words}".partition("\n>>> ")
    typed = [*head.splitlines(), *(f"> {line}" for line in quoted.splitlines())]
    marked = (found.groups("") for line in typed if (found := _BLOCK.match(line)))
    for (style, written), run in groupby(marked, lambda line: (_STYLES.get(line[0][:1], ""), bool(line[1].strip()))):
        if written:
            yield style, "\n".join(text.strip() for _, text in run)


class Writer(ABC):
    SUFFIX: ClassVar[str]
    TAGS: ClassVar[Mapping[str, tuple[str, str]]]  # for strong, em, u, s, code and spoiler
    BLOCKS: ClassVar[Mapping[str, str]]  # by style
    BREAK: ClassVar[str]

    def __init__(self, book: Book) -> None:
        self.book, self.t = book, book.t

    @abstractmethod
    def literal(self, text: str) -> str:
        """Shows as typed."""

    @abstractmethod
    def chapter(self, number: int, title: str, date: str) -> str: ...

    @abstractmethod
    def entry(self, entry: Entry) -> str: ...

    @abstractmethod
    def whole(self, headings: Sequence[tuple[str, str]], body: str) -> str: ...

    def _text(self, text: str) -> str:
        return self.BREAK.join(map(self.literal, text.split("\n")))

    def inline(self, text: str) -> str:
        if not _MARKED.search(text):
            return self._text(text)
        shown, *hidden = _SPOILER.split(text) if "||" in text else [text]
        out = self._emphasised(shown)
        for spoiler, after in zip(hidden[::2], hidden[1::2], strict=True):
            out += self._emphasised(spoiler).join(self.TAGS["spoiler"]) + self._emphasised(after)
        return out

    def _emphasised(self, text: str) -> str:
        out = []
        for token in inline_markdown().parseInline(text)[0].children or ():
            if token.nesting:
                out.append(self.TAGS["u" if token.markup == "__" else token.tag][token.nesting < 0])
            else:
                out.append(self._text(token.content).join(self.TAGS.get(token.tag, ("", ""))))
        return "".join(out)

    def prose(self, words: str) -> str:
        return "".join(self.BLOCKS[style].format(self.inline(text)) for style, text in blocks(words))

    def outcome(self, entry: Entry) -> Iterator[tuple[bool, list[str]]]:
        """Runs of headlines and of their working, each with whether it is working."""
        for working, run in groupby(filter(None, entry.outcome), lambda line: line.startswith("-# ")):
            yield working, [self.inline(line.removeprefix("-# " if working else "> ")) for line in run]
