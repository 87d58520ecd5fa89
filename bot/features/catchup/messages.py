"""The pages of `/catchup`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.core.fight import game_title
from bot.core.messages.telling import health, status
from bot.features.catchup.news import Entry
from bot.narration.digest import Digest
from bot.narration.narration import headlines
from bot.narration.notices import BUTTONS_PER_ROW
from bot.text import markup, terms
from bot.text.button_ids import ButtonId
from bot.text.post import MENU, Button, Picker, Post, lines, row
from bot.text.translator import Translator
from rules.event_types import HealthChanged, WordsReturned
from rules.views import UnitView

STORY_ROOM = 3000
STEP_ROOM = 1400  # beside its prose; a longer step is summed up
ROWS = 5  # Discord's limit


class ReadOnButton(ButtonId, verb="readon"):
    skip: bool  # to the last page


class EarlierButton(ButtonId, verb="reread"):
    before: int  # a step's id, or 0 for the latest


class StrandButton(ButtonId, verb="strand"):
    channel: int
    first: int  # a step's id


class Heading(NamedTuple):
    """Where a step happened."""

    fight: int | None  # none between fights
    channel: int | None


class Strand(NamedTuple):
    """The news of a place that is not the reader's own."""

    channel: int
    name: str
    first: int  # a step's id
    steps: int


def _cached_lines(t: Translator, entry: Entry) -> list[str]:
    if not entry.lines:
        entry.lines.extend(_lines(t, entry))
    return entry.lines


def _lines(t: Translator, entry: Entry) -> Iterator[str]:
    """Yield a step's outcomes, prose and reasons. The arithmetic is left to the log."""
    game = entry.located.here.presenter
    for each in Digest(t, game, entry.step.actor, with_working=False).paragraphs(entry.reports, STEP_ROOM):
        if not (each.report and each.report.is_a(HealthChanged)):
            yield from (each.head, *each.rows)
            if quote := lines(each.words, each.reason):
                yield from (*quote.split("\n"), "")  # some readers carry a quote on to the next line
    for gone in entry.undone:
        reports = (report for report in gone.reports if not report.is_a(WordsReturned))
        for line in headlines(t, game, reports, gone.step.actor):
            yield markup.small(f"↩️ ~~{line.removeprefix('-# ')}~~")


def length(t: Translator, entry: Entry) -> int:
    return sum(markup.size(line) + 1 for line in _cached_lines(t, entry))


def first_page(t: Translator, entries: Sequence[Entry]) -> list[Entry]:
    """Return as many of the first entries as fit on a page. A step's prose is never cut, however long."""
    used = 0
    for count, entry in enumerate(entries):
        used += length(t, entry)
        if count and used > STORY_ROOM:
            return list(entries[:count])
    return list(entries)


def _heading(t: Translator, entry: Entry, home: Heading) -> str:
    fight, channel = entry.located.here.fight, entry.located.channel
    name = t("Between fights") if fight.is_camp else markup.escape(fight.state.name or game_title(t, fight))
    named = channel and not (fight.is_camp and channel == home.channel)
    return markup.DIVIDER + markup.dotted(name, named and markup.channel(channel or 0))


def _story(t: Translator, entries: Sequence[Entry], home: Heading) -> str:
    """Return the entries as text, a place at a time. This channel's fight has no heading if all happened there."""
    places = [*dict.fromkeys(entry.located.channel for entry in entries)]
    story, last = list[str](), ""
    for entry in sorted(entries, key=lambda entry: places.index(entry.located.channel)):
        if told := _cached_lines(t, entry):
            story += [last] if last != (last := _heading(t, entry, home)) else []
            story += told
    return "\n".join(story[all(entry.step.encounter == home.fight for entry in entries) :]).rstrip()


def _elsewhere(t: Translator, strands: Sequence[Strand]) -> tuple[str, list[Button]]:
    """Return a line and a button for each of the first strands."""
    listed, rest = strands[:MENU], len(strands[MENU:])
    told = (
        markup.small(markup.dotted(markup.channel(each.channel), t.n("{n} new entry", "{n} new entries", each.steps)))
        for each in listed
    )
    more = markup.small(t.n("and {n} other place", "and {n} other places", rest)) if rest else ""
    buttons = [
        Button(f"# {each.name or n}", StrandButton(channel=each.channel, first=each.first).id)
        for n, each in enumerate(listed, 1)
    ]
    return lines(markup.DIVIDER + t("Elsewhere"), told, more) if strands else "", buttons


def status_lines(t: Translator, units: Sequence[UnitView], was: Mapping[int, int]) -> str:
    """Return a line on each unit's health and conditions. `was` has the HP that each had before."""
    return lines(
        markup.dotted(
            f"{markup.bold(unit.name)} {health(t, unit.kind, unit.band, unit.facts)}",
            was.get(unit.id) not in (None, unit.facts["hp"]) and t("was {hp} HP", hp=t.number(was[unit.id])),
            unit.status == "active" and (wound := unit.facts.get("wound")) and terms.term(t, t.words.wounds, wound),
            status(t, unit),
            *(terms.term(t, t.words.conditions, condition.name) for condition in unit.conditions),
        )
        for unit in units
    )


def _earlier_button(t: Translator, page: Sequence[Entry]) -> Button:
    return Button("◀ " + t("Earlier"), EarlierButton(before=page[0].step.id if page else 0).id)


def catch_up(
    t: Translator,
    page: Sequence[Entry],
    home: Heading,
    others: Sequence[Strand],
    units: str,
    now: Post,
    caveat: str,
    *,
    more: bool,
) -> Post:
    story = lines(
        _story(t, page, home) or t("Nothing new since you last moved or caught up."),
        "⏬ " + t("There is more to read. Here is where things stand now.") if more else "",
        caveat,
    )
    paging = row(
        _earlier_button(t, page),
        Button(t("Read on") + " ▶", ReadOnButton(skip=False).id, "primary") if more else None,
        Button(t("Skip to the end") + " ⏭", ReadOnButton(skip=True).id) if more else None,
    )
    elsewhere, places = _elsewhere(t, others)
    picker = Picker(t("Read another place"), tuple(places)) if len(places) > BUTTONS_PER_ROW else None
    text = "\n\n".join(filter(None, (story, elsewhere, units, now.text)))
    rows = now.rows[: ROWS - 1 - bool(places)] + (() if picker else row(*places)) + paging
    return Post(text, rows, title=t("What you missed"), picker=picker)


def earlier(t: Translator, page: Sequence[Entry], home: Heading, caveat: str, *, older: bool) -> Post:
    story = _story(t, page, home) or t("Nothing happened before that.")
    return Post(lines(story, caveat), row(_earlier_button(t, page) if older else None), title=t("Earlier"))


def strand(t: Translator, page: Sequence[Entry], channel: int, rest: int) -> Post:
    read_on = Button(t("Read on") + " ▶", StrandButton(channel=channel, first=rest).id, "primary") if rest else None
    return Post(_story(t, page, Heading(None, None)) or t("Nothing new here."), row(read_on), title=t("Elsewhere"))
