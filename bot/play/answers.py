"""Private answers to a step: what its caller is told, and whose unposted prose it handed back."""

from collections.abc import Sequence

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.messages.buttons import say_button
from bot.core.work import Exposure
from bot.narration import hiding, notices
from bot.narration.digest import narrate_within
from bot.narration.preliminaries import BEFORE_THE_FIRST_SHOT, is_routine
from bot.storage.records import Fight
from bot.text.markup import ROOM
from bot.text.post import Post, lines, row
from bot.text.translator import Translator
from rules.event_types import Asked, Changed, Deleted, Edited, Joined, OrdersDropped, TargetGone, WordsReturned
from rules.events import Event, Who
from rules.views import PUBLIC


def private_answer(here: FightContext, after: Fight, events: Sequence[Event]) -> Post | None:
    """Return what the caller may know of the step beyond what the channel is told, or None if no answer is needed."""
    work, own, public = here.work, pacing.sight(after, here.viewer), pacing.sight(after, PUBLIC)
    events = [event for event in events if not _is_about_another_players_plan(event, work.actor)]
    if any(event.kind == Changed.KIND for event in events):  # a decision has already said what it changes
        events = [event for event in events if event.kind not in (Edited.KIND, Deleted.KIND)]
    secret = any(event.audience != "side" and not public.report(event) and own.report(event) for event in events)
    asked = any(event.kind == Asked.KIND for event in events)
    asked_elsewhere = asked and after.channel not in (None, work.caller.channel)
    gathered = asked and {r.id for r in after.state.requests} <= {r.id for r in here.state.requests}
    numbers = work.exposure is not Exposure.PUBLIC
    untold = _preliminaries(work.t, after, events)
    if work.actor is None or not (secret or asked_elsewhere or gathered or numbers or untold):
        return None
    news = own.reports(
        e for e in events if (seen := public.report(e)) is None or e in untold or (numbers and seen != own.report(e))
    )
    done = "⏳ " + work.t("Sent to the GM, who must approve it.") if asked else "✅ " + work.t("Done.")
    if gathered:
        done = "⏳ " + work.t("Added to your request, which waits for the GM.")
    hidden = [each.unit.name for each in news if each.is_a(Joined) and each.unit and each.unit.hidden]
    unseen = hiding.confirmation(work.t, hidden) if hidden and here.gm else ""
    told = narrate_within(work.t, here.presenter, news, work.actor, 2 * ROOM)
    if after.state.phase != "lobby" or not any(event.kind == Joined.KIND for event in untold):
        return Post(lines(told, unseen) or done)
    shown = pacing.fight_view(work.games, after, here.viewer)
    if here.gm:
        return Post(lines(told, unseen), notices.buttons(work.t, shown))
    waits = work.t(notices.IN_THE_LOBBY) if any(unit.able for unit in shown.own) else ""
    return Post(lines(told, waits), row(say_button(work.t)))


def _preliminaries(t: Translator, after: Fight, events: Sequence[Event]) -> list[Event]:
    """Return the events that anyone may know of, but that the channel is spared."""
    if after.state.phase not in BEFORE_THE_FIRST_SHOT:
        return []
    public = pacing.sight(after, PUBLIC)
    return [event for event in events if (report := public.report(event)) and is_routine(t, report)]


def turn_reminder(here: FightContext, after: Fight) -> list[Post]:
    """Return the turn's buttons if the caller must still act. A post in character has none, and may bury the notice."""
    t, shown = here.work.t, pacing.fight_view(here.work.games, after, here.viewer)
    due = [unit for unit in shown.view.waiting if unit in shown.own]
    text = "▶️ " + t("The turn is not over yet for {names}.", names=notices.names(t, due))
    return [Post(text, notices.buttons(t, shown))] if due else []


def _is_about_another_players_plan(event: Event, actor: int | None) -> bool:
    """Return whether the event is about another player's lapsed plan. A GM who caused it is not shown it unasked."""
    players = event.unit.players if event.unit else ()
    return (
        event.kind in (WordsReturned.KIND, OrdersDropped.KIND, TargetGone.KIND)
        and bool(players)
        and actor not in players
    )


def units_with_returned_prose(events: Sequence[Event], actor: int | None) -> list[Who]:
    """Return the units whose waiting prose was handed back by someone else's step."""
    returned = (event.unit for event in events if event.kind == WordsReturned.KIND and event.unit)
    return [who for who in dict.fromkeys(returned) if who.players and actor not in who.players]
