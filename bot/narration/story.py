"""A step as a story: each move with prose is one post, and the events between them are told plainly."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import Role
from bot.narration.digest import Digest, speaks
from bot.narration.events import Narrated, Published
from bot.narration.narration import rolls_of, teller_of, words_of
from bot.narration.signatures import signature
from bot.text import prose
from bot.text.markup import ROOM, dotted, small
from bot.text.post import Post, Voice, lines
from bot.text.translator import Translator
from rules.event_types import Blow, HealthChanged, Obeyed, Prose
from rules.events import Event
from rules.views import Report, Sight

STORY_ROOM = 2 * ROOM - 400  # two messages, with the notice that follows
MAX_CARD_RESULTS = 30  # in one post's card, such as a fall or a condition; more than that follow it


@dataclass(frozen=True)
class Speech:
    report: Report
    event: int  # its place in the step
    portrait: str

    def name(self, t: Translator) -> str:
        """Return the speaker's name, or an empty string for a post in its writer's own name."""
        return t("Narrator") if self.report.is_a(Narrated) else self.report.unit.name if self.report.unit else ""


@dataclass(frozen=True)
class Stretch:
    reports: tuple[Report, ...]
    speech: Speech | None = None


def _mover(game: GamePresenter, report: Report) -> int | None:
    """Return the id of the unit whose move this report is or opens, if any."""
    moves = report.read(Prose).say is not None or report.is_a(Obeyed) or teller_of(game, report).role is Role.LEAD_IN
    return report.unit.id if moves and report.unit else None


def _moves(game: GamePresenter, events: Sequence[Event], sight: Sight) -> Iterator[Stretch]:
    """Yield each unit's run of actions with their results, cut where a second piece of prose begins."""
    reports: list[Report] = []
    speech, mover = None, None
    for place, event in enumerate(events):
        if (report := sight.report(event)) is None:
            continue
        if report.is_a(HealthChanged):  # half of a volley's events, and never the start of anything
            reports.append(report)
            continue
        spoke, moving = speaks(report), _mover(game, report)
        follows = teller_of(game, report).role is Role.RESULT and not spoke
        same = moving is not None and moving == mover and not (spoke and speech)
        if not (follows or same):
            yield Stretch(tuple(reports), speech)
            reports, speech, mover = [], None, moving
        reports.append(report)
        speech = Speech(report, place, Published.read(event.own).portrait or "") if spoke else speech
    yield Stretch(tuple(reports), speech)


def _split_off_results(game: GamePresenter, move: Stretch) -> tuple[Stretch, Stretch]:
    """Return a post's own reports, and any that follow it because there are too many for its card."""
    own, rest = list[Report](), list[Report]()
    place = own
    for report in move.reports:
        if not report.is_a(HealthChanged):  # which stays with its cause
            place = rest if teller_of(game, report).role is Role.RESULT and not speaks(report) else own
        place.append(report)
    return (
        (replace(move, reports=tuple(own)), Stretch(tuple(rest)))
        if len(rest) > MAX_CARD_RESULTS
        else (move, Stretch(()))
    )


def stretches(game: GamePresenter, events: Sequence[Event], sight: Sight, *, apart: bool = False) -> list[Stretch]:
    """Split a step into posts and plain passages. With `apart`, each move with no prose is a passage of its own,
    with only the details that follow it.
    """
    found: list[tuple[list[Report], Speech | None]] = []
    for move in _moves(game, events, sight):
        post, plain = _split_off_results(game, move) if move.speech else (None, move)
        found += [([*post.reports], post.speech)] if post else []
        if not plain.reports:
            continue
        if found and not found[-1][1] and (not apart or teller_of(game, plain.reports[0]).role is Role.DETAIL):
            found[-1][0].extend(plain.reports)
        else:
            found.append(([*plain.reports], None))
    return [Stretch(tuple(reports), speech) for reports, speech in found]


def without(game: GamePresenter, stretch: Stretch, *roles: Role) -> Stretch:
    """Return the stretch without reports of these roles. One with a reason stays, since a person wrote that."""
    kept = (r for r in stretch.reports if teller_of(game, r).role not in roles or r.read(Prose).reason)
    return replace(stretch, reports=tuple(kept))


def outcome(
    t: Translator,
    game: GamePresenter,
    reports: Iterable[Report],
    actor: int | None,
    people: Mapping[int, str] | None = None,
    *,
    room: int = STORY_ROOM,
) -> list[str]:
    """Return lines, with the working in small type. A long run of moves is summed up by target."""
    told: list[str] = []
    for each in Digest(t, game, actor, people).paragraphs([*reports], room):
        teller = teller_of(game, each.report) if each.report else None
        told += [""] if told and teller and teller.chapter else []
        told.append(dotted(small(each.head) if teller and teller.role is Role.DETAIL else each.head, each.health))
        told += filter(None, (*each.rows, each.reason, *map(small, each.working)))
    return told


def _as_posted(report: Report) -> str:
    words, reply = prose.for_discord(words_of(report)), report.read(Published).replies_to
    return lines(small(f"↪️ <https://discord.com/channels/{reply}>") if reply and words else "", words)


def spoken(
    t: Translator, game: GamePresenter, stretch: Stretch, speech: Speech, revision: int, actor: int | None
) -> Post:
    report = speech.report
    told = [*rolls_of(t, report), *outcome(t, game, stretch.reports, actor, room=ROOM)]
    heads = [line for line in told if line and not line.startswith("-# ")]
    working = [line.removeprefix("-# ") for line in told if line.startswith("-# ")]
    several = sum(each.read(Blow).hit is not None for each in stretch.reports) > 1
    published, narrator = report.read(Published), report.is_a(Narrated)
    voice = Voice(speech.name(t), revision, speech.event, speech.portrait, published.image or "", narrator)
    voice = replace(voice, spoiler=bool(published.spoiler), original=published.original or 0)
    return Post(
        _as_posted(report),
        card=lines(signature(t, report), heads),
        footnote=lines(working) if several else dotted(*working),
        voice=voice,
    )


def edited_post(t: Translator, report: Report, revision: int, event: int, note: str = "") -> Post:
    """Return the edit for the messages that already show a post."""
    voice = Voice(Speech(report, event, "").name(t), revision, event, original=report.read(Published).original or 0)
    return Post(lines(_as_posted(report), note), voice=voice, amends=True)
