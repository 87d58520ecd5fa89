"""The public posts of one step: its story, its requests and the turn notice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.fight_view import FightView
from bot.core.messages.telling import Role
from bot.narration import absence, duels, notices, questions, request_notices, story
from bot.narration.events import Said, Started, Undone
from bot.narration.narration import teller_of
from bot.narration.preliminaries import is_preliminary
from bot.narration.story import Stretch
from bot.storage.records import NOBODY
from bot.text.markup import bold, mention, small
from bot.text.post import Post, Rows, lines
from bot.text.translator import Translator
from rules.event_types import (
    AllAnswered,
    Asked,
    Bound,
    ConditionEnded,
    Died,
    Joined,
    Kept,
    Obeyed,
    Prose,
    Questioned,
    RoundOpened,
)
from rules.events import Who
from rules.roster.surprise import SURPRISED
from rules.views import Report

MAX_NPC_NOTICES = 3  # beyond that, one message points to the desk


@dataclass(frozen=True)
class News:
    """One step, as the channel may know it."""

    before: FightView
    after: FightView
    story: Sequence[Stretch]
    revision: int
    actor: int | None
    coda: str = ""
    unsaid: Sequence[Who] = ()
    known: FightView | None = None  # the fight when people were last called; None if it is too soon to call anyone
    buttons: Rows = ()  # under the coda

    @property
    def calls(self) -> bool:
        return self.known is not None and _needs_turn_notice(self.known, self.after)

    @property
    def reports(self) -> list[Report]:
        return [report for stretch in self.story for report in stretch.reports]

    @property
    def still_acting(self) -> bool:
        """Whether someone has made part of a move, and will want the buttons for the rest."""
        first = next(iter(self.reports), None)
        moved = first and first.unit and not first.is_a(Said) and first.read(Prose).say is not None
        due = first and first.unit and first.unit.id in self.after.view.turn
        return bool(moved and due and self.known) and not self.calls


def announce(t: Translator, news: News) -> list[Post]:
    """Return a step's public messages: its story, new requests, and a turn notice if someone is newly due."""
    before, after = news.before, news.after
    asks, calls = _new_request_notices(t, before, after), news.calls
    asks += questions.announcements(t, before, after, news.reports, news.actor)
    asks += duels.offers_to_stop(t, after, news.reports)
    posts = _story(t, news, alone=not (asks or calls or news.coda or news.known is None))
    pings = _pings(news)
    returned = (
        small("✉️ " + t("A post written ahead for {unit} was not used. `/catchup` has it.", unit=bold(who.name)))
        for who in news.unsaid
    )
    plain = posts.pop().text if posts and not posts[-1].voice else ""
    text = lines(plain, returned, news.coda, " ".join(map(mention, pings)))
    if calls:
        notice = notices.turn_notice(t, after, news.known)
        if text and not asks:
            return [*posts, replace(notice, text=f"{text}\n\n{notice.text}", pings=(*pings, *notice.pings)[:100])]
        asks.append(notice)
    if text:
        last = Post(text, news.buttons, pings)
        leads = not calls and (
            _lobby_changed(after, news.reports)
            or (news.still_acting and not posts)
            or _only_the_end_is_left(before, after)
        )
        posts.append(notices.with_turn_buttons(t, after, last, notice=False) if leads else last)
    return posts + asks


def _story(t: Translator, news: News, *, alone: bool) -> list[Post]:
    """Return the posts that narrate the step. Filler is told only if `alone`, when there is nothing else to say."""
    game, posts = news.after.game, []
    reports = news.reports
    opened = max((at for at, report in enumerate(reports) if teller_of(game, report).chapter), default=0)
    played = {id(report) for report in reports[:opened] if teller_of(game, report).role is Role.INTENT}
    phase = news.after.view.phase
    worth = {id(r): r for r in reports if _worth_telling(r) and not is_preliminary(t, r, phase)}
    if news.after.decided and reports and reports[opened].is_a(RoundOpened) and not _moves_in(reports[opened:]):
        del worth[id(reports[opened])]  # a round that will not be played
    for stretch in news.story:
        kept = (report for report in stretch.reports if id(report) in worth and id(report) not in played)
        told = story.without(game, replace(stretch, reports=tuple(kept)), Role.FILLER)
        if told.speech:
            posts.append(story.spoken(t, game, told, told.speech, news.revision, news.actor))
        elif told.reports:
            posts.append(Post("\n".join(story.outcome(t, game, told.reports, news.actor))))
    if not posts and alone and worth:
        return [Post(lines(story.outcome(t, game, worth.values(), news.actor)))]
    return posts


def _moves_in(reports: Sequence[Report]) -> bool:
    return any(report.read(Prose).say is not None for report in reports)


def _worth_telling(report: Report) -> bool:
    """Return False for what has a notice, a surprise already told, or the mark of a queued move."""
    if report.is_a(Bound, ConditionEnded) and report.read(ConditionEnded).condition == SURPRISED.name:
        return False
    queued = report.is_a(Obeyed) and report.read(Obeyed).why == "queued"
    return not (queued or report.is_a(Asked, Questioned, AllAnswered) or duels.is_an_offer(report))


def _kept_request_ids(reports: Sequence[Report]) -> set[int]:
    return {report.read(Kept).number for report in reports if report.is_a(Kept)}


def _pings(news: News) -> tuple[int, ...]:
    """Return whom to ping: whoever awaited a decision, lost a unit or got a post back, and a GM with a new note."""
    pending = {request.id for request in news.after.view.requests} | _kept_request_ids(news.reports)
    settled = [r for r in news.before.view.decisions if r.id not in pending]
    users = {user for r in settled for user in ((r.asker,) if r.asker else r.unit.players)}
    earlier = {request.id for request in news.before.view.requests}
    if any(request.is_note and request.id not in earlier for request in news.after.view.requests):
        users |= set(news.after.gm_pings) - news.after.away
    units = (*(r.unit for r in news.reports if r.is_a(Died)), *news.unsaid)
    return tuple(sorted((users | {user for who in units if who for user in who.players}) - {news.actor, NOBODY}))[:50]


def _new_request_notices(t: Translator, before: FightView, after: FightView) -> list[Post]:
    earlier = {request.id for request in before.view.requests}
    fresh = [request for request in after.view.decisions if request.id not in earlier]
    bulk = [request for request in fresh if request.kind == "death" and not request.personal]
    bulk = bulk if len(bulk) > MAX_NPC_NOTICES else []
    asks = [request_notices.request_notice(t, after, request) for request in fresh if request not in bulk]
    gone = {unit.id for unit in before.missing}
    asks += (absence.notice(t, after, unit) for unit in after.missing if unit.id not in gone)
    return asks + ([request_notices.desk_notice(t, after, len(bulk))] if bulk else [])


def amendments(t: Translator, before: FightView, after: FightView, reports: Sequence[Report] = ()) -> list[Post]:
    """Return edits for the notices of earlier requests and questions that have stopped being true."""
    now, posts = {request.id: request for request in after.view.decisions}, questions.amendments(t, before, after)
    for request in before.view.decisions:
        if request.id not in now:
            amend = (
                request_notices.kept_notice
                if request.id in _kept_request_ids(reports)
                else request_notices.settled_notice
            )
            posts.append(amend(t, before, request))
        elif request.kind == "death" or request.version != now[request.id].version:
            notice = request_notices.request_notice(t, after, now[request.id])
            posts += [notice] if notice != request_notices.request_notice(t, before, request) else []
    return [replace(post.split()[-1], amends=True, pings=()) for post in posts]


def _needs_turn_notice(before: FightView, after: FightView) -> bool:
    if after.view.phase != "running" or (after.view.duel and after.decided):  # which ends with the GM's decision
        return False
    if after.stage == "ready" and before.unordered and not after.unordered:  # the GM was warned of them
        return True
    if before.view.phase != "running":
        return True
    if (before.view.moment, before.stage, before.decided) != (after.view.moment, after.stage, after.decided):
        return True
    called = {(unit.id, unit.controller, type(unit)) for unit in before.view.waiting}
    return any((unit.id, unit.controller, type(unit)) not in called for unit in after.players_due)


def _lobby_changed(after: FightView, reports: Sequence[Report]) -> bool:
    return after.view.phase == "lobby" and any(report.is_a(Started, Joined, Undone) for report in reports)


def _only_the_end_is_left(before: FightView, after: FightView) -> bool:
    """Return whether a won fight's last request was just decided. Its End button is far up the channel by then."""
    return after.view.phase == "running" and after.decided and bool(before.view.decisions) and not after.view.decisions
