"""Narration, which is written in Discord's Markdown, as a file for elsewhere."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # loaded on first use, which spares an idle bot its memory
    from markdown_it import MarkdownIt

_BBCODE = {"strong": "b", "em": "i", "s": "s"}
_OPENERS = re.compile(r"\\.|[<\[]")  # what is already escaped stays as it is
_ENTITIES = {"<": "&lt;", "[": "\\["}
_STYLE = """
:root { color-scheme: light dark; }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 42rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }
section { border-top: 1px solid #8884; padding: .6rem 0; }
header, .working { font-size: .85rem; opacity: .75; }
p, blockquote { margin: .15rem 0; }
blockquote { border-left: 3px solid #5865f2; padding-left: .7rem; min-height: .5rem; }
.undone p, .undone blockquote { text-decoration: line-through; opacity: .6; }
"""


@cache
def inline_markdown() -> "MarkdownIt":
    """Emphasis only: nothing a player writes becomes HTML, a link or a picture."""
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["escape", "emphasis", "strikethrough", "backticks"])


@dataclass(frozen=True)
class Section:
    byline: str
    text: str
    undone: bool = False

    def lines(self) -> Iterator[tuple[str, str]]:
        for line in filter(None, self.text.split("\n")):
            style = next((style for mark, style in (("-# ", "working"), ("> ", "prose")) if line.startswith(mark)), "")
            yield style, line.split(" ", 1)[1] if style else line


@dataclass(frozen=True)
class Format:
    """In three parts, so that a long document can be written a section at a time."""

    suffix: str
    head: Callable[[str, str], str]  # from a title and a language
    section: Callable[[Section], str]
    tail: str = ""


def _inert(prose: str) -> str:
    """Players' prose is not escaped, and most Markdown readers would make HTML, links and pictures of it."""
    return _OPENERS.sub(lambda found: _ENTITIES.get(found[0], found[0]), prose)


def _markdown(section: Section) -> str:
    out = ["", f"### {section.byline}", ""]
    for style, line in section.lines():
        out.append(f"\n> {_inert(line)}\n" if style == "prose" else f"{'↳ ' * bool(style)}{line}  ")
    return "\n".join(out) + "\n"


def _html_head(title: str, language: str) -> str:
    title = inline_markdown().renderInline(title)
    return (
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>\n"
    )


def _html(section: Section) -> str:
    inline = inline_markdown().renderInline
    shapes = {"": "<p>{}</p>", "working": '<p class="working">{}</p>', "prose": "<blockquote>{}</blockquote>"}
    out = ['<section class="undone">' if section.undone else "<section>", f"<header>{inline(section.byline)}</header>"]
    return "\n".join([*out, *(shapes[style].format(inline(line)) for style, line in section.lines()), "</section>\n"])


def _inline(text: str, tags: dict[str, str], literal: Callable[[str], str]) -> str:
    out = ""
    for token in inline_markdown().parseInline(text)[0].children or ():
        tag = tags.get(token.tag)
        out += literal(token.content) if not token.nesting else f"[{'/' * (token.nesting < 0)}{tag}]" if tag else ""
    return out


def plain(text: str) -> str:
    return _inline(text, {}, str)


def _in_bbcode(text: str) -> str:
    # BBCode has no escape that every forum knows; a zero-width space keeps a typed bracket from opening a tag.
    return _inline(text, _BBCODE, lambda literal: literal.replace("[", "[\u200b"))


def _bbcode(section: Section) -> str:
    shapes = {"": "{}", "working": "[i]{}[/i]", "prose": "[quote]{}[/quote]"}
    out = ["", f"[u]{_in_bbcode(section.byline)}[/u]"]
    out += [shapes[style].format(_in_bbcode(line)) for style, line in section.lines()]
    return "\n".join(out).replace("[/quote]\n[quote]", "\n") + "\n"


FORMATS = {
    "markdown": Format("md", lambda title, _: f"# {title}\n", _markdown),
    "bbcode": Format("txt", lambda title, _: f"[b]{_in_bbcode(title)}[/b]\n", _bbcode),
    "html": Format("html", _html_head, _html, "</html>\n"),
}
