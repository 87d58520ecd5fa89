import pytest_asyncio

from tests.discord_io.live import QUICK, LiveTable
from tests.loopback import loopback


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_discord(tmp_path_factory):
    """One process for a module's tests, each of which has a server of its own."""
    async with loopback(tmp_path_factory.mktemp("loopback")) as discord:
        await discord.start(config=QUICK)
        yield discord


@pytest_asyncio.fixture(loop_scope="module")
async def discord(shared_discord):
    (bot,) = shared_discord.bots
    logged = len(bot.log)
    yield shared_discord
    for fault in shared_discord.rest.faults:
        fault.mend()
    shared_discord.rest.deadline = None
    assert "Traceback" not in bot.log[logged:]
    assert not [hook for hook in shared_discord.world.webhooks.values() if hook["token"] in bot.log]


@pytest_asyncio.fixture(loop_scope="module")
async def live(discord):
    return await LiveTable.open(discord, await discord.new_channel(await discord.new_guild()))
