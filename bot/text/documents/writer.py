"""What the formats share. Players' Markdown is parsed and written afresh, so nothing typed passes through."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, Literal

from bot.text import markdown
from bot.text.markdown import Run
from bot.text.translator import Translator

_STYLES = {">": "quote", "-": "small"}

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
    spoiler: bool = False  # the image is one


def _lines(words: str) -> Iterator[tuple[str, list[Run]]]:
    """Yield each line's kind of block, with its runs. An empty line has neither."""
    line, block = list[Run](), ""
    for run in (*markdown.runs(words), Run("\n", ())):
        own = next((style for style in reversed(run.styles) if style in markdown.BLOCKS), "")
        for number, text in enumerate(run.text.split("\n")):
            if number or (own != block and text.strip()):
                blank = block != "block" and not any(each.text.strip() for each in line)
                yield from [("", []) if blank else (block, line)] if number or not blank else ()
                line, block = [], own
            line += [Run(text, run.styles)] if text else []


def _paragraphs(words: str) -> Iterator[tuple[str, list[Run]]]:
    for (block, written), lines in groupby(_lines(words), lambda line: (line[0], bool(line[0] or line[1]))):
        if written:
            *runs, _ = (
                run
                for _, line in lines
                for run in (*line, Run("\n", tuple(s for s in line[-1].styles if s != "link") if line else ()))
            )
            yield block, runs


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

    def styled(self, style: str, inner: str, before: str, after: str) -> str:
        """Return written text in a style. `before` and `after` are the characters beside it."""
        return inner.join(self.TAGS.get(style, ("", "")))

    def link(self, address: str) -> str:
        return self.literal(address)

    def _written(self, runs: Sequence[Run]) -> str:
        groups = [(key, [*its]) for key, its in groupby(runs, lambda run: run.styles[:1])]
        edges, out = ["", *("".join(run.text for run in its) for _, its in groups), ""], []
        for number, (key, its) in enumerate(groups, 1):
            if key in ((), ("link",)):
                out.append(self.link(edges[number]) if key else self._text(edges[number]))
            else:
                inner = self._written([Run(run.text, run.styles[1:]) for run in its])
                out.append(self.styled(key[0], inner, edges[number - 1][-1:], edges[number + 1][:1]))
        return "".join(out)

    def inline(self, text: str) -> str:
        """Return Discord's styles in this format, with all else escaped."""
        return self._written([*markdown.runs(text)])

    def prose(self, words: str) -> str:
        """Return a post's words as paragraphs."""
        return "".join(self.BLOCKS[block].format(self._written(runs)) for block, runs in _paragraphs(words))

    def outcome(self, entry: Entry) -> Iterator[tuple[bool, list[str]]]:
        """Yield the outcome's lines in runs, each with whether it is the arithmetic in small type."""
        for working, run in groupby(filter(None, entry.outcome), lambda line: line.startswith("-# ")):
            yield working, [self.inline(line.removeprefix("-# " if working else "> ")) for line in run]
