"""The two ways in which a simulated bot differs from a real one. The tests of real processes take neither."""

from contextlib import contextmanager
from unittest.mock import patch

from bot.discord_io import timer
from bot.storage import steps


@contextmanager
def shortcuts():
    """Give a simulated day four heartbeats, and check that each state reads back as it was written.

    A bot that keeps the state in memory would not find that out.
    """
    append = steps.append

    async def checked(db, step, state, *rest):
        codec = db.codecs.state(state.system)
        assert codec.loads(codec.dumps(state)) == state
        await append(db, step, state, *rest)

    with patch.object(timer, "HEARTBEAT", 6 * 3600), patch.object(steps, "append", checked):
        yield
