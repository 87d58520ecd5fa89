"""A step as a reader of the story gets it: each move with prose is one post, and what lies between is told plainly."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.core.messages.events import Narrated, Published
from bot.core.messages.narration import rolls_of, tell, teller_of, words_of
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.signatures import signature
from bot.core.messages.telling import Role, health
from bot.text import prose
from bot.text.markup import dotted, escape, quoted, small
from bot.text.post import Post, Voice, lines
from bot.text.translator import Translator
from rules.event_types import Blow, HealthChanged, Obeyed, Prose
from rules.events import Event
from rules.views import Report, Sight

OUTCOMES = 12  # in one post; a blast's other targets follow it


@dataclass(frozen=True)
class Speech:
    report: Report
    event: int  # its place in the step
    portrait: str

    def name(self, t: Translator) -> str:
        """Empty for a post in its writer's own name."""
        return t("Narrator") if self.report.is_a(Narrated) else self.report.unit.name if self.report.unit else ""


@dataclass(frozen=True)
class Stretch:
    reports: tuple[Report, ...]
    speech: Speech | None = None


def _speaks(report: Report) -> bool:
    published = report.read(Published)
    return bool((report.read(Prose).say or "").strip() or published.rolls or published.image)


def _mover(game: GamePresenter, report: Report) -> int | None:
    """The unit whose move this is, or opens."""
    moves = report.read(Prose).say is not None or report.is_a(Obeyed) or teller_of(game, report).role is Role.LEAD_IN
    return report.unit.id if moves and report.unit else None


def _moves(game: GamePresenter, events: Sequence[Event], sight: Sight) -> Iterator[Stretch]:
    """Each unit's run of actions with their results, cut where a second piece of prose begins."""
    reports: list[Report] = []
    speech, mover = None, None
    for place, event in enumerate(events):
        if (report := sight.report(event)) is None:
            continue
        speaks, moving = _speaks(report), _mover(game, report)
        follows = teller_of(game, report).role is Role.RESULT and not speaks
        same = moving is not None and moving == mover and not (speaks and speech)
        if not (follows or same):
            yield Stretch(tuple(reports), speech)
            reports, speech, mover = [], None, moving
        reports.append(report)
        speech = Speech(report, place, Published.read(event.own).portrait or "") if speaks else speech
    yield Stretch(tuple(reports), speech)


def stretches(game: GamePresenter, events: Sequence[Event], sight: Sight, *, apart: bool = False) -> list[Stretch]:
    """`apart` keeps each move with no prose to itself, with only the small type that follows it."""
    found: list[Stretch] = []
    for move in _moves(game, events, sight):
        if move.speech:
            found.append(replace(move, reports=move.reports[:OUTCOMES]))
        if plain := move.reports[OUTCOMES:] if move.speech else move.reports:
            joins = found and not found[-1].speech and (not apart or teller_of(game, plain[0]).role is Role.DETAIL)
            earlier = found.pop().reports if joins else ()
            found.append(Stretch((*earlier, *plain)))
    return found


def without(game: GamePresenter, stretch: Stretch, *roles: Role) -> Stretch:
    """A reason is somebody's words, and stays whatever it was given for."""
    kept = (r for r in stretch.reports if teller_of(game, r).role not in roles or r.read(Prose).reason)
    return replace(stretch, reports=tuple(kept))


def outcome(
    t: Translator,
    game: GamePresenter,
    reports: Iterable[Report],
    actor: int | None,
    people: Mapping[int, str] | None = None,
) -> list[str]:
    """Lines, with the working in small type. A unit's health goes on the line of what changed it."""
    told: list[str] = []
    subject, head_at = None, 0
    for report in reports:
        if report.is_a(HealthChanged) and report.unit and report.unit.id == subject:
            pools = report.read(HealthChanged)
            told[head_at], subject = dotted(told[head_at], health(t, pools.kind, pools.band, report.facts)), None
            continue
        teller, (head, *working) = teller_of(game, report), tell(t, game, report, actor, people)
        told += [""] if told and teller.chapter else []
        subject, head_at = (who.id if (who := report.target or report.unit) else None), len(told)
        told.append(small(head) if teller.role is Role.DETAIL else head)
        told += [quoted(escape(reason))] if (reason := report.read(Prose).reason) else []
        told += map(small, working)
    return told


def spoken(
    t: Translator, game: GamePresenter, stretch: Stretch, speech: Speech, revision: int, actor: int | None
) -> Post:
    report = speech.report
    told = [*rolls_of(report), *outcome(t, game, stretch.reports, actor)]
    heads = [line for line in told if line and not line.startswith("-# ")]
    working = [line.removeprefix("-# ") for line in told if line.startswith("-# ")]
    several = sum(each.read(Blow).hit is not None for each in stretch.reports) > 1
    voice = Voice(
        speech.name(t),
        revision,
        speech.event,
        speech.portrait,
        report.read(Published).image or "",
        report.is_a(Narrated),
    )
    return Post(
        prose.for_discord(words_of(report)),
        card=lines(signature(t, report), heads),
        footnote=lines(working) if several else dotted(*working),
        voice=voice,
    )


def reworded(t: Translator, report: Report, revision: int, event: int, note: str = "") -> Post:
    """For the messages that already show a post."""
    voice = Voice(Speech(report, event, "").name(t), revision, event)
    return Post(lines(prose.for_discord(words_of(report)), note), voice=voice, amends=True)
