"""Every mention is of someone at the table, and of nobody who has been forgotten."""

import re

from tests.simulation.checks.answers import nothing_fails
from tests.simulation.script import Move
from tests.simulation.sitting import GM

AFTER_FORGETTING = ("/gm desk", "/log show", "/log show of:campaign", "/catchup", "/status", "/undo steps:3")


def _mentioned(beat, since=0):
    return {int(user) for m in beat.messages if m.id > since for user in re.findall(r"<@!?(\d+)>", m.text)}


async def every_mention_is_of_someone(table, beat):
    strangers = _mentioned(beat) - {*table.names, table.bot.user.id}
    assert not strangers, f"{strangers} are mentioned, who are nobody"


async def a_forgotten_player_is_never_mentioned(table, beat):
    """Of the last player to take a step. It changes the campaign for good, so it comes last.

    Messages from before stay as they were, even when their buttons are taken off.
    """
    actors = (table.names.get(step.actor) for step in reversed(beat.after.steps))
    if (who := next((name for name in actors if name in table.players), None)) is None:
        return
    (question,) = (await table.probe(Move(who, "type", "/privacy forget"))).answers
    await nothing_fails(table, await table.probe(Move(who, "click", ""), on=(question, question.controls[0])))
    for line in AFTER_FORGETTING:
        seen = await table.probe(Move(GM, "type", line))
        await nothing_fails(table, seen)
        await every_mention_is_of_someone(table, seen)
        assert table.people[who].id not in _mentioned(seen, since=question.id), f"{line} mentions {who}"
