"""The reader of Discord's Markdown, which is not CommonMark.

Discord reads from the left, and at each mark takes the first rule that matches. So a style runs over paragraphs,
bold may touch a space, a quote ends with its line, and nothing inside a link or code is a mark.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

DEEPEST = 8  # styles within styles; further marks are text
BLOCKS = ("quote", "heading", "small", "block")  # the last is of code
_CHAR = r"(?:\\.|[^\\])"


def _rules(*rules: tuple[str, str]) -> list[tuple[str, re.Pattern[str]]]:
    return [(style, re.compile(rule, re.DOTALL)) for style, rule in rules]


_LINE_STARTS = _rules(
    ("quote", r" *>>> (.*)"),
    ("quote", r" *> ([^\n]*)"),
    ("heading", r" *#{1,3} +(?!#)([^\n]+)"),
    ("small", r"-# +(?!-#)([^\n]+)"),
)
_STYLES = {
    "*": _rules(
        ("em", r"\*(?=\S)((?:\*\*|\\.|\s++(?:\\.|[^\s*\\]|\*\*)|[^\s*\\])+?)\*(?!\*)"),
        ("strong", rf"\*\*({_CHAR}+?)\*\*(?!\*)"),
    ),
    "_": _rules(("em", r"(?<![^\W_])_((?:__|\\.|[^\\_])+?)_(?!\w)"), ("u", rf"__({_CHAR}+?)__(?!_)")),
    "~": _rules(("s", r"~~(.+?)~~(?!_)")),
    "|": _rules(("spoiler", r"\|\|(.+?)\|\|")),
}
_LITERALS = _rules(
    ("", r"\\([^0-9A-Za-z\s])"),
    ("", r"(¯\\_\(ツ\)_/¯)"),
    ("", r"(<a?:\w+:\d+>)"),
    ("block", r"```(?:[\w+.#-]{1,20}\n)?\n*+([^\n].*?)\n?```"),
    ("code", r"``(.*?[^`])``(?!`)"),
    ("code", r"`([^`]+)`(?!`)"),
    ("link", r"<((?i:https?)://[^\s<>]+)>"),
    ("link", r"""((?i:https?)://[^\s<>]*[^\s<>.,:;"')\]])"""),
)
_MARK = re.compile(r"[\\*_~|`<¯]|(?i:https?)://|^(?= *[>#]|-#)", re.MULTILINE)


class Span(NamedTuple):
    """A stretch of the text in one style, with its marks. An escape is one with no style."""

    style: str
    start: int
    first: int  # of what is between the marks
    last: int  # just after that
    end: int


class Run(NamedTuple):
    """Words that are shown alike, with their styles from the outermost."""

    text: str
    styles: tuple[str, ...]


def _span(style: str, found: re.Match[str]) -> Span:
    return Span(style, found.start(), found.start(1), found.end(1), found.end())


def _literal(text: str, at: int, end: int) -> Span | None:
    span = next((_span(style, found) for style, rule in _LITERALS if (found := rule.match(text, at, end))), None)
    if span and span.style == "link" and span.last == span.end:  # a bracket that the address opened is part of it
        unclosed = text.count("(", at, span.end) - text.count(")", at, span.end)
        rest = text[span.end : min(end, span.end + max(unclosed, 0))]
        last = span.end + len(rest) - len(rest.lstrip(")"))
        return span._replace(last=last, end=last)
    return span


def _styled(text: str, at: int, end: int, around: Sequence[str]) -> Span | None:
    if at == 0 or text[at - 1] == "\n" or (around[-1:] == ("quote",) and text.endswith("> ", 0, at)):
        for style, rule in _LINE_STARTS:
            if style not in around and (found := rule.match(text, at, end)):
                return _span(style, found)
    spans = (_span(style, found) for style, rule in _STYLES.get(text[at], ()) if (found := rule.match(text, at, end)))
    return max(spans, key=lambda span: span.end, default=None)


def _spans(text: str, at: int, end: int, around: tuple[str, ...]) -> Iterator[Span]:
    while at < end:
        if len(around) < DEEPEST and (span := _styled(text, at, end, around)):
            yield span
            yield from _spans(text, span.first, span.last, (*around, span.style))
        elif span := _literal(text, at, end):
            yield span
        if not (mark := _MARK.search(text, span.end if span else at + 1, end)):
            return
        at = mark.start()


def spans(text: str) -> list[Span]:
    """Return the text's spans in the order that they open."""
    return list(_spans(text, 0, len(text), ()))


def runs(text: str) -> Iterator[Run]:
    """Yield all that is shown of the text, without its marks."""
    around, at = list[Span](), 0
    for span in (*spans(text), Span("", *[len(text)] * 4)):
        while True:
            closing = around[-1] if around and around[-1].end <= span.start else None
            if shown := text[at : closing.last if closing else span.start]:
                yield Run(shown, tuple(each.style for each in around if each.style))
            if not closing:
                break
            at = around.pop().end
        around.append(span)
        at = span.first


def plain(text: str) -> str:
    """Return the text without its Markdown. A spoiler keeps its bars, so that it can still be told from the rest."""
    shown, hidden = [], False
    for run in runs(text):
        shown.append("||" * (hidden != (hidden := "spoiler" in run.styles)) + run.text)
    return "".join(shown) + "||" * hidden


def excerpt(text: str, every: Sequence[Span], start: int, end: int) -> str:
    """Return a part of the text with each style that it is in opened and closed, so that it shows as in the whole."""
    cut = [span for span in every if span.start < end and start < span.end and (span.start < start or end < span.end)]
    marks = {at for span in cut for at in (*range(span.start, span.first), *range(span.last, span.end))}
    while start < end and (start in marks or text[start].isspace()):
        start += 1
    while start < end and (end - 1 in marks or text[end - 1].isspace()):
        end -= 1
    around = [span for span in cut if span.first < end and start < span.last]
    # A line's own mark only counts at its very start.
    opening = sorted((span for span in around if span.start < start), key=lambda span: span.style not in BLOCKS[:3])
    closing = (span for span in reversed(around) if end < span.end)
    return "".join(
        (
            *(text[span.start : span.first] for span in opening),
            text[start:end],
            *(text[span.last : span.end] for span in closing),
        )
    )
