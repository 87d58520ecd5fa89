"""A refusal changes nothing, and no interaction fails or goes unanswered."""

from tests.simulation.screen import FAILURE


async def nothing_fails(table, beat):
    assert not beat.errors, "\n".join(beat.errors)
    assert beat.answered, "the interaction was never answered"
    failures = [message.text for message in beat.answers if message.text.startswith(FAILURE)]
    assert not failures, failures[0]


async def a_refusal_changes_nothing(table, beat):
    if beat.refused:
        changed = [name for name, rows in beat.after.rows.items() if rows != beat.before.rows[name]]
        assert not changed, f"a refusal wrote to {changed}"
        assert all(message.reader for message in beat.messages), "a refusal showed in the channel"
