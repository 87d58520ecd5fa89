"""What the formats share. Players' Markdown is parsed and written afresh, so nothing typed passes through."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, Literal

from bot.text.documents import inline_markdown
from bot.text.translator import Translator

_BLOCK = re.compile(r"(>(?: |$)|-# |#{1,3} )?(.*)", re.DOTALL)
_STYLES = {">": "quote", "-": "small", "#": "heading"}
_SPOILER = re.compile(r"(?<!\\)\|\|(.+?)\|\|", re.DOTALL)
_MARKED = re.compile(r"[*_~`\\|]")

Kind = Literal["log", "book"]


@dataclass(frozen=True)
class Section:
    """One step of a log."""

    byline: str
    text: str
    undone: bool = False

    def lines(self) -> Iterator[tuple[str, str]]:
        """Yield each line's style and text. A quote holds a player's words, and small type the arithmetic."""
        for line in filter(None, self.text.split("\n")):
            style = _STYLES[line[0]] if line.startswith(("> ", "-# ")) else ""
            yield style, line.split(" ", 1)[1] if style else line


@dataclass(frozen=True)
class Entry:
    """One post of a book, or a stretch of play with no words."""

    outcome: Sequence[str]  # lines, as in the channel
    name: str = ""
    words: str = ""
    narration: bool = False
    initial: str = ""  # shown on `colour` where there is no portrait
    colour: str = ""
    portrait: bytes = b""  # WebP, as is the image
    image: bytes = b""


def _paragraphs(words: str) -> Iterator[tuple[str, str]]:
    """Yield each paragraph's style and text. Unlike CommonMark's, Discord's quote ends with its line."""
    head, _, quoted = f"\n{words}".partition("\n>>> ")
    typed = [*head.splitlines(), *(f"> {line}" for line in quoted.splitlines())]
    marked = (found.groups("") for line in typed if (found := _BLOCK.match(line)))
    for (style, written), run in groupby(marked, lambda line: (_STYLES.get(line[0][:1], ""), bool(line[1].strip()))):
        if written:
            yield style, "\n".join(text.strip() for _, text in run)


class Writer(ABC):
    """Writes one file in pieces, so that a long one is never held whole: a head, sections or entries, and `TAIL`."""

    SUFFIX: ClassVar[str]
    TAIL: ClassVar[str] = ""
    TAGS: ClassVar[Mapping[str, tuple[str, str]]]  # for strong, em, u, s, code and spoiler
    BLOCKS: ClassVar[Mapping[str, str]]  # by style
    BREAK: ClassVar[str]

    def __init__(self, t: Translator) -> None:
        self.t = t

    @abstractmethod
    def literal(self, text: str) -> str:
        """Return the text escaped, so that it shows as typed."""

    @abstractmethod
    def head(self, title: str, kind: Kind) -> str:
        """Return the start of the file. The title is in Discord's Markdown."""

    @abstractmethod
    def section(self, section: Section) -> str: ...

    @abstractmethod
    def chapter(self, number: int, title: str, date: str) -> str: ...

    @abstractmethod
    def entry(self, entry: Entry) -> str: ...

    def contents(self, chapters: Sequence[tuple[str, str]]) -> str:
        """Return a book's table of contents, from each chapter's title and date, if the format has links."""
        return ""

    def _text(self, text: str) -> str:
        return self.BREAK.join(map(self.literal, text.split("\n")))

    def inline(self, text: str) -> str:
        """Return Discord's emphasis and spoilers in this format, with all else escaped."""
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
        """Return a post's words as paragraphs."""
        return "".join(self.BLOCKS[style].format(self.inline(text)) for style, text in _paragraphs(words))

    def outcome(self, entry: Entry) -> Iterator[tuple[bool, list[str]]]:
        """Yield the outcome's lines in runs, each with whether it is the arithmetic in small type."""
        for working, run in groupby(filter(None, entry.outcome), lambda line: line.startswith("-# ")):
            yield working, [self.inline(line.removeprefix("-# " if working else "> ")) for line in run]
