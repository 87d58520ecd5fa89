"""A refusal changes nothing, and no interaction fails or goes unanswered."""


async def nothing_fails(table, beat):
    """Every apology is logged. Its sign would not do, since advice on a sheet has the same one."""
    assert not beat.errors, "\n".join(beat.errors)
    assert beat.answered, "the interaction was never answered"


async def a_refusal_changes_nothing(table, beat):
    if beat.refused:
        changed = [name for name, rows in beat.after.rows.items() if rows != beat.before.rows[name]]
        assert not changed, f"a refusal wrote to {changed}"
        assert all(message.reader for message in beat.messages), "a refusal showed in the channel"
