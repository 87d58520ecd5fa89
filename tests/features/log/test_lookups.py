"""The real process, when Discord will not say what an archived thread is."""

from tests.loopback import loopback
from tests.loopback.world import Channel


async def test_a_thread_that_cannot_be_looked_up_stays_closed(tmp_path):
    async with loopback(tmp_path) as discord:
        await discord.start()
        channel = await discord.new_channel(await discord.new_guild())
        parent = discord.world.channels[channel]
        thread = Channel(parent.guild, parent)  # never announced, as an archived one is not
        discord.world.channels[thread.id] = thread
        await discord.slash("gm", channel, "/campaign create name:Saga")
        await discord.slash("gm", thread.id, "/roll dice:1d20 reason:Whispered")

        async def read():
            text = (await discord.slash("ana", channel, "/log show of:campaign")).text
            return "Whispered" in text, "may be incomplete" in text

        discord.fail("GET", f"channels/{thread.id}$", 503)
        assert await read() == (False, True)
        discord.fail("GET", f"channels/{thread.id}$", 403, code=50001)
        assert await read() == (False, False)
        assert await read() == (True, False)
