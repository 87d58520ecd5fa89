"""A GM's questions, as those asked and the GMs find them waiting."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core import pacing
from bot.core.messages.buttons import AnswerButton, CloseQuestionButton
from bot.features.waiting.items import Item, Kind, Place
from bot.narration import questions
from bot.text.markdown import plain
from bot.text.markup import clip, dotted, escape
from bot.text.post import Button, lines
from bot.text.translator import Translator
from rules.encounter.questions import Question

EXCERPT = 200  # characters


def _placed(place: Place) -> Iterator[tuple[Place, int, Question]]:
    for question in place.shown.view.questions if place.shown else ():
        assert place.fight
        yield replace(place, asked_in=pacing.asked_in(place.fight, question.id)), place.fight.id, question


def _headline(t: Translator, question: Question) -> str:
    words = escape(clip(" ".join(plain(question.say[: 3 * EXCERPT]).split()), EXCERPT))
    return dotted(questions.subject(t, question), f"||{words}||" if "||" in question.say else words)


def for_player(t: Translator, place: Place, user: int) -> Iterator[Item]:
    for where, camp, question in _placed(place):
        if question.owed_by(user):
            answer = Button(t("Answer"), AnswerButton(fight=camp, question=question.id).id, "primary")
            yield Item(
                Kind.QUESTION, where, _headline(t, question), (questions.roll_button(t, camp, question) or answer,)
            )


def for_gm(t: Translator, place: Place) -> Iterator[Item]:
    """Yield each open question with who still owes it. The channel has the results, unless they are secret."""
    for where, camp, question in _placed(place):
        text = lines(
            _headline(t, question),
            (questions.result(t, each) for each in question.results if question.secret),
            t("Waiting for {names}", names=questions.names(t, question.owed)) if question.owed else "",
        )
        close = Button(t("Close"), CloseQuestionButton(fight=camp, question=question.id).id)
        yield Item(Kind.ASKED if question.owed else Kind.RESULTS, where, text, (close,))
