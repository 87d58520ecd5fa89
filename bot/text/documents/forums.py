"""The formats that are pasted into a forum. Neither format can hold a picture's bytes."""

import re
from typing import ClassVar

from bot.text.documents.writer import Entry, Kind, Section, Writer
from bot.text.markup import INVISIBLE

_ACTIVE = re.compile(r"[\\`*_\[\]~|]|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": f"@{INVISIBLE}"})


class Markdown(Writer):
    SUFFIX = "md"
    TAGS: ClassVar = {
        "strong": ("**", "**"),
        "em": ("*", "*"),
        "s": ("~~", "~~"),
        "spoiler": ("[spoiler]", "[/spoiler]"),
        "u": ("", ""),
        "code": ("", ""),
    }
    # Only an outcome is a quote, so that no words can pass for one.
    BLOCKS: ClassVar = {"": "{}\n\n", "quote": "“{}”\n\n", "small": "{}\n\n", "heading": "{}\n\n", "block": "{}\n\n"}
    BREAK = "  \n"

    def literal(self, text: str) -> str:
        return _ACTIVE.sub(r"\\\g<0>", text).translate(_ENTITIES)

    def styled(self, style: str, inner: str, before: str, after: str) -> str:
        """In CommonMark, a mark cannot touch a space inside it, nor stand between punctuation and a letter."""
        if style not in ("strong", "em", "s") or not (core := inner.strip()):
            return super().styled(style if inner.strip() else "", inner, before, after)
        head, _, tail = inner.partition(core)
        start = INVISIBLE * (before.isalnum() and not (head or core[0].isalnum()))
        end = INVISIBLE * (after.isalnum() and not (tail or core[-1].isalnum()))
        return head + super().styled(style, start + core + end, before, after) + tail

    def link(self, address: str) -> str:
        """As code: escapes would break it, and a forum would follow a link that a player typed."""
        return self.literal(address) if "`" in address else f"`{address}`"

    def head(self, title: str, kind: Kind) -> str:
        return f"# {self.inline(title)}\n" + "\n" * (kind == "book")

    def section(self, section: Section) -> str:
        """Return a step of the log. The bot's own lines are Markdown already, with names escaped."""
        lines = (
            f"\n> {self.inline(line)}\n" if style == "quote" else f"{'↳ ' * bool(style)}{line}  "
            for style, line in section.lines()
        )
        return "\n".join(["", f"### {section.byline}", "", *lines]) + "\n"

    def chapter(self, number: int, title: str, date: str) -> str:
        return f"## {self.literal(title)}\n\n*{date}*\n\n"

    def entry(self, entry: Entry) -> str:
        outcome = "  \n".join(f"> {'↳ ' * working}{line}" for working, run in self.outcome(entry) for line in run)
        name = f"### {self.literal(entry.name)}\n\n" if entry.name else ""
        picture = f"*({self.t('with a picture')})*\n\n" if entry.image else ""
        return f"{name}{picture}{self.prose(entry.words)}{outcome}" + "\n\n" * bool(outcome)


class BBCode(Writer):
    SUFFIX = "txt"
    TAGS: ClassVar = {
        ours: (f"[{tag}]", f"[/{tag}]")
        for ours, tag in (("strong", "b"), ("em", "i"), ("u", "u"), ("s", "s"), ("spoiler", "spoiler"))
    } | {"code": ("", "")}
    BLOCKS: ClassVar = {
        "": "{}\n\n",
        "quote": "“{}”\n\n",
        "small": "{}\n\n",
        "heading": "[b]{}[/b]\n\n",
        "block": "[code]{}[/code]\n\n",
    }
    BREAK = "\n"

    def literal(self, text: str) -> str:
        """Return the text with a zero-width space in each tag, HTML too: no escape works on every forum."""
        return re.sub(r"[\[<@]", rf"\g<0>{INVISIBLE}", text)

    def head(self, title: str, kind: Kind) -> str:
        return f"[b]{self.inline(title)}[/b]\n"

    def section(self, section: Section) -> str:
        shapes = {"": "{}", "small": "[i]{}[/i]", "quote": "[quote]{}[/quote]"}
        lines = (shapes[style].format(self.inline(line)) for style, line in section.lines())
        return (
            "\n".join(["", f"[u]{self.inline(section.byline)}[/u]", *lines]).replace("[/quote]\n[quote]", "\n") + "\n"
        )

    def chapter(self, number: int, title: str, date: str) -> str:
        return f"\n[b][u]{self.literal(title)}[/u][/b]\n[i]{date}[/i]\n\n"

    def entry(self, entry: Entry) -> str:
        outcome = "\n".join(
            f"[i]{line}[/i]" if working else line for working, run in self.outcome(entry) for line in run
        )
        # In a colour, which no words can have.
        name = f"[color={entry.colour}][b]{self.literal(entry.name)}[/b][/color]\n" if entry.name else ""
        picture = f"[i]({self.t('with a picture')})[/i]\n" if entry.image else ""
        return name + picture + self.prose(entry.words) + (outcome and f"[quote]{outcome}[/quote]\n\n")
