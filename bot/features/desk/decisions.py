"""A GM's answer to a death or a request."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext, load_fight
from bot.core.matching import pick
from bot.core.messages.buttons import RequestButton
from bot.core.refusals import AmbiguousName
from bot.core.registry import Registry
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.desk import messages
from bot.features.desk.messages import NoRequest, NoRequestFor
from bot.features.waiting import for_gms
from bot.features.waiting.service import place_of
from bot.narration import petitions
from bot.play import requests, steps
from bot.play.requests import Review
from bot.storage import fights
from bot.storage.recent import BoundedDict
from bot.storage.records import Fight
from bot.text import terms
from bot.text.markup import clip, dotted, unescaped
from bot.text.post import Post
from rules.commands import Batch, Decide
from rules.encounter import Request
from rules.names import fold, same
from rules.refusal import Refusal
from rules.refusals import AlreadyDecided
from rules.views import Sight, Viewer

REMEMBERED = 10_000  # requests that GMs have been shown


@dataclass(frozen=True)
class Pending:
    fight: Fight
    request: Request

    @property
    def key(self) -> str:
        return f"#{self.fight.id}.{self.request.id}"


async def pending(work: UnitOfWork) -> list[Pending]:
    """Return the requests that wait in the campaign, this channel's first."""
    waiting = await fights.on_desk(work.db, (await work.campaign_as_gm()).id)
    waiting = [fight for fight in waiting if work.caller.runs(fight.campaign, fight.channel)]
    waiting.sort(key=lambda fight: fight.channel != work.caller.channel)
    return [Pending(fight, request) for fight in waiting for request in fight.state.requests]


def _label(work: UnitOfWork, item: Pending) -> str:
    """Return a label in plain text that tells two requests for one unit apart."""
    t, request = work.t, item.request
    details = ""
    if request.petition:
        details = petitions.petitioned(t, Sight(Viewer(gm=True), None).reports(request.evidence[:1])[0])
    kind = terms.plain(t, t.words.requests, request.kind)
    return dotted(request.unit.name, kind, clip(unescaped(details), 40), item.key)


async def review_named(work: UnitOfWork, typed: str) -> Review:
    """Review the request that `typed` names: a choice from the list, or a unit with one request."""
    every = await pending(work)
    if not every:
        raise NoRequest()
    key = typed.strip().rpartition(" ")[2]
    found = [item for item in every if item.key == key]
    if not found and typed.startswith("#"):
        raise AlreadyDecided()
    if not found:
        # Among all the units that it may mean, or “Drone” would be taken for “Drone King”, who has a request.
        fight = await work.fight_here()
        asked = {fold(name): name for item in every for name in item.request.names}
        names = [*asked.values(), *(u.name for u in (fight.state.units if fight else ()))]
        exact = same(typed, dict.fromkeys(names))
        name = pick(typed, exact, str) if exact else pick(typed, asked.values(), str, fight.state.gone if fight else ())
        found = [item for item in every if fold(name) in map(fold, item.request.names)]
        found = [item for item in found if item.fight.channel == work.caller.channel] or found
        found = [item for item in found if not item.request.is_note] or found
        if not found:
            raise NoRequestFor(unit=name)
    if len(found) > 1:
        raise AmbiguousName(text=typed, names=[_label(work, item) for item in found])
    return await requests.review(work, found[0].fight, found[0].request)


async def _review_by_id(here: FightContext, request_id: int) -> Review:
    here.require_gm()
    request = next((request for request in here.state.requests if request.id == request_id), None)
    if request is None:
        raise AlreadyDecided()
    return await requests.review(here.work, here.fight, request)


async def review_for_button(work: UnitOfWork, button: RequestButton) -> Review:
    return await _review_by_id(await load_for_button(work, button), button.request)


def _seen(_: Registry) -> BoundedDict[tuple[int | None, int, int], int]:
    """Return the fingerprints last shown, by GM, fight and request. After a restart, a request is only shown again."""
    return BoundedDict(REMEMBERED)


def note_as_seen(work: UnitOfWork, shown: Iterable[Review]) -> None:
    for review in shown:
        work.games.derived(_seen)[work.actor, review.fight.id, review.request.id] = review.fingerprint


def _show_again(work: UnitOfWork, review: Review, *, changed: bool) -> Post:
    place = place_of(work, review.fight)
    assert place.shown
    note_as_seen(work, [review])
    return messages.shown_again(work.t, for_gms.of_request(work.t, place, place.shown, review), changed=changed)


def show_again_if_changed(work: UnitOfWork, review: Review, shown: int) -> Post | None:
    """Return the request to read again if its effect is not the one whose fingerprint is `shown`, else None."""
    return None if review.preview.obstacle or shown == review.fingerprint else _show_again(work, review, changed=True)


async def approve_as_noticed(work: UnitOfWork, review: Review, reason: str = "", version: int = 0) -> Post | None:
    """Approve the request if that `version` of its notice showed what it would do. Else show it again."""
    grown = version != review.request.version
    if review.preview.obstacle or (review.matches_notice and not grown):
        return await decide(work, review, reason, approve=True)
    work.followups += [messages.unused_reason(work.t, reason)] if reason.strip() else []
    return _show_again(work, review, changed=grown or review.changed)


async def approve_named(work: UnitOfWork, typed: str, reason: str) -> Post | None:
    """Approve a request by name. One that has grown must be as this GM last saw it in private."""
    review = await review_named(work, typed)
    seen = work.games.derived(_seen).get((work.actor, review.fight.id, review.request.id))
    if review.request.version and seen == review.fingerprint:
        return await decide(work, review, reason, approve=True)
    return await approve_as_noticed(work, review, reason)


def _decision(review: Review, reason: str = "", *, approve: bool = True) -> Decide:
    return Decide(request=review.request.id, approve=approve, reason=reason, shown=review.fingerprint)


async def decide(work: UnitOfWork, review: Review, reason: str = "", *, approve: bool) -> Post | None:
    """Approve or refuse the request. Approving one that cannot be carried out drops it if moot, or else raises."""
    fight, request, decision = review.fight, review.request, _decision(review, reason, approve=approve)
    if not approve:
        return await steps.take(FightContext(work, fight), decision)
    if review.preview.obstacle:
        if not await requests.lapse(work, fight, [request]):
            raise review.preview.obstacle
        work.followups += [messages.unused_reason(work.t, reason)] if reason.strip() else []
        return None
    holder = await requests.context_for(work, fight, request)
    if holder.fight.id == fight.id:
        return await steps.take(holder, decision)
    # The sheet has joined a fight since. The request moves there first, so that an undo puts it back on the desk.
    await requests.withdraw(work, fight, request)
    moved = await steps.move_requests_in(holder, [request])
    return await steps.take(FightContext(work, moved), replace(decision, request=moved.state.serial))


def send_as_followup(work: UnitOfWork, answer: Post | None) -> None:
    """Send a step's private answer as a follow-up, since the desk takes its place."""
    work.followups += [answer] if answer else []


async def _approve_in_one_step(work: UnitOfWork, shown: Sequence[Review]) -> bool:
    """Approve a fight's requests in one step, if none of them changes what another would do."""
    here = await load_fight(work, shown[0].fight.id)
    here.require_gm()
    if here.fight.is_camp:  # each is told where it was asked for
        return False
    try:
        send_as_followup(work, await steps.take(here, Batch(commands=tuple(map(_decision, shown)))))
    except Refusal:
        return False
    return True


async def _approve_one(work: UnitOfWork, shown: Review) -> bool:
    try:
        now = await _review_by_id(await load_fight(work, shown.fight.id), shown.request.id)
    except AlreadyDecided:
        return True
    if now.preview.obstacle or now.fingerprint != shown.fingerprint:
        return False
    send_as_followup(work, await decide(work, now, approve=True))
    return True


async def approve_together(work: UnitOfWork, shown: Sequence[Review]) -> None:
    """Approve each request that still does what was shown. The others stay on the desk, and the GM is told."""
    left = 0
    for fight_id in dict.fromkeys(review.fight.id for review in shown):
        own = [review for review in shown if review.fight.id == fight_id]
        if not await _approve_in_one_step(work, own):
            left += sum([not await _approve_one(work, review) for review in own])
    send_as_followup(work, messages.left_over(work.t, left) if left else None)


async def suggest(work: UnitOfWork, _: Filled) -> Choices:
    return [(item.key, _label(work, item)) for item in await pending(work)]
