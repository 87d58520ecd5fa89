"""Ways in which a simulated bot differs from a real one. The tests of real processes take none of them."""

from contextlib import contextmanager
from unittest.mock import patch

from bot.discord_io import timer
from bot.storage import steps


@contextmanager
def shortcuts():
    """Give a simulated day four heartbeats, and check that each state reads back as it was written.

    A bot that keeps the state in memory would not find that out.
    """
    append, pack, written = steps.append, steps.pack, {}

    def noted(codecs, state, step, *rest):
        packed = pack(codecs, state, step, *rest)
        written[step.encounter, step.revision] = packed.state
        return packed

    async def checked(db, step, state, *rest):
        index = await append(db, step, state, *rest)
        assert steps.unpack_state(db.codecs, state.system, written[step.encounter, step.revision], index.texts) == state
        return index

    with (
        patch.object(timer, "HEARTBEAT", 6 * 3600),
        patch.object(steps, "pack", noted),
        patch.object(steps, "append", checked),
    ):
        yield
