"""Storing what happens to a GM's question, and letting a post answer it."""

from collections.abc import Sequence
from typing import Any

from bot.core import pacing
from bot.core.fight import FightContext, load_fight
from bot.core.work import Spoken, UnitOfWork
from bot.play import steps
from bot.storage import fights
from bot.storage.records import Record
from rules import questions
from rules.commands import Batch
from rules.encounter.questions import Question
from rules.game import Play


async def play_in(camp: FightContext) -> Play[Any]:
    return Play(camp.game, camp.state, await steps.context(camp, Batch()))


async def store(
    camp: FightContext, play: Play[Any], question: int, faces: Sequence[tuple[int, int]] = (), *, undoable: bool = True
) -> None:
    """Store the play as a step in the question's channel, wherever it was typed."""
    record = Record(events=tuple(play.events), faces=(*faces, *play.faces))
    with camp.work.acting_in(pacing.asked_in(camp.fight, question)):
        await steps.store(camp, play.result(), record, shows=None if undoable else camp.fight.shows)


async def _answer(camp: FightContext, question: Question, post: Spoken) -> None:
    """Let the post answer the question, if it was asked there. A GM's counts only as that character."""
    own = [who for who in question.owed_by(camp.work.actor) if not camp.gm or who.id == post.unit]
    if own and not question.is_check and pacing.asked_in(camp.fight, question.id) in (post.channel, 0):
        questions.answer(play := await play_in(camp), question, own)
        await store(camp, play, question.id, undoable=False)  # as the post is not


async def answer_by_posts(work: UnitOfWork) -> None:
    for post in dict.fromkeys(work.spoke):
        for camp in await fights.asking(work.db, post.campaign, work.caller.user):
            for question in (await work.fight(camp)).state.questions:
                await _answer(await load_fight(work, camp), question, post)
