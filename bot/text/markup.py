"""Users' text stays text, and everything fits Discord's limits."""

import re
from collections.abc import Iterable

ROOM = 1900  # of Discord's 2,000, leaving space for a heading or a footer
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#@]|:(?=//)|^[-+]|(?<=^\d)\.(?= )")
DIVIDER = "-# ── "  # opens a line that heads those after it
INVISIBLE = "\u200b"


def escape(text: str) -> str:
    """Return the text with Discord's Markdown escaped, so that it shows as typed."""
    return _MARKUP.sub(r"\\\g<0>", text)


def unescaped(text: str) -> str:
    """Return the text without its escapes, for places with no Markdown."""
    return re.sub(r"\\(.)", r"\1", text)


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def code(text: str) -> str:
    """Return a user's text as inline code, in which nothing is markup."""
    return "`" + " ".join(text.replace("`", "'").split()) + "`"


def small(text: str) -> str:
    return f"-# {text}"


def unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0")


def defused(say: str) -> str:
    """Return a player's words with their Markdown and links, but unable to call everyone or mask a link.

    A mention of one person or role stays, and shows as a name. No message allows it to ping.
    """
    unmasked = re.sub(r"\](?=\s*\()", rf"\g<0>{INVISIBLE}", say.strip())
    return re.sub(
        r"(?i:https?)://[^\s<>]+|<@[!&]?\d+>|(@)", lambda found: f"@{INVISIBLE}" if found[1] else found[0], unmasked
    )


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.splitlines())


def mention(user: int) -> str:
    return f"<@{user}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>" if channel_id else "—"


def timestamp(at: int, style: str = "R") -> str:
    """Return a time that Discord shows in each reader's own time zone."""
    return f"<t:{at}:{style}>"


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def signed(number: int) -> str:
    return f"{'+' if number >= 0 else '−'} {abs(number)}"


def size(text: str) -> int:
    """Return the text's length in UTF-16 units, the larger of the ways that it can be counted."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore") + "…"


def pages(blocks: Iterable[str], room: int = ROOM) -> list[str]:
    """Join blocks into pages, breaking a block only when it is larger than a page."""
    done: list[str] = []
    used = room
    for piece in (piece for block in blocks for piece in _pieces(block, room)):
        if used + 1 + size(piece) > room:
            done.append(piece)
            used = size(piece)
        else:
            done[-1] += "\n" + piece
            used += 1 + size(piece)
    return [page for page in done if page.strip()]


def _pieces(block: str, room: int) -> list[str]:
    if size(block) <= room:
        return [block]
    if "\n" in block:
        return [piece for line in block.split("\n") for piece in _pieces(line, room)]
    head = clip(block, room)[:-1]
    cut = head.rfind(" ") if head.rfind(" ") > len(head) // 2 else len(head)
    style = next((prefix for prefix in ("> ", "-# ") if block.startswith(prefix)), "")
    return [block[:cut], *_pieces(style + block[cut:].lstrip(), room)]
