"""`/inbox`: each place where something waits for the reader, with the buttons that answer it."""

from collections.abc import Iterator, Sequence

from bot.core.messages.buttons import open_desk
from bot.features.waiting.items import Item, Kind, by_place, in_short
from bot.narration import notices
from bot.text import markup, terms
from bot.text.button_ids import PageButton
from bot.text.paging import page_buttons
from bot.text.post import Block, Button, Post, lines, row
from bot.text.translator import Translator

PER_PAGE, BLOCK_ROOM = 4, 800  # Discord takes 40 components and 4,000 characters in a message
_TURN_BUTTONS = {Kind.MOVE, Kind.ROUND, Kind.AMBUSH, Kind.LOBBY}


class InboxPage(PageButton, verb="inbox"): ...


def _entry(t: Translator, items: Sequence[Item]) -> str:
    place = items[0].place
    fight, campaign = place.fight, markup.escape(place.campaign.name)
    waits = (wait for wait in fight.waits.values() if place.asked_in in (None, wait.channel)) if fight else ()
    since = min((wait.since for wait in waits), default=None)
    where = markup.dotted(campaign, fight and markup.escape(fight.state.name), since and markup.timestamp(since))
    deadline = notices.deadline_line(t, place.shown) if place.shown else ""
    what = markup.clip(markup.dotted(place.label(t), *in_short(t, items)), BLOCK_ROOM - 250)
    return lines(what, markup.small(where), deadline)


def _buttons(t: Translator, items: Sequence[Item]) -> Iterator[Button]:
    shown, kinds = items[0].place.shown, {item.kind for item in items}
    if shown and kinds & _TURN_BUTTONS:
        yield from (button for buttons in notices.buttons(t, shown) for button in buttons)
    elif shown and Kind.ORDER in kinds:
        yield from shown.game.turns.buttons(t, shown.fight, shown.view)
    yield from (button for item in items if not item.for_gm for button in item.buttons)


def _blocks(t: Translator, items: Sequence[Item]) -> Iterator[Block]:
    """Yield what waits in one place: one block, and another for each further row of buttons."""
    buttons, width = tuple(_buttons(t, items)), notices.BUTTONS_PER_ROW
    yield Block(_entry(t, items), buttons[:width])
    for start in range(width, len(buttons), width):
        yield Block(markup.small(items[0].place.label(t)), buttons[start : start + width])


def inbox_page(t: Translator, waiting: Sequence[Item], page: int, campaign: int | None, servers: Sequence[str]) -> Post:
    """Return a page of the inbox. It has a desk button only for `campaign`, and names the other `servers`."""
    away = sorted((i for i in waiting if i.kind is Kind.AWAY), key=lambda i: i.place.campaign.id != campaign)[:1]
    groups = by_place([item for item in waiting if item.kind is not Kind.AWAY])
    blocks = [*(Block(item.text, item.buttons) for item in away), *(b for group in groups for b in _blocks(t, group))]
    count = max(1, -(-len(blocks) // PER_PAGE))
    page = min(page, count - 1)
    on_desk = (item for item in waiting if item.for_gm and item.kind not in (Kind.ROUND, Kind.LOBBY))
    desk = open_desk(t) if any(item.place.campaign.id == campaign for item in on_desk) else None
    names = terms.short_list(t, [*map(markup.bold, servers)])
    return Post(
        markup.small(t("Something also waits for you on {names}.", names=names)) if servers else "",
        row(desk, *page_buttons(InboxPage.to, page, count)),
        title=t("Waiting on you"),
        blocks=tuple(blocks[page * PER_PAGE :][:PER_PAGE]) or (Block("☕ " + t("Nothing waits on you.")),),
    )
