"""Who is told of a step beyond the channel: its caller in private, and anyone whose prose it handed back."""

from collections.abc import Sequence

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.work import Exposure
from bot.narration import hiding, notices
from bot.narration.digest import narrate_within
from bot.storage.records import Fight
from bot.text.markup import ROOM
from bot.text.post import Post, lines
from rules.event_types import Asked, Changed, Deleted, Edited, Joined, OrdersDropped, TargetGone, WordsReturned
from rules.events import Event, Who
from rules.views import PUBLIC


def private_answer(here: FightContext, after: Fight, events: Sequence[Event]) -> Post | None:
    """What the caller may know of the step, less what the channel is told in the same words."""
    work, own, public = here.work, pacing.sight(after, here.viewer), pacing.sight(after, PUBLIC)
    events = [event for event in events if not _another_players(event, work.actor)]
    if any(event.kind == Changed.KIND for event in events):  # a decision has already said what it changes
        events = [event for event in events if event.kind not in (Edited.KIND, Deleted.KIND)]
    secret = any(event.audience != "side" and not public.report(event) and own.report(event) for event in events)
    asked = any(event.kind == Asked.KIND for event in events)
    asked_elsewhere = asked and after.channel not in (None, work.caller.channel)
    if work.actor is None or not (secret or asked_elsewhere or work.exposure is not Exposure.PUBLIC):
        return None
    numbers = work.exposure is not Exposure.PUBLIC
    news = own.reports(e for e in events if (seen := public.report(e)) is None or (numbers and seen != own.report(e)))
    done = "⏳ " + work.t("Sent to the GM, who must approve it.") if asked else "✅ " + work.t("Done.")
    hidden = [each.unit.name for each in news if each.is_a(Joined) and each.unit and each.unit.hidden]
    unseen = hiding.confirmation(work.t, hidden) if hidden and here.gm else ""
    return Post(lines(narrate_within(work.t, here.presenter, news, work.actor, 2 * ROOM), unseen) or done)


def rest_of_turn(here: FightContext, after: Fight) -> list[Post]:
    """A post in character has no buttons, and may have pushed the notice off the screen."""
    t, shown = here.work.t, pacing.fight_view(here.work.games, after, here.viewer)
    due = [unit for unit in shown.view.waiting if unit in shown.own]
    text = "▶️ " + t("The turn is not over yet for {names}.", names=notices.names(t, due))
    return [Post(text, notices.buttons(t, shown))] if due else []


def _another_players(event: Event, actor: int | None) -> bool:
    """A GM may look it up, but is not shown a player's lapsed plan for having caused it."""
    players = event.unit.players if event.unit else ()
    return (
        event.kind in (WordsReturned.KIND, OrdersDropped.KIND, TargetGone.KIND)
        and bool(players)
        and actor not in players
    )


def unsaid_for(events: Sequence[Event], actor: int | None) -> list[Who]:
    """The units whose waiting prose someone else's step has handed back."""
    returned = (event.unit for event in events if event.kind == WordsReturned.KIND and event.unit)
    return [who for who in dict.fromkeys(returned) if who.players and actor not in who.players]
