"""The process dies, or is stopped."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bench.soak import soak
from tests.discord_io.live import QUICK, LiveTable
from tests.loopback import loopback, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_one_kill_with_every_kind_of_thing_half_done(discord, live):
    (bot,) = discord.bots
    unsent, unmarked, blocked = [await LiveTable.open(discord, await discord.new_channel()) for _ in range(3)]
    ended = await live.gm("/init end")
    await live.drained()
    await discord.deny(blocked.channel, "send_messages")
    await blocked.add()
    await until(lambda: blocked.trouble)
    discord.fail("POST", unmarked.messages, "hang", lands=True)
    await unmarked.add()
    await until(lambda: unmarked.said("Drone 3 joins"))
    answering = discord.fail("POST", "interactions", "hang")
    roll = await discord.send("gm", unsent.channel, "/roll dice:d1000")
    await until(lambda: answering.hits)

    await bot.kill()
    await discord.deny(blocked.channel)
    await bot.start()
    for table in (unsent, unmarked, blocked):
        await table.drained()

    (result,) = [message.text for message in discord.public(unsent.channel) if "d1000" in message.text]
    assert result.splitlines()[-1].removeprefix("-# ") in (await unsent.gm("/log show")).text, (
        "the die was rolled again"
    )
    assert unmarked.said("Drone 3 joins") == blocked.said("Drone 3 joins") == 1
    await until(lambda: not blocked.trouble)

    # Delivered again: a command that the rules would take, and one that they would now refuse.
    await discord.deliver(ended)
    await discord.deliver(roll)
    assert "Done" in (await roll.answer()).text
    await live.gm("/help")
    assert (unsent.steps_of(roll), unsent.said("d1000"), "🚫" in ended.text) == (1, 1, False)


async def test_sigterm_finishes_commands_in_flight_and_hurries_the_trackers(tmp_path):
    async with loopback(tmp_path) as discord:
        bot = await discord.start(config=QUICK.replace("0.02", "60"))
        live = LiveTable(discord, await discord.new_channel())
        await live.gm("/init start system:cybersuit")
        with closing(sqlite3.connect(tmp_path / "bot.db")) as rival:
            rival.execute("begin immediate")
            roll = await discord.send("gm", live.channel, "/roll dice:d20")
            await live.gm("/status")
            stopping = asyncio.create_task(bot.terminate())
            await asyncio.sleep(0.2)
        assert await stopping == 0
        assert (live.steps_of(roll), live.said(" rolls "), live.undelivered) == (1, 1, [])
        assert discord.pinned(live.channel)
        assert "Traceback" not in bot.log


async def test_a_few_kills_at_random_under_load(tmp_path):
    outcome = await soak(tmp_path, kills=3)
    assert outcome.answered > 0
    assert outcome.faults == []


async def test_an_answer_that_landed_is_not_repeated_nor_taken_for_a_later_one_with_its_words(discord, live):
    (bot,) = discord.bots
    for lands, count in ((True, 1), (False, 2)):
        fault = discord.fail("POST", "interactions", "hang", lands=lands)
        await discord.send("gm", live.channel, "/roll dice:d1 reason:Again")
        await until(lambda fault=fault: fault.hits)
        await bot.kill()
        await bot.start()
        await live.drained()
        assert live.said("Again") == count
