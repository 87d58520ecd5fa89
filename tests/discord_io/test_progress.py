import sqlite3
from contextlib import closing

import pytest

from tests.loopback import until
from tests.loopback.stored import stored

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_long_work_shows_that_it_goes_on_and_its_result_takes_that_place(discord):
    channel = await discord.new_channel(await discord.new_guild())
    question = (await discord.slash("ana", channel, "/privacy forget")).replies[-1]
    with closing(sqlite3.connect(discord.folder / "bot.db", timeout=30)) as other:
        other.execute("begin immediate")
        click = await discord.click("ana", question, "Forget me")
        await until(lambda: "Working on it: 0%" in click.text)
    await until(lambda: "forgotten" in click.text)
    assert "⏳" not in click.text


async def test_a_killed_jobs_progress_is_closed_at_the_next_start(discord):
    channel = await discord.new_channel(await discord.new_guild())
    sent = await discord.send("gm", channel, f"/campaign import file:{discord.upload(None)}")
    await until(lambda: stored(discord.folder, "select key from notes where key like 'progress:%'"))
    await discord.bots[0].kill()
    await discord.bots[0].start()
    await until(lambda: "restarted before this was done" in sent.text)
    await until(lambda: not stored(discord.folder, "select key from notes where key like 'progress:%'"))
