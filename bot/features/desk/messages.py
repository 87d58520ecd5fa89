"""The GM's desk: numbered items, each whole and with its own buttons, and what Approve all would take."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

from bot.core.messages.buttons import DeskButton
from bot.features.waiting.buttons import AskToLetDieButton, LetDieButton, ReasonButton, ReasonForm
from bot.features.waiting.items import DECISIONS, Item
from bot.play.requests import Review
from bot.text import markup
from bot.text.button_ids import ButtonId
from bot.text.paging import page_buttons
from bot.text.post import Block, Button, Dialog, Post, TextInput, lines, row
from bot.text.refusals import Refused, with_returned_prose
from bot.text.translator import N_, Translator
from rules import limits

# Discord takes 40 components and 4,000 characters in a message. The rest is for the title and a warning.
PER_PAGE = 5
PAGE_ROOM = 2400
APPROVE_ALL_ROOM = 800
ONE_LINE = 250  # the longest request that Approve all tells whole, when it is on another page


class ApproveAllButton(ButtonId, verb="desk-all"):
    page: int
    digest: int  # of the requests that it named, and their effects


class NoRequest(Refused):
    WORDS = N_("Nothing waits for a decision. `/gm desk` shows all that waits on you.")


class NoRequestFor(Refused):
    WORDS = N_("No request waits for {unit}. `/gm desk` shows those that do.")
    unit: str


class DeskChanged(Refused):
    WORDS = N_("The desk has changed since you opened it. Open `/gm desk` again.")


@dataclass(frozen=True)
class Page:
    number: int
    count: int
    blocks: Sequence[Block]
    approvable: Sequence[Review]  # what Approve all takes
    listing: str  # the text that names those requests
    decidable: Sequence[Review]  # those whose buttons are on this page

    @property
    def digest(self) -> int:
        return zlib.crc32(repr([(r.fight.id, r.request.id, r.fingerprint) for r in self.approvable]).encode())


def _where(t: Translator, item: Item) -> str:
    fight = item.place.fight
    if fight is None:
        return ""
    name = not fight.is_camp and markup.escape(fight.state.name)
    asked_at = item.review and markup.timestamp(item.review.request.at)
    return markup.small(markup.dotted(item.place.label(t), name, asked_at))


def _blocks(t: Translator, number: int, item: Item) -> Iterator[Block]:
    """Yield an item's blocks. A long item goes on over the next page, and only its last block has buttons."""
    *first, last = markup.pages([lines(item.text, _where(t, item))], PAGE_ROOM - 100)
    buttons = tuple(replace(button, label=f"{number}. {button.label}") for button in item.buttons)
    warns = any(button.style == "danger" for button in item.buttons) or "\n⚠️" in item.text
    for text in first:
        yield Block(lines(f"**{number}.** {text}", markup.small(t("It goes on, on the next page."))), (), warns)
    yield Block(f"**{number}.** {last}", buttons, warns)


def _paged(t: Translator, items: Sequence[Item]) -> list[list[tuple[int, Block]]]:
    pages: list[list[tuple[int, Block]]] = [[]]
    for number, item in enumerate(items, 1):
        for block in _blocks(t, number, item):
            used = sum(markup.size(held.text) for _, held in pages[-1])
            if pages[-1] and (len(pages[-1]) == PER_PAGE or used + markup.size(block.text) > PAGE_ROOM):
                pages.append([])
            pages[-1].append((number, block))
    return pages


def _approve_all(t: Translator, items: Sequence[Item], whole: set[int]) -> tuple[list[Review], str]:
    """Return the routine requests that this page shows whole, above or in this listing, and the listing."""
    taken, above, deaths, elsewhere = list[Review](), list[str](), list[str](), list[str]()
    for number, item in enumerate(items, 1):
        if not (item.review and item.review.routine):
            continue
        unit, one_line = t.listed(map(markup.bold, item.review.request.names)), markup.dotted(*item.text.split("\n"))
        if item.review.request.kind == "death":
            names, line = deaths, unit
        elif number in whole:
            names, line = above, f"{number}. {unit}"
        else:
            names, line = elsewhere, f"**{number}.** {one_line}"
        if markup.size(line) <= ONE_LINE and markup.size(lines(above, deaths, elsewhere, line)) <= APPROVE_ALL_ROOM:
            names.append(line)
            taken.append(item.review)
    left = sum(item.kind in DECISIONS for item in items) - len(taken)
    return taken, lines(
        markup.bold(t("Approve all takes:")),
        t.pair(t("Above"), ", ".join(above)) if above else "",
        t.pair(t("Deaths of NPCs"), ", ".join(deaths)) if deaths else "",
        elsewhere,
        markup.small(t.n("It leaves {n} decision for you.", "It leaves {n} decisions for you.", left)) if left else "",
    )


def page_of(t: Translator, items: Sequence[Item], number: int) -> Page:
    pages = _paged(t, items)
    number = min(max(number, 0), len(pages) - 1)
    cut = {item for page in pages if page is not pages[number] for item, _ in page}
    taken, listing = _approve_all(t, items, {item for item, _ in pages[number]} - cut)
    decidable = [review for item, block in pages[number] if block.buttons and (review := items[item - 1].review)]
    return Page(number, len(pages), [block for _, block in pages[number]], taken, listing, decidable)


def panel(t: Translator, campaign: str, page: Page, warning: str = "") -> Post:
    title = markup.dotted(t("GM's desk"), markup.escape(campaign))
    blocks = list(page.blocks) or [Block("☕ " + t("Nothing waits on you."))]
    if len(page.approvable) > 1:
        everything = ApproveAllButton(page=page.number, digest=page.digest)
        blocks.append(Block(page.listing, (Button(t("Approve all ({n})", n=len(page.approvable)), everything.id),)))
    return Post(warning, row(*page_buttons(DeskButton.to, page.number, page.count)), title=title, blocks=tuple(blocks))


def nothing_approved(t: Translator) -> str:
    return "⚠️ " + t("The desk has changed since you opened it, so nothing was approved. Here it is as it stands.")


def left_over(t: Translator, count: int) -> Post:
    text = t.n(
        "{n} request was not approved: after the others, it would no longer do what was shown.",
        "{n} requests were not approved: after the others, they would no longer do what was shown.",
        count,
    )
    return Post(f"⚠️ {text}")


def shown_again(t: Translator, item: Item, *, changed: bool) -> Post:
    head = (
        t("Not approved yet: what it would do has changed. This is what it would do now.")
        if changed
        else t("Not approved yet: the channel cannot show what it would do. Here it is.")
    )
    return Post(lines(f"👀 {head}", item.text), row(*item.buttons))


def unused_reason(t: Translator, reason: str) -> Post:
    return with_returned_prose(Post("✉️ " + t("Your reason was not used, so here it is again:")), reason)


def ask_to_let_die(t: Translator, wound: AskToLetDieButton, name: str) -> Post:
    die = Button(t("Dies of wounds"), LetDieButton(**asdict(wound)).id, "danger")
    question = t("Does {unit} die of untreated wounds?", unit=markup.bold(name))
    return Post("", blocks=(Block(f"⚠️ {question}", (die, Button(t("Back"), DeskButton(page=0).id)), warns=True),))


def reason_form(t: Translator, button: ReasonButton, title: str = "") -> Dialog:
    """Return the form that asks for a refusal's reason, or for the narration that closes a note."""
    entry = TextInput(
        "reason", t("What happens") if button.approve else t("Why, for the record"), limits.NOTE, long=True
    )
    return Dialog(title or (t("Narrate") if button.approve else t("Refuse")), ReasonForm(**asdict(button)).id, (entry,))
