"""Narration, which is written in Discord's Markdown, as a file for elsewhere."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt

# Inline emphasis only: nothing a player writes becomes HTML, a link or a picture.
INLINE = MarkdownIt("zero").enable(["escape", "emphasis", "strikethrough", "backticks"])
_BBCODE = {"strong": "b", "em": "i", "s": "s"}
_STYLE = """
:root { color-scheme: light dark; }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 42rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }
section { border-top: 1px solid #8884; padding: .6rem 0; }
header, .working { font-size: .85rem; opacity: .75; }
p, blockquote { margin: .15rem 0; }
blockquote { border-left: 3px solid #5865f2; padding-left: .7rem; min-height: .5rem; }
.undone p, .undone blockquote { text-decoration: line-through; opacity: .6; }
"""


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
class Document:
    title: str
    language: str
    sections: Sequence[Section]


def markdown(document: Document) -> str:
    out = [f"# {document.title}"]
    for section in document.sections:
        out += ["", f"### {section.byline}", ""]
        for style, line in section.lines():
            # Most Markdown readers pass HTML through, and players' prose is not escaped.
            out.append(f"\n> {line.replace('<', '&lt;')}\n" if style == "prose" else f"{'↳ ' * bool(style)}{line}  ")
    return "\n".join(out) + "\n"


def html(document: Document) -> str:
    inline = INLINE.renderInline
    title = inline(document.title)
    out = [
        f'<!doctype html>\n<html lang="{document.language}">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>",
    ]
    shapes = {"": "<p>{}</p>", "working": '<p class="working">{}</p>', "prose": "<blockquote>{}</blockquote>"}
    for section in document.sections:
        out += [
            '<section class="undone">' if section.undone else "<section>",
            f"<header>{inline(section.byline)}</header>",
        ]
        out += [*(shapes[style].format(inline(line)) for style, line in section.lines()), "</section>"]
    return "\n".join(out) + "\n</html>\n"


def _inline(text: str, tags: dict[str, str], literal: Callable[[str], str]) -> str:
    out = ""
    for token in INLINE.parseInline(text)[0].children or ():
        tag = tags.get(token.tag)
        out += literal(token.content) if not token.nesting else f"[{'/' * (token.nesting < 0)}{tag}]" if tag else ""
    return out


def plain(text: str) -> str:
    return _inline(text, {}, str)


def bbcode(document: Document) -> str:
    def inline(text: str) -> str:
        # BBCode has no escape that every forum knows; a zero-width space keeps a typed bracket from opening a tag.
        return _inline(text, _BBCODE, lambda literal: literal.replace("[", "[\u200b"))

    out = [f"[b]{inline(document.title)}[/b]"]
    shapes = {"": "{}", "working": "[i]{}[/i]", "prose": "[quote]{}[/quote]"}
    for section in document.sections:
        out += ["", f"[u]{inline(section.byline)}[/u]"]
        out += [shapes[style].format(inline(line)) for style, line in section.lines()]
    return "\n".join(out).replace("[/quote]\n[quote]", "\n") + "\n"


WRITERS = {"markdown": ("md", markdown), "bbcode": ("txt", bbcode), "html": ("html", html)}
