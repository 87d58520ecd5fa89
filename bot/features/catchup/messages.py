"""The pages of `/catchup`."""

from collections.abc import Iterator, Mapping, Sequence

from bot.core.fight import game_title
from bot.core.messages.telling import health, status
from bot.features.catchup.news import Entry
from bot.narration.digest import Digest
from bot.narration.narration import headlines
from bot.storage.records import Fight
from bot.text import markup, terms
from bot.text.button_ids import ButtonId
from bot.text.post import Button, Post, lines, row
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


def _heading(t: Translator, fight: Fight) -> str:
    if fight.is_camp:
        return markup.DIVIDER + t("Between fights")
    name = markup.escape(fight.state.name or game_title(t, fight))
    return markup.DIVIDER + markup.dotted(name, fight.channel and markup.channel(fight.channel))


def _story(t: Translator, entries: Sequence[Entry], home: int | None) -> str:
    """Return the entries as text. `home` is this channel's fight, which has no heading if all happened there."""
    story: list[str] = []
    place = home if all(entry.step.encounter == home for entry in entries) else None
    for entry in entries:
        fight, told = entry.located.here.fight, _cached_lines(t, entry)
        if told and place != (place := 0 if fight.is_camp else fight.id):
            story.append(_heading(t, fight))
        story += told
    return "\n".join(story).rstrip()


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
    t: Translator, page: Sequence[Entry], home: int | None, units: str, now: Post, caveat: str, *, more: bool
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
    text = "\n\n".join(filter(None, (story, units, now.text)))
    return Post(text, now.rows[: ROWS - 1] + paging, title=t("What you missed"))


def earlier(t: Translator, page: Sequence[Entry], home: int | None, caveat: str, *, older: bool) -> Post:
    story = _story(t, page, home) or t("Nothing happened before that.")
    return Post(lines(story, caveat), row(_earlier_button(t, page) if older else None), title=t("Earlier"))
