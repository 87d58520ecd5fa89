"""Challenges, and requests to join a duel, as their players find them waiting."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core import pacing
from bot.features.duels import messages
from bot.features.waiting.items import Item, Kind, Place
from bot.narration import request_notices
from bot.text.post import Button
from bot.text.translator import Translator


def for_player(t: Translator, place: Place, user: int) -> Iterator[Item]:
    fight, shown = place.fight, place.shown
    assert fight
    assert shown
    for challenge in fight.state.challenges:
        where, text = replace(place, asked_in=pacing.asked_in(fight, challenge.id)), messages.headline(t, challenge)
        if user in challenge.to.players:
            read = messages.ReadChallengeButton(fight=fight.id, challenge=challenge.id)
            yield Item(Kind.QUESTION, where, text, (Button(t("See the challenge"), read.id, "primary"),))
        elif user in challenge.by.players:
            yield Item(Kind.PLAN, where, text, (messages.withdrawal(t, fight.id, challenge),))
    for request in shown.view.requests:
        if user in request.deciders:
            buttons = request_notices.admission_buttons(t, fight.id, request)
            yield Item(Kind.QUESTION, place, request_notices.request_text(t, shown, request), buttons)
