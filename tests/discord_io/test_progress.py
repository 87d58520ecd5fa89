import sqlite3
from contextlib import closing

import pytest

from tests.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_long_work_shows_that_it_goes_on_and_its_result_takes_that_place(discord):
    channel = await discord.new_channel(await discord.new_guild())
    question = (await discord.slash("ana", channel, "/privacy forget")).replies[-1]
    with closing(sqlite3.connect(discord.folder / "bot.db", timeout=30)) as other:
        other.execute("begin immediate")
        click = await discord.click("ana", question, "Forget me")
        await until(lambda: "Working on it: 0%" in click.text)
        assert "ask again" in click.text  # its promise is not stored yet
    await until(lambda: "forgotten" in click.text)
    assert "⏳" not in click.text
