"""All that a step says in the channel."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.messages import notices
from bot.core.messages.events import Started
from bot.core.messages.narration import narrate
from bot.core.messages.notices import FightView
from bot.text.markup import bold, mention, small
from bot.text.post import Post, lines
from bot.text.translator import Translator
from rules.event_types import Asked, Died, Joined, Prose
from rules.events import Who
from rules.views import Report

NPC_NOTICES = 3  # beyond that, one message points to the desk


def announce(
    t: Translator,
    before: FightView,
    after: FightView,
    reports: Sequence[Report],
    actor: int | None,
    coda: str,
    unsaid: Sequence[Who] = (),
) -> list[Post]:
    view = after.view
    earlier, pending = {request.id for request in before.view.requests}, {request.id for request in view.requests}
    fresh = [request for request in view.decisions if request.id not in earlier]
    # A petition's own notice tells it; and whoever waited on a decision hears of it.
    told = [report for report in reports if not report.is_a(Asked)]
    settled = [r for r in before.view.decisions if r.id not in pending]
    heard = {user for r in settled for user in ((r.asker,) if r.asker else r.unit.players)}
    heard |= {user for who in (*(r.unit for r in told if r.is_a(Died)), *unsaid) if who for user in who.players}
    pings = tuple(sorted(heard - {actor}))[:50]
    returned = (
        small("✉️ " + t("A post written ahead for {unit} was not used. `/catchup` has it.", unit=bold(who.name)))
        for who in unsaid
    )
    text = lines(narrate(t, after.game, told, actor), returned, coda)
    posts = [Post(lines(text, " ".join(map(mention, pings))), pings=pings)] if text else []

    bulk = [request for request in fresh if request.kind == "death" and not request.personal]
    bulk = bulk if len(bulk) > NPC_NOTICES else []
    asks = [notices.request_notice(t, after, request) for request in fresh if request not in bulk]
    asks += [notices.desk_notice(t, after, len(bulk))] if bulk else []

    if _calls_anew(before, after):
        notice = notices.turn_notice(t, after)
        if posts and not asks:
            return [Post(f"{posts[0].text}\n\n{notice.text}", notice.rows, (*pings, *notice.pings)[:100])]
        return [*posts, *asks, notice]
    if posts and (_gathering(after, reports) or _still_acting(after, reports)):
        posts = [replace(posts[0], rows=notices.buttons(t, after))]
    return posts + asks


def amendments(t: Translator, before: FightView, after: FightView) -> list[Post]:
    """The notices of earlier requests, where they have stopped being true."""
    now, posts = {request.id: request for request in after.view.decisions}, []
    for request in before.view.decisions:
        if request.id not in now:
            posts.append(notices.settled_notice(t, before, request))
        elif request.kind == "death":
            notice = notices.request_notice(t, after, now[request.id])
            posts += [notice] if notice != notices.request_notice(t, before, request) else []
    return [replace(post.split()[-1], amends=True, pings=()) for post in posts]


def _calls_anew(before: FightView, after: FightView) -> bool:
    if after.view.phase != "running":
        return False
    called = {(unit.id, unit.controller) for unit in before.view.waiting}
    return (before.view.phase, before.view.moment, before.stage, before.decided) != (
        "running",
        after.view.moment,
        after.stage,
        after.decided,
    ) or any((unit.id, unit.controller) not in called for unit in after.players_due)


def _gathering(after: FightView, reports: Sequence[Report]) -> bool:
    return after.view.phase == "lobby" and any(report.is_a(Started, Joined) for report in reports)


def _still_acting(after: FightView, reports: Sequence[Report]) -> bool:
    """Someone has made part of a move, and will want the buttons for the rest."""
    first = reports[0].unit if reports else None
    return first is not None and first.id in after.view.turn and reports[0].read(Prose).say is not None
