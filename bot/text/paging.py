from collections.abc import Iterable

from bot.text.markup import ROOM, pages, size
from bot.text.post import Button, Post, action, row


def page_buttons(verb: str, page: int, count: int, *arguments: int | str) -> list[Button]:
    """Buttons to the pages on either side. The page is the action's last argument."""
    return [
        Button(f"{arrow} {other + 1}/{count}", action(verb, *arguments, other))
        for arrow, other in (("◀", page - 1), ("▶", page + 1))
        if 0 <= other < count
    ]


def paged(title: str, blocks: Iterable[str], verb: str, page: int) -> Post:
    sheets = pages(blocks, ROOM - size(title) - 10)
    page = min(page, len(sheets) - 1)
    return Post(sheets[page], row(*page_buttons(verb, page, len(sheets))), title=title)
