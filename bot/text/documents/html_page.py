"""A document as one page, with no script and nothing to fetch."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import ClassVar

from bot.text.documents.writer import Entry, Kind, Section, Writer
from bot.text.translator import Translator

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_DIE = re.compile(r"(?<![^\W\d])d\d", re.IGNORECASE)


def _data_url(picture: bytes) -> str:
    return f"data:image/webp;base64,{b64encode(picture).decode()}"


class Html(Writer):
    SUFFIX = "html"
    TAIL = "</html>\n"
    TAGS: ClassVar = {tag: (f"<{tag}>", f"</{tag}>") for tag in ("strong", "em", "u", "s", "code")} | {
        "spoiler": ('<span class="spoiler" tabindex="0">', "</span>")
    }
    BLOCKS: ClassVar = {
        "": "<p>{}</p>",
        "quote": "<blockquote>{}</blockquote>",
        "block": "<pre>{}</pre>",
        "small": '<p class="small">{}</p>',
        "heading": "<p><strong>{}</strong></p>",
    }
    BREAK = "<br>"

    def __init__(self, t: Translator) -> None:
        super().__init__(t)
        self._faces: dict[bytes, int] = {}

    def literal(self, text: str) -> str:
        return escape(text, quote=False)

    def head(self, title: str, kind: Kind) -> str:
        title, style = self.inline(title), (files(__package__) / f"{kind}.css").read_text(encoding="utf-8")
        return (
            f'<!doctype html>\n<html lang="{self.t.language}">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
            f"<title>{title}</title>\n<style>{style}</style>\n<h1>{title}</h1>\n"
        )

    def section(self, section: Section) -> str:
        opening = '<section class="undone">' if section.undone else "<section>"
        lines = (self.BLOCKS[style].format(self.inline(line)) for style, line in section.lines())
        return "\n".join([opening, f"<header>{self.inline(section.byline)}</header>", *lines, "</section>\n"])

    def contents(self, chapters: Sequence[tuple[str, str]]) -> str:
        items = "".join(
            f'<li><a href="#c{number}">{escape(title)}</a><small>{date}</small></li>'
            for number, (title, date) in enumerate(chapters, 1)
        )
        return f'<nav aria-label="{self.t("Contents")}"><ol>{items}</ol></nav>\n'

    def chapter(self, number: int, title: str, date: str) -> str:
        return f'<h2 id="c{number}">{escape(title)}<small>{date}</small></h2>\n'

    def _face(self, entry: Entry) -> str:
        """Return a speaker's portrait or initial. A portrait's bytes go in once, just before its first use."""
        if not entry.portrait:
            return f'<span class="face" style="background:{entry.colour}">{entry.initial}</span>'
        new = entry.portrait not in self._faces
        number = self._faces.setdefault(entry.portrait, len(self._faces))
        rule = f"<style>.f{number}{{background-image:url({_data_url(entry.portrait)})}}</style>" if new else ""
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
        image = f'<img class="image" alt="" src="{_data_url(entry.image)}">' if entry.image else ""
        image = f"<details><summary>{self.t('Spoiler')}</summary>{image}</details>" if entry.spoiler else image
        if entry.narration:
            return f'<article class="narration">{image}{self.prose(entry.words)}{outcome}</article>\n'
        who = f'<div class="who">{self._face(entry)}{escape(entry.name)}</div>'
        return f"<article>{who}{image}{self.prose(entry.words)}{outcome}</article>\n"
