"""Discord's Markdown as a file for elsewhere: the exported log and the book, each in HTML, Markdown or BBCode."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # loaded on first use, which spares an idle bot its memory
    from markdown_it import MarkdownIt


@cache
def inline_markdown() -> "MarkdownIt":
    """Return a parser of emphasis only: nothing a player writes becomes HTML, a link or a picture."""
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["escape", "emphasis", "strikethrough", "backticks"])


def plain(text: str) -> str:
    """Return the text without its Markdown."""
    return "".join(token.content for token in inline_markdown().parseInline(text)[0].children or ())
