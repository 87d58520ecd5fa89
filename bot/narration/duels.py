"""Challenges and duels in words."""

from collections.abc import Sequence

from bot.core.fight_view import FightView
from bot.core.messages.buttons import RelentButton
from bot.core.messages.telling import Role, Telling, cast_as, told_as, told_by
from bot.narration.events import Challenged, ChallengeEnded, PlaysOnly
from bot.text.markup import mention, small
from bot.text.post import Button, Post, lines, row
from bot.text.translator import N_, Translator
from rules.event_types import DuelBegun, Forfeited, Relented
from rules.views import Report

_ENDINGS = {
    "declined": N_("{target} declines {unit}'s challenge"),
    "withdrawn": N_("The challenge from {unit} to {target} is withdrawn"),
    "expired": N_("The challenge from {unit} to {target} lapses, unanswered"),
    "stale": N_("The challenge from {unit} to {target} lapses, since one of the sheets has changed"),
}


def _relented(r: Telling[Relented]) -> list[str]:
    return ["🕊️ " + r.say(N_("{unit} offers to stop") if r.facts.names else N_("{unit} agrees to stop"))]


def is_an_offer(report: Report) -> bool:
    return report.is_a(Relented) and bool(report.read(Relented).names)


def offers_to_stop(t: Translator, shown: FightView, reports: Sequence[Report]) -> list[Post]:
    """Return the call to those who have yet to agree, for each offer among the reports."""
    posts = []
    for report in filter(is_an_offer, reports):
        told = report.read(Relented)
        pings = tuple(dict.fromkeys(u.controller for u in shown.view.units if u.name in told.names and u.controller))
        head = " ".join((*_relented(Telling(t, report, told)), *map(mention, pings)))
        agree = Button(t("Agree to stop"), RelentButton(fight=shown.fight).id)
        posts.append(
            Post(lines(head, small(t("The offer stands until the end of the next round."))), row(agree), pings)
        )
    return posts


TELLERS = (
    told_as(DuelBegun, "⚔️", N_("A duel begins between {unit} and {target}")),
    told_by(Relented, _relented),
    told_as(Forfeited, "⏰", N_("{unit} has missed two moves in a row")),
    *cast_as(
        Role.BOOKKEEPING,
        told_as(Challenged, "🧤", N_("{unit} challenges {target} to a duel")),
        told_by(ChallengeEnded, lambda r: ["🧤 " + r.say(_ENDINGS[r.facts.how])]),
        told_as(PlaysOnly, "🎭", N_("{actor} is only a player here until this fight ends: no secrets, and no rulings")),
    ),
)
