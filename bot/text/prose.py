"""A post's words: the dice that they ask for, how they are shown, and where they are split."""

import re
from collections.abc import Sequence
from functools import reduce

from bot.text import markdown
from bot.text.markup import INVISIBLE, ROOM, clip, defused, size

DIE = "🎲"
_PLAIN = r"[^\[\]\n]|\[[^\[\]\n]*\]"  # a character, or a label
_NESTED = reduce(lambda inner, _: rf"{_PLAIN}|\[\[(?:{inner})+\]\]", range(4), _PLAIN)
_BRACKETS = re.compile(rf"(?<!\\)\[\[((?:{_NESTED})+)\]\]")
_DICE = re.compile(r"(?<![^\W\d])d\s*[\d%]|\dd(?![^\W\d])|\d ?(?:dés?|dados?)(?: de| à)? ?\d", re.IGNORECASE)
_BREAKS = tuple(map(re.compile, (r"\n\s*\n", r"\n", r"(?<=[.!?…])\s", r"(?<=[.!?…][\"”»*_])\s", " ")))


def _rolls(say: str) -> list[re.Match[str]]:
    return [found for found in _BRACKETS.finditer(say) if _DICE.search(found[1])]


def dice_in(say: str) -> list[str]:
    """Return each `[[…]]` that has a die in it, without its brackets. Other double brackets are only text."""
    return [found[1].strip() for found in _rolls(say)]


def spoiled(say: str) -> list[bool]:
    """Return, for each roll of `dice_in`, whether it is inside a spoiler."""
    spans = [range(s.start, s.end) for s in markdown.spans(say) if s.style == "spoiler"] if "||" in say else []
    return [any(found.start() in span for span in spans) for found in _rolls(say)]


def _without_die_emoji(text: str) -> str:
    """Return the text with any typed die emoji replaced, so that only a real roll has one."""
    return text.replace(DIE, "⚄").replace(":game_die:", f":{INVISIBLE}game_die:")


def with_rolls(say: str, rolls: Sequence[tuple[str, int | None]]) -> str:
    """Return the words with each roll replaced by its total. `rolls` are formulas and totals, in order."""
    left = list(rolls)

    def rolled(found: re.Match[str]) -> str:
        total = left.pop(0)[1] if left and left[0][0] == found[1].strip() else None
        return found[0] if total is None else f"[{DIE}\u00a0{total}]"

    return _BRACKETS.sub(rolled, _without_die_emoji(say))


def for_discord(words: str) -> str:
    """Return the words defused, and with no link previews, which a site could dress up as the bot's own card."""
    words = defused(words)
    for span in markdown.spans(words)[::-1] if "://" in words else ():
        if span.style == "link":
            words = f"{words[: span.start]}<{words[span.first : span.last]}>{words[span.end :]}"
    return words


def _fitting(text: str) -> str:
    """Return the start of the text that fits in a message even as a quote, which costs two more a line."""
    lines, used = clip(text, ROOM).splitlines(keepends=True), 0
    for count, line in enumerate(lines):
        if (room := ROOM - used - 2) < size(line):
            return "".join(lines[:count]) + (clip(line, room)[:-1] if room > 1 else "")
        used += size(line) + 2
    return "".join(lines)


def parts(words: str) -> list[str]:
    """Split the words into messages: between paragraphs if it can, else lines, sentences or words."""
    done, rest = [], words.strip()
    while (head := _fitting(rest)) != rest:
        cuts = (max((found.start() for found in each.finditer(head)), default=0) for each in _BREAKS)
        cut = next((cut for cut in cuts if cut > len(head) // 4), len(head))
        done.append(rest[:cut].rstrip())
        rest = rest[cut:].strip()
    return [*done, rest] if rest else done


def shown_parts(words: str) -> list[str]:
    """Return `parts`, with each style closed where it is cut, and opened again."""
    if len(cut := parts(words)) < 2:
        return cut
    spans, shown, at = markdown.spans(words), [], 0
    for part in cut:
        start = words.index(part, at)
        shown.append(markdown.excerpt(words, spans, start, at := start + len(part)))
    return [part for part in shown if part]
