"""The book as one page, with no script and nothing to fetch."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import ClassVar

from bot.features.book.chapters import Book, Entry
from bot.images.pictures import initial
from bot.text.documents.writer import Writer

STYLE = (files(__package__) / "book.css").read_text(encoding="utf-8")
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_DIE = re.compile(r"(?<![^\W\d])d\d", re.IGNORECASE)


class Html(Writer):
    SUFFIX = "html"
    TAGS: ClassVar = {tag: (f"<{tag}>", f"</{tag}>") for tag in ("strong", "em", "u", "s", "code")} | {
        "spoiler": ('<span class="spoiler" tabindex="0">', "</span>")
    }
    BLOCKS: ClassVar = {
        "": "<p>{}</p>",
        "quote": "<blockquote>{}</blockquote>",
        "small": '<p class="small">{}</p>',
        "heading": "<p><strong>{}</strong></p>",
    }
    BREAK = "<br>"

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self._faces: dict[str, int] = {}

    def literal(self, text: str) -> str:
        return escape(text, quote=False)

    def chapter(self, number: int, title: str, date: str) -> str:
        return f'<h2 id="c{number}">{escape(title)}<small>{date}</small></h2>\n'

    def _data(self, digest: str) -> str:
        return f"data:image/webp;base64,{b64encode(self.book.pictures[digest].data).decode()}"

    def _face(self, entry: Entry) -> str:
        """A portrait's bytes go in once, as a class, just before its first use."""
        if not entry.portrait:
            letter, colour = initial(entry.name)
            return f'<span class="face" style="background:{colour}">{letter}</span>'
        new = entry.portrait not in self._faces
        number = self._faces.setdefault(entry.portrait, len(self._faces))
        rule = f"<style>.f{number}{{background-image:url({self._data(entry.portrait)})}}</style>" if new else ""
        return f'{rule}<span class="face f{number}"></span>'

    def _run(self, working: bool, run: Sequence[str]) -> str:
        if working and any(map(_DIE.search, run)):
            return f"<details><summary>{self.t('Dice')}</summary>{'<br>'.join(run)}</details>"
        return "".join(map(self.BLOCKS["small" if working else ""].format, run))

    def entry(self, entry: Entry) -> str:
        outcome = "".join(self._run(working, run) for working, run in self.outcome(entry))
        outcome = outcome and f'<div class="outcome">{outcome}</div>'
        if not entry.name:
            return outcome + "\n"
        image = f'<img class="image" alt="" src="{self._data(entry.image)}">' if entry.image else ""
        if entry.narration:
            return f'<article class="narration">{image}{self.prose(entry.words)}{outcome}</article>\n'
        who = f'<div class="who">{self._face(entry)}{escape(entry.name)}</div>'
        return f"<article>{who}{self.prose(entry.words)}{outcome}</article>\n"

    def whole(self, headings: Sequence[tuple[str, str]], body: str) -> str:
        title = escape(self.book.title)
        contents = "".join(
            f'<li><a href="#c{number}">{escape(name)}</a><small>{date}</small></li>'
            for number, (name, date) in enumerate(headings, 1)
        )
        return (
            f'<!doctype html>\n<html lang="{self.t.language}">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
            f"<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n"
            f'<nav aria-label="{self.t("Contents")}"><ol>{contents}</ol></nav>\n{body}</html>\n'
        )
