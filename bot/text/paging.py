"""Long answers as pages, with buttons to turn them."""

from collections.abc import Callable, Iterable

from bot.text.button_ids import ButtonId, PageButton
from bot.text.markup import ROOM, pages, size
from bot.text.post import Button, Post, row


def page_buttons(to: Callable[[int], ButtonId], page: int, count: int) -> list[Button]:
    """Return the buttons to the pages on either side."""
    return [
        Button(f"{arrow} {other + 1}/{count}", to(other).id)
        for arrow, other in (("◀", page - 1), ("▶", page + 1))
        if 0 <= other < count
    ]


def paged(title: str, blocks: Iterable[str], button: type[PageButton], page: int) -> Post:
    texts = pages(blocks, ROOM - size(title) - 10)
    page = min(page, len(texts) - 1)
    return Post(texts[page], row(*page_buttons(button.to, page, len(texts))), title=title)
